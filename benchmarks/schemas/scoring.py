"""Micro F1 as `eventlight` scores a schema: a span is right if it overlaps a labelled one, one to one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from eventlight import Document
from eventlight.schema.scores import Scores, Tally


def f1(tallies: Iterable[Tally]) -> float:
    right, predicted, labelled = map(sum, zip((0, 0, 0), *(vars(each).values() for each in tallies), strict=True))
    return 2 * right / max(predicted + labelled, 1)


def scored(predicted: Sequence[Document], gold: Sequence[Document], unscored_roles: set[str]) -> Scores:
    """An argument is right only in an event whose trigger and type are."""
    scores = Scores()
    for ours, theirs in zip(predicted, gold, strict=True):
        events = [
            replace(event, arguments=tuple(each for each in event.arguments if each.role not in unscored_roles))
            for event in ours.events or ()
        ]
        for pair in scores.add_triggers(events, theirs.events or ()):
            scores.add_roles(*pair)
    return scores


def exact_trigger_f1(predicted: Sequence[Document], gold: Sequence[Document]) -> float:
    ours, theirs = ({(d.id, e.type, e.trigger) for d in side for e in d.events or ()} for side in (predicted, gold))
    return f1([Tally(len(ours & theirs), len(ours), len(theirs))])


def without_arguments(documents: Sequence[Document]) -> list[Document]:
    return [replace(d, events=tuple(replace(e, arguments=()) for e in d.events or ())) for d in documents]

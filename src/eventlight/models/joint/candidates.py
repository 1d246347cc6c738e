"""A document's possible events: the trigger head's, which are untyped, and those of each lesson's tagger."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from eventlight.document import UNTYPED, Document, Event
from eventlight.models.joint.columns import JointRow
from eventlight.models.joint.decoding import trigger_spans
from eventlight.models.joint.labels import JointLabels, lesson_threshold
from eventlight.models.joint.task import JointTask
from eventlight.tasks.words import characters, covering_words

# A first and a last word, a type and a score.
Found = tuple[int, int, str, float]


def candidates(
    task: JointTask,
    document: Document,
    row: JointRow,
    tags: np.ndarray,
    lesson_tags: Mapping[int, np.ndarray],
    least: Mapping[str, float],
) -> tuple[np.ndarray, list[Event]]:
    """The events in text order, with the first and last word of each. Both kinds of tags are probabilities."""
    found = [each for item in lesson_tags.items() for each in _tagged(task.labels, *item, row, least)]
    if task.given_triggers:
        events = sorted(document.events or (), key=lambda event: event.trigger)
        placed = [(words, event) for event in events if (words := covering_words(row, event.trigger))]
        return np.array([words for words, _ in placed]), [_typed(event, *words, found) for words, event in placed]
    triggers, scores = trigger_spans(tags, row["sentence_sizes"], least["trigger"])
    found += [
        (first, last, UNTYPED, score) for (first, last), score in zip(triggers.tolist(), scores.tolist(), strict=True)
    ]
    events = []
    for first, last, kind, score in (found := sorted(found)):
        span = characters(row, first, last)
        events.append(Event("", kind, span, score=score, text=document.slice(span)))
    return np.array([each[:2] for each in found]), events


def _tagged(
    labels: JointLabels, number: int, tags: np.ndarray, row: JointRow, least: Mapping[str, float]
) -> Iterator[Found]:
    types = labels.lessons[number - 1].types
    # A later lesson may have taken a type over.
    scores = tags[:, :-1] * [labels.type_heads[name] == number for name in types]
    best = scores.max(axis=1)
    as_trigger_tags = np.column_stack([1 - best, best, tags[:, -1]])
    spans, peaks = trigger_spans(as_trigger_tags, row["sentence_sizes"], least[lesson_threshold("type", number)])
    for (first, last), score in zip(spans.tolist(), peaks.tolist(), strict=True):
        yield first, last, types[scores[first : last + 1].max(axis=0).argmax()], score


def _typed(event: Event, first: int, last: int, found: list[Found]) -> Event:
    """A given event without a type takes that of the likeliest tagged trigger that it overlaps."""
    overlapping = [(score, kind) for start, end, kind, score in found if start <= last and first <= end]
    return replace(event, type=max(overlapping)[1]) if overlapping and event.type == UNTYPED else event

"""How good a schema is, on its own examples or on labelled documents, and which sentences would teach it most."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from eventlight.document import Document, Event
from eventlight.encoding.sentences import with_sentences
from eventlight.errors import EventlightError
from eventlight.extraction.pipeline import Pipeline, chunks
from eventlight.extraction.schema_step import SchemaStep
from eventlight.models.base import FIRST_THRESHOLD, Thresholds
from eventlight.models.schema.reader import SchemaReader
from eventlight.schema import PLACE, TIME, EventType, Example, Schema
from eventlight.schema.scores import Scores, overlap

# A type with more sentences than this leaves out several in a round, which bounds the time.
MOST_ROUNDS = 30
# Doubtful events have a score from this share of the threshold up to as far above it.
DOUBT = 0.4


class Finding(NamedTuple):
    """A sentence for the user to look at, marked as in a schema."""

    kind: str
    type: str
    sentence: str
    score: float | None = None
    document: str | None = None


@dataclass
class Check:
    """`counter_examples` has, by type, how many were rightly passed over and how many there are."""

    scores: Scores = field(default_factory=Scores)
    mistakes: list[Finding] = field(default_factory=list)
    counter_examples: dict[str, list[int]] = field(default_factory=dict)


def left_out(step: SchemaStep) -> Check:
    """Read each example and counter-example with a schema that lacks it. Roles are read at the marked trigger."""
    schema = step.reader.schema
    check = Check(counter_examples={kind.name: [0, len(kind.counter_examples)] for kind in schema.types})
    texts = {
        kind.name: list(dict.fromkeys(each.text for each in (*kind.examples, *kind.counter_examples)))
        for kind in schema.types
    }
    for number in range(min(max(map(len, texts.values())), MOST_ROUNDS)):
        hidden = {name: set(own[number::MOST_ROUNDS]) for name, own in texts.items()}
        rest = step.reader.with_schema(Schema(tuple(_without(kind, hidden[kind.name]) for kind in schema.types)))
        for kind in schema.types:
            for text in sorted(hidden[kind.name]):
                _read_left_out(check, rest, kind, text, step.thresholds)
    check.mistakes.sort(key=lambda mistake: schema.names.index(mistake.type))
    return check


def _without(kind: EventType, texts: set[str]) -> EventType:
    examples, against = (
        tuple(each for each in own if each.text not in texts) for own in (kind.examples, kind.counter_examples)
    )
    return replace(kind, examples=examples, counter_examples=against)


def _read_left_out(check: Check, reader: SchemaReader, kind: EventType, text: str, thresholds: Thresholds) -> None:
    (read,) = reader.find([with_sentences(Document("example", text))], thresholds)
    found = [each for each in read.events or () if each.type == kind.name]
    for example in (each for each in kind.counter_examples if each.text == text):
        wrong = [each for each in found if not example.trigger or overlap(each.trigger, example.trigger)]
        check.counter_examples[kind.name][0] += not wrong
        check.scores.add_triggers(wrong[:1], [])
        check.mistakes += [Finding("false", kind.name, _marked(read, each), each.score) for each in wrong[:1]]
    for example in (each for each in kind.examples if each.text == text):
        labelled = with_sentences(example.document(kind.name), unbroken=[example.trigger or (0, 0)])
        (gold,) = labelled.events or ()
        # Other words of an example may name the event too, so they count neither way.
        hits = [each for each in found if overlap(each.trigger, gold.trigger)][:1]
        check.scores.add_triggers(hits, [gold])
        (filled,) = reader.fill([labelled], thresholds)[0].events or ()
        # Users seldom mark every time and place.
        unmarked = {TIME.name, PLACE.name} - {each.role for each in gold.arguments}
        filled = replace(filled, arguments=tuple(each for each in filled.arguments if each.role not in unmarked))
        if not hits:
            check.mistakes.append(Finding("missed", kind.name, example.marked))
        if not check.scores.add_roles(filled, gold) and hits:
            check.mistakes.append(Finding("roles", kind.name, _marked(labelled, filled)))


def on_labelled(pipeline: Pipeline, schema: Schema, labelled: Iterable[Document]) -> Check:
    """Extract from the bare texts. Labels match in any letter case, and those that the schema lacks are left out."""
    check, seen_types = Check(), set()
    for chunk in chunks(each for each in labelled if each.events is not None):
        bare = [Document(each.id, each.text, each.date, each.sentences, each.tokens) for each in chunk]
        for gold, predicted in zip(chunk, pipeline.annotate(bare), strict=True):
            seen_types |= {each.type for each in gold.events or ()}
            ours, theirs = (list(_judged(each.events or (), gold, schema)) for each in (predicted, gold))
            for found, wanted in check.scores.add_triggers(ours, theirs):
                is_right = check.scores.add_roles(found, wanted)
                kind = "missed" if not found else "false" if not wanted else None if is_right else "roles"
                if kind and (event := found or wanted):
                    check.mistakes.append(Finding(kind, event.type, _marked(predicted, event), event.score, gold.id))
    if not any(tally.labelled for tally in check.scores.triggers.values()):
        has = f"Its types are: {', '.join(sorted(seen_types)[:20])}" if seen_types else 'It needs "events"'
        raise EventlightError(f"the labelled file has no event of the schema's types. {has}.")
    return check


def _judged(events: Sequence[Event], gold: Document, schema: Schema) -> Iterator[Event]:
    """The events and roles that both the schema and the labels cover, as the schema spells them."""
    kinds = {kind.name.casefold(): kind for kind in schema.types}
    listed_types, listed_roles = (
        None if names is None else set(map(str.casefold, names))
        for names in (gold.annotated.event_types, gold.annotated.roles)
    )
    for event in events:
        name = event.type.casefold()
        if name in kinds and gold.is_judged(event.trigger) and (listed_types is None or name in listed_types):
            roles = {role.name.casefold(): role.name for role in kinds[name].roles}
            roles = {key: role for key, role in roles.items() if listed_roles is None or key in listed_roles}
            arguments = [
                replace(each, role=roles[each.role.casefold()])
                for each in event.arguments
                if each.role.casefold() in roles
            ]
            yield replace(event, type=kinds[name].name, arguments=tuple(arguments))


def doubtful(step: SchemaStep, documents: Iterable[Document], most: int, language: str | None = None) -> list[Finding]:
    """For each type the events whose score is nearest to the threshold, one for each trigger word."""
    reader, cut = step.reader, step.thresholds.get("trigger", FIRST_THRESHOLD)
    least, greatest = cut * DOUBT, 1 - (1 - cut) * DOUBT
    nearest: dict[str, dict[str, Any]] = {name: {} for name in reader.schema.names}
    known = {
        (kind.name, each.text) for kind in reader.schema.types for each in (*kind.examples, *kind.counter_examples)
    }
    for chunk in chunks(documents):
        bare = [
            with_sentences(Document(each.id, each.text, sentences=each.sentences), language=language or "en")
            for each in chunk
        ]
        for document in reader.find(bare, {**step.thresholds, "trigger": least}):
            for event in document.events or ():
                score, word, example = (
                    event.score or 0,
                    document.slice(event.trigger).lower(),
                    Example.around(document, event),
                )
                if score <= greatest and (event.type, example.text) not in known:
                    kind = "kept" if score > cut else "left out"
                    entry = abs(score - cut), Finding(kind, event.type, example.marked, score, document.id)
                    nearest[event.type][word] = min(entry, nearest[event.type].get(word, entry))
    return [finding for own in nearest.values() for _, finding in heapq.nsmallest(most, own.values())]


def _marked(document: Document, event: Event) -> str:
    return Example.around(document, event).marked

"""What one document says of one event: a claim for each cell, with the words that make it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from eventlight.collection.columns import PLACE, PLACE_WORDS, WHEN, column_of
from eventlight.collection.tolls import tolls
from eventlight.document import Argument, Document, Entity, Event, Span
from eventlight.places import event_place
from eventlight.timeline.neighbours import stated_elsewhere

TIME_ROLE, PLACE_ROLE = "time", "place"


@dataclass(frozen=True)
class Claim:
    """`kind` is a schema's type of value. `name` is that of the person, firm or place that the words refer to."""

    column: str
    kind: str
    value: Any
    span: Span
    score: float
    name: str | None = None
    entity_type: str | None = None


def score_of(part: Event | Argument) -> float:
    return 1.0 if part.score is None else part.score


def role_column(role: str) -> str | None:
    """None for Time, whose words are those of the dates."""
    return {TIME_ROLE: None, PLACE_ROLE: PLACE_WORDS}.get(role.casefold(), column_of(role))


def columns_of(kinds: Mapping[str, str]) -> list[tuple[str, str]]:
    """The columns of a type's roles, each with its kind of value."""
    return [(column, kind) for role, kind in kinds.items() if (column := role_column(role))]


def role_kinds(document: Document, event_type: str) -> Mapping[str, str]:
    return ((document.made_by and document.made_by.role_types) or {}).get(event_type, {})


def claims_of(document: Document, mentions: Sequence[Event]) -> list[Claim]:
    kinds = role_kinds(document, mentions[0].type)
    found = [*_dates(document, mentions)]
    if located := event_place(document, mentions):
        found.append(Claim(PLACE, "place", located.value, located.span, 1.0))
    for argument in (argument for mention in mentions for argument in mention.arguments):
        column = role_column(argument.role)
        kind = "text" if column == PLACE_WORDS else kinds.get(argument.role, "text")
        if column and kind == "text":
            name, entity_type = name_of(document, argument)
            value = name or " ".join(document.slice(argument.span).split())
            found.append(Claim(column, kind, value, argument.span, score_of(argument), name, entity_type))
        elif column and kind != "number" and argument.value is not None:
            found.append(Claim(column, kind, argument.value, argument.span, score_of(argument)))
    for toll in tolls(document, mentions, [role for role, kind in kinds.items() if kind == "number"]):
        for part in toll.parts:
            name = name_of(document, part)[0]
            found.append(Claim(column_of(toll.role), "number", toll.value, part.span, score_of(part), name))
    # A role that is borrowed from another mention comes twice.
    best = {(each.column, each.span, str(each.value)): each for each in sorted(found, key=lambda each: each.score)}
    return sorted(best.values(), key=lambda each: each.span)


def _dates(document: Document, mentions: Sequence[Event]) -> Iterator[Claim]:
    """A mention may have its date from another's words, or from a sentence such as "It happened on Monday"."""
    dated = [each for each in mentions if each.when]
    stated = {each.id: max(own, key=score_of).span for each in document.events or () if (own := _times(each))}
    if any(each.id not in stated for each in dated):
        stated = {each.id: phrase for each, phrase in stated_elsewhere(document)} | stated
    for mention in dated:
        alike = [stated[each.id] for each in document.events or () if each.when == mention.when and each.id in stated]
        nearest = min(alike, key=lambda span: abs(span[0] - mention.trigger[0]), default=mention.trigger)
        yield Claim(WHEN, "date", vars(mention.when), stated.get(mention.id, nearest), score_of(mention))


def _times(event: Event) -> list[Argument]:
    return [each for each in event.arguments if each.role.casefold() == TIME_ROLE]


def name_of(document: Document, argument: Argument) -> tuple[str | None, str | None]:
    """The fullest name of what an argument refers to, and its type."""
    inside = [each for each in document.entities or () if _is_inside(each, argument.span)]
    if argument.name:
        named = (each for each in (*inside, *(document.entities or ())) if each.name == argument.name)
        return argument.name, next((each.type for each in named), None)
    words = document.slice(argument.span).split()
    if whole := next((each for each in inside if each.name and each.span == argument.span), None):
        return whole.name, whole.type
    # A model without entities still gives names, which stand out by their capitals.
    is_name = not document.entities and len(words) > 1 and all(word[0].isupper() for word in words)
    return " ".join(words) if is_name else None, None


def _is_inside(entity: Entity, span: Span) -> bool:
    return span[0] <= entity.span[0] and entity.span[1] <= span[1]

"""What a schema's events gain once they have their clusters and dates: roles from other mentions, and values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from eventlight.document import Argument, Document, Event
from eventlight.event_words import sure_mentions
from eventlight.graph import nodes
from eventlight.places import event_place
from eventlight.schema.definition import Schema
from eventlight.schema.event_types import PLACE, TIME
from eventlight.schema.values import value_of

# Mentions on each side, in a cluster, that may lend a role.
NEAREST = 10


def completed(document: Document, schema: Schema) -> Document:
    """Each argument with its value, and each mention with the roles that only other mentions of its event fill."""
    done: dict[str, Event] = {}
    sure = sure_mentions(document)
    for mentions in nodes(document).values():
        valued = [_with_values(document, each, schema, mentions) for each in mentions]
        for place, event in enumerate(valued):
            others = [each for each in valued[max(place - NEAREST, 0) : place + NEAREST + 1] if each.id in sure]
            arguments = sorted((*event.arguments, *_borrowed(event, others)), key=lambda each: each.span)
            done[event.id] = replace(event, arguments=tuple(arguments))
    return replace(document, events=tuple(done[event.id] for event in document.events)) if document.events else document


def _with_values(document: Document, event: Event, schema: Schema, mentions: Sequence[Event]) -> Event:
    roles = {role.name: role for role in schema[event.type].roles}
    arguments = [
        replace(each, value=value_of(document, event, roles[each.role], each.span)) for each in event.arguments
    ]
    # A street or a bar lies in the event's town.
    unnamed = [each for each in arguments if each.role == PLACE.name and each.value is None]
    if unnamed and (town := event_place(document, [event]) or event_place(document, mentions[:NEAREST])):
        arguments = [replace(each, value=town.value) if each in unnamed else each for each in arguments]
    return replace(event, arguments=tuple(arguments))


def _borrowed(event: Event, others: Sequence[Event]) -> Iterator[Argument]:
    """For each role that a mention leaves empty, the arguments of the nearest mention that fills it.

    What is said of a denied or a possible event is not lent to one that happened, nor a time against its own date.
    """
    filled = {each.role for each in event.arguments}
    for other in sorted(others, key=lambda other: abs(other.trigger[0] - event.trigger[0])):
        if (other.type, bool(other.negated), bool(other.modal)) == (event.type, bool(event.negated), bool(event.modal)):
            barred = filled | ({TIME.name} if other.when != event.when else set())
            lent = [each for each in other.arguments if each.role not in barred]
            filled |= {each.role for each in lent}
            yield from lent

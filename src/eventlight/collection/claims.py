"""What one document says of one event: a claim for each cell, with the words that make it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from eventlight.collection.columns import PLACE, PLACE_KEYS, PLACE_WORDS, TRIGGER, WHEN, column_of
from eventlight.collection.days import TIME_ROLE, Days
from eventlight.collection.tolls import tolls
from eventlight.collection.whole_names import WholeNames
from eventlight.document import Argument, Document, Event, Span
from eventlight.event_words import trigger_words
from eventlight.names import Names
from eventlight.places import event_place
from eventlight.schema.scores import overlap

PLACE_ROLE = "place"
# Of the values that are not numbers.
KEYS = {"money": {"amount"}, "date": {"start", "end"}, "place": set(PLACE_KEYS)}
# The score of a town that is the article's, and not named as the event's own.
ARTICLES_PLACE = 0.4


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


class Claims:
    """One document's."""

    def __init__(self, document: Document) -> None:
        self.document, self.days, self.names = document, Days(document), Names(document)
        self.whole_names = WholeNames(document.text)

    def of(self, mentions: Sequence[Event], sentences: Sequence[Span], is_main: bool) -> tuple[Claim, ...]:
        """`is_main` says that no event of the schema comes before this one in the text."""
        days = self.days.of(mentions, is_main)
        found = [Claim(WHEN, "date", vars(each.when), each.span, each.score) for each in days]
        if located := event_place(self.document, mentions):
            named = (part.span for each in mentions for part in each.arguments if part.role.casefold() == PLACE_ROLE)
            is_own = any(overlap(span, located.span) for span in named)
            found.append(Claim(PLACE, "place", located.value, located.span, 1.0 if is_own else ARTICLES_PLACE))
        if not (kinds := role_kinds(self.document, mentions[0].type)):
            found += [
                Claim(TRIGGER, "text", trigger_words(self.document, each), each.trigger, 1.0) for each in mentions
            ]
        found += filter(None, (self._claim(part, kinds) for mention in mentions for part in mention.arguments))
        for role, toll in tolls(self.document, mentions, kinds, sentences):
            found += [Claim(column_of(role), "number", toll.value, span, toll.score) for span in toll.spans]
        # A role that is borrowed from another mention comes twice.
        best = {(each.column, each.span, str(each.value)): each for each in sorted(found, key=lambda each: each.score)}
        return tuple(sorted(best.values(), key=lambda each: each.span))

    def _claim(self, argument: Argument, kinds: Mapping[str, str]) -> Claim | None:
        if not (column := role_column(argument.role)):
            return None
        kind = "text" if column == PLACE_WORDS else kinds.get(argument.role, "text")
        if kind != "text":
            is_whole = isinstance(argument.value, dict) and argument.value.keys() >= KEYS.get(kind, {None})
            return Claim(column, kind, argument.value, argument.span, score_of(argument)) if is_whole else None
        words = " ".join(self.document.slice(argument.span).split())
        # A model without entities still gives names, which stand out by their capitals.
        is_name = not self.document.entities and " " in words and all(word[0].isupper() for word in words.split())
        name = self.whole_names.of(argument.name) if argument.name else words if is_name else None
        entity = self.names.head(argument.span) if argument.name and name else None
        return Claim(
            column, kind, name or words, argument.span, score_of(argument), name, entity.type if entity else None
        )

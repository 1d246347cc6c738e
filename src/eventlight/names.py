"""Whom or what a span names, from a document's entities.

A predicted entity is as short as it can be: a whole name, the head noun of a description, a pronoun or a number.
"""

import re
from bisect import bisect_left
from dataclasses import replace

from eventlight.document import Argument, Document, Entity, Span

PERSON, ORGANISATION, PLACE, NUMBER = "person", "organisation", "place", "number"
# Each form, with its nominative.
PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
        "i me my myself",
        "we us our ourselves",
    )
    for form in forms.split()
}
PREPOSITIONS = (
    "about across after against along among around as at before behind between by during for from in inside into near "
    "of off on onto outside over through throughout to toward towards under with within without"
).replace(" ", "|")
DETERMINERS = "a|an|the|his|her|its|their|my|our"
OPENING = re.compile(rf"\W*(?:(?:{PREPOSITIONS})\s+)*", re.IGNORECASE)
RELATIVE = re.compile(r"\b(?:who|whom|whose|which|that|where)\b")
# What follows the head noun of a phrase starts with one of these.
AFTER_HEAD = re.compile(
    rf"[,;:(\u2013\u2014]|(?<=\s)(?:{PREPOSITIONS}|who|whom|whose|which|that|where|identified|named|known|aged)\s"
)
NO_WORD = re.compile(r"(?:['\u2019]s)?\W*")
AUXILIARY = re.compile(r"\b(?:am|is|are|was|were|be|has|have|had|do|does|did|will|would|can|could|may|might|should)\b")
CONJUNCTION = re.compile(r"\b(?:and|or)\b")
BEFORE_OBJECT = re.compile(rf"\s+(?:(?:{DETERMINERS})\s.*)?", re.DOTALL)


def pronoun(word: str) -> str | None:
    """The nominative of a pronoun. "US" and "IT" are none."""
    return None if word[1:].isupper() else PRONOUNS.get(word.lower())


def is_name(document: Document, entity: Entity) -> bool:
    """Whether a mention is itself a name, or a part or the initials of its `name`."""
    text = document.slice(entity.span)
    if not entity.name or pronoun(text) or text.islower():
        return False
    return text.isupper() or not set(text.split()).isdisjoint(entity.name.split())


def chained(document: Document) -> list[Entity]:
    """The entities that have a `chain`, in text order. Others are a corpus's own layer, which no model changes."""
    return sorted((each for each in document.entities or () if each.chain is not None), key=lambda each: each.span)


def without_chained(document: Document) -> Document:
    others = tuple(each for each in document.entities or () if each.chain is None)
    return document if len(others) == len(document.entities or ()) else replace(document, entities=others or None)


class Names:
    """A document's entities and triggers in order, for naming many of its spans."""

    def __init__(self, document: Document) -> None:
        self.text, self.entities = document.text, chained(document)
        self.starts = [entity.span[0] for entity in self.entities]
        self.triggers = sorted(event.trigger for event in document.events or ())

    def of(self, span: Span) -> str | None:
        entity = self.head(span)
        return entity.name if entity else None

    def head(self, span: Span) -> Entity | None:
        """The entity that a phrase is about: "mother" in "his mother". A clause, or a list of several, has none."""
        start, end = span
        first = bisect_left(self.starts, start)
        if first and self.entities[first - 1].span[1] >= end:
            return self.entities[first - 1]
        inside = self.entities[first : bisect_left(self.starts, end)]
        if not inside:
            return None
        # With its entities blanked out, the "of" in "Bank of England" ends nothing.
        phrase = self.text[start:end]
        for left, right in (entity.span for entity in inside):
            phrase = phrase[: left - start] + "X" * (right - left) + phrase[right - start :]
        opening = found.end() if (found := OPENING.match(phrase)) else 0
        stop = found.start() if (found := AFTER_HEAD.search(phrase, opening)) else len(phrase)
        head = next((entity for entity in reversed(inside) if entity.span[0] - start < stop), None)
        if not head or not NO_WORD.fullmatch(phrase[head.span[1] - start : stop]) or CONJUNCTION.search(phrase[:stop]):
            return None
        main = phrase[: found.start()] if (found := RELATIVE.search(phrase, stop)) else phrase
        return None if AUXILIARY.search(main) or self._has_verb(main, start, head, inside) else head

    def _has_verb(self, phrase: str, start: int, head: Entity, inside: list[Entity]) -> bool:
        """Whether a trigger follows a subject, or has the head as its object."""
        subjects = {
            entity.span[1]
            for entity in inside
            if (entity.type != PLACE or entity.span >= head.span)
            and not re.fullmatch(DETERMINERS, self.text[slice(*entity.span)].lower())
        }
        for left, right in self.triggers[
            slice(*(bisect_left(self.triggers, (start + at,)) for at in (0, len(phrase))))
        ]:
            before = phrase[: left - start].rstrip()
            if start + len(before) in subjects or (before.endswith(",") and before.count(",") == 2):
                return True
            if right < head.span[0] and BEFORE_OBJECT.fullmatch(self.text, right, head.span[0]):
                return not re.search(rf"\b(?:{DETERMINERS})$", before, re.IGNORECASE)
        return False


def name_of(document: Document, span: Span) -> str | None:
    """The fullest name that the document gives what a span refers to. For many spans, use `Names`."""
    return Names(document).of(span)


def with_names(document: Document) -> Document:
    """The document with a `name` on each argument that lacks one and whose entity has one. A Time gets none."""
    if not document.entities or not document.events:
        return document
    names = Names(document)
    found: dict[Span, str | None] = {}

    def named(argument: Argument) -> Argument:
        if argument.name or argument.role == "Time":
            return argument
        if argument.span not in found:
            found[argument.span] = names.of(argument.span)
        return replace(argument, name=found[argument.span]) if found[argument.span] else argument

    events = ((event, tuple(map(named, event.arguments))) for event in document.events)
    return replace(
        document, events=tuple(each if own == each.arguments else replace(each, arguments=own) for each, own in events)
    )

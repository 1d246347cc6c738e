"""Annotated sentences as lists of words, in which arguments can be swapped without any arithmetic on offsets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from eventlight.document import Argument, Document, Event, Span
from eventlight.encoding.sentences import TEXT_RULES, TextRules
from eventlight.words import WORD, trimmed, word_spans


@dataclass(frozen=True)
class Word:
    text: str
    spaced: bool  # whether white space comes before it


@dataclass(frozen=True)
class Phrase:
    """An argument that can be moved, with the arguments nested in it. Their spans count words from its start."""

    event: int
    span: Span
    words: tuple[Word, ...]
    arguments: tuple[Argument, ...]

    @property
    def roles(self) -> frozenset[str]:
        return frozenset(argument.role for argument in self.arguments if argument.span == (0, len(self.words)))

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words).lower()

    def mid_sentence(self, usage: Counter[str]) -> "Phrase":
        """The phrase without its first capital, unless `usage` inside sentences shows that the word keeps one."""
        first = self.words[0]
        if first.text.istitle() and usage[first.text.lower()] > usage[first.text]:
            return replace(self, words=(replace(first, text=first.text.lower()), *self.words[1:]))
        return self


@dataclass(frozen=True)
class Sentence:
    """The spans of `events` count words, end exclusive."""

    source: str
    number: int
    words: tuple[Word, ...]
    events: tuple[Event, ...]

    def adjuncts(self) -> list[int]:
        """The whole words in no trigger and no argument."""
        taken = {word for event in self.events for span in _spans(event) for word in range(*span)}
        return [word for word in range(len(self.words)) if word not in taken and self._is_whole((word, word + 1))]

    def _is_whole(self, span: Span) -> bool:
        """Whether neither end is inside a written word, as the ends of a gold span or of a corpus's token can be."""
        edges = (self.words[edge - 1 : edge + 1] for edge in span if 0 < edge < len(self.words))
        return not any(not after.spaced and WORD.fullmatch(before.text[-1] + after.text[0]) for before, after in edges)

    def stutters(self) -> int:
        """How often a word follows itself, as in "In in two patients"."""
        return sum(a.text.lower() == b.text.lower() for a, b in pairwise(self.words))

    def phrases(self) -> list[Phrase]:
        """The outermost arguments that overlap nothing but arguments of their own event that lie inside them."""
        found = []
        for index, event in enumerate(self.events):
            foreign = [span for other in self.events if other is not event for span in _spans(other)]
            for start, end in sorted({argument.span for argument in event.arguments}):
                inside = [each for each in event.arguments if start <= each.span[0] and each.span[1] <= end]
                outside = [each.span for each in event.arguments if each not in inside]
                crossed = any(first < end and start < last for first, last in (event.trigger, *outside, *foreign))
                if not crossed and self._is_whole((start, end)):
                    nested = tuple(Argument(each.role, _shifted(each.span, -start)) for each in inside)
                    found.append(Phrase(index, (start, end), self.words[start:end], nested))
        return sorted(found, key=lambda phrase: phrase.span)

    def with_phrase(self, old: Phrase, new: Phrase) -> "Sentence":
        """The sentence with `new` and its nested arguments in the place of `old` and its own."""
        start, end = old.span

        def moved(span: Span) -> Span:
            return _shifted(span, len(new.words) - len(old.words)) if span[0] >= end else span

        events = []
        for index, event in enumerate(self.events):
            kept = [replace(each, span=moved(each.span)) for each in event.arguments if not start <= each.span[0] < end]
            added = [replace(each, span=_shifted(each.span, start)) for each in new.arguments if index == old.event]
            events.append(replace(event, trigger=moved(event.trigger), arguments=(*kept, *added)))
        opening = new.words[0].text
        first = Word(opening.capitalize() if start == 0 and opening.islower() else opening, old.words[0].spaced)
        words = (*self.words[:start], first, *new.words[1:], *self.words[end:])
        return replace(self, words=words, events=tuple(events))

    def to_document(self, document_id: str, meta: Mapping[str, Any]) -> Document:
        pieces = [" " * (word.spaced and index > 0) + word.text for index, word in enumerate(self.words)]
        ends = list(accumulate(map(len, pieces)))
        tokens = tuple((end - len(word.text), end) for word, end in zip(self.words, ends, strict=True))
        events = tuple(
            _with_spans(event, {span: (tokens[span[0]][0], ends[span[1] - 1]) for span in _spans(event)})
            for event in self.events
        )
        origin = {"prototype": self.source, "prototype_sentence": self.number}
        return Document(
            document_id, "".join(pieces), None, ((0, ends[-1]),), tokens, events=events, meta=origin | dict(meta)
        )


def prototypes(documents: Sequence[Document], rules: TextRules = TEXT_RULES) -> Iterator[Sentence]:
    """The fully annotated sentences that have an event. Arguments outside the sentence are left behind."""
    for document in documents:
        by_sentence = defaultdict(list)
        for event in document.events or ():
            by_sentence[document.sentence_index(event.trigger)].append(event)
        for number, events in sorted(by_sentence.items()):
            sentence = (document.sentences or ())[number]
            if document.is_judged(sentence) and (found := _read(document, number, sentence, events, rules)):
                yield found


def _read(
    document: Document, number: int, sentence: Span, events: Sequence[Event], rules: TextRules
) -> Sentence | None:
    edges = {edge for event in events for span in _spans(event) for edge in span}
    spans = [
        span
        for start, end in word_spans(document, sentence, rules.read)
        for piece in pairwise(sorted({start, end, *(edge for edge in edges if start < edge < end)}))
        if (span := trimmed(document.text, piece))[0] < span[1]
    ]

    def in_words(span: Span) -> Span | None:
        inside = [index for index, (start, end) in enumerate(spans) if span[0] <= start and end <= span[1]]
        return (inside[0], inside[-1] + 1) if inside and sentence[0] <= span[0] and span[1] <= sentence[1] else None

    converted = []
    for event in events:
        if (trigger := in_words(event.trigger)) is None:
            return None
        arguments = (Argument(each.role, held) for each in event.arguments if (held := in_words(each.span)))
        converted.append(Event(event.id, event.type, trigger, tuple(arguments)))
    words = [
        Word(rules.read(document.slice(span)).text, span[0] > before[1])
        for before, span in pairwise([(-1, -1), *spans])
    ]
    return Sentence(document.id, number, tuple(words), tuple(converted))


def _spans(event: Event) -> list[Span]:
    return [event.trigger, *(argument.span for argument in event.arguments)]


def _with_spans(event: Event, new: Mapping[Span, Span]) -> Event:
    arguments = sorted((Argument(each.role, new[each.span]) for each in event.arguments), key=lambda each: each.span)
    return replace(event, trigger=new[event.trigger], arguments=tuple(arguments))


def _shifted(span: Span, by: int) -> Span:
    return span[0] + by, span[1] + by

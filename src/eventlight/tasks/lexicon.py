"""The floor of event extraction: looking words up in the training data."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from eventlight.document import Argument, Document, Event, Span
from eventlight.words import WORD

CUTS = [tenths / 10 for tenths in range(10)]


class Lexicon:
    """Phrases with their commonest label, and the share of their occurrences that had it. Case is ignored."""

    def __init__(self, passages: Iterable[tuple[Document, Span, Iterable[tuple[Span, str]]]]) -> None:
        """Each passage is a stretch of a document and the labelled spans in it."""
        labels: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        stretches = []
        for document, stretch, labelled in passages:
            stretches.append((document, stretch))
            for span, label in dict.fromkeys(labelled):
                labels[tuple(WORD.findall(document.slice(span).lower()))][label] += 1
        self.labels = {phrase: counts.most_common(1)[0] for phrase, counts in labels.items()}
        self.beginnings = {phrase[:length] for phrase in labels for length in range(1, len(phrase) + 1)}
        self.occurrences = Counter(phrase for passage in stretches for _, phrase in self._matches(*passage))

    def _matches(self, document: Document, stretch: Span) -> Iterator[tuple[Span, tuple[str, ...]]]:
        found = list(WORD.finditer(document.text, *stretch))
        words = tuple(word[0].lower() for word in found)
        for first in range(len(words)):
            for last in range(first, len(words)):
                if (phrase := words[first : last + 1]) not in self.beginnings:
                    break
                if phrase in self.labels:
                    yield (found[first].start(), found[last].end()), phrase

    def find(self, document: Document, stretch: Span, cut: float) -> Iterator[tuple[Span, str]]:
        """From left to right, the longest phrases whose precision in training reaches the cut."""
        reached = 0
        for span, phrase in sorted(self._matches(document, stretch), key=lambda match: (match[0][0], -match[0][1])):
            label, hits = self.labels[phrase]
            if span[0] >= reached and hits >= cut * self.occurrences[phrase]:
                reached = span[1]
                yield span, label


class LexiconFloor:
    """A lexicon of triggers, and for each event type one of arguments. Dev chooses a precision cut for each kind."""

    def __init__(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        from eventlight.scoring.events import EventMetric

        self.triggers = Lexicon(
            (each, (0, len(each.text)), [(event.trigger, event.type) for event in each.events or ()]) for each in train
        )
        by_type = defaultdict(list)
        for document in train:
            for event in document.events or ():
                labelled = [(argument.span, argument.role) for argument in event.arguments]
                by_type[event.type].append((document, _sentence(document, event), labelled))
        self.arguments = {kind: Lexicon(passages) for kind, passages in by_type.items()}

        def score(name: str, answers: Iterable[Document]) -> float:
            metric = EventMetric()
            metric.update(list(answers), dev)
            return metric.compute_floats()[name]

        self.argument_cut = CUTS[0]
        self.trigger_cut = max(CUTS, key=lambda cut: score("trigger/f1", (self.detect(each, cut) for each in dev)))
        if any(lexicon.labels for lexicon in self.arguments.values()):
            found = [self.detect(document, self.trigger_cut) for document in dev]
            self.argument_cut = max(
                CUTS, key=lambda cut: score("argument/f1", (self.fill(each, cut) for each in found))
            )

    def answer(self, document: Document, given_triggers: bool) -> Document:
        return self.fill(document if given_triggers else self.detect(document, self.trigger_cut), self.argument_cut)

    def detect(self, document: Document, cut: float) -> Document:
        found = enumerate(self.triggers.find(document, (0, len(document.text)), cut))
        events = tuple(Event(str(number), kind, span) for number, (span, kind) in found)
        return Document(document.id, document.text, sentences=document.sentences, events=events)

    def fill(self, document: Document, cut: float) -> Document:
        def arguments(event: Event) -> tuple[Argument, ...]:
            lexicon = self.arguments.get(event.type)
            found = lexicon.find(document, _sentence(document, event), cut) if lexicon else ()
            return tuple(Argument(role, span) for span, role in found)

        return replace(
            document, events=tuple(replace(each, arguments=arguments(each)) for each in document.events or ())
        )


class TypeLookup:
    """The floor of typing given triggers: the commonest type of the trigger's words, or else of all."""

    def __init__(self, train: Sequence[Document]) -> None:
        self.overall: Counter[str] = Counter()
        self.by_words: dict[str, Counter[str]] = defaultdict(Counter)
        for document in train:
            for event in document.events or ():
                self.by_words[document.slice(event.trigger).lower()][event.type] += 1
                self.overall[event.type] += 1

    def answer(self, document: Document, candidates: Sequence[str]) -> Document:
        def guess(event: Event) -> Event:
            counts = self.by_words.get(document.slice(event.trigger).lower(), Counter())
            seen = (name for name, _ in chain(counts.most_common(), self.overall.most_common()) if name in candidates)
            chance = zlib.crc32(f"{document.id} {event.trigger}".encode()) % len(candidates)
            return replace(event, type=next(seen, candidates[chance]))

        return replace(document, events=tuple(map(guess, document.events or ()))) if candidates else document


def _sentence(document: Document, event: Event) -> Span:
    return (document.sentences or [(0, len(document.text))])[document.sentence_index(event.trigger)]

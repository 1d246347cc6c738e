"""The paper's rules: which triggers are related, and which pairs of their mentions are compatible or incompatible."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import combinations

from eventlight.document import Document, Entity, Event, Span
from eventlight.encoding.mentions import Window, tag_at
from eventlight.encoding.sentences import TEXT_RULES, TextRules
from eventlight.encoding.tagging import ENTITY_KINDS, entity_kind
from eventlight.protocols.compatibility import COMPATIBLE, SENTENCE_DISTANCE

MOST_OVERLAP = 0.3
MONTH = 30


def related_triggers(documents: Sequence[Document], more_than: int) -> dict[str, list[str]]:
    """For each trigger, in lower case, those that it corefers with more than that many times. One can be itself."""
    counts: Counter[tuple[str, ...]] = Counter()
    for document in documents:
        words = {
            each.id: document.slice(each.trigger).lower()
            for each in document.events or ()
            if document.is_judged(each.trigger)
        }
        for cluster in document.clusters or ():
            counts.update(combinations(sorted(words[name] for name in cluster if name in words), 2))
    related = defaultdict(set)
    for (first, second), count in counts.items():
        if count > more_than:
            related[first].add(second)
            related[second].add(first)
    return {word: sorted(others) for word, others in sorted(related.items())}


@dataclass(frozen=True)
class Mention:
    """A window of an unlabeled document, cut out of it. Spans count from the window's start."""

    source: str
    offset: int
    date: str | None
    sentence: int
    text: str
    words: Sequence[Span]
    centre: int
    tags: Sequence[str]
    entities: Sequence[tuple[str, int, int]]

    @classmethod
    def cut(cls, document: Document, trigger: Span, reach: int, rules: TextRules = TEXT_RULES) -> "Mention":
        window = Window.around(document, trigger, reach, rules.read)
        start, end = window.span
        near = (each for each in document.entities or () if each.span[0] < end and start < each.span[1])
        entities = [(each.type, max(each.span[0], start) - start, min(each.span[1], end) - start) for each in near]
        words, tags = [(a - start, b - start) for a, b in window.words], [tag_at(document, a) for a, _ in window.words]
        place = document.id, trigger[0], document.date, document.sentence_index(trigger)
        return cls(*place, document.slice(window.span), words, window.centre, tags, entities)

    @property
    def name(self) -> str:
        return f"{self.source}@{self.offset}"

    @cached_property
    def trigger(self) -> str:
        return self.text[slice(*self.words[self.centre])].lower()

    @cached_property
    def content_words(self) -> frozenset[str]:
        from spacy.lang.en.stop_words import STOP_WORDS

        return frozenset(_words(self.text) - STOP_WORDS - _words(self.trigger))

    @cached_property
    def nearest_entities(self) -> dict[str, set[str]]:
        """For each kind, the words of the entity nearest the trigger."""
        left, right = self.words[self.centre]
        ordered = sorted(self.entities, key=lambda entity: -max(entity[1] - right, left - entity[2]))
        return {entity_kind(label): _words(self.text[start:end]) - {"a", "an", "the"} for label, start, end in ordered}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w\w+|\d|[^\x00-\x7f\W]", text.lower()))


def against_compatible(first: Mention, second: Mention) -> str | None:
    """The first of the five rules that two mentions in one document break."""
    for kind in ENTITY_KINDS:
        ours, theirs = first.nearest_entities.get(kind), second.nearest_entities.get(kind)
        if ours and theirs and not ours & theirs:
            return f"another {kind}"
    fewest = min(len(first.content_words), len(second.content_words))
    return "over 30% overlap" if len(first.content_words & second.content_words) > MOST_OVERLAP * fewest else None


def against_incompatible(first: Mention, second: Mention) -> str | None:
    """The rule that two mentions in dated documents break. `matching` replaces the paper's rule on shared words."""
    one, other = (date.fromisoformat((mention.date or "")[:10]) for mention in (first, second))
    return "within a month" if abs((one - other).days) <= MONTH else None


def as_pair(mentions: Iterable[Mention], compatible: bool) -> Document:
    """Two windows as a document of two sentences."""
    first, second = mentions
    placed = ((first, 0), (second, len(first.text) + 1))
    tokens = [[(start + shift, end + shift) for start, end in each.words] for each, shift in placed]
    return Document(
        id=f"{first.name} {second.name}",
        text=f"{first.text}\n{second.text}",
        sentences=tuple((shift, shift + len(each.text)) for each, shift in placed),
        tokens=(*tokens[0], *tokens[1]),
        tags=(*first.tags, *second.tags) if all((*first.tags, *second.tags)) else None,
        entities=tuple(
            Entity(label, (a + shift, b + shift)) for each, shift in placed for label, a, b in each.entities
        ),
        events=(Event("e1", "Event", tokens[0][first.centre]), Event("e2", "Event", tokens[1][second.centre])),
        clusters=(),
        meta={COMPATIBLE: compatible, **({SENTENCE_DISTANCE: second.sentence - first.sentence} if compatible else {})},
    )

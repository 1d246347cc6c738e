"""A document's sentences, as the places where a reader looks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from eventlight.document import Document, Span
from eventlight.models.schema.task import CHARACTERS_A_SUBWORD
from eventlight.tasks.parts import runs
from eventlight.words import word_spans

# Each trigger's arguments take a pass over its sentence, which in text without full stops would take quadratic time.
MOST_WORDS = 200


@dataclass(frozen=True, eq=False)
class Site:
    """The `number`-th of a document's `spans`, which are its sentences. `document` is its place in the call."""

    document: int
    whole: str
    spans: Sequence[Span]
    number: int

    @property
    def start(self) -> int:
        return self.spans[self.number][0]

    @property
    def text(self) -> str:
        return self.whole[slice(*self.spans[self.number])]

    def beside(self, side: int) -> "Site | None":
        return replace(self, number=self.number + side) if 0 <= self.number + side < len(self.spans) else None


def sites_of(place: int, document: Document) -> list[Site]:
    """A sentence that is too long is read as several."""
    spans: list[Span] = []
    for start, end in document.sentences or ():
        # Most sentences are too short to need their words counted.
        words = word_spans(document, (start, end)) if end - start > 2 * MOST_WORDS else []
        spans += pairwise([start, *(first for first, _ in words[MOST_WORDS::MOST_WORDS]), end])
    return [Site(place, document.text, spans, number) for number in range(len(spans))]


def in_parts(sites: Sequence[Site]) -> list[Sequence[Site]]:
    """So that only one part's states are held at a time, however long a document is."""
    return [sites[run] for run in runs([len(site.text) // CHARACTERS_A_SUBWORD for site in sites])] if sites else []

"""Sentences for documents that come without them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar

import numpy as np

from eventlight.document import Document, Span
from eventlight.encoding import english_stops, line_ends, spacy_stops
from eventlight.words import Seen, seen, trimmed

# A blank line, and the full stops of scripts that put no space after them.
SURE_END = re.compile(r"\n[^\S\n]*\n|[\u3002\uff01\uff1f]+[\u300d\u300f\u201d\uff09]*")
LONE_RETURN = re.compile(r"\r(?!\n)|[\x0b\x0c\x85\u2028]")
# After a stop, this character is all that some pages have between two sentences.
UNSEEN_SPACE = re.compile(r"(?<=[^\W\d_]{2}[.!?])\u200b(?=[A-Z\u201c])")


@dataclass(frozen=True)
class TextRules:
    """How text is read and where its sentences end. A stored model names its rules by `version`, and keeps them."""

    version: ClassVar[int] = 2

    def read(self, text: str) -> Seen:
        """The text from which words and subwords are made."""
        return seen(text)

    def for_corpus(self) -> "TextRules":
        """The rules of a datamodule."""
        return self

    def sentences(self, text: str, breaks: Iterable[int], unbroken: np.ndarray, language: str) -> Iterator[Span]:
        """`breaks` are offsets at which one must end, and `unbroken` is true at each offset at which none may."""
        read = self.read(UNSEEN_SPACE.sub(" ", LONE_RETURN.sub("\n", text)))
        cuts = {0, len(read.text), *map(read.place, breaks), *(found.end() for found in SURE_END.finditer(read.text))}
        cuts.update(found.end() for found in re.finditer("\u2029", read.text))
        is_english = spacy_stops.language_code(language) == "en"
        for start, end in pairwise(sorted(cuts)):
            lines = line_ends.cuts(read.text[start:end], is_english)
            for first, last in pairwise([start, *(start + cut for cut in lines), end]):
                piece = read.text[first:last]
                stops = english_stops.cuts(piece) if is_english else spacy_stops.cuts(piece, language)
                cuts.update([first, *(first + cut for cut in stops)])
        allowed = (cut for cut in cuts if cut in (0, len(read.text)) or not unbroken[read.given((cut, cut))[0]])
        return (read.given(trimmed(read.text, span)) for span in pairwise(sorted(allowed)))


TEXT_RULES = TextRules()


def check_language(language: str) -> None:
    if spacy_stops.language_code(language) != "en":
        spacy_stops.sentencizer(language)


def with_sentences(
    document: Document, unbroken: Iterable[Span] = (), language: str = "en", rules: TextRules = TEXT_RULES
) -> Document:
    """The document, split by the language's rules if it has no sentences.

    A blank line, a line that stands alone and `meta["breaks"]` end one too. No sentence ends inside an `unbroken` span.
    """
    text = document.text
    if document.sentences or not text.strip():
        return document
    breaks = document.meta.get("breaks")
    given = [cut for cut in breaks if type(cut) is int and 0 < cut < len(text)] if isinstance(breaks, list) else []
    inside = np.zeros(len(text) + 1, dtype=bool)
    for start, end in unbroken:
        inside[start + 1 : end] = True
    found = tuple((start, end) for start, end in rules.sentences(text, given, inside, language) if start < end)
    return replace(document, sentences=found or (trimmed(text, (0, len(text))),))

"""A mention as coreference reads it: its trigger, in a window of words from its sentence."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from eventlight.document import Document, Span
from eventlight.words import Seen, seen, word_spans


@dataclass(frozen=True)
class Window:
    """`words[centre]` is the trigger, as one word however many it has."""

    words: tuple[Span, ...]
    centre: int

    @classmethod
    def around(cls, document: Document, trigger: Span, reach: int, read: Callable[[str], Seen] = seen) -> "Window":
        sentence = (document.sentences or [trigger])[document.sentence_index(trigger)]
        # No word is that long, and text without full stops must not be split anew for every mention.
        start, end = max(sentence[0], trigger[0] - 40 * (reach + 1)), min(sentence[1], trigger[1] + 40 * (reach + 1))
        sides = ((start, trigger[0]), (trigger[1], end))
        left, right = (
            [span for span in word_spans(document, side, read) if span[0] < span[1] and document.slice(span).strip()]
            for side in sides
        )
        left = left[max(len(left) - reach, 0) :]
        return cls((*left, trigger, *right[:reach]), len(left))

    @property
    def span(self) -> Span:
        return self.words[0][0], self.words[-1][1]


def tag_at(document: Document, offset: int) -> str:
    """The part of speech of the token at an offset, or nothing where the document has no tags."""
    if not document.tags or not document.tokens:
        return ""
    return document.tags[max(bisect_right(document.tokens, offset, key=lambda token: token[0]) - 1, 0)]

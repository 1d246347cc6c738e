"""Words: the units that a tagger labels and that generation rewrites, in the text as a reader sees it."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

import regex

from eventlight.document import Document, Span

UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
# A run of letters and digits, or any other single character. In scripts without spaces each character stands alone.
WORD = regex.compile(rf"[\w--{UNSPACED.pattern}]+|(?!\s)\X", regex.V1)
# Joiners and selectors are part of the spelling in Persian, in Indic scripts and in emoji, and of no use elsewhere.
SHAPING = r"\u200c\u200d\p{Variation_Selector}\u180e\U000e0020-\U000e007f"
TYPESETTING = regex.compile(
    r"(?P<respelt>[\ufb00-\ufb06\u0132\u0133\u00a0\u2000-\u200a\u202f\u205f])|\u00ad\r?\n(?=\p{Ll})"
    r"|(?<![^\p{Latin}\p{Greek}\p{Cyrillic}\p{ASCII}\p{P}\s])\p{Default_Ignorable_Code_Point}+(?<!\u00ad)"
    rf"|[\p{{Default_Ignorable_Code_Point}}--[{SHAPING}]]",
    regex.V1,
)


class Seen(NamedTuple):
    """A text as it is read. `origins` has each character's offset in the given text, unless none has moved."""

    text: str
    origins: Sequence[int] | None = None

    def given(self, span: Span, shift: int = 0) -> Span:
        """The span in the given text, if that starts at `shift`."""
        start, end = span
        if self.origins:
            first = self.origins[start] if start < len(self.origins) else self.origins[-1] + 1
            start, end = first, self.origins[end - 1] + 1 if start < end else first
        return start + shift, end + shift

    def place(self, offset: int) -> int:
        """Where an offset of the given text is in this one."""
        return offset if self.origins is None else bisect_left(self.origins, offset)


def seen(text: str) -> Seen:
    """The text without soft hyphens and other invisible characters, with letters for ligatures, and plain spaces."""
    if text.isascii() or not TYPESETTING.search(text):
        return Seen(text)
    pieces: list[str] = []
    origins: list[int] = []
    done = 0
    for found in TYPESETTING.finditer(text):
        letters = unicodedata.normalize("NFKC", found["respelt"] or "")
        pieces += text[done : found.start()], letters
        origins += [*range(done, found.start()), *[found.start()] * len(letters)]
        done = found.end()
    return Seen("".join(pieces) + text[done:], [*origins, *range(done, len(text))])


def word_spans(document: Document, sentence: Span, read: Callable[[str], Seen] = seen) -> list[Span]:
    """The document's own tokens in a sentence, or where it has none, the sentence split by rule."""
    if not document.tokens:
        text = read(document.slice(sentence))
        return [text.given(word.span(), sentence[0]) for word in WORD.finditer(text.text)]
    first = bisect_right(document.tokens, sentence[0], key=lambda token: token[1])
    last = bisect_left(document.tokens, sentence[1], key=lambda token: token[0])
    return [(max(start, sentence[0]), min(end, sentence[1])) for start, end in document.tokens[first:last]]


def trimmed(text: str, span: Span) -> Span:
    """A span without the white space at its ends."""
    piece = text[span[0] : span[1]]
    start = span[1] - len(piece.lstrip())
    return start, start + len(piece.strip())

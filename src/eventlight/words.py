"""Words: the units that a tagger labels and that generation rewrites."""

from bisect import bisect_left, bisect_right

import regex

from eventlight.document import Document, Span

__all__: list[str] = []

UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
# A run of letters and digits, or any other single character. In scripts without spaces each character stands alone.
WORD = regex.compile(rf"[\w--{UNSPACED.pattern}]+|(?!\s)\X", regex.V1)


def word_spans(document: Document, sentence: Span) -> list[Span]:
    """The document's own tokens in a sentence, or where it has none, the sentence split by rule."""
    if not document.tokens:
        return [word.span() for word in WORD.finditer(document.text, *sentence)]
    first = bisect_right(document.tokens, sentence[0], key=lambda token: token[1])
    last = bisect_left(document.tokens, sentence[1], key=lambda token: token[0])
    return [(max(start, sentence[0]), min(end, sentence[1])) for start, end in document.tokens[first:last]]


def trimmed(text: str, span: Span) -> Span:
    """A span without the white space at its ends."""
    piece = text[span[0] : span[1]]
    start = span[1] - len(piece.lstrip())
    return start, start + len(piece.strip())

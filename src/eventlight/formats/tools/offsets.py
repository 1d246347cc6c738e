"""Offsets from an annotation tool, which may count a text otherwise than by its characters."""

from collections.abc import Callable, Sequence

from eventlight.document import Span

# How many places a tool gives the character at an index.
Width = Callable[[str, int], int]
# The parts of a span as a tool numbers them, and whether a text is the one that it recorded for them.
Mark = tuple[Sequence[Span], Callable[[str], bool]]


def utf16_width(text: str, index: int) -> int:
    """JavaScript counts an emoji as two."""
    return 1 + (text[index] > "\uffff")


def bom_width(text: str, index: int) -> int:
    return 1 + (index == 0)


def crlf_width(text: str, index: int) -> int:
    """A browser counts CRLF as one."""
    return int(index == 0 or text[index - 1 : index + 1] != "\r\n")


def in_characters(text: str, marks: Sequence[Mark], countings: Sequence[Sequence[Width]]) -> list[list[Span] | None]:
    """Each mark's parts, or None where no way of counting gives its text.

    The way that fits most marks is tried first. One file can hold two, if it was written here and edited in a browser.
    """

    def tried(places: Sequence[int]) -> list[list[Span] | None]:
        found: list[list[Span] | None] = []
        for parts, fits in marks:
            inside = all(0 <= start <= end < len(places) for start, end in parts)
            own = [(places[start], places[end]) for start, end in parts] if inside else []
            found.append(own if inside and fits(" ".join(text[start:end] for start, end in own)) else None)
        return found

    readings = [tried(range(len(text) + 1))]
    for widths in countings if None in readings[0] else ():
        counts = (1 + sum(width(text, index) - 1 for width in widths) for index in range(len(text)))
        readings.append(tried([*(index for index, count in enumerate(counts) for _ in range(count)), len(text)]))
    readings.sort(key=lambda reading: reading.count(None))
    return [next(filter(None, own), None) for own in zip(*readings, strict=True)]

"""The text that ACE 2005's offsets count, and the check of every offset against it."""

import html
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from eventlight.document import Span
from eventlight.errors import EventlightError
from eventlight.reading.lines import raw_text
from eventlight.reading.xml_files import Element, attribute
from eventlight.words import trimmed

TAG = re.compile(r"<[^>]*>")
WAY_OUT = "Unpack the LDC archive again, with nothing that converts or edits text files."
CRLF = "the .sgm's line ends were converted to CRLF"
# A few wrong spans are annotation slips. More than this, and more than a tenth, mean that the text has moved.
MAX_STRAY_SPANS = 3
MAX_SHIFT = 500


@dataclass(frozen=True)
class CharSeq:
    """A span, end exclusive, and the text that the annotation says it has."""

    start: int
    end: int
    text: str

    @classmethod
    def parse(cls, element: Element) -> "CharSeq":
        try:
            start, last = int(element.get("START", "")), int(element.get("END", ""))
        except ValueError:
            found = f'START="{attribute(element, "START")}" END="{attribute(element, "END")}"'
            raise EventlightError(f"line {element.sourceline}: {found} are not whole numbers. {WAY_OUT}") from None
        return cls(start, last + 1, _comparable(element.text or ""))

    def matches(self, text: str, shift: int = 0) -> bool:
        start, end = self.start + shift, self.end + shift
        return 0 <= start < end <= len(text) and _comparable(text[start:end]) == self.text != ""

    def shift(self, text: str) -> int | None:
        """How far off the nearest match is."""
        return next((by for by in sorted(range(-MAX_SHIFT, MAX_SHIFT), key=abs) if self.matches(text, by)), None)


def _comparable(text: str) -> str:
    # Twice, because the .apf.xml may escape the .sgm's escapes again, and its parser has undone only one layer.
    return " ".join(html.unescape(html.unescape(text)).split())


class SourceText:
    """An .sgm file without its tags. Nothing else changes: the header, line breaks and escapes all count."""

    def __init__(self, file: Path) -> None:
        self.markup, self.text = raw_text(file), ""
        self.tag_positions: set[int] = set()
        for piece in TAG.split(self.markup):
            self.tag_positions.add(len(self.text))
            self.text += piece

    def span(self, charseq: CharSeq) -> Span | None:
        """The span without white space at its ends, or None if it does not hold the annotated text."""
        return trimmed(self.text, (charseq.start, charseq.end)) if charseq.matches(self.text) else None

    def check(self, charseqs: list[CharSeq]) -> list[str]:
        """Describe each stray span, or raise if the offsets are off throughout. No corpus text is quoted."""
        distinct = list(dict.fromkeys(charseqs))
        wrong = [charseq for charseq in distinct if not charseq.matches(self.text)]
        with_lf = self.text.replace("\r\n", "\n")
        converted = any(charseq.matches(with_lf) for charseq in wrong)
        if converted or len(wrong) > min(max(MAX_STRAY_SPANS, len(distinct) / 10), len(distinct) / 2):
            raise EventlightError(
                f"{len(wrong)} of {len(distinct)} spans do not match the text of the .sgm, the first at "
                f"START={min(charseq.start for charseq in wrong)}. "
                f"Likely cause: {CRLF if converted else self._cause(wrong)}.\n{WAY_OUT}"
            )
        return [f"START={one.start} END={one.end - 1} does not match the .sgm: {self._cause([one])}" for one in wrong]

    def _cause(self, wrong: list[CharSeq]) -> str:
        shift = Counter(charseq.shift(self.text) for charseq in wrong[:20]).most_common(1)[0][0]
        if shift is None:
            return "the annotated text is nowhere near, so the .sgm was edited or belongs to another document"
        place, change = ("later", "added to") if shift > 0 else ("earlier", "removed from")
        distance = f"{abs(shift)} character{'s' * (abs(shift) > 1)}"
        return f"the annotated text stands {distance} {place}, as if something was {change} the .sgm before it"

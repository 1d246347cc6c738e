"""English Gigaword: runs of DOC elements with no root, in gzip files that are read as a stream."""

import gzip
import html
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from eventlight.document import Document
from eventlight.errors import EventlightError, first_line, located
from eventlight.formats.corpus import Corpus
from eventlight.limits import LONGEST_TEXT
from eventlight.reading.dates import iso_date
from eventlight.reading.paths import find_files

LAYOUT = "Gigaword's folder, with data/SOURCE/SOURCE_YYYYMM.gz"
OPENING = re.compile(r'<DOC id="([^"]*_(\d{8})[^"]*)"\s+type="([^"]*)"')


def iter_gigaword(path: Path, dropped: Counter[str]) -> Iterator[Document]:
    """The stories, with the date in their id. A blank line parts the headline and the paragraphs."""
    for file in find_files(path, ".gz", expected=LAYOUT):
        try:
            with gzip.open(file, "rt", encoding="utf-8-sig", errors="replace") as lines, located(file):
                yield from _stories(iter(lambda: lines.readline(LONGEST_TEXT + 1), ""), dropped)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise EventlightError(f"{file} is no whole gzip file ({first_line(error)}). Copy it again.") from None


def _stories(lines: Iterator[str], dropped: Counter[str]) -> Iterator[Document]:
    opening: re.Match[str] | None = None
    body: list[str] = []
    for number, line in enumerate(lines, start=1):
        if opening is None:
            opening, body, size = OPENING.match(line.strip()), [], 0
            if opening is None and line.strip():
                raise EventlightError(f'line {number}: expected <DOC id="AFP_ENG_19940512.0003" type="story" >.')
        elif line.strip() != "</DOC>":
            body.append(line)
            if (size := size + len(line)) > LONGEST_TEXT:
                raise EventlightError(f"line {number}: {opening[1]} has over {LONGEST_TEXT:,} characters.")
        elif opening[3] == "story":
            pieces = re.split(r"</?[A-Z]+>", re.sub(r"(?s)<DATELINE>.*?</DATELINE>", "", "".join(body)))
            paragraphs = filter(None, (" ".join(html.unescape(piece).split()) for piece in pieces))
            yield Document(opening[1], "\n\n".join(paragraphs), iso_date(opening[2]))
            opening = None
        else:
            dropped[f'documents of the type "{opening[3]}"'] += 1
            opening = None
    if opening is not None:
        raise EventlightError(f"it ends inside the document {opening[1]}. Copy it again.")


def read_gigaword(path: Path) -> Corpus:
    corpus = Corpus()
    corpus.splits["all"] = list(iter_gigaword(path, corpus.dropped))
    return corpus

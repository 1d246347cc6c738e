"""The documents that `extract` is pointed at, as a stream in which a bad one is an item like any other."""

import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from eventlight import formats
from eventlight.document import Document
from eventlight.errors import EventlightError, unknown
from eventlight.formats.gigaword import iter_gigaword
from eventlight.formats.sources import check_characters, check_utf8, find_files, json_object, numbered_lines
from eventlight.limits import LONGEST_TEXT

__all__: list[str] = []

TEXT, JSONL = (".txt", ".text", ".md"), (".jsonl", ".ndjson")
STRUCTURED = (".csv", ".tsv", ".xml", ".html", ".htm", ".pdf", ".docx", ".gz", ".zip", ".parquet")
STDIN = Path("-")


@dataclass(frozen=True)
class Placed:
    """A document with where it came from, or without one, why it could not be read."""

    place: str
    document: Document | None = None
    error: str = ""
    # Its id and date, which reading gives one spelling and the output gives back.
    as_written: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.document.text if self.document else ""


@dataclass(frozen=True)
class Source:
    path: Path
    format: str
    name: str


def find_sources(paths: Sequence[Path], format: str | None, outputs: Sequence[Path], spool: Path) -> list[Source]:
    """The files to read. "-" and pipes are copied into the folder `spool`, since the input is read more than once."""
    if format and (format := format.lower()) not in ("text", *formats.READERS):
        raise unknown("format", format, ("text", *formats.READERS))
    sources, suffixes = [], {"text": TEXT, "jsonl": JSONL}.get(format or "", TEXT + JSONL)
    for number, path in enumerate(paths):
        if is_stream(path):
            copy = spool / f"input{number}"
            with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as given, copy.open("wb") as kept:
                shutil.copyfileobj(given, kept)
            sources.append(Source(copy, format or _format_of(copy), "stdin" if path == STDIN else str(path)))
        elif format not in (None, "text", "jsonl"):
            sources.append(Source(path, format or "", str(path)))
        else:
            for file in find_files(path, *suffixes, expected="text files or JSONL. For another kind, give --format"):
                name = file.relative_to(path) if file != path and len(paths) == 1 else file
                sources.append(
                    Source(file, format or _format_of(file), name.as_posix().encode(errors="replace").decode())
                )
    written = {path.resolve() for path in outputs}
    if clash := [source.path for source in sources if source.path.resolve() in written]:
        raise EventlightError(f"an output would overwrite the input {clash[0]}. Name another file, or delete that one.")
    return sources


def is_stream(path: Path) -> bool:
    return path == STDIN or path.is_fifo() or path.is_char_device()


def _format_of(file: Path) -> str:
    if (suffix := file.suffix.lower()) in TEXT + JSONL:
        return "text" if suffix in TEXT else "jsonl"
    if suffix in STRUCTURED:
        raise EventlightError(f"{file} does not look like plain text. Give its --format, or --format text.")
    with file.open(encoding="utf-8-sig", errors="replace") as opened:
        return "jsonl" if re.match(r'\s*\{\s*"', opened.read(200)) else "text"


def read_sources(sources: Sequence[Source]) -> Iterator[Placed]:
    seen: set[str] = set()
    for item in (item for source in sources for item in _read(source)):
        if item.document and item.document.id in seen:
            yield Placed(item.place, error=f'an earlier document has the id "{item.document.id}". Give each its own.')
        else:
            seen.update([item.document.id] if item.document else [])
            yield item


def _read(source: Source) -> Iterator[Placed]:
    if source.format == "jsonl":
        for number, line in numbered_lines(source.path):
            yield _from_line(f"{source.name}, line {number}", line)
    elif source.format == "text":
        try:
            yield Placed(source.name, Document(source.name, _text_of(source.path)))
        except EventlightError as error:
            yield Placed(source.name, error=str(error))
        except UnicodeDecodeError:
            yield Placed(source.name, error="not UTF-8 text. Save it as UTF-8, or give its --format.")
        except OSError as error:
            yield Placed(source.name, error=f"{error.strerror}.")
    else:
        try:
            streams = source.format == "gigaword"
            documents = (
                iter_gigaword(source.path, Counter()) if streams else formats.read(source.path, source.format).documents
            )
            yield from (Placed(source.name, document) for document in documents)
        except EventlightError as error:
            yield Placed(source.name, error=str(error).removeprefix(source.name).lstrip(",: "))


def _text_of(file: Path) -> str:
    """Line ends stay as they are, so that offsets fit the file."""
    with file.open(encoding="utf-8-sig", newline="") as opened:
        return opened.read(LONGEST_TEXT + 1)


def _from_line(place: str, line: str) -> Placed:
    """No model reads a date, or tags without tokens. Where ours would refuse the user's, they move into `meta`."""
    try:
        check_characters(record := json_object(check_utf8(line)))
        foreign = ["tags"] if record.get("tags") and not record.get("tokens") else []
        try:
            formats.from_record({"id": place, "text": "", "date": record.get("date")})
        except EventlightError:
            foreign.append("date")
        moved = {name: record.pop(name) for name in foreign}
        document = formats.from_record(record)
    except EventlightError as error:
        return Placed(place, error=str(error))
    spelt: dict[str, Any] = {name: record[name] for name in ("id", "date") if name in record}
    return Placed(place, replace(document, meta={**moved, **document.meta}) if moved else document, as_written=spelt)


def size_of(sources: Sequence[Source]) -> int | None:
    """How many documents there are, where counting needs no parsing."""
    if all(source.format in ("text", "jsonl") for source in sources):
        return sum(1 if each.format == "text" else sum(1 for _ in numbered_lines(each.path)) for each in sources)
    return None

"""The documents that `extract` is pointed at, as a stream in which a bad one is an item like any other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from eventlight import formats
from eventlight.document import Document
from eventlight.errors import EventlightError, unknown
from eventlight.formats.gigaword import iter_gigaword
from eventlight.formats.jsonl import parse_line
from eventlight.formats.sources import find_files, numbered_lines

__all__: list[str] = []

TEXT, JSONL = (".txt", ".text", ".md"), (".jsonl", ".ndjson")
LONGEST_TEXT = 5_000_000


@dataclass(frozen=True)
class Placed:
    """A document with where it came from, or without one, why it could not be read."""

    place: str
    document: Document | None = None
    error: str = ""

    @property
    def text(self) -> str:
        return self.document.text if self.document else ""


@dataclass(frozen=True)
class Source:
    path: Path
    format: str
    name: str


def find_sources(paths: Sequence[Path], format: str | None, written: Sequence[Path]) -> list[Source]:
    """Without a format, a file is JSONL or text by its extension. `written` files are no input."""
    if format and (format := format.lower()) not in ("text", *formats.READERS):
        raise unknown("format", format, ("text", *formats.READERS))
    outputs = {path.resolve() for path in written}
    if clash := [path for path in paths if path.resolve() in outputs]:
        raise EventlightError(f"an output would overwrite the input {clash[0]}. Name another file.")
    if format not in (None, "text", "jsonl"):
        return [Source(path, format or "", str(path)) for path in paths]
    sources, suffixes = [], {"text": TEXT, "jsonl": JSONL}.get(format or "", TEXT + JSONL)
    for path in paths:
        for file in find_files(path, *suffixes, expected="text files or JSONL. For another kind, give --format"):
            name = file.relative_to(path) if file != path and len(paths) == 1 else file
            if file.resolve() not in outputs:
                own = format or ("jsonl" if file.suffix.lower() in JSONL else "text")
                sources.append(Source(file, own, name.as_posix().encode(errors="replace").decode()))
    return sources


def read_sources(sources: Sequence[Source]) -> Iterator[Placed]:
    seen: set[str] = set()
    for item in (item for source in sources for item in _read(source)):
        if item.document and item.document.id in seen:
            yield Placed(item.place, error=f'an earlier document has the id "{item.document.id}". Give each its own.')
        elif len(item.text) > LONGEST_TEXT:
            yield Placed(item.place, error=f"it has over {LONGEST_TEXT:,} characters. Split it.")
        else:
            seen.update([item.document.id] if item.document else [])
            yield item


def _read(source: Source) -> Iterator[Placed]:
    if source.format == "jsonl":
        for number, line in numbered_lines(source.path):
            try:
                yield Placed(f"{source.name}, line {number}", parse_line(line))
            except EventlightError as error:
                yield Placed(f"{source.name}, line {number}", error=str(error))
    elif source.format == "text":
        try:
            # As bytes, so that line ends stay as they are and offsets fit the file.
            yield Placed(source.name, Document(source.name, source.path.read_bytes().decode("utf-8-sig")))
        except UnicodeDecodeError:
            yield Placed(source.name, error="not UTF-8 text. Save it as UTF-8, or give its --format.")
        except OSError as error:
            yield Placed(source.name, error=f"{error.strerror}.")
    else:
        streams = source.format == "gigaword"
        documents = (
            iter_gigaword(source.path, Counter()) if streams else formats.read(source.path, source.format).documents
        )
        yield from (Placed(source.name, document) for document in documents)


def size_of(sources: Sequence[Source]) -> int | None:
    """How many documents there are, where counting needs no parsing."""
    if all(source.format in ("text", "jsonl") for source in sources):
        return sum(1 if each.format == "text" else sum(1 for _ in numbered_lines(each.path)) for each in sources)
    return None

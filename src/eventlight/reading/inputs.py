"""The documents that `extract` is pointed at, as a stream in which a bad one is an item like any other."""

import json
import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from eventlight.document import Document
from eventlight.errors import EventlightError, unknown
from eventlight.limits import LONGEST_LINE
from eventlight.reading import containers, kinds
from eventlight.reading.markup import html_record, markdown_record
from eventlight.reading.paths import is_wanted, natural_order
from eventlight.reading.rows import Fields

__all__: list[str] = []

STDIN = Path("-")
WHOLE_FILES = ("text", "markdown", "html")
# A fault in such a file is an error even in a folder, where a file of another kind may not be meant as input.
SURELY_INPUT = (".txt", ".text", ".md", ".jsonl", ".ndjson")
# A named field must occur in this many first records.
FIRST_RECORDS = 100

UNREAD_DATE = "had a date that is ambiguous or no date, which is kept in meta. Write dates as YYYY-MM-DD"
REPEATED_ID = "had the id of one in an earlier file, and got one from the file and the row. The old id is in meta"
NO_TEXT = "had no text"


@dataclass(frozen=True)
class Placed:
    """A document with where it came from, or without one, why it could not be read."""

    place: str
    document: Document | None = None
    error: str = ""
    # Its id and date, which reading gives one spelling and the output gives back.
    as_written: dict[str, Any] = field(default_factory=dict)
    # What the user should hear of, each as the end of "3 documents ...".
    notes: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.document.text if self.document else ""


@dataclass(frozen=True)
class InputOptions:
    """How the files are to be read. With `lines`, each line of a text file is a document."""

    format: str | None = None
    fields: Fields = field(default_factory=Fields)
    lines: bool = False
    delimiter: str | None = None
    literal_quotes: bool = False
    # The readers of the corpora that `format` may name.
    corpora: Mapping[str, Callable[[Path], Iterable[Document]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    options: InputOptions

    @property
    def is_corpus(self) -> bool:
        return self.options.format not in (None, *kinds.SUFFIXES)


def find_sources(
    paths: Sequence[Path], options: InputOptions, outputs: Sequence[Path], spool: Path
) -> tuple[list[Source], dict[Path, str]]:
    """The files to read, and the folders' other files, each with the reason why it is not read.

    "-" and pipes are copied into the folder `spool`, since the input is read more than once.
    """
    if options.format and options.format not in (known := {**kinds.SUFFIXES, **options.corpora}):
        raise unknown("format", options.format, known)
    sources: list[Source] = []
    unread: dict[Path, str] = {}
    for number, path in enumerate(paths):
        if is_stream(path):
            copy = spool / f"input{number}"
            with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as given, copy.open("wb") as kept:
                shutil.copyfileobj(given, kept)
            sources.append(Source(copy, "stdin" if path == STDIN else str(path), options))
        elif not path.exists():
            raise EventlightError(f"{path} does not exist. Name a file or a folder, or - for standard input.")
        elif (whole := Source(path, _name(path), options)).is_corpus or not path.is_dir():
            sources.append(whole)
        else:
            sources += _in_folder(path, path if len(paths) == 1 else None, options, unread)
    written = {path.resolve() for path in outputs}
    if clash := [source.path for source in sources if source.path.resolve() in written]:
        raise EventlightError(f"an output would overwrite the input {clash[0]}. Name another file, or delete that one.")
    return sources, unread


def is_stream(path: Path) -> bool:
    return path == STDIN or path.is_fifo() or path.is_char_device()


def _name(path: Path) -> str:
    return path.as_posix().encode(errors="replace").decode()


def _in_folder(folder: Path, named_from: Path | None, options: InputOptions, unread: dict[Path, str]) -> list[Source]:
    sources = []
    files = [file for file in folder.rglob("*") if is_wanted(file.relative_to(folder), "") and file.is_file()]
    for file in sorted(files, key=natural_order):
        source = Source(file, _name(file.relative_to(named_from) if named_from else file), options)
        try:
            _check_belongs(source)
            sources.append(source)
        except EventlightError as error:
            unread[file] = str(error)
    if not sources:
        first = min(files, key=lambda file: (not kinds.named_kind(file), natural_order(file)), default=None)
        raise EventlightError(f"{folder} holds no file to read." + (f" {first}: {unread[first]}" if first else ""))
    return sources


def _check_belongs(source: Source) -> None:
    """Raise why a file in a folder is not one of its inputs, if it is not."""
    suffix, named, format = kinds.suffix_of(source.path), kinds.named_kind(source.path), source.options.format
    kinds.check_readable(source.path)
    if suffix and not named:
        raise EventlightError(f"{suffix} is not a known kind of text. To read the file, name it as an input.")
    if format and named not in (None, format) and (format, named) not in (("text", "markdown"), ("jsonl", "json")):
        raise EventlightError(f"--format is {format}.")
    if suffix not in SURELY_INPUT and named != "html":
        next(_read_file(source), None)


def read_sources(sources: Sequence[Source]) -> Iterator[Placed]:
    # An unnamed database is a temporary file, so memory does not grow with the number of ids.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("create table ids (id text, source integer, primary key (id, source)) without rowid")

        def claim(name: str, number: int) -> list[int]:
            """The sources that had the id before."""
            earlier = [
                each
                for (each,) in seen.execute("select source from ids where id = ? order by source desc limit 1", [name])
            ]
            seen.execute("insert or ignore into ids values (?, ?)", [name, number])
            return earlier

        for number, source in enumerate(sources):
            for row, item in enumerate(_read(source), start=1):
                if not item.document or not (earlier := claim(item.document.id, number)):
                    yield item
                elif number in earlier or "id" not in item.as_written or claim(made := _row_id(source, row), number):
                    name = json.dumps(item.document.id, ensure_ascii=False)
                    yield Placed(item.place, error=f"an earlier document has the id {name}. Give each its own.")
                else:
                    yield _renamed(item, item.document, made)


def _row_id(source: Source, row: int) -> str:
    return f"{source.name}:{row}"


def _renamed(item: Placed, document: Document, name: str) -> Placed:
    document = replace(document, id=name, meta={"id": item.as_written["id"], **document.meta})
    return Placed(item.place, document, as_written=item.as_written | {"id": name}, notes=(*item.notes, REPEATED_ID))


def _read(source: Source) -> Iterator[Placed]:
    try:
        yield from _read_corpus(source) if source.is_corpus else _read_file(source)
    except EventlightError as error:
        yield Placed(source.name, error=str(error).removeprefix(source.name).lstrip(",: "))


def _read_corpus(source: Source) -> Iterator[Placed]:
    documents = source.options.corpora[source.options.format or ""](source.path)
    return (Placed(source.name, document) for document in documents)


def _read_file(source: Source) -> Iterator[Placed]:
    """Raises what spoils the rest of the file."""
    kind = _kind(source)
    if kind in WHOLE_FILES:
        yield _placed(source.name, _whole(source.path, kind), source.name, Fields(), layers=False)
        return
    fields, records = Fields() if kind == "lines" else source.options.fields, _records(source, kind)
    first, fault = [], None
    try:
        for each in islice(records, FIRST_RECORDS):
            first.append(each)
    except EventlightError as error:
        fault = error
    if names := dict.fromkeys(name for _, record in first if isinstance(record, dict) for name in record):
        fields.check(names)
    for row, (place, record) in enumerate(chain(first, records), start=1):
        yield _placed(f"{source.name}, {place}", record, _row_id(source, row), fields, kind in ("json", "jsonl"))
    if fault:
        raise fault


def _kind(source: Source) -> str:
    kind = kinds.kind_of(source.path, source.options.format)
    return "lines" if kind == "text" and source.options.lines else kind


def _records(source: Source, kind: str) -> containers.Records:
    if kind in ("csv", "tsv"):
        delimiter = source.options.delimiter or ("," if kind == "csv" else "\t")
        return containers.csv_rows(source.path, delimiter, quotes=not source.options.literal_quotes)
    readers = {
        "lines": containers.text_lines,
        "jsonl": containers.json_lines,
        "json": containers.json_items,
        "parquet": containers.parquet_rows,
    }
    return readers[kind](source.path)


def _whole(path: Path, kind: str) -> containers.Record:
    """A text file's line ends stay as they are, so that offsets fit the file."""
    with kinds.opened(path) as stream:
        content = stream.read(LONGEST_LINE + 1)
    if len(content) > LONGEST_LINE:
        raise EventlightError(f"it has over {LONGEST_LINE:,} bytes. Split it, or pass --lines.")
    if kind == "html":
        return html_record(content)
    kinds.check_no_nul(content)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise EventlightError("not UTF-8 text. Save it as UTF-8, or give its --format.") from None
    return markdown_record(text) if kind == "markdown" else {"text": text}


def _placed(place: str, record: containers.Record | EventlightError, name: str, fields: Fields, layers: bool) -> Placed:
    if isinstance(record, EventlightError):
        return Placed(place, error=str(record))
    try:
        row = fields.row(record, name, layers)
    except EventlightError as error:
        return Placed(place, error=str(error))
    notes = (UNREAD_DATE,) * row.has_unread_date + (NO_TEXT,) * (not row.document.text.strip())
    return Placed(place, row.document, as_written=row.as_written, notes=notes)


def size_of(sources: Sequence[Source]) -> int | None:
    """How many documents there are, where counting needs no parsing and no unpacking."""
    total = 0
    for source in sources:
        try:
            kind = None if source.is_corpus else _kind(source)
            if kind in WHOLE_FILES:
                total += 1
            elif kind == "parquet":
                total += containers.parquet_size(source.path)
            elif kind in ("jsonl", "lines") and source.path.suffix.lower() not in kinds.OPENERS:
                total += sum(1 for _ in containers.filled_lines(source.path))
            else:
                return None
        except EventlightError:
            # Reading reports it, in its turn.
            total += 1
    return total

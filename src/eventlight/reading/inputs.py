"""The files that a command is pointed at, and their documents."""

import json
import re
import shutil
import sqlite3
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path

from eventlight.document import Document
from eventlight.errors import EventlightError, located, unknown
from eventlight.marks import valid_mark
from eventlight.outputs import is_result
from eventlight.reading import kinds
from eventlight.reading.documents import JSON, InputOptions, Placed, Source, read_file, size_of_file
from eventlight.reading.lines import opened
from eventlight.reading.paths import is_bookkeeping, is_wanted, natural_order
from eventlight.reading.records import UniqueIds
from eventlight.reading.rows import NO_TEXT

STDIN = Path("-")
# A fault in such a file is an error even in a folder, where a file of another kind may not be meant as input.
SURELY_INPUT = (".txt", ".text", ".md", ".jsonl", ".ndjson")

RESULT_HEAD = 1 << 18
RESULT_TABLE = re.compile(rb"(?:\xef\xbb\xbf)?document.date.event.cluster.type.trigger.")
RESULT_START = re.compile(rb'(?:\[\s+)?\{"id":')
PREDICTED_EVENT = re.compile(
    rb'"trigger": ?\[\d+, ?\d+\], ?(?:"arguments": ?\[[^\n]{0,2000}?\], ?)?"score": ?[\d.e-]+, ?"text":'
)

OUR_OUTPUT = "it is an output of Eventlight. To read it, name it as an input."
REPEATED_ID = "had the id of one in an earlier file, and got one from the file and the row. The old id is in meta"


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
    written = {path.resolve() for path in outputs}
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
            found = in_folder(path, path if len(paths) == 1 else None, options, unread)
            sources += [source for source in found if source.path.resolve() not in written]
    # The user need not hear of the files that this command is about to write.
    return sources, {file: reason for file, reason in unread.items() if file.resolve() not in written}


def is_stream(path: Path) -> bool:
    return path == STDIN or path.is_fifo() or path.is_char_device()


def _name(path: Path) -> str:
    return path.as_posix().encode(errors="replace").decode()


def in_folder(folder: Path, named_from: Path | None, options: InputOptions, unread: dict[Path, str]) -> list[Source]:
    sources = []
    files = [file for file in folder.rglob("*") if is_wanted(file.relative_to(folder), "") and file.is_file()]
    files = [file for file in files if not is_bookkeeping(file.relative_to(folder))]
    for file in sorted(files, key=natural_order):
        source = Source(file, _name(file.relative_to(named_from) if named_from else file), options)
        try:
            is_ours = is_result(file, folder) or _is_unmarked_result(file)
            if is_ours and not (options.takes_extracted and _is_extracted(source)):
                raise EventlightError(OUR_OUTPUT)
            _check_belongs(source)
            sources.append(source)
        except EventlightError as error:
            unread[file] = str(error)
    if not sources:
        first = min(files, key=lambda file: (not kinds.named_kind(file), natural_order(file)), default=None)
        raise EventlightError(f"{folder} holds no file to read." + (f" {first}: {unread[first]}" if first else ""))
    return sources


def _is_unmarked_result(file: Path) -> bool:
    """Whether it starts as `extract` writes. Copying loses a file's mark, and 0.1.0 made none."""
    if kinds.named_kind(file) not in ("jsonl", "json", "csv", "tsv", None) or valid_mark(file):
        return False
    with opened(file) as stream:
        head = stream.read(RESULT_HEAD)
    return bool(RESULT_TABLE.match(head) or (RESULT_START.match(head) and PREDICTED_EVENT.search(head)))


def _is_extracted(source: Source) -> bool:
    first = next(read_file(source), None) if source.kind in JSON else None
    return bool(first and first.document and first.document.made_by)


def _check_belongs(source: Source) -> None:
    """Raise why a file in a folder is not one of its inputs, if it is not."""
    suffix, named, format = kinds.suffix_of(source.path), kinds.named_kind(source.path), source.options.format
    kinds.check_readable(source.path)
    if suffix and not named:
        raise EventlightError(f"{suffix} is not a known kind of text. To read the file, name it as an input.")
    if format and named not in (None, format) and (format, named) not in (("text", "markdown"), ("jsonl", "json")):
        raise EventlightError(f"--format is {format}.")
    if suffix not in SURELY_INPUT and named != "html":
        next(read_file(source), None)


def read_sources(sources: Sequence[Source]) -> Iterator[Placed]:
    # An unnamed database is a temporary file, so memory does not grow with the number of ids.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("create table ids (id text, source integer, primary key (id, source)) without rowid")

        def claim(name: str, number: int) -> int | None:
            """The number of the last source that had the id before."""
            (earlier,) = seen.execute("select max(source) from ids where id = ?", [name]).fetchone()
            seen.execute("insert or ignore into ids values (?, ?)", [name, number])
            return earlier

        for number, source in enumerate(sources, start=1):
            for row, item in enumerate(_read(source), start=1):
                if not item.document or not (earlier := claim(item.document.id, number)):
                    yield item
                elif earlier == number and _had_no_id(item.document) and not claim(source.row_id(row), number):
                    # Separate calls give one id to copies of a text. It was never the user's, so it needs no word.
                    renamed = replace(item.document, id=source.row_id(row))
                    yield replace(item, document=renamed, as_written=item.as_written | {"id": renamed.id})
                elif earlier == number or "id" not in item.as_written or claim(made := source.row_id(row), number):
                    name = json.dumps(item.document.id, ensure_ascii=False)
                    yield Placed(item.place, error=f"an earlier document has the id {name}. Give each its own.")
                else:
                    yield _renamed(item, item.document, made)


def _had_no_id(document: Document) -> bool:
    return bool(document.made_by and document.made_by.made_id)


def _renamed(item: Placed, document: Document, name: str) -> Placed:
    document = replace(document, id=name, meta={"id": item.as_written["id"], **document.meta})
    return Placed(item.place, document, "", item.as_written | {"id": name}, (*item.notes, REPEATED_ID), made_id=True)


def _read(source: Source) -> Iterator[Placed]:
    try:
        if source.is_corpus:
            documents = source.options.corpora[source.options.format or ""](source.path)
            yield from (Placed(source.name, document) for document in documents)
        else:
            yield from read_file(source)
    except EventlightError as error:
        yield Placed(source.name, error=str(error).removeprefix(source.name).lstrip(",: "))


def annotated_documents(source: Source, notes: Counter[str], dropped: Counter[str] | None = None) -> Iterator[Document]:
    """For the commands that need a file whole, and its annotations. The first bad document is an error."""
    ids = UniqueIds()

    def items() -> Iterator[Placed]:
        with located(source.path):
            yield from read_file(source, is_annotated=True, dropped=dropped)

    for item in items():
        within = item.place.removeprefix(source.name)
        with located(f"{source.path}{within}"):
            if not item.document:
                raise EventlightError(item.error)
            ids.add(item.document.id, within.lstrip(", "))
        notes.update(note for note in item.notes if note != NO_TEXT)
        yield item.document


def told(notes: Counter[str]) -> list[str]:
    return [f"{count:,} document{'s' * (count > 1)} {note}." for note, count in notes.items()]


def size_of(sources: Sequence[Source]) -> int | None:
    """About how many documents there are, where counting needs no parsing and no unpacking."""
    total = 0
    for source in sources:
        try:
            size = None if source.is_corpus else size_of_file(source)
        except EventlightError:
            # Reading reports it, in its turn.
            size = 1
        if size is None:
            return None
        total += size
    return total

"""Eventlight's own format: UTF-8 JSON Lines, a document a line."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from eventlight.compression import creating, write_lines
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.reading.documents import InputOptions, Source
from eventlight.reading.inputs import annotated_documents, told
from eventlight.reading.kinds import named_kind
from eventlight.reading.values import strict_json


def iter_jsonl(path: str | Path, name: str | None = None) -> Iterator[Document]:
    """The documents of one file, validated as they are read. A missing id is `name`, or the path, and the row."""
    path, notes = Path(path), Counter[str]()
    format = "json" if named_kind(path) == "json" else "jsonl"
    # Results and corpora are read again here, and must not change with the name of the folder that holds them.
    source = Source(path, name or path.as_posix(), InputOptions(format), is_partition=False)
    yield from annotated_documents(source, notes)
    for note in told(notes):
        warnings.warn(f"{path}: {note}", stacklevel=2)


def to_line(document: Document) -> str:
    return strict_json(document.to_dict())


def write_jsonl(documents: Iterable[Document], path: Path) -> None:
    """Write the whole file or, on an error, nothing."""
    write_lines(path, _lines(documents, path))


def write_json_array(documents: Iterable[Document], path: Path) -> None:
    with creating(path) as file:
        file.write(b"[")
        file.writelines(f"{',' * bool(number)}\n{line}".encode() for number, line in enumerate(_lines(documents, path)))
        file.write(b"\n]\n")


def _lines(documents: Iterable[Document], path: Path) -> Iterator[str]:
    seen = set()
    for document in documents:
        if document.id in seen:
            raise EventlightError(f'{path} would hold two documents with the id "{document.id}". Write them apart.')
        seen.add(document.id)
        yield to_line(document)

"""Eventlight's own format: UTF-8 JSON Lines, a document a line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from eventlight.document import Document
from eventlight.errors import EventlightError, located
from eventlight.files import replacing
from eventlight.formats.corpus import Corpus
from eventlight.reading.json_files import check_characters, read_json_lines
from eventlight.reading.paths import find_files, split_name
from eventlight.reading.records import UniqueIds, from_record, to_record
from eventlight.reading.values import strict_json

__all__ = ["iter_jsonl", "read_jsonl", "write_jsonl"]


def iter_jsonl(path: str | Path, dropped: Counter[str] | None = None) -> Iterator[Document]:
    """The documents of one file, validated as they are read."""
    ids = UniqueIds()
    for number, record in read_json_lines(Path(path)):
        named = f' (document "{record["id"]}")' if "id" in record else ""
        with located(f"{path}, line {number}{named}"):
            check_characters(record)
            document = from_record(record, dropped)
            ids.add(document.id, f"line {number}")
        yield document


def read_jsonl(path: Path) -> Corpus:
    """One file, or every `.jsonl` file under a folder. Each file is a split."""
    corpus = Corpus()
    for file in find_files(
        path, ".jsonl", expected="a JSON Lines file, or a folder of them. For other files, pass --format"
    ):
        corpus.splits[split_name(file, path)] = list(iter_jsonl(file, corpus.dropped))
    return corpus


def to_line(document: Document) -> str:
    return strict_json(to_record(document))


def write_jsonl(documents: Iterable[Document], path: str | Path) -> None:
    """Write the whole file or, on an error, nothing."""
    seen = set()
    with replacing(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for document in documents:
            if document.id in seen:
                raise EventlightError(f'{path} would hold two documents with the id "{document.id}". Write them apart.')
            seen.add(document.id)
            file.write(to_line(document) + "\n")

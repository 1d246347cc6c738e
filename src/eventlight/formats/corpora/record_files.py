"""A file of JSON records, or a folder of such files, read as a corpus with a document for each record."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from eventlight.document import Document
from eventlight.errors import EventlightError, located
from eventlight.files import read_json
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import checked
from eventlight.reading.json_files import check_characters, json_object
from eventlight.reading.lines import read_lines
from eventlight.reading.paths import find_files, split_name
from eventlight.reading.records import UniqueIds
from eventlight.reading.values import Record

Records = Iterator[tuple[str, Record]]
# Takes a record, the id to use if the record has none, and the count of what was dropped.
RecordParser = Callable[[Record, str, Counter[str]], Document]


def line_records(file: Path) -> Records:
    for number, line in read_lines(file):
        with located(f"{file}, line {number}"):
            record = json_object(line)
        yield f"line {number}", record


def array_records(file: Path, noun: str, way_out: str) -> Records:
    """The objects of a file that is one JSON array. `noun` says what each is."""
    try:
        content = read_json(file)
    except EventlightError as error:
        raise EventlightError(f"{error} Expected one array of {noun}s. For JSON Lines, {way_out}.") from None
    for number, item in enumerate(content if isinstance(content, list) else [content], start=1):
        with located(f"{file}, {noun} {number}"):
            record = checked(item, dict, f"a {noun}")
        yield f"{noun} {number}", record


def read_record_files(
    path: Path, parse: RecordParser, keys: tuple[str, ...], records: Callable[[Path], Records] = line_records
) -> Corpus:
    """Each file is a split. In a folder, a file that starts with none of the format's `keys` is passed over."""
    expected = f"a file of objects with {' and '.join(keys)}, or a folder of such files"
    corpus = Corpus()
    taken: set[str] = set()
    for file in find_files(path, ".json", ".jsonl", expected=expected):
        split = split_name(file, path)
        if file != path and _is_foreign(records(file), keys):
            corpus.dropped[f"the file {file.relative_to(path)}, which has no {' or '.join(keys)}"] += 1
            continue
        if split in corpus.splits:
            raise EventlightError(f'{path} holds two files for the split "{split}". Name one of them, or move it.')
        documents = _read_file(file, records(file), parse, corpus.dropped)
        if repeated := sum(document.id in taken for document in documents):
            corpus.notes.append(f'{repeated:,} ids of {split} occur in an earlier file, so they start with "{split}/".')
            documents = [replace(one, id=f"{split}/{one.id}") if one.id in taken else one for one in documents]
        taken.update(document.id for document in documents)
        corpus.splits[split] = documents
    if not corpus.splits:
        raise EventlightError(f"{path} holds no file in this format. Expected {expected}. Check --format.")
    return corpus


def _is_foreign(records: Records, keys: tuple[str, ...]) -> bool:
    first = next(records, None)
    return first is not None and first[1].keys().isdisjoint(keys)


def _read_file(file: Path, records: Records, parse: RecordParser, dropped: Counter[str]) -> list[Document]:
    documents: list[Document] = []
    ids = UniqueIds()
    for place, record in records:
        with located(f"{file}, {place}"):
            check_characters(record)
            document = parse(record, f"{file.stem}-{len(documents) + 1}", dropped)
            ids.add(document.id, place)
        documents.append(document)
    # These formats write an empty list for "not annotated" too. Only the whole file tells the two apart.
    if any(document.entities for document in documents):
        return [document if document.entities else replace(document, entities=()) for document in documents]
    return documents

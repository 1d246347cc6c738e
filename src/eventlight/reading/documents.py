"""One file's documents, as a stream in which a bad one is an item like any other."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from eventlight.compression import is_compressed
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.limits import LARGEST_PAGE, LONGEST_TEXT
from eventlight.reading import kinds
from eventlight.reading.dates import is_day_first
from eventlight.reading.json_files import has_a_line_each, json_record, json_records
from eventlight.reading.lines import check_text, filled_lines, opened, whole_file
from eventlight.reading.markdown import markdown_record
from eventlight.reading.nested import unwrapped, value_of
from eventlight.reading.news_exports import exported_articles
from eventlight.reading.pages import html_record
from eventlight.reading.parquet import parquet_rows, parquet_size
from eventlight.reading.paths import partition_columns
from eventlight.reading.rows import Context, Fields
from eventlight.reading.tables import csv_rows, starts_as_table
from eventlight.reading.values import Record, Records, attempt

JSON = ("json", "jsonl")
WITH_COLUMNS = (*JSON, "csv", "tsv", "parquet")
# A named field must occur in this many first records.
FIRST_RECORDS = 100
MOST_BYTES_A_CHARACTER = 4
# The column in which `Pipeline.map_batch` gives a whole document, as a line of JSONL.
PACKED = "eventlight_json"
AS_WRITTEN = f'The column "{PACKED}" must stay as Eventlight wrote it.'


class _Unpacked(Record):
    """What that column holds. It has layers, whatever the kind of file."""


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
    # Whether its id only says where it stood in the input.
    made_id: bool = False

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
    # Whether the documents that `extract` wrote into a folder are among its inputs.
    takes_extracted: bool = False


@dataclass(frozen=True)
class Source:
    """A file, and what it is called in the ids of documents that have none."""

    path: Path
    name: str
    options: InputOptions
    # Whether a folder around it such as "date=2024-05-13" gives it a column.
    is_partition: bool = True

    @property
    def is_corpus(self) -> bool:
        return self.options.format not in (None, *kinds.SUFFIXES)

    @property
    def kind(self) -> str:
        kind = kinds.kind_of(self.path, self.options.format)
        return "lines" if kind == "text" and self.options.lines else kind

    def row_id(self, row: int) -> str:
        return f"{self.name}:{row}"


def read_file(source: Source, is_annotated: bool = False, dropped: Counter[str] | None = None) -> Iterator[Placed]:
    """Raises what spoils the rest of the file. `is_annotated` says that it is read for its annotations."""
    kind = source.kind
    day_first = cache(lambda: _day_first(source, kind))
    # What was stored in our own format comes back as it was written. Only a model needs it without markup.
    is_stored = is_annotated and kind in JSON and source.options.fields.text == Fields.text
    context = Context(kind in JSON, is_annotated, kind in WITH_COLUMNS and not is_stored, day_first, dropped)
    records, first, fault = _unwrapped_records(source, kind), [], None
    try:
        for each in islice(records, FIRST_RECORDS):
            first.append(each)
    except EventlightError as error:
        fault = error
    if good := [(record, fields) for _, record, fields in first if isinstance(record, dict)]:
        good[0][1].check_records([record for record, _ in good])
    for row, (within, record, fields) in enumerate(chain(first, records), start=1):
        place, name = (f"{source.name}, {within}", source.row_id(row)) if within else (source.name, source.name)
        yield placed_record(place, record, name, fields, context)
    if fault:
        raise fault


def placed_record(place: str, record: Record | EventlightError, name: str, fields: Fields, context: Context) -> Placed:
    """`name` is the id of a record that has none."""
    if isinstance(record, EventlightError):
        return Placed(place, error=str(record))
    if isinstance(record, _Unpacked):
        context = replace(context, layers=True, strips_markup=False)
    try:
        row = fields.row(record, name, context)
    except EventlightError as error:
        named = value_of(fields.id or "id", record)
        return Placed(place + f' (document "{named}")' * isinstance(named, str | int), error=str(error))
    return Placed(place, row.document, as_written=row.as_written, notes=row.notes, made_id="id" not in row.as_written)


def _day_first(source: Source, kind: str) -> bool | None:
    def column() -> Iterator[object]:
        # The first pass reports what stops this one.
        with suppress(EventlightError):
            for _, record, fields in _unwrapped_records(source, kind):
                if isinstance(record, dict):
                    yield fields.written_date(record)

    # A pipe cannot be read twice.
    return is_day_first(column()) if source.path.is_file() else None


def _unwrapped_records(source: Source, kind: str) -> Iterator[tuple[str, Record | EventlightError, Fields]]:
    """Each document's record, with its place in the file and the names of its fields."""
    fields = source.options.fields if kind in WITH_COLUMNS else Fields()
    partition = partition_columns(source.path) if kind in WITH_COLUMNS and source.is_partition else {}
    for place, record in _records(source, kind):
        if isinstance(record, EventlightError):
            yield place, record, fields
        elif isinstance(packed := record.get(PACKED), str):
            yield place, attempt(lambda text: _Unpacked(json_record(text, AS_WRITTEN)), packed), Fields()
        elif kind in JSON and (wrapped := unwrapped(record, fields.text)):
            name, items = wrapped
            for index, item in enumerate(items):
                article = item if isinstance(item, dict) else EventlightError("not a JSON object.")
                yield f"{place}, {name}[{index}]", article, fields.inside(name)
        else:
            yield place, partition | record, fields


def _records(source: Source, kind: str) -> Records:
    path, options = source.path, source.options
    if kind in JSON:
        yield from json_records(path, a_line_each=kind == "jsonl")
    elif kind in ("csv", "tsv"):
        usual = "," if kind == "csv" else "\t"
        yield from csv_rows(path, options.fields.text, usual, options.delimiter, options.literal_quotes)
    elif kind == "parquet":
        yield from parquet_rows(path)
    elif kind == "lines":
        with opened(path) as stream:
            for number, line in filled_lines(stream):
                yield f"line {number}", attempt(lambda text: {"text": check_text(text)}, line)
    elif kind == "html":
        yield "", html_record(whole_file(path, LARGEST_PAGE, "Save the article's page alone, without its media."))
    else:
        yield from _text_records(source, kind)


def _text_records(source: Source, kind: str) -> Records:
    """A text file's line ends stay as they are, so that offsets fit the file."""
    way_out = f"A document has at most {LONGEST_TEXT:,} characters. Split it, or pass --lines."
    content = whole_file(source.path, LONGEST_TEXT * MOST_BYTES_A_CHARACTER, way_out)
    if not source.options.format:
        # Any bytes pass for text, so nothing else would notice that these are RTF or PDF.
        kinds.check_readable(source.path, content.lstrip())
    text = check_text(content.decode("utf-8-sig", errors="surrogateescape"))
    may_be_more = kind == "text" and not source.options.format
    if may_be_more and starts_as_table(text, source.options.fields.text):
        raise EventlightError("it starts with column names. Pass --format csv for a table, or else --format text.")
    if may_be_more and (articles := exported_articles(text)):
        yield from ((f"article {number}", article) for number, article in enumerate(articles, start=1))
    elif len(text) > LONGEST_TEXT:
        raise EventlightError(f"it has {len(text):,} characters. {way_out}")
    else:
        yield "", markdown_record(text) if kind == "markdown" else {"text": text}


def size_of_file(source: Source) -> int | None:
    """About how many documents there are, where counting needs no parsing and no unpacking."""
    kind = source.kind
    if kind in ("text", "markdown", "html"):
        return 1
    if is_compressed(source.path) or kind not in ("parquet", "jsonl", "lines"):
        return None
    if kind == "parquet":
        return parquet_size(source.path)
    with opened(source.path) as stream:
        if kind == "jsonl" and not has_a_line_each(stream.peek(kinds.HEAD)):
            return None
        return sum(1 for _ in filled_lines(stream))

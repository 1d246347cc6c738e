"""The records of JSON Lines, JSON arrays, CSV and Parquet, one at a time.

Each comes with its place. A bad one comes as its error, and what stops the whole file is raised.
"""

import csv
import io
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

import ijson
from pyarrow import parquet

from eventlight.errors import EventlightError, first_line
from eventlight.limits import LONGEST_LINE, check_nesting
from eventlight.reading.json_files import check_characters, json_object
from eventlight.reading.kinds import HEAD, check_no_nul, opened
from eventlight.reading.lines import check_utf8

__all__: list[str] = []

Record = dict[str, Any]
Records = Iterator[tuple[str, Record | EventlightError]]

PARQUET_ROWS, PARQUET_BUFFER = 256, 1 << 20


def _attempt(parse: Callable[..., Record], *raw: Any) -> Record | EventlightError:
    try:
        return parse(*raw)
    except EventlightError as error:
        return error


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """With their ends. Bytes that are not UTF-8 pass, so that they spoil one record and not the file."""
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape", newline="")
    while line := text.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            raise EventlightError(f"a line has over {LONGEST_LINE:,} characters. Expected a record a line.")
        yield line


def filled_lines(path: Path) -> Iterator[tuple[str, str]]:
    with opened(path) as stream:
        yield from ((f"line {number}", line.strip()) for number, line in enumerate(_lines(stream), 1) if line.strip())


def text_lines(path: Path) -> Records:
    def parse(line: str) -> Record:
        check_no_nul(check_utf8(line).encode())
        return {"text": line}

    return ((place, _attempt(parse, line)) for place, line in filled_lines(path))


def json_lines(path: Path) -> Records:
    def parse(line: str) -> Record:
        check_characters(record := json_object(check_utf8(line)))
        return record

    return ((place, _attempt(parse, line)) for place, line in filled_lines(path))


def json_items(path: Path) -> Records:
    """The items of an array, or objects that follow each other."""

    def parse(item: Any) -> Record:
        if not isinstance(item, dict):
            raise EventlightError('not a JSON object. Expected one such as {"text": "A storm hit."}.')
        check_nesting(item)
        return item

    with opened(path) as stream:
        head = stream.read(HEAD)
    prefix, number = "item" if head.removeprefix(BOM_UTF8).lstrip().startswith(b"[") else "", 0
    with opened(path) as stream:
        stream.read(len(BOM_UTF8) * head.startswith(BOM_UTF8))
        try:
            for number, item in enumerate(ijson.items(stream, prefix, multiple_values=not prefix), start=1):
                yield f"item {number}", _attempt(parse, item)
        except (ijson.JSONError, ValueError) as error:
            cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
            raise EventlightError(
                f"not valid JSON after item {number} ({' '.join(cause.split('(right here)')[0].split())[:200]}). "
                "Check that the file is whole and in UTF-8, and has null for any NaN."
            ) from None


def csv_rows(path: Path, delimiter: str, quotes: bool) -> Records:
    """Every cell stays the text that was typed."""

    def parse(header: list[str], cells: list[str]) -> Record:
        check_no_nul(check_utf8("".join(cells)).encode())
        if any(map(str.strip, cells[len(header) :])):
            raise EventlightError(
                f"{len(cells)} cells under {len(header)} column names. Put a text with {delimiter!r} in double quotes."
            )
        return {
            name or f"column {number}": cell
            for number, (name, cell) in enumerate(zip(header, cells, strict=False), start=1)
            if name or cell
        }

    csv.field_size_limit(LONGEST_LINE)
    header: list[str] = []
    with opened(path) as stream:
        quoting: Any = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
        reader = csv.reader(_lines(stream), delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    if header:
                        yield f"line {line}", _attempt(parse, header, cells)
                    else:
                        header = _header(cells)
                line = reader.line_num + 1
        except csv.Error as error:
            raise EventlightError(
                f"the double quotes of line {line} do not pair up ({first_line(error)}). If the cells are not "
                f"separated by {delimiter!r}, pass --delimiter. If quotes are part of the text, pass --literal_quotes."
            ) from None


def _header(cells: list[str]) -> list[str]:
    names = [check_utf8(cell).strip() for cell in cells]
    if len(names) == 1 and (mark := next((each for each in ";\t,|" if each in names[0]), None)):
        raise EventlightError(
            f'its first line, "{names[0][:80]}", is one column. If {mark!r} separates the columns, '
            f"pass --delimiter {mark!r}. The first line must name them."
        )
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise EventlightError(f'two columns are named "{repeated[0]}". The first line must give each its own name.')
    return names


def parquet_rows(path: Path) -> Records:
    # The buffer keeps memory flat even where the whole file is one row group.
    with opened(path) as stream, parquet.ParquetFile(stream, buffer_size=PARQUET_BUFFER, pre_buffer=False) as file:
        rows = (row for batch in file.iter_batches(PARQUET_ROWS, use_threads=False) for row in batch.to_pylist())
        number = 0
        try:
            for number, row in enumerate(rows, start=1):
                yield f"row {number}", row
        except (ValueError, OverflowError) as error:
            raise EventlightError(f"a value after row {number} cannot be read ({first_line(error)}).") from None


def parquet_size(path: Path) -> int:
    with opened(path) as stream:
        return parquet.read_metadata(stream).num_rows

"""The rows of CSV and TSV files. Every cell stays the text that was typed."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from eventlight.errors import EventlightError, first_line
from eventlight.limits import LONGEST_LINE, LONGEST_TEXT
from eventlight.reading.lines import check_text, lines_of, opened
from eventlight.reading.nested import spelling
from eventlight.reading.values import Record, Records, attempt

DELIMITERS = ",;\t|"
EXCELS_LINE = re.compile(r'"?sep=([^\s"]|\t)"?[,;\s]*', re.IGNORECASE)
# The column names stand in this many first lines, and in this many characters of one.
FIRST_LINES, LONGEST_HEADER = 30, 100_000
# An id or a date, as opposed to a word.
KEY = re.compile(r'[^\s"]*\d[^\s"]*')
RUN_ON = re.compile(r"\w[,;] (?:.* .*[.!?]|[a-z]+ .* .*)")
NUMBER = re.compile(r"\d{1,3},\d{3}\b")


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [cell.strip() for cell in self.cells]


def csv_rows(path: Path, text_field: str, usual: str, delimiter: str | None, literal_quotes: bool) -> Records:
    """`usual` is the delimiter that the file's name promises, and `delimiter` one that the user gave."""
    csv.field_size_limit(LONGEST_LINE)
    with opened(path) as stream:
        first = [line[:LONGEST_HEADER] for line in islice(lines_of(stream), FIRST_LINES)]
    if not (header := _header(first, text_field, delimiter or usual + DELIMITERS)):
        return
    check_text("".join(header.cells))
    if repeated := [name for name, count in Counter(header.names).items() if name and count > 1]:
        raise EventlightError(f'two columns are named "{repeated[0]}". Give each its own name.')
    quoted = not literal_quotes and not (header.delimiter == "\t" and _has_literal_quotes(path, header))
    names = header.names
    for number, lines, cells in _rows(path, header, quoted):
        # Files that were joined repeat their column names, and their BOM.
        is_repeat = len(names) > 1 and [cell.strip('\ufeff"') for cell in cells] == header.cells
        if any(map(str.strip, cells)) and not is_repeat:
            yield f"line {number}", attempt(_record, header, text_field, number, lines, cells)


def starts_as_table(text: str, text_field: str) -> bool:
    """Whether a text's first line is column names, as in what Excel saves as "Text (tab delimited)"."""
    line = text[:LONGEST_HEADER].partition("\n")[0].strip()
    rows = (_cells([line], each) for each in DELIMITERS if each in line and f"{each} " not in line)
    return any(spelling(text_field, names) for names in rows)


def _header(first: list[str], text_field: str, delimiters: str) -> Header | None:
    """The line that names the text's column, under any title. Without one, the first of the widest lines."""
    filled = [(number, line) for number, line in enumerate(first, start=1) if line.strip()]
    if filled and (stated := EXCELS_LINE.fullmatch(filled[0][1])):
        filled, delimiters = filled[1:], delimiters if len(delimiters) == 1 else stated[1]
    others = []
    for delimiter in delimiters:
        widest = 0
        for number, line in filled:
            header = Header(number, delimiter, _cells([line], delimiter, skip_spaces=True))
            width = sum(map(bool, header.names))
            # A title is narrower than the table, so a cell of a row is not taken for a column's name.
            is_sure = width > 1 and any(spelling(name, header.names) for name in ("id", "date"))
            if spelling(text_field, header.names) and (is_sure or width > widest or width == widest == 1):
                return header
            if width > widest <= 1:
                others.append(header)
            widest = max(widest, bool(width), sum(bool(cell[:1].strip()) for cell in _cells([line], delimiter)))
    return max(others, key=lambda each: (sum(map(bool, each.names)) > 1, -each.line), default=None)


def _cells(lines: Iterable[str], delimiter: str, skip_spaces: bool = False) -> list[str]:
    try:
        return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=skip_spaces), [])
    except csv.Error:
        return []


def _rows(path: Path, header: Header, quoted: bool) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each row under the header: the number of its first line, its lines and its cells."""
    delimiter, number = header.delimiter, header.line + 1
    lines: list[str] = []

    def remembered(source: Iterable[str]) -> Iterator[str]:
        for line in source:
            if len(lines) > LONGEST_TEXT:
                raise csv.Error("a cell has no end")
            lines.append(line)
            yield line

    with opened(path) as stream:
        source = islice(lines_of(stream), header.line - 1, None)
        # Under "id, text", a space belongs to the delimiter.
        is_spaced = f"{delimiter} " in next(source).rstrip()
        quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        try:
            for cells in csv.reader(
                remembered(source),
                delimiter=delimiter,
                quoting=quoting,  # type: ignore[arg-type]
                skipinitialspace=quoted or is_spaced,
                strict=True,
            ):
                if quoted and not is_spaced and len(typed := _cells(lines, delimiter)) == len(cells):
                    # Spaces are skipped only on the way to an opening quote.
                    cells = [old if old.lstrip(" ") == new else new for old, new in zip(typed, cells, strict=True)]
                yield number, lines.copy(), cells
                number += len(lines)
                lines.clear()
        except csv.Error as error:
            raise EventlightError(
                f"the double quotes of line {number} do not pair up ({first_line(error)}). If quotes are part of the "
                "text, pass --literal_quotes."
            ) from None


def _has_literal_quotes(path: Path, header: Header) -> bool:
    """Whether each line is a whole row, and taking quotes to enclose cells would break that. Many TSV files are so."""
    with opened(path) as stream:
        lines = (line for line in islice(lines_of(stream), header.line, None) if line.strip())
        if any(line.count("\t") != len(header.cells) - 1 for line in lines):
            return False
    try:
        return any(len(lines) > 1 and len(cells) > 1 for _, lines, cells in _rows(path, header, quoted=True))
    except EventlightError:
        return True


def _record(header: Header, text_field: str, number: int, lines: list[str], cells: list[str]) -> Record:
    check_text("".join(cells))
    names, delimiter = header.names, header.delimiter
    if len(cells) == len(names) and _swallows_rows(lines, header):
        raise EventlightError(
            f"a double quote joins lines {number} to {number + len(lines) - 1} into one row, though each looks like a "
            "row of its own. If quotes are part of the text, pass --literal_quotes."
        )
    if any(map(str.strip, cells[len(names) :])) or any(names[len(cells) :]):
        raise EventlightError(
            f"{len(cells)} cell{'s' * (len(cells) > 1)} under {len(names)} column name{'s' * (len(names) > 1)}. "
            f"Give the row a cell for each, and put a text with {delimiter!r} or a line break in double quotes."
        )
    if (name := spelling(text_field, names[:-1])) and _is_cut(cells[names.index(name) :], lines, header):
        raise EventlightError(
            f"its text seems to run on into the next column. Put a text with {delimiter!r} in double quotes."
        )
    columns = enumerate(zip(names, cells, strict=False), start=1)
    return {name or f"column {place}": cell for place, (name, cell) in columns if name or cell}


def _is_cut(cells: list[str], lines: list[str], header: Header) -> bool:
    """Whether the first cell's sentence ends in the next cell, after a comma or a semicolon and a space."""
    joined = header.delimiter.join([cells[0][-1:], *cells[1:2]])
    return '"' not in lines[0] and bool(RUN_ON.fullmatch(joined))


def _swallows_rows(lines: list[str], header: Header) -> bool:
    """Whether every line of a row has all the columns, and shows it by its separators or by an id or a date."""
    rows = [line.rstrip("\r\n").split(header.delimiter) for line in lines if line.strip()]
    if len(rows) < 2 or min(map(len, rows)) < max(len(header.cells), 2) or any(map(NUMBER.match, lines[1:])):
        return False
    # Prose has a space after its commas, or digits around them.
    separator = re.compile(rf"(?!(?<=\d),\d{{3}}\b){re.escape(header.delimiter)}\S")
    return all(len(separator.findall(line)) >= len(header.cells) - 1 for line in lines if line.strip()) or any(
        all(KEY.fullmatch(row[edge]) and abs(len(row[edge]) - len(rows[0][edge])) <= 1 for row in rows)
        for edge in (0, -1)
    )

"""A file's text and its lines, with errors that name the place."""

from collections.abc import Iterator
from pathlib import Path

from eventlight.errors import EventlightError, located
from eventlight.limits import LONGEST_LINE

__all__: list[str] = []


def raw_text(path: Path) -> str:
    """A text that offsets count, so its line ends stay as they are."""
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise EventlightError(
            f"{path} is not UTF-8 (byte {error.start}). Put back the file that was annotated."
        ) from None


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, without white space at their ends. `check_utf8` finds bad bytes in one."""
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as lines:
        for number, line in enumerate(iter(lambda: lines.readline(LONGEST_LINE + 1), ""), start=1):
            if len(line) > LONGEST_LINE:
                raise EventlightError(
                    f"{path}, line {number}: over {LONGEST_LINE:,} characters. Expected a record a line."
                )
            if stripped := line.strip():
                yield number, stripped


def check_utf8(line: str) -> str:
    try:
        line.encode()
    except UnicodeEncodeError:
        raise EventlightError("not UTF-8. Check that the file is whole, and save it as UTF-8.") from None
    return line


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(path):
        with located(f"{path}, line {number}"):
            check_utf8(line)
        yield number, line

"""A file's bytes, its text and its lines, with errors that name the place."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pyarrow as pa

from eventlight.compression import OPENERS
from eventlight.errors import EventlightError, first_line, located
from eventlight.limits import LARGEST_ARCHIVE, LONGEST_LINE
from eventlight.reading.paths import is_wanted


@contextmanager
def opened(path: Path, unpack: bool = True) -> Iterator[io.BufferedReader]:
    """A file's bytes, unpacked as its suffix says."""
    opener = OPENERS.get(path.suffix.lower(), open) if unpack else open
    try:
        with opener(path, "rb") as stream:
            yield stream
    except (OSError, EOFError, zlib.error, lzma.LZMAError, pa.ArrowException) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged, or not what its name says ({first_line(error)})"
        raise EventlightError(f"{cause}.") from None


def whole_file(path: Path, most_bytes: int, way_out: str) -> bytes:
    """No more is unpacked than it takes to see that the file is past the limit."""
    with opened(path) as stream:
        content = stream.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise EventlightError(f"it has over {most_bytes:,} bytes. {way_out}")
    return content


def zipped_files(archive: Path, suffix: str) -> list[tuple[Path, bytes]]:
    """The files of a zip archive that have this suffix."""
    try:
        with zipfile.ZipFile(archive) as packed:
            members = {each.filename: each for each in packed.infolist() if is_wanted(Path(each.filename), suffix)}
            if sum(member.file_size for member in members.values()) > LARGEST_ARCHIVE:
                raise EventlightError(f"{archive} unpacks to over {LARGEST_ARCHIVE:,} bytes. Check --format.")
            return [(archive / name, packed.read(members[name])) for name in sorted(members)]
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise EventlightError(f"{archive} is damaged or cut off ({error}). Download it again.") from None


def raw_text(path: Path) -> str:
    """A text that offsets count, so its line ends stay as they are."""
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise EventlightError(
            f"{path} is not UTF-8 (byte {error.start}). Put back the file that was annotated."
        ) from None


def lines_of(stream: IO[bytes]) -> Iterator[str]:
    """With their ends. Bytes that are not UTF-8 pass, so that they spoil one record and not the file."""
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape", newline="")
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), start=1):
        if len(line) > LONGEST_LINE:
            raise EventlightError(f"line {number} has over {LONGEST_LINE:,} characters. Expected a record a line.")
        yield line


def filled_lines(stream: IO[bytes]) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank, without white space at their ends."""
    return ((number, filled) for number, line in enumerate(lines_of(stream), start=1) if (filled := line.strip()))


def _numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    with located(path), opened(path) as stream:
        yield from filled_lines(stream)


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in _numbered_lines(path):
        with located(f"{path}, line {number}"):
            check_utf8(line)
        yield number, line


def check_utf8(line: str) -> str:
    try:
        line.encode()
    except UnicodeEncodeError:
        raise EventlightError("not UTF-8. Check that the file is whole, and save it as UTF-8.") from None
    return line


def check_text(text: str) -> str:
    if "\0" in text:
        raise EventlightError(
            "not UTF-8: it has NUL bytes, so it is UTF-16 or no text at all. Save it as UTF-8, "
            "as `iconv -f UTF-16 -t UTF-8 FILE` does."
        )
    return check_utf8(text)

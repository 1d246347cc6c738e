"""What kind of file an input is, and the way out where it is one that cannot be read."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from eventlight.errors import EventlightError, first_line

__all__: list[str] = []

SUFFIXES = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv",),
    "tsv": (".tsv",),
    "parquet": (".parquet", ".pq"),
}
OPENERS: dict[str, Callable[[Path], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda path: pa.input_stream(path, compression="zstd"),
}
# Each kind with its way out, its suffixes and how its files start.
UNREADABLE = (
    ("a spreadsheet", 'Save it as "CSV UTF-8"', (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"), ()),
    ("a Word or office document", "Save it as plain text in UTF-8", (".docx", ".doc", ".odt", ".pages", ".pptx"), ()),
    ("an RTF document", "Save it as plain text in UTF-8", (".rtf",), (b"{\\rtf",)),
    ("a PDF", "Take its text out, as `pdftotext FILE` does", (".pdf",), (b"%PDF-",)),
    ("an RSS or Atom feed", "Put its items in a CSV file with a text column", (".rss", ".atom"), (b"<rss", b"<feed")),
    ("an email", "Save its body as plain text in UTF-8", (".eml", ".msg", ".mbox"), ()),
    ("XML", "Give its corpus's --format, or put its texts in a CSV file", (".xml", ".sgm", ".tml"), (b"<?xml",)),
    ("an archive", "Unpack it, and name the folder", (".zip", ".tar", ".tgz", ".7z", ".rar"), (b"PK\x03\x04",)),
    ("gzip data", "Unpack it, or end its name in .gz", (), (b"\x1f\x8b",)),
)
HEAD = 4096


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """A file's bytes, unpacked as its suffix says."""
    try:
        with OPENERS.get(path.suffix.lower(), lambda plain: plain.open("rb"))(path) as stream:
            yield stream
    except (OSError, EOFError, zlib.error, lzma.LZMAError, pa.ArrowException) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged, or not what its name says ({first_line(error)})"
        raise EventlightError(f"{cause}.") from None


def suffix_of(path: Path) -> str:
    """In lower case, and without that of any compression."""
    return (path.with_suffix("") if path.suffix.lower() in OPENERS else path).suffix.lower()


def named_kind(path: Path) -> str | None:
    return next((kind for kind, suffixes in SUFFIXES.items() if suffix_of(path) in suffixes), None)


def kind_of(path: Path, format: str | None = None) -> str:
    """`format`, or else what the suffix says, or else what the file starts with."""
    with opened(path) as stream:
        head = stream.read(HEAD).removeprefix(b"\xef\xbb\xbf").lstrip()
    kind = format or named_kind(path)
    if kind == "parquet" or (not kind and head.startswith(b"PAR1")):
        return "parquet"
    if not kind and re.match(rb"(<\?xml[^>]*>\s*)?<(!doctype\s+)?html", head, re.IGNORECASE):
        return "html"
    if not format and kind != "html":
        check_readable(path, head)
    check_no_nul(head)
    if kind in ("json", "jsonl") or (not kind and re.match(rb'(\[\s*)?\{\s*"', head)):
        # An array, or an object that is spread over lines.
        is_spread = kind == "json" and re.match(rb"[^\n]*[,:\[{]\s*\n", head)
        return "json" if is_spread or re.match(rb"\[|\{\s*\n", head) else "jsonl"
    return kind or "text"


def check_readable(path: Path, head: bytes = b"") -> None:
    by_name = (each for each in UNREADABLE if suffix_of(path) in each[2])
    by_start = (each for each in UNREADABLE if head.startswith(each[3]))
    if found := next(by_name, None) or next(by_start, None):
        raise EventlightError(f"it is {found[0]}, which cannot be read. {found[1]}.")


def check_no_nul(content: bytes) -> None:
    if b"\0" in content:
        raise EventlightError(
            "it has NUL bytes, so it is UTF-16 or no text at all. Save it as UTF-8, "
            "as `iconv -f UTF-16 -t UTF-8 FILE` does."
        )

"""What kind of file an input is, and the way out where it is one that cannot be read."""

import re
from codecs import BOM_UTF8
from pathlib import Path

from eventlight.compression import unpacked
from eventlight.errors import EventlightError
from eventlight.reading.lines import opened

SUFFIXES = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "parquet": (".parquet", ".pq"),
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
# For standard input, and for a file whose name says nothing.
STARTS = {"parquet": rb"PAR1", "html": rb"(?i)(<\?xml[^>]*>\s*)?<(!doctype\s+)?html", "jsonl": rb'(\[\s*)?\{\s*"'}
HEAD = 4096


def suffix_of(path: Path) -> str:
    """In lower case, and without that of any compression."""
    return unpacked(path).suffix.lower()


def named_kind(path: Path) -> str | None:
    return next((kind for kind, suffixes in SUFFIXES.items() if suffix_of(path) in suffixes), None)


def kind_of(path: Path, format: str | None = None) -> str:
    """`format`, or else what the suffix says. Only a file with neither is looked into."""
    if kind := format or named_kind(path):
        return kind
    check_readable(path)
    with opened(path) as stream:
        head = stream.read(HEAD).removeprefix(BOM_UTF8).lstrip()
    return next((kind for kind, start in STARTS.items() if re.match(start, head)), "text")


def check_readable(path: Path, head: bytes = b"") -> None:
    by_name = (each for each in UNREADABLE if suffix_of(path) in each[2])
    by_start = (each for each in UNREADABLE if head.startswith(each[3]))
    if found := next(by_name, None) or next(by_start, None):
        raise EventlightError(f"it is {found[0]}, which cannot be read. {found[1]}.")

"""Which command wrote a file, and with what bytes.

The mark is an extended attribute, so the file's content and its folder stay as they are, and the mark moves with the
file. Where a file system has no such attributes, it is a note in the cache, under the file's path.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from eventlight.files import cache_folder, file_digest

ATTRIBUTE = "user.eventlight"


@dataclass(frozen=True)
class Mark:
    """A file that was given another `name` is the user's. `source` leads from its folder to what it was made from."""

    writer: str
    name: str
    sha256: str
    source: str | None = None

    def source_of(self, file: Path) -> Path | None:
        return None if self.source is None else (file.resolve().parent / self.source).resolve()


def _note(file: Path) -> Path:
    return cache_folder() / "written" / hashlib.sha256(os.fsencode(file.resolve())).hexdigest()[:32]


def marks_on(file: Path) -> Iterator[Mark]:
    """The marks that a file was given, whether or not it has changed since."""
    stored = []
    with suppress(OSError):
        if sys.platform == "linux":
            stored.append(os.getxattr(file, ATTRIBUTE))
    with suppress(OSError):
        stored.append(_note(file).read_bytes())
    for each in stored:
        with suppress(ValueError, TypeError):
            if (mark := Mark(**json.loads(each))).name == file.resolve().name:
                yield mark


def valid_mark(file: Path) -> Mark | None:
    """The mark of a file that is as Eventlight wrote it."""
    if not file.is_file() or not (marks := list(marks_on(file))):
        return None
    sha256 = file_digest(file)
    return next((mark for mark in marks if mark.sha256 == sha256), None)


def new_mark(file: Path, writer: str, source: Path | None) -> Mark:
    file = file.resolve()
    way = os.path.relpath(source.resolve(), file.parent) if source else None
    return Mark(writer, file.name, file_digest(file), way)


def put_mark(file: Path, mark: Mark, noted: bool) -> None:
    """With `noted`, it is in the cache too, and outlasts an editor that saves by making a new file."""
    content, is_attached = json.dumps(asdict(mark)).encode(), False
    with suppress(OSError):
        if sys.platform == "linux":
            os.setxattr(file, ATTRIBUTE, content)
            is_attached = True
    if noted or not is_attached:
        # A file without a mark is only harder to replace.
        with suppress(OSError):
            _note(file).parent.mkdir(parents=True, exist_ok=True)
            _note(file).write_bytes(content)


def drop_note(file: Path) -> None:
    with suppress(OSError):
        _note(file).unlink()

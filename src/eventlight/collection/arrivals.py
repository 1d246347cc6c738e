"""The documents that a caller hands to a collection: files and folders, or objects in Python."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from eventlight.document import Document, changed
from eventlight.errors import EventlightError
from eventlight.reading.dates import iso_date
from eventlight.reading.documents import InputOptions, Placed, Source
from eventlight.reading.inputs import find_sources, read_sources
from eventlight.reading.lines import check_text
from eventlight.reading.objects import read_objects
from eventlight.reading.rows import Fields


class Arrival(NamedTuple):
    """`file` is the full path of a file that is this one document."""

    item: Placed
    file: str | None = None

    @property
    def text(self) -> str:
        return self.item.text


def find_files(
    paths: Sequence[Path], options: InputOptions, collection: Path, spool: Path
) -> tuple[list[Source], dict[Path, str]]:
    """As for `extract`, but the documents that it wrote into a folder are read, and the collection is passed over."""
    own = [Path(f"{collection.resolve()}{ending}") for ending in ("", "-wal", "-shm")]
    if any(path.resolve() == own[0] for path in paths):
        raise EventlightError(f"{collection} cannot be added to itself. To extract it again, pass --extract_again.")
    return find_sources(paths, replace(options, takes_extracted=True), own, spool)


def from_files(sources: Sequence[Source], spool: Path) -> Iterator[Arrival]:
    kept = (each for each in sources if not each.path.is_relative_to(spool))
    files = {each.name: ascii(str(each.path.resolve()))[1:-1] for each in kept}
    return (Arrival(item, files.get(item.place)) for item in read_sources(sources))


def as_paths(inputs: Any) -> list[Path] | None:
    """A string is a text, so one that names a file is surely a mistake."""
    given = inputs if isinstance(inputs, list | tuple) else [inputs]
    if given and isinstance(given[0], str) and len(given[0]) < 256 and os.path.exists(given[0]):
        raise EventlightError(f'a string is read as a text. To read the files at "{given[0]}", give a pathlib.Path.')
    return (
        [Path(each).expanduser() for each in given]
        if given and all(isinstance(each, os.PathLike) for each in given)
        else None
    )


def from_objects(inputs: Iterable[Any] | Document, fields: Fields) -> Iterator[Arrival]:
    listed: Any = [inputs] if isinstance(inputs, str | Document | Mapping) else inputs
    return map(Arrival, map(_checked, read_objects(listed, fields)))


def _checked(item: Placed) -> Placed:
    """A Document that was made in Python has not been through the checks of a file's."""
    if not (document := item.document):
        return item
    try:
        text, name = check_text(document.text), check_text(str(document.id).strip())
        date = iso_date(str(document.date)) if document.date else None
    except EventlightError as error:
        return Placed(item.place, error=str(error))
    return replace(item, document=changed(document, id=name, date=date, text=text))

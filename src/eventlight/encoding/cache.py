"""The cache of work that is costly to repeat: entries that are checked when read, and encoded corpora as Arrow."""

import hashlib
import json
import shutil
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from eventlight.document import Document
from eventlight.files import cache_folder, drafting, file_digest, locked
from eventlight.reading.records import SHARED_NAMES

# An item for any model: named one-dimensional arrays of integers. `tasks/columns.py` has each task's names.
Row = dict[Any, np.ndarray]
CHECKSUMS = "SHA256SUMS"


def digest(documents: Iterable[Document]) -> str:
    """A hash of what the documents say, whatever file they were read from."""
    summary = hashlib.sha256()
    for document in documents:
        record = document.to_dict()
        for event in record.get("events", ()):
            # Format version 1 kept keys of these names in `meta`, and stored runs have digests that were made so.
            if moved := {name: event.pop(name) for name in SHARED_NAMES if name in event}:
                event["meta"] = {**moved, **event.get("meta", {})}
        summary.update(json.dumps(record, sort_keys=True).encode())
    return summary.hexdigest()[:16]


def cached(kind: str, key: Any, write: Callable[[Path], object]) -> Path:
    """The folder stored under a JSON-ready key, which `write` fills if it is missing or damaged.

    Of several processes, one writes and the others wait for it.
    """
    if not _is_whole(entry := entry_of(kind, key)):
        with locked(entry):
            if not is_stored(entry):
                store(entry, write)
    return entry


def entry_of(kind: str, key: Any) -> Path:
    name = hashlib.sha256(json.dumps([CHECKSUMS, key], sort_keys=True).encode()).hexdigest()[:32]
    return cache_folder() / kind / name


def is_stored(entry: Path) -> bool:
    """Whether an entry is there, with the bytes that it was written with. A damaged one is deleted."""
    if not entry.exists():
        return False
    if _is_whole(entry):
        return True
    warnings.warn(f"The cache entry {entry} is damaged, so it is made again.", stacklevel=1)
    shutil.rmtree(entry, ignore_errors=True)
    return False


def _is_whole(entry: Path) -> bool:
    try:
        return (entry / CHECKSUMS).read_bytes() == _checksums(entry)
    except (FileNotFoundError, NotADirectoryError):
        return False


def store(entry: Path, write: Callable[[Path], object]) -> None:
    with drafting(entry) as draft:
        draft.mkdir()
        write(draft)
        (draft / CHECKSUMS).write_bytes(_checksums(draft))
        try:
            draft.rename(entry)
        except OSError:
            # Without locks, another process may have been first. Its entry stays, since it may be reading it.
            if not is_stored(entry):
                raise


def _checksums(folder: Path) -> bytes:
    files = sorted(file for file in folder.rglob("[!.]*") if file.is_file() and file.name != CHECKSUMS)
    return "".join(f"{file_digest(file)}  {file.relative_to(folder)}\n" for file in files).encode()


class Rows(Sequence[Row]):
    """Rows that live in a `datasets.Dataset`."""

    def __init__(self, dataset: Any) -> None:
        self.dataset = dataset

    def __len__(self) -> int:
        return len(self.dataset)

    def __getitem__(self, index: Any) -> Any:
        # Straight from Arrow: the library's own formatting costs a millisecond a row.
        record = self.dataset.data.fast_slice(int(index), 1)
        return {name: record[name][0].values.to_numpy().astype(np.int64) for name in record.column_names}


def cached_rows(key: Any, encode: Callable[[], Iterable[Row]]) -> Sequence[Row]:
    """The rows stored under a JSON-ready key, memory-mapped."""
    import datasets

    def write(folder: Path) -> None:
        if rows := list(encode()):
            columns = {name: [row[name].astype(np.int32) for row in rows] for name in rows[0]}
            datasets.Dataset.from_dict(columns).save_to_disk(str(folder / "rows"))

    datasets.disable_progress_bars()
    stored = cached("encoded", key, write) / "rows"
    return Rows(datasets.load_from_disk(str(stored))) if stored.exists() else []

"""Encoded corpora, kept as memory-mapped Arrow so that each is encoded once."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from filelock import FileLock

from eventlight.document import Document
from eventlight.files import cache_folder, replacing
from eventlight.formats.records import to_record

__all__: list[str] = []

# An item for a model: named one-dimensional arrays of integers.
Row = dict[str, np.ndarray]


def digest(documents: Iterable[Document]) -> str:
    """A hash of what the documents say, whatever file they were read from."""
    summary = hashlib.sha256()
    for document in documents:
        summary.update(json.dumps(to_record(document), sort_keys=True).encode())
    return summary.hexdigest()[:16]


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
    """The rows stored under a JSON-ready key. Of several processes, one encodes and the others wait for it."""
    import datasets

    datasets.disable_progress_bars()
    folder = cache_folder() / "encoded" / hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()[:32]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        try:
            return Rows(datasets.load_from_disk(str(folder)))
        except (OSError, ValueError):
            shutil.rmtree(folder, ignore_errors=True)
        if not (rows := list(encode())):
            return []
        columns = {name: [row[name].astype(np.int32) for row in rows] for name in rows[0]}
        with replacing(folder) as draft:
            datasets.Dataset.from_dict(columns).save_to_disk(str(draft))
        return Rows(datasets.load_from_disk(str(folder)))

"""Whole documents in batches to predict on."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import torch
from torch.utils.data import Dataset

from eventlight.document import Document
from eventlight.encoding.cache import Row
from eventlight.nn.transfer import moved
from eventlight.tasks.base import Task

# Subwords in a batch for prediction. Batches are cut before they are dealt to ranks, so no result depends on those.
PREDICTION_TOKENS = 4096


class Batch:
    """Not a dataclass, so that Lightning moves `inputs` alone instead of walking through the documents."""

    def __init__(self, task: Task, rows: Sequence[Row]) -> None:
        self.inputs: Any = task.collate(rows) if rows else None
        self.tokens = sum(map(task.size, rows))

    def to(self, device: torch.device, **_: Any) -> Self:
        self.inputs = moved(self.inputs, device)
        return self


class DocumentBatch(Batch):
    """Whole documents to predict on, with their places in the split. `inputs` is None where they give no row."""

    def __init__(self, task: Task, rows: Sequence[Row], documents: Sequence[Document], places: Sequence[int]) -> None:
        super().__init__(task, rows)
        self.documents, self.places = documents, places


def filled_batches(sizes: Sequence[int]) -> list[list[int]]:
    """The places of consecutive items, as many to a batch as PREDICTION_TOKENS allows."""
    batches: list[list[int]] = [[]]
    filled = 0
    for place, size in enumerate(sizes):
        if batches[-1] and filled + size > PREDICTION_TOKENS:
            batches.append([])
            filled = 0
        batches[-1].append(place)
        filled += size
    return batches


class PredictionSet(Dataset[DocumentBatch]):
    """One rank's share of a split. Each document is in exactly one batch of one rank.

    Ranks are evened out with empty batches, never with copies, so all take the same number of steps.
    """

    def __init__(
        self, task: Task, documents: Sequence[Document], rows: Sequence[Row], rank: int = 0, world_size: int = 1
    ) -> None:
        self.task, self.documents, self.rows = task, documents, rows
        self.rows_of: list[list[int]] = [[] for _ in documents]
        sizes = np.ones(len(documents), dtype=np.int64)
        for index in range(len(rows)):
            row = rows[index]
            self.rows_of[row["document"].item()].append(index)
            sizes[row["document"]] += task.size(row)
        batches = filled_batches(sizes.tolist())
        batches += [[]] * (-len(batches) % world_size)
        self.batches = batches[rank::world_size]

    def __len__(self) -> int:
        return len(self.batches)

    def __iter__(self) -> Iterator[DocumentBatch]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> DocumentBatch:
        places = self.batches[index]
        rows = [
            self.rows[row] | {"document": np.array([number])}
            for number, place in enumerate(places)
            for row in self.rows_of[place]
        ]
        return DocumentBatch(self.task, rows, [self.documents[place] for place in places], places)

"""The batches that LightningModules receive, and the datasets that make them from rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from torch.utils.data import ConcatDataset, Dataset

from eventlight.encoding.cache import Row
from eventlight.tasks.base import Task
from eventlight.tasks.batches import Batch
from eventlight.training.sampler import Slice, keyed_seed


class TrainingSlice(Batch):
    """One of the `slices` parts of an optimiser step's batch of `items` rows. `inputs` is None where it is empty."""

    def __init__(
        self, task: Task, rows: Sequence[Row], denominators: dict[str, int], slices: int, seed: int, items: int = 1
    ) -> None:
        super().__init__(task, rows)
        self.denominators, self.slices, self.dropout_seed, self.items = denominators, slices, seed, items


class TrainingSet(Dataset[TrainingSlice]):
    def __init__(self, task: Task, parts: Sequence[Sequence[Row]]) -> None:
        self.task = task
        self.rows: Any = ConcatDataset(parts)  # type: ignore[arg-type]
        measured = [(task.size(row), task.loss_counts(row)) for row in map(self.rows.__getitem__, range(len(self)))]
        self.sizes = np.array([size for size, _ in measured])
        self.counts = {term: np.array([counts[term] for _, counts in measured]) for term in task.loss_terms}

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, part: Slice) -> TrainingSlice:
        rows = [self.rows[item] | {"draw": np.array([keyed_seed(part.step_seed, 0, item)])} for item in part.items]
        denominators = {term: max(int(counts[part.batch].sum()), 1) for term, counts in self.counts.items()}
        seed = keyed_seed(part.step_seed, 1, part.index)
        return TrainingSlice(self.task, rows, denominators, part.count, seed, len(part.batch))

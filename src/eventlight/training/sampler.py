"""The one sampler: each optimiser step's batch as a function of the seed and the step."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np


def keyed_seed(*keys: int) -> int:
    """A seed that depends on these numbers and on nothing else."""
    return int(np.random.SeedSequence([len(keys), *keys]).generate_state(1)[0])


@dataclass(frozen=True)
class Slice:
    """What one rank computes of a step in one forward pass. `items` may be empty; `batch` is the whole step's."""

    items: np.ndarray
    batch: np.ndarray
    step_seed: int
    index: int
    count: int


@dataclass(frozen=True)
class StepSampler:
    """The slices that one rank takes of `steps`, counted from the start of a phase.

    `sizes` has each item's cost, by which a batch is dealt out so that ranks finish together.
    """

    sizes: np.ndarray
    batch_size: int
    steps_per_epoch: int
    steps: range
    seed: int
    rank: int = 0
    world_size: int = 1
    accumulation: int = 1
    # For `overfit_batches`: every epoch has the batches of the first.
    repeats: bool = False

    def __len__(self) -> int:
        return len(self.steps) * self.accumulation

    def __iter__(self) -> Iterator[Slice]:
        count = self.world_size * self.accumulation
        orders: dict[int, np.ndarray] = {}
        for step in self.steps:
            epoch, place = divmod(step, self.steps_per_epoch)
            epoch = 0 if self.repeats else epoch
            if epoch not in orders:
                orders = {epoch: np.random.default_rng([self.seed, epoch]).permutation(len(self.sizes))}
            batch = orders[epoch][place * self.batch_size : (place + 1) * self.batch_size]
            batch = batch[np.argsort(-self.sizes[batch], kind="stable")]
            for index in range(self.rank, count, self.world_size):
                yield Slice(batch[index::count], batch, keyed_seed(self.seed, step), index, count)

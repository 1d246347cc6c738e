"""The training loss on dev documents. It takes a second pass with their targets, so it reads a fixed sample of them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch

from eventlight.document import Document
from eventlight.encoding.cache import Row, cached_rows, digest
from eventlight.errors import EventlightError
from eventlight.tasks.base import Task
from eventlight.tasks.batches import filled_batches
from eventlight.training.batches import TrainingSlice
from eventlight.training.interfaces import TaskModule
from eventlight.training.losses import shares
from eventlight.training.ranks import gathered

# The sample ends with the document that takes it past this many subwords.
SAMPLE_TOKENS = 16_384


class DevLoss:
    """The sample counts as one batch. It is sliced, and its slices are added up, in the same way on any devices."""

    def __init__(self, module: TaskModule, documents: Sequence[Document]) -> None:
        self.module, task = module, module.task
        sample = filter(module.has_loss, dev_sample(task, documents))
        rows = [row | {"draw": np.array([number])} for number, row in enumerate(sample)]
        counts = list(map(task.loss_counts, rows))
        self.denominators = {term: max(sum(each[term] for each in counts), 1) for term in task.loss_terms}
        self.slices = [[rows[row] for row in own] for own in filled_batches(list(map(task.size, rows))) if own]
        self.items = len(rows)

    @torch.no_grad()
    def compute(self, rank: int, world_size: int) -> dict[str, float]:
        """Each term, on every rank. It is empty where dev has nothing that the loss is defined on."""
        module, own = self.module, []
        zero = torch.zeros((), device=module.device)
        with module.evaluating(), torch.autocast(module.device.type, enabled=False):
            for place in range(rank, len(self.slices), world_size):
                batch = TrainingSlice(module.task, self.slices[place], self.denominators, 1, 0, self.items)
                terms = shares(module, batch.to(module.device), zero)
                own.append((place, {term: share.item() for term, share in terms.items()}))
        totals: dict[str, float] = defaultdict(float)
        for found in gathered(own, world_size):
            for term, share in found.items():
                totals[term] += share
        return dict(totals) if math.isfinite(sum(totals.values())) else {}


def dev_sample(task: Task, documents: Sequence[Document]) -> list[Row]:
    """Through the cache, so that a fit after `prepare` encodes nothing."""
    encoding = [type(task).__qualname__, task.encoding_version, task.settings(), task.subwords.digest]
    rows = cached_rows(["dev sample", SAMPLE_TOKENS, *encoding, digest(documents)], lambda: _sample(task, documents))
    return [rows[place] for place in range(len(rows))]


def _sample(task: Task, documents: Sequence[Document]) -> Iterator[Row]:
    tokens = 0
    for place in np.random.default_rng(0).permutation(len(documents)).tolist():
        try:
            rows = list(task.rows([documents[place]], targets=True))
        except EventlightError:
            # A label that training lacks has no logit, and so no loss. The scores still count it as missed.
            continue
        yield from rows
        if (tokens := tokens + sum(map(task.size, rows))) >= SAMPLE_TOKENS:
            return

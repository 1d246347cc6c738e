"""A fit's number of threads. Sums depend on it, so a resumed run takes the number that it began with."""

import logging
from typing import Any

import pytorch_lightning as pl
import torch

from eventlight.threads import is_count_chosen, threads_for

log = logging.getLogger(__name__)


class ThreadCount(pl.Callback):
    """`stored` is a checkpoint's count and its number of processes on a machine."""

    def __init__(self, stored: list[int] | None) -> None:
        self.stored = stored

    def choose(self, processes: int) -> None:
        """Call this before Lightning starts other ranks, which sets OMP_NUM_THREADS as a user would."""
        self.count, self.processes = threads_for(processes), processes
        if self.stored is None or self.stored[1] != processes:
            return
        if not is_count_chosen():
            self.count = self.stored[0]
        elif self.count != self.stored[0]:
            log.warning(
                f"The run began with {self.stored[0]} threads, and OMP_NUM_THREADS now gives it {self.count}. "
                "Its weights will differ from an unbroken run's by rounding."
            )

    def setup(self, trainer: pl.Trainer, pl_module: pl.LightningModule, stage: str) -> None:
        self.count = trainer.strategy.broadcast(self.count)
        torch.set_num_threads(self.count)

    def on_save_checkpoint(
        self, trainer: pl.Trainer, pl_module: pl.LightningModule, checkpoint: dict[str, Any]
    ) -> None:
        checkpoint["threads"] = [self.count, self.processes]

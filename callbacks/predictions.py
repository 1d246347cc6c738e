"""Gathering the predictions that the ranks made while scoring."""

from itertools import chain
from typing import Any

import pytorch_lightning as pl
import torch.distributed

from eventlight.document import Document

__all__ = ["CollectPredictions"]


class CollectPredictions(pl.Callback):
    """After `Trainer.validate` or `Trainer.test`, every rank has the split's predicted `documents`, in order."""

    def __init__(self) -> None:
        self.documents: list[Document] = []
        self._own: list[tuple[int, Document]] = []

    def on_validation_batch_end(
        self, trainer: pl.Trainer, pl_module: Any, outputs: Any, batch: Any, batch_idx: int, dataloader_idx: int = 0
    ) -> None:
        if trainer.state.fn != "fit":
            self._own += zip(batch.places, outputs["predicted"], strict=True)

    def on_validation_end(self, trainer: pl.Trainer, pl_module: Any) -> None:
        if trainer.state.fn == "fit":
            return
        shares = [self._own] * trainer.world_size
        if trainer.world_size > 1:
            torch.distributed.all_gather_object(shares, self._own)
        self.documents = [document for _, document in sorted(chain(*shares), key=lambda placed: placed[0])]
        self._own = []

    on_test_batch_end = on_validation_batch_end
    on_test_end = on_validation_end

"""Gathering the predictions that the ranks made while scoring."""

from typing import Any

import pytorch_lightning as pl

from eventlight.document import Document
from eventlight.tasks.batches import DocumentBatch
from eventlight.training.ranks import gathered


class CollectPredictions(pl.Callback):
    """After `Trainer.validate` or `Trainer.test`, every rank has the split's predicted `documents`, in order."""

    def __init__(self) -> None:
        self.documents: list[Document] = []
        self._own: list[tuple[int, Document]] = []

    def on_validation_batch_end(
        self,
        trainer: pl.Trainer,
        pl_module: pl.LightningModule,
        outputs: Any,
        batch: DocumentBatch,
        batch_idx: int,
        dataloader_idx: int = 0,
    ) -> None:
        if trainer.state.fn != "fit":
            self._own += zip(batch.places, outputs["predicted"], strict=True)

    def on_validation_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if trainer.state.fn != "fit":
            self.documents, self._own = gathered(self._own, trainer.world_size), []

    on_test_batch_end = on_validation_batch_end
    on_test_end = on_validation_end

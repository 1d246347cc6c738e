"""A model whose answers depend on a threshold that dev chooses."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.lightning_modules.base import DocumentModule
from eventlight.scoring.metric import DocumentMetric
from eventlight.training.batches import DocumentBatch
from eventlight.training.optimization import Optimization

__all__ = ["ThresholdModule"]

# From the middle outwards, which settles ties.
GRID = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9)


class ThresholdModule(DocumentModule):
    """Unless `threshold` is given, each validation of a fit tries the whole grid and keeps the best.

    The choice is a buffer, so checkpoints and the exported model hold the one that goes with their weights.
    """

    chosen_threshold: Tensor

    def __init__(
        self, encoder: str, dropout: float, optimization: Optimization | None, threshold: float | None
    ) -> None:
        super().__init__(encoder, dropout, optimization)
        if threshold is not None and not 0 < threshold < 1:
            raise EventlightError(f"threshold lies between 0 and 1, or is null for dev to choose, not {threshold}.")
        self.register_buffer("chosen_threshold", torch.tensor(GRID[0]))
        self._trials: dict[float, DocumentMetric] = {}

    def _load_from_state_dict(self, state_dict: dict[str, Any], prefix: str, *arguments: Any) -> None:
        # A stored SENDIR whose threshold is given need not hold one.
        if self.settings.threshold is not None:
            state_dict.setdefault(f"{prefix}chosen_threshold", self.chosen_threshold)
        super()._load_from_state_dict(state_dict, prefix, *arguments)

    @abstractmethod
    def read(self, documents: Sequence[Document], inputs: Any) -> Any:
        """The network's outputs, which no threshold changes."""

    @abstractmethod
    def decide(self, documents: Sequence[Document], inputs: Any, outputs: Any, threshold: float) -> list[Document]:
        """The documents with the predicted layer."""

    @property
    def threshold(self) -> float:
        given = self.thresholds.get(self.task.decisions[0], self.settings.threshold)
        return given or round(self.chosen_threshold.item(), 6)

    @property
    def uses_threshold(self) -> bool:
        return True

    def facts(self) -> dict[str, Any]:
        return {"threshold": self.threshold} if self.uses_threshold else {}

    def annotate(self, documents: Sequence[Document], inputs: Any) -> list[Document]:
        return self.decide(documents, inputs, self.read(documents, inputs), self.threshold)

    def on_validation_epoch_start(self) -> None:
        chooses = self.trainer.state.fn == "fit" and self.settings.threshold is None and self.uses_threshold
        self._trials = {threshold: self.task.metric() for threshold in GRID} if chooses else {}

    def validation_step(self, batch: DocumentBatch, batch_index: int) -> dict[str, Any]:
        if not self._trials:
            return super().validation_step(batch, batch_index)
        documents = list(map(self.task.strip, batch.documents))
        with torch.autocast(self.device.type, enabled=False):
            outputs = self.read(documents, batch.inputs)
            for threshold, metric in self._trials.items():
                metric.update(self.decide(documents, batch.inputs, outputs, threshold), batch.documents)
        return {}

    def on_validation_epoch_end(self) -> None:
        if trials := self._trials:
            best = max(trials, key=lambda threshold: self._computed(trials[threshold])[self.metric.headline])
            self.chosen_threshold.fill_(best)
            self.metric.update([], [])
            self.metric.counts, self._trials = trials[best].counts, {}
        super().on_validation_epoch_end()

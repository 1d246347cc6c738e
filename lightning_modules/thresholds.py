"""A model whose answers depend on a threshold that dev chooses."""

from collections.abc import Mapping
from typing import Any

from eventlight.lightning_modules.base import DocumentModule
from eventlight.models.base import FIRST_THRESHOLD, ThresholdNetwork, ThresholdSettings
from eventlight.scoring.metric import DocumentMetric
from eventlight.tasks.batches import DocumentBatch

# From the middle outwards, which settles ties.
GRID = (FIRST_THRESHOLD, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9)


class ThresholdModule(DocumentModule):
    """Trains a `ThresholdNetwork`. Unless `threshold` is given, each validation of a fit keeps the grid's best."""

    network: ThresholdNetwork
    settings: ThresholdSettings
    _trials: Mapping[float, DocumentMetric] = {}

    def facts(self) -> dict[str, Any]:
        network = self.network
        return {"threshold": network.thresholds[network.decision]} if network.uses_threshold else {}

    def on_validation_epoch_start(self) -> None:
        chooses = self.trainer.state.fn == "fit" and self.settings.threshold is None and self.network.uses_threshold
        self._trials = {threshold: self.task.metric() for threshold in GRID} if chooses else {}

    def validation_step(self, batch: DocumentBatch, batch_index: int) -> dict[str, Any]:
        if not self._trials:
            return super().validation_step(batch, batch_index)
        documents = list(map(self.task.strip, batch.documents))
        with self.network.in_float32():
            outputs = self.network.read(documents, batch.inputs)
            for threshold, metric in self._trials.items():
                metric.update(self.network.decide(documents, batch.inputs, outputs, threshold), batch.documents)
        return {}

    def on_validation_epoch_end(self) -> None:
        if trials := self._trials:
            best = max(trials, key=lambda threshold: self._computed(trials[threshold])[self.metric.headline])
            self.network.chosen_threshold.fill_(best)
            self.metric.update([], [])
            self.metric.counts, self._trials = trials[best].counts, {}
        super().on_validation_epoch_end()

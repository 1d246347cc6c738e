"""The four papers' heads on one pass of one encoder."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from eventlight.document import Document
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.lightning_modules.base import DocumentModule
from eventlight.lightning_modules.thresholds import GRID
from eventlight.models.joint.config import JointSettings
from eventlight.models.joint.decoding import Reading
from eventlight.models.joint.labels import LAYERS, JointLabels
from eventlight.models.joint.network import JointNetwork
from eventlight.models.joint.task import JointBatch, JointTask
from eventlight.storage.exported import StoredModel
from eventlight.tasks.batches import DocumentBatch
from eventlight.tasks.context import Context
from eventlight.training.optimization import Optimization

# Dev chooses thresholds in this order, since each group is decided from what the earlier ones kept.
STAGES = (("trigger",), ("type", "argument", "negated", "modal", "tense", "coreference"), ("temporal",), ("causal",))
# A missed trigger loses all that hangs on it, so triggers take the lowest threshold whose F1 is this near the best.
TRIGGER_SLACK = 0.005


class Joint(DocumentModule):
    """Finds triggers, types, arguments, clusters, causes and order, and encodes each sentence once.

    Args:
        encoder: A Hugging Face model's name, a folder, or an exported model to fine-tune. "ready" is the shipped one.
        optimization: The optimiser, its schedule and early stopping.
        settings: The fields of `JointSettings`.
    """

    network_class = JointNetwork
    network: JointNetwork
    settings: JointSettings
    task: JointTask

    def __init__(
        self,
        encoder: str = "sentence-transformers/all-MiniLM-L6-v2",
        optimization: Optimization | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(JointSettings(**settings), encoder, optimization)
        self._dev: list[tuple[Reading, Document]] | None = None

    def learn_task(self, documents: Sequence[Document], subwords: Subwords) -> JointTask:
        labels, settings = JointLabels.learn(documents), self.settings
        context, sizes = settings.context, settings.sizes
        # Without words that are known to be no event, the trigger head would learn that every word is one.
        teaches_triggers = any(each.events is not None and each.annotated.event_types is None for each in documents)
        if (start := self.starting_model()) and "chosen_thresholds" in start.weights:
            # A fine-tuned model keeps its shape, and the layers, labels and thresholds that the new data lacks.
            old = JointTask.from_settings(subwords, start.description["task"])
            labels, context, sizes = labels | old.labels, context or old.context, sizes or old.sizes
        elif not teaches_triggers:
            raise EventlightError(
                'every document has "event_types" under "annotated", so none shows what is not an event. '
                "Remove that key, or start from a trained model with --model.encoder ready."
            )
        corpora = sorted({name for each in documents if isinstance(name := each.meta.get("corpus"), str)})
        distance = settings.max_sentence_distance
        return JointTask(subwords, labels, context or Context(), distance, corpora, False, sizes, teaches_triggers)

    def start_from(self, start: StoredModel) -> None:
        super().start_from(start)
        self.network.chosen_thresholds.copy_(start.weights.get("chosen_thresholds", self.network.chosen_thresholds))

    def label_rows(self) -> dict[str, list[str]]:
        parts = [f"{role} {part}" for role in self.task.labels.roles for part in ("start", "end", "inside")]
        return {
            "heads.types.prototypes": ["", *self.task.labels.types],
            "heads.types.added": self.task.labels.added_types,
            "heads.arguments.classifier": parts,
        }

    def loss_sums(self, inputs: JointBatch) -> dict[str, Tensor]:
        assert inputs.targets is not None
        words, weights = self.network(inputs), self.settings.loss_weights or {}
        # The heads are small, and distances between unit vectors need float32.
        with torch.autocast(self.device.type, enabled=False):
            sums = self.network.heads.loss_sums(words, inputs.targets)
        return {name: weights.get(name, 1) * loss for name, loss in sums.items()}

    def facts(self) -> dict[str, Any]:
        return {"thresholds": self.network.thresholds}

    def on_validation_epoch_start(self) -> None:
        self._dev = [] if self.trainer.state.fn == "fit" and not self.trainer.sanity_checking else None

    def validation_step(self, batch: DocumentBatch, batch_index: int) -> dict[str, Any]:
        if self._dev is None:
            return super().validation_step(batch, batch_index)
        with self.network.in_float32():
            stripped = list(map(self.task.strip, batch.documents))
            readings = self.network.read(stripped, batch.inputs, dict.fromkeys(LAYERS, min(GRID)))
        self._dev += zip(readings, batch.documents, strict=True)
        return {}

    def on_validation_epoch_end(self) -> None:
        if (dev := self._dev) is not None:
            self._choose_thresholds(dev)
            thresholds = self.network.thresholds
            self.metric.update([self.network.decide(each, thresholds) for each, _ in dev], [gold for _, gold in dev])
            self._dev = None
        super().on_validation_epoch_end()

    def _choose_thresholds(self, dev: Sequence[tuple[Reading, Document]]) -> None:
        chosen: dict[str, float] = {}
        before = self.network.thresholds
        for stage in STAGES:
            names = [name for name in stage if name in before]
            # Only a document that has relations can tell their thresholds apart.
            useful = [(each, gold) for each, gold in dev if gold.relations is not None or stage in STAGES[:2]]
            scores = self._scores_by_threshold(useful, chosen, names) if names else {}
            chosen |= {name: _best(scores, name, before[name]) for name in names}
        self.network.chosen_thresholds.copy_(torch.tensor([chosen.get(name, GRID[0]) for name in LAYERS]))

    def _scores_by_threshold(
        self, dev: Sequence[tuple[Reading, Document]], fixed: dict[str, float], varied: Sequence[str]
    ) -> dict[float, dict[str, float]]:
        scores = {}
        for threshold in GRID:
            metric, tried = self.task.metric(), fixed | dict.fromkeys(varied, threshold)
            metric.update([self.network.decide(each, tried) for each, _ in dev], [gold for _, gold in dev])
            scores[threshold] = self._computed(metric)
        return scores


def _best(scores: Mapping[float, Mapping[str, float]], layer: str, otherwise: float) -> float:
    """The threshold at which a layer's F1 is highest, unless it is 0 at all of them."""
    f1 = {threshold: own[f"{layer}/f1"] for threshold, own in scores.items()}
    if not f1[best := max(f1, key=f1.__getitem__)]:
        return otherwise
    return min(each for each in f1 if f1[each] > f1[best] - TRIGGER_SLACK) if layer == "trigger" else best

"""The four papers' heads on one pass of one encoder."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from eventlight.document import Document
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.lightning_modules import fine_tuning, warm_start
from eventlight.lightning_modules.base import DocumentModule
from eventlight.lightning_modules.fine_tuning import TRAIN_ALL
from eventlight.lightning_modules.thresholds import GRID
from eventlight.models.base import Thresholds
from eventlight.models.joint.config import HeadSizes, JointSettings
from eventlight.models.joint.decoding import Reading
from eventlight.models.joint.labels import ATTRIBUTES, LAYERS, PAIR_LAYERS, JointLabels, lesson_threshold
from eventlight.models.joint.lessons import Scope, marks_every_event, with_lesson
from eventlight.models.joint.network import JointNetwork
from eventlight.models.joint.task import JointBatch, JointTask
from eventlight.names import chained
from eventlight.scoring.metric import DocumentMetric
from eventlight.storage.exported import StoredModel
from eventlight.tasks.base import HostList
from eventlight.tasks.batches import DocumentBatch
from eventlight.tasks.context import Context
from eventlight.training.interfaces import data_of
from eventlight.training.optimization import Optimization
from eventlight.training.phases import Phase

# Dev chooses thresholds in this order, since each group is decided from what the earlier ones kept.
STAGES = (("trigger",), ("type", "argument", *ATTRIBUTES, "coreference"), ("temporal",), ("causal",), ("name",))
# A missed trigger loses all that hangs on it, so triggers take the lowest threshold whose F1 is this near the best.
TRIGGER_SLACK = 0.005


class Joint(DocumentModule):
    """Finds triggers, types, arguments, clusters, causes, order and names, and encodes each sentence once.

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
        self._scope: Scope | None = None
        self._background: fine_tuning.Background | None = None

    def learn_task(self, documents: Sequence[Document], subwords: Subwords) -> JointTask:
        labels, settings = JointLabels.learn(documents), self.settings
        context, sizes, corrections = settings.context, settings.sizes, None
        # Without words that are known to be no event, the trigger head would learn that every word is one.
        teaches_triggers = any(each.events is not None and each.annotated.event_types is None for each in documents)
        if (start := self.starting_model()) and "chosen_thresholds" in start.weights:
            # A fine-tuned model keeps its shape, and the layers, labels and thresholds that the new data lacks.
            old = JointTask.from_settings(subwords, start.description["task"])
            context, sizes = context or old.context, sizes or old.sizes
            if settings.keep_old and warm_start.is_of_same_class(self, start):
                if sizes != old.sizes:
                    raise EventlightError(f"other sizes would lose the heads of {self.encoder_name}. {TRAIN_ALL}")
                teaches_triggers &= marks_every_event(documents) if settings.complete is None else settings.complete
                labels, corrections = with_lesson(old.labels, documents, teaches_triggers)
            else:
                labels |= old.labels
        elif not teaches_triggers:
            raise EventlightError(
                'every document has "event_types" under "annotated", so none shows what is not an event. '
                "Remove that key, or start from a trained model with --model.encoder ready."
            )
        corpora = sorted({name for each in documents if isinstance(name := each.meta.get("corpus"), str)})
        distance = settings.max_sentence_distance
        context, sizes = context or Context(), sizes or HeadSizes()
        return JointTask(subwords, labels, context, distance, corpora, False, sizes, teaches_triggers, corrections)

    def start_from(self, start: StoredModel) -> None:
        if self.task.corrections:
            fine_tuning.take_over(self, warm_start.old_module(self, start))
        else:
            super().start_from(start)
            self._take_over_views(start)
        self.network.chosen_thresholds.copy_(start.weights.get("chosen_thresholds", self.network.chosen_thresholds))

    @torch.no_grad()
    def _take_over_views(self, start: StoredModel) -> None:
        """Pair heads that gain views start with no weight on them. The last column is for equal stems."""
        for name, head in self.network.heads.pairs.items():
            old, own = start.weights.get(f"heads.pairs.{name}.likeness.weight"), head.get_parameter("likeness.weight")
            if old is not None and len(old) == len(own) and old.shape[1] < own.shape[1]:
                own.zero_()
                own[:, : old.shape[1] - 1], own[:, -1] = old[:, :-1], old[:, -1]

    def phases(self) -> list[Phase]:
        if not self.task.corrections:
            return super().phases()
        if self.optimization.lora and not self.task.corrections.encoder:
            warnings.warn(f"This fine-tuning leaves the encoder alone, so LoRA does nothing. {TRAIN_ALL}", stacklevel=1)
        frozen = [*self.optimization.frozen, *fine_tuning.kept_weights(self.network)]
        return [Phase("main", replace(self.optimization, frozen=frozen))]

    def on_train_start(self) -> None:
        if (own := self.task.corrections) and not own.encoder and self.task.labels.lessons[-1].types:
            self._background = fine_tuning.Background(self.network, data_of(self.trainer).documents("train"))

    def on_train_end(self) -> None:
        self._background = None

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
            sums = self.network.heads.loss_sums(self.task, words, inputs.targets)
            if self._background and self.network.heads.training:
                # The sum will be divided by the batch's words.
                sums["type"] = sums["type"] + len(words.states) * self._background.loss()
        return {name: weights.get(name, 1) * loss for name, loss in sums.items()}

    def facts(self) -> dict[str, Any]:
        return {"thresholds": self.network.thresholds}

    def drift(self) -> dict[str, Any]:
        # A run can be resumed where its starting model is gone.
        start = self.starting_model()
        if not start or not warm_start.is_of_same_class(self, start):
            return {}
        return fine_tuning.drift(warm_start.old_module(self, start).network, self.network)

    def _set_scope(self, split: str) -> None:
        if self.task.corrections:
            data = data_of(self.trainer)
            self._scope = Scope.of([*data.documents("train"), *data.documents(split)], self.task.teaches_triggers)

    def _scored(self, predicted: Document) -> Document:
        return self._scope.within(predicted) if self._scope else predicted

    def scored_predictions(self, batch: DocumentBatch) -> list[Document]:
        return HostList(map(self._scored, super().scored_predictions(batch)))

    def on_test_epoch_start(self) -> None:
        self._set_scope("test")

    def on_validation_epoch_start(self) -> None:
        self._set_scope("dev")
        self._dev = [] if self.trainer.state.fn == "fit" and not self.trainer.sanity_checking else None

    def validation_step(self, batch: DocumentBatch, batch_index: int) -> dict[str, Any]:
        if self._dev is None:
            return super().validation_step(batch, batch_index)
        self._dev += self.readings(batch)
        return {}

    def readings(self, batch: DocumentBatch) -> list[tuple[Reading, Document]]:
        """Each gold document with all that the model may say of it, at any threshold that dev may choose."""
        least = self.network.thresholds | dict.fromkeys(self._open_thresholds(), min(GRID))
        with self.network.in_float32():
            stripped = list(map(self.task.strip, batch.documents))
            return list(zip(self.network.read(stripped, batch.inputs, least), batch.documents, strict=True))

    def on_validation_epoch_end(self) -> None:
        if (dev := self._dev) is not None:
            self.choose_thresholds(dev)
            self._count(self.metric, dev, self.network.thresholds)
            self._dev = None
        super().on_validation_epoch_end()

    def _count(self, metric: DocumentMetric, dev: Sequence[tuple[Reading, Document]], thresholds: Thresholds) -> None:
        predicted = [self._scored(self.network.decide(each, thresholds)) for each, _ in dev]
        metric.update(predicted, [gold for _, gold in dev])

    def _open_thresholds(self) -> dict[str, tuple[str, str]]:
        """Those that dev chooses, each with the layer that it is chosen with and the layer that it is scored by."""
        if not (corrections := self.task.corrections):
            return {name: (name, name) for name in self.task.decisions}
        number = len(self.task.labels.lessons)
        found = {name: (name, name) for name in corrections.new_layers} | {
            lesson_threshold("type", number): ("trigger", "type"),
            lesson_threshold("argument", number): ("argument", "argument"),
        }
        return {name: layers for name, layers in found.items() if name in self.network.thresholds}

    def choose_thresholds(self, dev: Sequence[tuple[Reading, Document]], grid: Sequence[float] = GRID) -> None:
        """Keep those of the grid that give each layer its best F1."""
        before, open_ones = self.network.thresholds, self._open_thresholds()
        chosen = {name: value for name, value in before.items() if name not in open_ones}
        for stage in STAGES:
            if not (names := [name for name, (layer, _) in open_ones.items() if layer in stage]):
                continue
            useful = [(each, gold) for each, gold in dev if _can_judge(gold, stage)]
            # Pairs take long to decide, and only relations depend on them.
            skipped = () if stage in STAGES[2:4] else PAIR_LAYERS
            fixed = {name: value for name, value in (before | chosen).items() if name in chosen or name not in LAYERS}
            fixed = {name: value for name, value in fixed.items() if name not in skipped}
            scores = {}
            for threshold in grid:
                self._count(metric := self.task.metric(), useful, fixed | dict.fromkeys(names, threshold))
                scores[threshold] = self._computed(metric)
            chosen |= {name: _best(scores, open_ones[name][1], before[name]) for name in names}
        self.network.keep_thresholds(chosen)


def _can_judge(gold: Document, stage: Sequence[str]) -> bool:
    """Only a document that has relations or names can tell their thresholds apart."""
    return bool(chained(gold)) if "name" in stage else gold.relations is not None or stage in STAGES[:2]


def _best(scores: Mapping[float, Mapping[str, float]], layer: str, otherwise: float) -> float:
    """The threshold at which a layer's F1 is highest, unless it is 0 at all of them."""
    f1 = {threshold: own[f"{layer}/overlap_f1"] for threshold, own in scores.items()}
    if not f1[best := max(f1, key=f1.__getitem__)]:
        return otherwise
    return min(each for each in f1 if f1[each] > f1[best] - TRIGGER_SLACK) if layer == "trigger" else best

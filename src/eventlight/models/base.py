"""What every model's settings and network have, and how a network predicts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self

import torch
from torch import Tensor, nn

from eventlight.document import Document
from eventlight.encoding.sentences import with_sentences
from eventlight.errors import EventlightError
from eventlight.nn.cudnn import cudnn_tf32
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.onednn import use_onednn
from eventlight.nn.plain_bert import PlainBert, is_plain_bert
from eventlight.nn.pretrained import empty_transformer
from eventlight.nn.transfer import moved
from eventlight.storage.exported import StoredModel, typed
from eventlight.tasks.base import Task
from eventlight.tasks.batches import DocumentBatch, PredictionSet

# By the names in `Task.decisions`.
Thresholds = Mapping[str, float]
# What a model decides by until dev has chosen.
FIRST_THRESHOLD = 0.5


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each field is a keyword of the model's LightningModule, and a `--model.` flag.

    Args:
        dropout: The dropout rate in the encoder and in the layers above it.
    """

    dropout: float = 0.1

    def __post_init__(self) -> None:
        if not 0 <= self.dropout < 1:
            raise EventlightError(f"dropout must be at least 0 and under 1, not {self.dropout}.")

    @classmethod
    def from_stored(cls, values: Mapping[str, Any]) -> Self:
        """No default stands in for a missing value, so a changed default never changes a stored model."""
        return typed({each.name: values[each.name] for each in fields(cls)}, cls)


@dataclass(frozen=True, kw_only=True)
class ThresholdSettings(Settings):
    threshold: float | None = FIRST_THRESHOLD

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.threshold is not None and not 0 < self.threshold < 1:
            raise EventlightError(f"threshold lies between 0 and 1, or is null for dev's choice, not {self.threshold}.")


@dataclass(frozen=True)
class Options:
    """What one call asks of a network. They leave no trace on it."""

    thresholds: Thresholds = field(default_factory=dict)
    given_events: bool = False
    max_sentence_distance: int | None = None
    skip_layers: tuple[str, ...] = ()

    def applied_to(self, task: Task) -> Task:
        task = task.on_given_events() if self.given_events else task
        task = task.without(self.skip_layers) if self.skip_layers else task
        return task if self.max_sentence_distance is None else task.within_sentences(self.max_sentence_distance)


class Network(nn.Module, ABC):
    """A model's layers, from documents to documents. A `DocumentModule` holds one and trains it.

    Stored optimiser states and seeded initialisation both depend on the order in which a subclass creates its layers.
    """

    settings_class: ClassVar[type[Settings]] = Settings
    task_class: ClassVar[type[Task]]
    # That of the training data. Its rules split text that comes without sentences.
    language = "en"

    def __init__(self, settings: Settings, task: Task, encoder: TextEncoder) -> None:
        super().__init__()
        self.settings, self.task = settings, task
        self.encoder, self.dropout = encoder, nn.Dropout(settings.dropout)

    @classmethod
    def empty_transformer(cls, config: dict[str, Any], trains: bool) -> Any:
        """A transformer for stored weights. One that only predicts may do without the library, which loads slowly."""
        return PlainBert(config) if is_plain_bert(config) and not trains else empty_transformer(config)

    @classmethod
    def stored_task(cls, stored: StoredModel) -> Task:
        return cls.task_class.from_settings(stored.subwords(), stored.description["task"])

    @abstractmethod
    def annotate(self, documents: Sequence[Document], inputs: Any, thresholds: Thresholds) -> list[Document]:
        """Stripped documents with the predicted layer. `inputs` is None where they gave no row."""

    @property
    def thresholds(self) -> dict[str, float]:
        """The model's own, which a call's options override."""
        return {}

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def with_task(self, task: Task) -> Self:
        """The same layers for a version of the task, such as with gold triggers."""
        view = copy(self)
        view.task = task
        return view

    @torch.no_grad()
    def predict(self, documents: Sequence[Document], options: Options = Options()) -> list[Document]:
        """The documents with this model's layer predicted."""
        task = options.applied_to(self.task)
        documents = [with_sentences(each, language=self.language, rules=task.subwords.rules) for each in documents]
        batches = (each.to(self.device) for each in PredictionSet(task, documents, list(task.rows(documents, False))))
        with self.evaluating():
            network = self.with_task(task)
            return [each for batch in batches for each in network.predict_batch(batch, options.thresholds)]

    def predict_batch(self, batch: DocumentBatch, thresholds: Thresholds | None = None) -> list[Document]:
        with self.in_float32():
            stripped = list(map(self.task.strip, batch.documents))
            return self.annotate(stripped, batch.inputs, {**self.thresholds, **(thresholds or {})})

    @contextmanager
    def in_float32(self) -> Iterator[None]:
        """Whatever precision a fit trains in, so that its scores are those of its exported model."""
        with torch.autocast(self.device.type, enabled=False), cudnn_tf32(False):
            yield

    @contextmanager
    def evaluating(self) -> Iterator[None]:
        """Without dropout, even in the middle of a fit."""
        # A switch of mode makes a layer forget what it has worked out from its weights, so there is no needless one.
        if training := [layer for layer in self.modules() if layer.training]:
            self.eval()
        try:
            yield
        finally:
            for layer in training:
                layer.training = True

    def in_parts(self, inputs: Any) -> Iterator[Any]:
        """A batch to predict on, or with a long document several smaller ones. Memory then follows their size."""
        if len(parts := self.task.parts(inputs.rows)) == 1:
            return iter([inputs])
        return (moved(self.task.collate(rows), self.device) for rows in parts)


class ThresholdNetwork(Network):
    """A network that first reads, and then decides by one threshold: the `threshold` setting, or else dev's."""

    settings: ThresholdSettings
    # A buffer, so checkpoints and the exported model hold the one that goes with their weights.
    chosen_threshold: Tensor

    def __init__(self, settings: ThresholdSettings, task: Task, encoder: TextEncoder) -> None:
        super().__init__(settings, task, encoder)
        self.register_buffer("chosen_threshold", torch.tensor(FIRST_THRESHOLD))

    @abstractmethod
    def read(self, documents: Sequence[Document], inputs: Any) -> Any:
        """The network's outputs, which the threshold does not change."""

    @abstractmethod
    def decide(self, documents: Sequence[Document], inputs: Any, outputs: Any, threshold: float) -> list[Document]:
        """The documents with the predicted layer."""

    @property
    def decision(self) -> str:
        """Which of the task's decisions the threshold is for."""
        return self.task.decisions[0]

    @property
    def uses_threshold(self) -> bool:
        return True

    @property
    def thresholds(self) -> dict[str, float]:
        return {self.decision: self.settings.threshold or round(self.chosen_threshold.item(), 6)}

    def annotate(self, documents: Sequence[Document], inputs: Any, thresholds: Thresholds) -> list[Document]:
        return self.decide(documents, inputs, self.read(documents, inputs), thresholds[self.decision])


def stored_network(kind: type[Network], stored: StoredModel) -> Network:
    """Ready to predict."""
    encoder = TextEncoder(kind.empty_transformer(stored.description["encoder_config"], trains=False))
    settings = kind.settings_class.from_stored(stored.description["hyperparameters"])
    network = kind(settings, kind.stored_task(stored), encoder)
    network.language = stored.description["language"]
    use_onednn(network)
    stored.load_into(network)
    return network.eval()

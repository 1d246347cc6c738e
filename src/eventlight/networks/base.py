"""What every model needs in order to be loaded and to predict."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from eventlight.document import Document
from eventlight.encoding.sentences import TEXT_RULES, with_sentences
from eventlight.encoding.subwords import Subwords
from eventlight.nn.cudnn import cudnn_tf32
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.onednn import use_onednn
from eventlight.nn.plain_bert import PlainBert, is_plain_bert
from eventlight.nn.pretrained import empty_transformer
from eventlight.nn.transfer import moved
from eventlight.storage.migrations import stored_text_rules
from eventlight.tasks.base import Task
from eventlight.tasks.batches import DocumentBatch, PredictionSet

__all__: list[str] = []

# What a model decides by until dev has chosen.
FIRST_THRESHOLD = 0.5


class Settings(dict[str, Any]):
    """Stored hyperparameters, by key or by attribute."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no setting {name}")
        return self[name]


class DocumentNetwork(nn.Module, ABC):
    """A model's layers, from documents to documents. On its own it only predicts; `DocumentModule` also trains."""

    task_class: ClassVar[type[Task]]
    # Settings that older stored models lack, each with the constructor's default.
    later_settings: ClassVar[tuple[tuple[str, Any], ...]] = ()
    _stored_settings: Settings

    def _set_up(self) -> None:
        """Create what a model has before its labels are known."""
        self.task: Any = None
        # That of the training data. Its rules split text that comes without sentences.
        self.language, self.text_rules = "en", TEXT_RULES
        # A user's, by the names in `Task.decisions`. They are not stored.
        self.thresholds: dict[str, float] = {}

    @property
    def settings(self) -> Any:
        """The constructor's arguments, by attribute."""
        return self._stored_settings

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @abstractmethod
    def build_network(self, encoder: TextEncoder) -> None:
        """Create the layers for `self.task`."""

    @abstractmethod
    def annotate(self, documents: Sequence[Document], inputs: Any) -> list[Document]:
        """Stripped documents with the predicted layer. `inputs` is None where they gave no row."""

    def restore(self, description: dict[str, Any]) -> None:
        """Create the network of a stored model, without the pretrained encoder's files."""
        self.language, self.text_rules = description.get("language", "en"), stored_text_rules(description)
        self._assemble(self.empty_encoder(description["encoder_config"]), self.restore_task(description))

    def restore_task(self, description: dict[str, Any]) -> Task:
        subwords = Subwords(description["tokenizer"], description["max_length"], stored_text_rules(description))
        return self.task_class.from_settings(subwords, description["task"])

    def empty_encoder(self, config: dict[str, Any]) -> Any:
        return PlainBert(config) if is_plain_bert(config) else empty_transformer(config)

    def set_task(self, task: Task) -> None:
        """Use this task, or a version of it such as with gold triggers."""
        self.task = task

    def _assemble(self, transformer: Any, task: Task) -> None:
        self.set_task(task)
        self.build_network(TextEncoder(transformer))
        use_onednn(self)

    @torch.no_grad()
    def predict(self, documents: Sequence[Document]) -> list[Document]:
        """The documents with this model's layer predicted, without a Trainer."""
        documents = [with_sentences(document, language=self.language, rules=self.text_rules) for document in documents]
        batches = PredictionSet(self.task, documents, list(self.task.rows(documents, targets=False)))
        with self.evaluating():
            return [document for batch in batches for document in self.predict_step(batch.to(self.device))]

    def predict_step(self, batch: DocumentBatch) -> list[Document]:
        # Without autocast, so that a run's scores are those of its exported model.
        with torch.autocast(self.device.type, enabled=False), cudnn_tf32(False):
            return self.annotate(list(map(self.task.strip, batch.documents)), batch.inputs)

    @contextmanager
    def evaluating(self) -> Iterator[None]:
        """Without dropout, even in the middle of a fit."""
        # Any switch of mode makes a model forget what it has worked out from its weights.
        if not any(layer.training for layer in self.modules()):
            yield
            return
        was_training = self.training
        self.eval()
        try:
            yield
        finally:
            self.train(was_training)

    def _in_parts(self, inputs: Any) -> Iterator[Any]:
        """A batch to predict on, or with a long document several smaller ones. Memory then follows their size."""
        if len(parts := self.task.parts(inputs.rows)) == 1:
            return iter([inputs])
        return (moved(self.task.collate(rows), self.device) for rows in parts)


class ThresholdNetwork(DocumentNetwork):
    """A network that first reads, and then decides by a threshold: the user's, the `threshold` setting, or dev's."""

    # A buffer, so checkpoints and the exported model hold the one that goes with their weights.
    chosen_threshold: Tensor

    def _set_up(self) -> None:
        super()._set_up()
        self.register_buffer("chosen_threshold", torch.tensor(FIRST_THRESHOLD))

    def _load_from_state_dict(self, state_dict: dict[str, Any], prefix: str, *arguments: Any) -> None:
        # A stored SENDIR or PLMEE whose threshold is given need not hold one.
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
    def decision(self) -> str:
        """Which of the task's decisions the threshold is for."""
        return self.task.decisions[0]

    @property
    def threshold(self) -> float:
        given = self.thresholds.get(self.decision, self.settings.threshold)
        return given or round(self.chosen_threshold.item(), 6)

    @property
    def uses_threshold(self) -> bool:
        return True

    def annotate(self, documents: Sequence[Document], inputs: Any) -> list[Document]:
        return self.decide(documents, inputs, self.read(documents, inputs), self.threshold)


def stored_network(kind: type[DocumentNetwork], description: dict[str, Any]) -> DocumentNetwork:
    """The network that an exported model describes, ready for its weights."""
    network = kind()
    network._stored_settings = Settings(dict(kind.later_settings) | description["hyperparameters"])
    network._set_up()
    network.restore(description)
    return network

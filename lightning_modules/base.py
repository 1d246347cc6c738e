"""What every paper's LightningModule shares: building its network, storing it, predicting and scoring."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import torch
from torch import Tensor

from eventlight.document import Document
from eventlight.encoding.cache import Row
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError, located
from eventlight.files import FORMAT_VERSION
from eventlight.lightning_modules import warm_start
from eventlight.lightning_modules.training_hooks import NOT_BUILT, TrainingHooks, seeded
from eventlight.networks import storage
from eventlight.networks.base import DocumentNetwork
from eventlight.nn.adapters import Lora, add_adapters, merged_weights
from eventlight.nn.pretrained import empty_transformer, load_pretrained, stored_config
from eventlight.scoring.metric import DocumentMetric
from eventlight.tasks.base import HostList, Task
from eventlight.tasks.batches import DocumentBatch
from eventlight.training import raw_batches, trainer_control
from eventlight.training.interfaces import TrainingData
from eventlight.training.optimization import Optimization
from eventlight.training.phase_runner import PhaseRunner
from eventlight.training.phases import Phase
from eventlight.training.step_log import StepLog

__all__ = ["DocumentModule"]


class DocumentModule(TrainingHooks, DocumentNetwork):
    """A model that takes documents and returns them with a layer added.

    A subclass calls `save_hyperparameters()` and implements `learn_task`, `build_network`, `loss_sums` and `annotate`.
    The network is built once the labels are known: from the training data when a fit starts, or from a checkpoint or an
    exported model.
    """

    # A term that a subclass adds in `loss_sums` is divided by the items in the batch, or as the task's term named here.
    loss_denominators: ClassVar[Mapping[str, str]] = {}
    # Whether each validation of a fit also runs `loss_sums`, without gradients, on a sample of dev.
    logs_dev_loss: ClassVar[bool] = True
    metric: DocumentMetric

    def __init__(self, encoder: str, dropout: float, optimization: Optimization | None) -> None:
        super().__init__()
        if not 0 <= dropout < 1:
            raise EventlightError(f"dropout must be at least 0 and under 1, not {dropout}.")
        self.encoder_name, self.dropout_rate = encoder, dropout
        self.optimization = optimization or Optimization()
        self._set_up()
        self.scores: dict[str, float] = {}
        self.runner = PhaseRunner()
        self.step_log = StepLog(self.runner)
        # Those that the network has. An exported model's are merged into its weights.
        self._adapters: Lora | None = None
        self._raw_inputs_seen = 0

    def __getattr__(self, name: str) -> Tensor | torch.nn.Module:
        try:
            return super().__getattr__(name)
        except AttributeError as error:
            if vars(self).get("task", True) is None and not name.startswith("_"):
                raise AttributeError(f"{error}. {NOT_BUILT}") from None
            raise

    @abstractmethod
    def learn_task(self, documents: Sequence[Document], subwords: Subwords) -> Task:
        """The task, with the labels of the training documents."""

    @abstractmethod
    def loss_sums(self, inputs: Any) -> dict[str, Tensor]:
        """Each of the task's loss terms, and any of your own, summed over this device's part of the batch."""

    @property
    def settings(self) -> Any:
        """The constructor's arguments, by attribute."""
        return self.hparams

    def has_loss(self, row: Row) -> bool:
        """Whether the loss is defined on a dev row, whose labels training may lack."""
        return True

    def phases(self) -> list[Phase]:
        return [Phase("main", self.optimization)]

    # Building and storing

    def label_rows(self) -> dict[str, list[str]]:
        """The layers that have a row for each label, with those labels. Fine-tuning matches such rows by name."""
        return {}

    def facts(self) -> dict[str, Any]:
        """What a run reports of the trained model, as plain data."""
        return {}

    def build_for(self, data: TrainingData) -> None:
        """`build` from a datamodule."""
        if self.task is None:
            self.language = data.language
        data.use_text_rules(self.text_rules)
        self.build(data.documents("train"), data.place("train"))

    def build(self, training_documents: Sequence[Document], place: object = "the training data") -> None:
        """Load the pretrained encoder, learn the labels and create the network, unless that has been done."""
        if self.task is None:
            with seeded():
                transformer, subwords = self.load_encoder()
                with located(place):
                    task = self.learn_task(training_documents, subwords.with_rules(self.text_rules))
                self._assemble(transformer, task)
                if folder := storage.exported_folder(self.encoder_name):
                    warm_start.take_over_layers(self, folder)
            self._adapt(self.optimization.lora)

    def load_encoder(self) -> tuple[Any, Subwords]:
        if folder := storage.exported_folder(self.encoder_name):
            return warm_start.exported_encoder(folder, self.dropout_rate)
        return load_pretrained(self.encoder_name, self.dropout_rate)

    def empty_encoder(self, config: dict[str, Any]) -> Any:
        return empty_transformer(config)

    def set_task(self, task: Task) -> None:
        """Use this task, or a version of it such as with gold triggers."""
        self.task = task
        # Outside the module tree: its float64 counts must not follow the network to a device that has no float64.
        object.__setattr__(self, "metric", task.metric())

    def _assemble(self, transformer: Any, task: Task) -> None:
        self._encoder_config = stored_config(transformer)
        super()._assemble(transformer, task)
        self._adapters = None

    def _adapt(self, lora: Lora | None) -> None:
        if lora is not None and self._adapters is None:
            with seeded():
                add_adapters(self, lora)
            self._adapters = lora

    def description(self) -> dict[str, Any]:
        """All that a model is apart from its weights, as plain data."""
        if self.task is None:
            raise EventlightError(NOT_BUILT)
        return {
            "format_version": FORMAT_VERSION,
            "model": type(self).__name__,
            "hyperparameters": storage.plain(dict(self.hparams)),
            "task": self.task.settings(),
            "language": self.language,
            "text_rules": self.text_rules.version,
            "adapters": storage.plain(self._adapters),
            "max_length": self.task.subwords.max_length,
            "encoder_config": self._encoder_config,
            "tokenizer": self.task.subwords.tokenizer_json,
        }

    def restore(self, description: dict[str, Any]) -> None:
        """Create the network of a stored model, without the pretrained encoder's files."""
        super().restore(description)
        self._adapt(Lora(**description["adapters"]) if description.get("adapters") else None)

    def export(self, folder: str | Path, card: str | None = None, overwrite: bool = False) -> None:
        """Write a folder that `eventlight.load` reads offline. It holds no corpus text.

        Other files in the folder stay. Without `overwrite`, it replaces only an earlier export's unchanged files.
        """
        path = Path(folder).expanduser()
        weights = self.state_dict() if self._adapters is None else merged_weights(self)
        description = self.description() | {"adapters": None}
        storage.write_model(path, description, weights, card, storage.exporter(path, overwrite))

    # Prediction and scoring

    def _on_before_batch_transfer(self, batch: Any, dataloader_idx: int = 0) -> Any:
        # With the public hook, Lightning would warn in every fit. If it renames this one, Documents raise an error.
        return raw_batches.kept_on_host(super()._on_before_batch_transfer(batch, dataloader_idx))

    def predict_step(self, batch: Any, batch_index: int = 0, dataloader_idx: int = 0) -> list[Document]:
        """`batch` is a datamodule's, or the strings or Documents of your own DataLoader."""
        if not isinstance(batch, DocumentBatch):
            return HostList(self.predict(self._given_documents(batch, batch_index)))
        return HostList(DocumentNetwork.predict_step(self, batch))

    def _given_documents(self, batch: Any, batch_index: int) -> list[Document]:
        first, stride = trainer_control.share_of_own_loader(self.trainer)
        seen = self._raw_inputs_seen if batch_index else 0
        documents = raw_batches.as_documents(batch, first + seen * stride, stride)
        self._raw_inputs_seen = seen + len(documents)
        if self.task.needs_events and any(document.events is None for document in documents):
            raise EventlightError(f'this {type(self).__name__} model needs Documents with "events", not bare text.')
        return documents

    def validation_step(self, batch: DocumentBatch, batch_index: int) -> dict[str, Any]:
        predicted = self.predict_step(batch)
        self.metric.update(predicted, batch.documents)
        return {"predicted": predicted}

    test_step = validation_step

    def on_validation_epoch_end(self) -> None:
        self._finish_scoring("dev")

    def on_test_epoch_end(self) -> None:
        self._finish_scoring("test")

    def _computed(self, metric: DocumentMetric) -> dict[str, float]:
        """A metric's scores over all ranks."""
        if self.device.type == "cuda":
            metric.to(self.device)  # NCCL syncs nothing else
        return metric.compute_floats()

    def _finish_scoring(self, split: str) -> None:
        self.scores = self._computed(self.metric)
        self.metric.reset()
        named = {f"{split}/{name}": value for name, value in self.scores.items()}
        # In a fit, StepLog sends these to the loggers. They are the same on every rank, so any reduction keeps them.
        to_loggers = bool(self.loggers) and self.trainer.state.fn != "fit"
        self.log_dict(named, logger=to_loggers, sync_dist=True, reduce_fx="max")

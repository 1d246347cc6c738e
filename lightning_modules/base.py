"""What every paper's LightningModule shares: building its network, storing it, predicting and scoring."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self, get_type_hints

from torch import Tensor

from eventlight.document import Document
from eventlight.encoding.cache import Row
from eventlight.encoding.sentences import TEXT_RULES
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError, located
from eventlight.files import FORMAT_VERSION
from eventlight.lightning_modules import warm_start
from eventlight.lightning_modules.training_hooks import TrainingHooks, seeded
from eventlight.models.base import Network, Settings
from eventlight.nn.adapters import Lora, add_adapters, merged_weights
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.onednn import use_onednn
from eventlight.nn.pretrained import load_pretrained, stored_config, with_dropout
from eventlight.scoring.metric import DocumentMetric
from eventlight.storage import exported
from eventlight.storage.exported import StoredModel
from eventlight.tasks.base import HostList, Task
from eventlight.tasks.batches import DocumentBatch
from eventlight.training import raw_batches, trainer_control
from eventlight.training.interfaces import TrainingData
from eventlight.training.optimization import Optimization
from eventlight.training.phase_runner import PhaseRunner
from eventlight.training.phases import Phase
from eventlight.training.step_log import StepLog


class DocumentModule(TrainingHooks, ABC):
    """Trains a network that takes documents and returns them with a layer added.

    A subclass names its `network_class`, and implements `learn_task` and `loss_sums`. The network is built once the
    labels are known: from the training data when a fit starts, or from a checkpoint or an exported model.
    """

    # A term that a subclass adds in `loss_sums` is divided by the items in the batch, or as the task's term named here.
    loss_denominators: ClassVar[Mapping[str, str]] = {}
    # Whether each validation of a fit also runs `loss_sums`, without gradients, on a sample of dev.
    logs_dev_loss: ClassVar[bool] = True
    task: Task
    metric: DocumentMetric

    def __init__(self, settings: Settings, encoder: str, optimization: Optimization | None) -> None:
        super().__init__()
        # With a subclass's own arguments, and with the settings that were left at their defaults.
        self.save_hyperparameters(ignore="settings")
        self.hparams.update(vars(settings))
        self.settings, self.encoder_name, self.optimization = settings, encoder, optimization or Optimization()
        self.text_rules = TEXT_RULES
        self.scores: dict[str, float] = {}
        self.runner = PhaseRunner()
        self.step_log = StepLog(self.runner)
        # Those that the network has. An exported model's are merged into its weights.
        self._adapters: Lora | None = None
        self._raw_inputs_seen = 0

    @abstractmethod
    def learn_task(self, documents: Sequence[Document], subwords: Subwords) -> Task:
        """The task, with the labels of the training documents."""

    @abstractmethod
    def loss_sums(self, inputs: Any) -> dict[str, Tensor]:
        """Each of the task's loss terms, and any of your own, summed over this device's part of the batch."""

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

    def drift(self) -> dict[str, Any]:
        """What a run reports of how far fine-tuning has changed the starting model's answers, as plain data."""
        return {}

    def build_for(self, data: TrainingData) -> None:
        """Load the pretrained encoder, learn the labels and create the network, unless that has been done."""
        data.use_text_rules(self.text_rules)
        self.build(data.documents("train"), data.place("train"), data.language)

    def build(self, documents: Sequence[Document], place: object = "the training data", language: str = "en") -> None:
        """`build_for`, from training documents."""
        if not self.is_built:
            with seeded():
                start = self.starting_model()
                transformer, subwords = self.load_encoder(start)
                with located(place):
                    task = self.learn_task(documents, subwords.with_rules(self.text_rules))
                self._assemble(transformer, task, language)
                if start:
                    self.start_from(start)
            self._adapt(self.optimization.lora)

    def starting_model(self) -> StoredModel | None:
        """The exported model to fine-tune, if `encoder` names one."""
        folder = exported.exported_folder(self.encoder_name)
        return StoredModel.read(folder) if folder else None

    def load_encoder(self, start: StoredModel | None) -> tuple[Any, Subwords]:
        rate = self.settings.dropout
        return warm_start.exported_encoder(start, rate) if start else load_pretrained(self.encoder_name, rate)

    def start_from(self, start: StoredModel) -> None:
        warm_start.take_over_layers(self, start)

    def build_network(self, encoder: TextEncoder) -> None:
        """Create the layers for `self.task`. A subclass adds or replaces layers after calling this."""
        self.hold(self.network_class(self.settings, self.task, encoder))

    def hold(self, network: Network) -> None:
        super().hold(network)
        vars(self).pop("task", None)  # the network's, from here on
        self._encoder_config, self.text_rules = stored_config(network.encoder.transformer), network.task.subwords.rules
        # Outside the module tree: its float64 counts must not follow the network to a device that has no float64.
        object.__setattr__(self, "metric", network.task.metric())

    def set_task(self, task: Task) -> None:
        """Train and score with this task, or a version of it such as with gold triggers."""
        self.hold(self.network.with_task(task))

    def _assemble(self, transformer: Any, task: Task, language: str) -> None:
        self.task, self._adapters = task, None
        self.build_network(TextEncoder(transformer))
        self.network.language = vars(self).pop("language", language)
        use_onednn(self)

    def _adapt(self, lora: Lora | None) -> None:
        if lora is not None and self._adapters is None:
            with seeded():
                add_adapters(self, lora)
            self._adapters = lora

    def description(self) -> dict[str, Any]:
        """All that a model is apart from its weights, as plain data."""
        self.check_built()
        return {
            "format_version": FORMAT_VERSION,
            "model": type(self).__name__,
            "hyperparameters": exported.plain({**self.hparams, **vars(self.settings)}),
            "task": self.task.settings(),
            "language": self.network.language,
            "text_rules": self.text_rules.version,
            "adapters": exported.plain(self._adapters),
            "max_length": self.task.subwords.max_length,
            "encoder_config": self._encoder_config,
            "tokenizer": self.task.subwords.tokenizer_json,
        }

    @classmethod
    def from_settings(cls, values: Mapping[str, Any]) -> Self:
        """A new module from stored hyperparameters. Their types come from its signatures, never from the data."""
        # A subclass may pass its other arguments on as **kwargs.
        ours = (inspect.getattr_static(each, "__init__") for each in cls.__mro__ if issubclass(each, DocumentModule))
        hints = {name: hint for each in reversed(list(ours)) for name, hint in get_type_hints(each).items()}
        own = {name: exported.typed(value, hints.get(name)) for name, value in values.items()}
        return cls(**own | vars(cls.network_class.settings_class.from_stored(values)))

    @classmethod
    def from_stored(
        cls,
        stored: StoredModel,
        strict: bool | None = None,
        overrides: Mapping[str, Any] = {},
        before_weights: Callable[[Any], None] = lambda module: None,
    ) -> Self:
        """The model with its weights, and with `overrides` in the place of stored settings."""
        with stored.blamed():
            module = cls.from_settings({**stored.description["hyperparameters"], **overrides})
            if "dropout" in overrides:
                config = stored.description["encoder_config"]
                config = config | with_dropout(config, overrides["dropout"])
                stored = replace(stored, description=stored.description | {"encoder_config": config})
            module.restore(stored)
            before_weights(module)
            stored.load_into(module, module.strict_loading if strict is None else strict)
        return module.eval()

    def restore(self, stored: StoredModel) -> None:
        """Create a stored model's layers, without the pretrained encoder's files. The weights come later."""
        kind, description = self.network_class, stored.description
        transformer = kind.empty_transformer(description["encoder_config"], trains=True)
        self._assemble(transformer, kind.stored_task(stored), description["language"])
        self._adapt(Lora(**description["adapters"]) if description["adapters"] else None)

    def export(self, folder: str | Path, card: str | None = None, overwrite: bool = False) -> None:
        """Write a folder that `eventlight.load` reads offline. It holds labels, and no passage of the corpus.

        Other files in the folder stay. Without `overwrite`, it replaces only an earlier export's unchanged files.
        """
        path = Path(folder).expanduser()
        weights = self.state_dict() if self._adapters is None else merged_weights(self)
        description = self.description() | {"adapters": None}
        exported.write_model(path, description, weights, card, exported.exporter(path, overwrite))

    # Prediction and scoring

    def _on_before_batch_transfer(self, batch: Any, dataloader_idx: int = 0) -> Any:
        # With the public hook, Lightning would warn in every fit. If it renames this one, Documents raise an error.
        return raw_batches.kept_on_host(super()._on_before_batch_transfer(batch, dataloader_idx))

    def predict_step(self, batch: Any, batch_index: int = 0, dataloader_idx: int = 0) -> list[Document]:
        """`batch` is a datamodule's, or the strings or Documents of your own DataLoader."""
        if not isinstance(batch, DocumentBatch):
            return HostList(self.predict(self._given_documents(batch, batch_index)))
        return HostList(self.network.predict_batch(batch))

    def _given_documents(self, batch: Any, batch_index: int) -> list[Document]:
        first, stride = trainer_control.share_of_own_loader(self.trainer)
        seen = self._raw_inputs_seen if batch_index else 0
        documents = raw_batches.as_documents(batch, first + seen * stride, stride)
        self._raw_inputs_seen = seen + len(documents)
        if self.task.needs_events and any(document.events is None for document in documents):
            raise EventlightError(f'this {type(self).__name__} model needs Documents with "events", not bare text.')
        return documents

    def scored_predictions(self, batch: DocumentBatch) -> list[Document]:
        """Those that are compared with the gold documents, and that a run stores."""
        return self.predict_step(batch)

    def validation_step(self, batch: DocumentBatch, batch_index: int) -> dict[str, Any]:
        predicted = self.scored_predictions(batch)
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
        self.log_dict(named, logger=False if self.trainer.state.fn == "fit" else None, sync_dist=True, reduce_fx="max")

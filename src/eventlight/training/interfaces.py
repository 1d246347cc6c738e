"""What training asks of a module and of a datamodule. `DocumentModule` and `DocumentDataModule` provide it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, ClassVar, Protocol

import pytorch_lightning as pl
import torch

from eventlight.document import Document
from eventlight.encoding.cache import Row
from eventlight.encoding.sentences import TextRules
from eventlight.protocols.ontology import Ontology
from eventlight.scoring.metric import DocumentMetric
from eventlight.tasks.base import Task
from eventlight.training import trainer_control
from eventlight.training.batches import TrainingSet
from eventlight.training.sampler import StepSampler


class TrainingData(Protocol):
    """A datamodule. It is told what to load, and never calls the fit back."""

    batch_size: int
    language: str

    def use_text_rules(self, rules: TextRules) -> None: ...

    def locate(self) -> Path: ...

    def unlabeled_news(self) -> Path: ...

    def place(self, split: str) -> object: ...

    def ontology(self) -> Ontology: ...

    def documents(self, name: str) -> list[Document]: ...

    def annotated(self, task: Task, name: str) -> list[Document]: ...

    def training_set(self, task: Task, names: tuple[str, ...]) -> TrainingSet: ...

    def set_training_data(self, name: str, documents: Sequence[Document]) -> None: ...

    def set_next_epoch(self, rows: TrainingSet, sampler: StepSampler) -> None: ...


class TaskModule(Protocol):
    """A module with a task, a loss and the scores of its latest validation."""

    loss_denominators: ClassVar[Mapping[str, str]]
    logs_dev_loss: ClassVar[bool]
    scores: dict[str, float]

    @property
    def task(self) -> Task: ...

    @property
    def metric(self) -> DocumentMetric: ...

    @property
    def device(self) -> torch.device: ...

    def loss_sums(self, inputs: Any) -> dict[str, torch.Tensor]: ...

    def has_loss(self, row: Row) -> bool: ...

    def predict(self, documents: Sequence[Document]) -> list[Document]: ...

    def evaluating(self) -> AbstractContextManager[None]: ...

    def named_parameters(self) -> Iterator[tuple[str, torch.nn.Parameter]]: ...

    def zero_grad(self) -> None: ...

    def state_dict(self) -> dict[str, Any]: ...

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> object: ...


def data_of(trainer: pl.Trainer) -> TrainingData:
    """`trainer.datamodule`, which Lightning gives no type."""
    return trainer_control.read(trainer, "datamodule")

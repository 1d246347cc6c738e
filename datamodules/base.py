"""What every corpus's DataModule shares: documents by split, their encoded rows, and the loaders."""

import json
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, cast

import pytorch_lightning as pl
from torch.utils.data import DataLoader

from eventlight.datamodules.downloads import Download
from eventlight.document import Document, Span
from eventlight.encoding.cache import Row, cached_rows, digest
from eventlight.encoding.sentences import TEXT_RULES, TextRules, with_sentences
from eventlight.errors import EventlightError, located
from eventlight.formats.jsonl import to_line
from eventlight.protocols.draws import event_types
from eventlight.protocols.ontology import Ontology
from eventlight.reading.records import from_record
from eventlight.tasks.base import Task
from eventlight.tasks.batches import PredictionSet
from eventlight.training.batches import TrainingSet
from eventlight.training.interfaces import TaskModule
from eventlight.training.sampler import StepSampler
from eventlight.training.trainer_control import leave_sharding_to_us
from eventlight.training.workers import leave_signals_to_the_trainer

SPLITS = ("train", "dev", "test")
NO_TRAINER = "loaders depend on the model's task, so they are made by a Trainer."


class DocumentDataModule(pl.LightningDataModule, ABC):
    """Supplies documents, which the model's task encodes. A corpus implements `read_splits` and `split_protocol`.

    Args:
        root: The corpus's folder. Without it, a public corpus is downloaded.
        batch_size: The items of one optimiser step, over all devices and accumulated passes together.
        num_workers: Processes that prepare training batches.
    """

    corpus: ClassVar[str]
    download: ClassVar[Download | None] = None
    # For a licensed corpus, what to tell a user who gives no root.
    how_to_get: ClassVar[str | None] = None
    # A corpus with more than one takes a `fold` argument.
    folds = 1
    # Whose rules split sentences, as an ISO code. A model keeps it, to split new text in the same way.
    language = "en"
    _text_rules = TEXT_RULES

    def __init__(self, root: str | Path | None = None, batch_size: int = 1, num_workers: int = 0) -> None:
        super().__init__()
        if batch_size < 1 or num_workers < 0:
            raise EventlightError("batch_size must be at least 1, and num_workers at least 0.")
        self.root = None if root is None else Path(root).expanduser()
        self.batch_size, self.num_workers = batch_size, num_workers
        self.save_hyperparameters({"batch_size": batch_size})
        self._added: dict[str, list[Document]] = {}
        self._added_lines: dict[str, list[str]] = {}
        self._training_sets: dict[tuple[Task, tuple[str, ...]], TrainingSet] = {}
        self._next_epoch: tuple[TrainingSet, StepSampler] | None = None

    @abstractmethod
    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        """The "train", "dev" and "test" documents, with the protocol's filters applied."""

    @abstractmethod
    def split_protocol(self) -> dict[str, Any]:
        """The choices behind those splits, as they are stored with every score."""

    def locate(self) -> Path:
        if self.root is not None:
            return self.root
        if self.download is None:
            usual = f"the {self.corpus} data has no download. Pass its folder as --data.root."
            raise EventlightError(self.how_to_get or usual)
        return self.download.fetch()

    def unlabeled_news(self) -> Path:
        """The dated news that mining reads, unless it is told of other."""
        return self.locate() / "unlabeled.jsonl"

    @cached_property
    def corpus_splits(self) -> dict[str, list[Document]]:
        splits = self.read_splits(self.locate())
        return {name: list(map(self.with_sentences, documents)) for name, documents in splits.items()}

    def with_sentences(self, document: Document, unbroken: Iterable[Span] = ()) -> Document:
        """The document, split as the model will split new text, but never inside an `unbroken` span."""
        return with_sentences(document, unbroken, self.language, self._text_rules.for_corpus())

    def use_text_rules(self, rules: TextRules) -> None:
        """Follow a model, which keeps the rules that it was trained with. Other rules have the corpus read again."""
        if rules != self._text_rules:
            self._text_rules = rules
            self._training_sets.clear()
            for name in ("corpus_splits", "splits"):
                vars(self).pop(name, None)

    @cached_property
    def splits(self) -> dict[str, list[Document]]:
        """The part of the corpus that this run uses."""
        return self.corpus_splits

    def ontology(self) -> Ontology:
        """The event types, with the hierarchy that their names give."""
        return Ontology.of(sorted(event_types(self.documents("train"))))

    def documents(self, name: str) -> list[Document]:
        """A split, or a training set that a callback has added. Every document has sentences."""
        return self._added[name] if name in self._added else self.splits.get(name, [])

    def annotated(self, task: Task, name: str) -> list[Document]:
        """The documents of a split that have the task's layer. Only they are trained on or scored."""
        self.use_text_rules(task.subwords.rules)
        return [document for document in self.documents(name) if task.is_annotated(document)]

    def place(self, split: str) -> object:
        """How an error message names a split."""
        return f"the {split} split of {self.root or self.corpus}"

    def protocol(self, task: Task) -> dict[str, Any]:
        """Everything that two scores must share to be compared."""
        splits = {name: self.annotated(task, name) for name in SPLITS}
        return {
            "corpus": self.corpus,
            **self.split_protocol(),
            **task.protocol(),
            "documents": {name: len(documents) for name, documents in splits.items()},
            "digest": {name: digest(documents) for name, documents in splits.items()},
        }

    def encode(self, task: Task, splits: Sequence[str] = SPLITS) -> None:
        """Encode and check splits now, so that a mistake in the test data shows before training and not after it."""
        for name in splits:
            documents, skipped = self.annotated(task, name), len(self.documents(name))
            if not documents:
                raise EventlightError(
                    f"{self.place(name)} has no document with the annotations that this model needs."
                    + (" To train without testing, pass --test false." if name == "test" else "")
                )
            if skipped := skipped - len(documents):
                warnings.warn(f"{self.place(name)}: {skipped} unannotated documents are left out.", stacklevel=1)
            self._rows(task, name, targets=name == "train")
            with located(self.place(name)):
                task.metric().update(documents, documents)
            if name == "train":
                self.training_set(task, (name,))

    def set_training_data(self, name: str, documents: Sequence[Document]) -> None:
        """Add or replace a training set that phases can name. It is saved in checkpoints. Call it between phases."""
        if name in SPLITS:
            raise EventlightError(f'"{name}" is one of the corpus\'s own splits. Give the added data another name.')
        self._added[name] = list(map(self.with_sentences, documents))
        self._added_lines[name] = list(map(to_line, self._added[name]))
        self._training_sets.clear()

    def state_dict(self) -> dict[str, Any]:
        return {"added": dict(self._added_lines)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        for name, lines in state_dict["added"].items():
            self.set_training_data(name, [from_record(json.loads(line)) for line in lines])

    def _rows(self, task: Task, name: str, targets: bool, documents: Sequence[Document] | None = None) -> Sequence[Row]:
        chosen = self.annotated(task, name) if documents is None else documents
        key = [type(task).__qualname__, task.encoding_version, task.settings(), task.subwords.digest, targets]
        with located(self.place(name)):
            return cached_rows([*key, digest(chosen)], lambda: task.rows(chosen, targets))

    def training_set(self, task: Task, names: tuple[str, ...]) -> TrainingSet:
        if (task, names) not in self._training_sets:
            if missing := [name for name in names if name not in self._added and name not in self.splits]:
                raise EventlightError(f'a phase trains on "{missing[0]}", and no callback has added that data.')
            parts = [self._rows(task, name, targets=True) for name in names]
            if not any(parts):
                raise EventlightError(f"{self.place(' and '.join(names))} gives this model nothing to train on.")
            self._training_sets[task, names] = TrainingSet(task, parts)
        return self._training_sets[task, names]

    def set_next_epoch(self, rows: TrainingSet, sampler: StepSampler) -> None:
        """Set what `train_dataloader` loads. A fit calls this before each epoch."""
        self._next_epoch = rows, sampler

    @property
    def _task(self) -> Task:
        return cast(TaskModule, self._running.lightning_module).task

    @property
    def _running(self) -> pl.Trainer:
        if self.trainer is None:
            raise EventlightError(NO_TRAINER)
        return self.trainer

    def setup(self, stage: str) -> None:
        leave_sharding_to_us(self._running)

    def train_dataloader(self) -> DataLoader[Any]:
        if self._next_epoch is None:
            raise EventlightError(NO_TRAINER)
        rows, sampler = self._next_epoch
        return DataLoader(
            rows,
            batch_size=None,
            sampler=sampler,
            num_workers=self.num_workers,
            worker_init_fn=leave_signals_to_the_trainer,
        )

    def val_dataloader(self) -> DataLoader[Any]:
        return self._prediction_loader("dev")

    def test_dataloader(self) -> DataLoader[Any]:
        return self._prediction_loader("test")

    def predict_dataloader(self) -> PredictionSet:
        # Not a DataLoader: for prediction Lightning would rebuild one around a batch sampler of its own.
        return self._prediction_set("test", self.documents("test"))

    def _prediction_loader(self, split: str) -> DataLoader[Any]:
        documents = self.annotated(self._task, split)
        return DataLoader(self._prediction_set(split, documents), batch_size=None)

    def _prediction_set(self, split: str, documents: Sequence[Document]) -> PredictionSet:
        trainer, task = self._running, self._task
        rows = self._rows(task, split, targets=False, documents=documents)
        return PredictionSet(task, documents, rows, trainer.global_rank, trainer.world_size)

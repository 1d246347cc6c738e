"""What a task does for the shared datamodule and the shared LightningModule."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from eventlight.document import Document
from eventlight.encoding.cache import Row
from eventlight.encoding.subwords import Subwords
from eventlight.errors import located
from eventlight.protocols.relation_types import RelationType
from eventlight.tasks.parts import runs

if TYPE_CHECKING:
    from eventlight.scoring.metric import DocumentMetric


class HostList(list[Any]):
    """A list that Lightning leaves alone when it moves things between devices, instead of rebuilding its items."""

    def to(self, *_: Any, **__: Any) -> Self:
        return self


@dataclass(eq=False)
class Task(ABC):
    """A model's tokenizer, and its labels as a subclass's fields. The model owns and exports it.

    A document, which has sentences by now, becomes any number of rows. Each row has the `ids` and `lengths` of its
    windows. In training a row is one item of a batch.
    """

    # Raise this when rows change, so that cached ones are not reused.
    encoding_version: ClassVar[int] = 3
    # The names of the loss's terms. Each is a sum, divided by its `loss_counts` over the optimiser step's whole batch.
    loss_terms: ClassVar[tuple[str, ...]]
    subwords: Subwords

    def settings(self) -> dict[str, Any]:
        """JSON-ready labels and settings, from which `from_settings` makes the task again. No corpus text."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name != "subwords"}

    @classmethod
    def from_settings(cls, subwords: Subwords, settings: dict[str, Any]) -> Self:
        """No default stands in for a missing field."""
        return cls(subwords, **{each.name: settings[each.name] for each in fields(cls)[1:]} | settings)

    def changed(self, **settings: Any) -> Self:
        """The same task, but for these settings."""
        return self.from_settings(self.subwords, self.settings() | settings)

    @abstractmethod
    def protocol(self) -> dict[str, Any]:
        """What the task adds to the protocol of its scores, its `floor` rule included."""

    @abstractmethod
    def is_annotated(self, document: Document) -> bool:
        """Whether a document has the layer that this task predicts."""

    @abstractmethod
    def strip(self, document: Document) -> Document:
        """The document without that layer. Prediction only ever sees this."""

    @abstractmethod
    def encode(self, document: Document) -> list[Row]:
        """Rows to predict from."""

    @abstractmethod
    def encode_with_targets(self, document: Document) -> list[Row]:
        """Rows to train on."""

    @abstractmethod
    def loss_counts(self, row: Row) -> dict[str, int]:
        """How much a training row adds to the denominator of each loss term."""

    @abstractmethod
    def collate(self, rows: Sequence[Row]) -> Any:
        """One or more rows as the network's input.

        A training row also has `draw`, a number keyed by seed, step and item, from which to seed anything random.
        A row to predict from has `document`, its document's place in the batch.
        """

    @abstractmethod
    def metric(self) -> "DocumentMetric":
        """A new metric for this task. Ours import theirs here, so that prediction starts without torchmetrics."""

    @abstractmethod
    def floor(self, train: Sequence[Document], dev: Sequence[Document]) -> Callable[[Document], Document]:
        """A rule that answers stripped documents without a network."""

    @property
    def decisions(self) -> tuple[str, ...]:
        """The names of what it predicts, by which a user sets thresholds. A task that types events has "trigger"."""
        return ()

    @property
    def needs_events(self) -> bool:
        """Whether it cannot start from bare text."""
        return True

    @property
    def relation_types(self) -> Sequence[RelationType]:
        """Those that it predicts besides the built-in ones."""
        return ()

    def within_sentences(self, distance: int) -> "Task":
        """The task that asks about relations between events up to this many sentences apart."""
        return self

    def without(self, layers: Collection[str]) -> "Task":
        """The task that leaves out those of these decisions that it can."""
        return self

    def on_given_events(self) -> "Task":
        """The task that keeps a document's events and adds to them, as a later stage of a chain does."""
        return self

    def size(self, row: Row) -> int:
        """The real tokens in a row, by which batches are dealt out and speed is counted."""
        return len(row["ids"])

    def parts(self, rows: Sequence[Row]) -> list[Sequence[Row]]:
        """A batch's rows to predict from, in order, and as many together as the network should hold at once."""
        return [rows[run] for run in runs(list(map(self.size, rows)))]

    def conditions(self) -> dict[str, "Task"]:
        """Other versions of the task, such as with gold triggers, whose scores are reported beside the headline."""
        return {}

    def rows(self, documents: Sequence[Document], targets: bool) -> Iterator[Row]:
        """The rows of many documents, each with its document's index."""
        for index, document in enumerate(documents):
            with located(f'document "{document.id}"'):
                rows = self.encode_with_targets(document) if targets else self.encode(self.strip(document))
            yield from (row | {"document": np.array([index])} for row in rows)

"""The base of every score: documents become a fixed-size array of counts, and counts add up."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torchmetrics import Metric

from eventlight.document import Document, Event, Span
from eventlight.errors import EventlightError
from eventlight.graph import with_omitted_order

Item = TypeVar("Item")


class Outcome(NamedTuple):
    """What became of a gold or predicted item, and what that adds to (correct, predicted, gold)."""

    name: str
    counts: tuple[int, int, int]


HIT, MISSED, SPURIOUS = Outcome("hit", (1, 1, 1)), Outcome("missed", (0, 0, 1)), Outcome("spurious", (0, 1, 0))


class Mistake(NamedTuple):
    outcome: Outcome
    label: str
    spans: tuple[Span, ...]


class DocumentMetric(Metric):
    """A metric whose whole state is one array of summed counts.

    Its size does not depend on the data, so a rank with no document syncs like any other. The same counts, kept by
    document, pool folds and feed the bootstrap. The first axis is summed out when they are stored, so `scores` must not
    need it: it is for labels, which folds need not share.
    """

    full_state_update = False
    higher_is_better = True
    headline: str
    counts: torch.Tensor

    def __init__(self, shape: tuple[int, ...]) -> None:
        super().__init__()
        self.add_state("counts", torch.zeros(shape, dtype=torch.float64), dist_reduce_fx="sum")

    @abstractmethod
    def count(self, predicted: Document, gold: Document) -> np.ndarray:
        """One document's counts."""

    @staticmethod
    @abstractmethod
    def scores(counts: np.ndarray) -> dict[str, float]:
        """The scores of any sum of counts, each in 0..1."""

    @abstractmethod
    def by_label(self, counts: np.ndarray) -> dict[str, dict[str, float]]:
        """Precision, recall, F1 and the gold count of each label."""

    @abstractmethod
    def mistakes(self, predicted: Document, gold: Document) -> list[Mistake]:
        """What the headline score counts against a prediction."""

    def agreement(self, predicted: Document, gold: Document) -> float:
        """One document's headline score, which is 1 where there is nothing to find and nothing was found."""
        return self.scores(self.count(predicted, gold))[self.headline] if self.mistakes(predicted, gold) else 1.0

    def update(self, predicted: Sequence[Document], gold: Sequence[Document]) -> None:
        for prediction, answer in zip(predicted, gold, strict=True):
            if prediction.text != answer.text:
                raise EventlightError(
                    f'the predicted and the gold document "{answer.id}" have different texts, so their offsets '
                    "cannot be compared. Predict on the gold document's own text."
                )
            counts = self.count(with_omitted_order(prediction), with_omitted_order(answer))
            # Not in place: counts that `Trainer.test` has reset are inference tensors, which a fit may not change.
            self.counts = self.counts + torch.from_numpy(counts).to(self.counts)

    def compute(self) -> dict[str, torch.Tensor]:
        scores = self.scores(self.counts.cpu().numpy())
        return {name: torch.tensor(value, dtype=torch.float64) for name, value in scores.items()}

    def compute_floats(self) -> dict[str, float]:
        return {name: value.item() for name, value in self.compute().items()}


def is_looked_for(event: Event, gold: Document) -> bool:
    """Whether the gold document can judge an event: it marks all of that type, or has one at that trigger."""
    return gold.annotated.has_type(event.type) or any(event.trigger == each.trigger for each in gold.events or ())


def set_outcomes(guesses: set[Item], answers: set[Item]) -> Iterator[tuple[Item, Outcome]]:
    for items, outcome in ((guesses & answers, HIT), (answers - guesses, MISSED), (guesses - answers, SPURIOUS)):
        yield from ((item, outcome) for item in items)


def precision_recall_f1(counts: np.ndarray, prefix: str = "") -> dict[str, float]:
    """From (correct, predicted, gold). A ratio with nothing under it is 0."""
    correct, predicted, gold = counts.tolist()
    return {
        f"{prefix}precision": correct / predicted if predicted else 0.0,
        f"{prefix}recall": correct / gold if gold else 0.0,
        f"{prefix}f1": 2 * correct / (predicted + gold) if correct else 0.0,
    }


def label_table(labels: Sequence[str], counts: np.ndarray) -> dict[str, dict[str, float]]:
    """`by_label` from one (correct, predicted, gold) for each label, less the labels that never occur."""
    rows = zip(labels, counts, strict=True)
    return {label: precision_recall_f1(row) | {"gold": int(row[-1])} for label, row in rows if row.any()}

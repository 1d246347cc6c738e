"""A run's counts by document, from which studies pool folds and `compare` resamples."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.files import read_json
from eventlight.scoring import METRICS, DocumentMetric
from eventlight.storage.migrations import upgraded_counts


class ForeignCountsError(EventlightError):
    """Only the user's own code could score these counts, and a stored file chooses no code to run."""


@dataclass(frozen=True)
class Counts:
    scores: Callable[[np.ndarray], dict[str, float]]
    documents: list[str]
    topics: list[str | None]
    by_document: np.ndarray
    floor: np.ndarray


def topics_of(documents: Sequence[Document]) -> list[str | None]:
    return [None if (topic := each.meta.get("topic")) is None else str(topic) for each in documents]


def dump_counts(metric: DocumentMetric, gold: Sequence[Document], counts: np.ndarray, floor: np.ndarray) -> str:
    """Labels are summed out, since folds need not have the same ones."""
    # A subclass that scores its counts as one of ours does is stored as that one.
    name = next((name for name, kind in METRICS.items() if kind.scores is metric.scores), type(metric).__name__)
    return json.dumps(
        {
            "metric": name,
            "documents": [document.id for document in gold],
            "topics": topics_of(gold),
            "counts": counts.sum(axis=1, keepdims=True).tolist(),
            "floor": floor.sum(axis=0, keepdims=True).tolist(),
        }
    )


def read_counts(path: Path) -> Counts:
    if not path.is_file():
        raise EventlightError(f"{path} is missing. `eventlight test --run_dir {path.parents[1]}` writes it.")
    stored = read_json(path)
    if stored["metric"] not in METRICS:
        raise ForeignCountsError(
            f"{path} holds counts of {stored['metric']}, which is not one of Eventlight's metrics."
        )
    counts, floor = (upgraded_counts(stored["metric"], np.array(stored[name])) for name in ("counts", "floor"))
    return Counts(METRICS[stored["metric"]].scores, stored["documents"], stored["topics"], counts, floor)


def pooled_scores(folds: Sequence[Counts]) -> tuple[dict[str, float], dict[str, float]]:
    """The model's and the floor's scores over several folds' documents together."""
    counts = np.concatenate([fold.by_document for fold in folds]).sum(axis=0)
    return folds[0].scores(counts), folds[0].scores(np.sum([fold.floor for fold in folds], axis=0))

"""Micro and macro scores of event types: on triggers that were found, or on triggers that were given."""

from collections.abc import Sequence

import numpy as np

from eventlight.document import Document, Span
from eventlight.scoring.metric import (
    HIT,
    DocumentMetric,
    Mistake,
    is_looked_for,
    label_table,
    precision_recall_f1,
    set_outcomes,
)


class TriggerMetric(DocumentMetric):
    """TC and TI as in `EventMetric`, and TC averaged over the types that have a gold instance.

    Any type outside `types` counts, and those are averaged as one.
    """

    headline = "trigger/f1"

    def __init__(self, types: Sequence[str]) -> None:
        # Macro scores need the types, so they are not on the first axis. The last row is TI's.
        super().__init__((1, len(types) + 2, 3))
        self.rows = {name: row for row, name in enumerate(types)}

    def count(self, predicted: Document, gold: Document) -> np.ndarray:
        counts = np.zeros(self.counts.shape)
        guesses, answers = _triggers(predicted, gold), _triggers(gold, gold)
        for (_, name), outcome in set_outcomes(guesses, answers):
            counts[0, self.rows.get(name, -2)] += outcome.counts
        for _, outcome in set_outcomes({span for span, _ in guesses}, {span for span, _ in answers}):
            counts[0, -1] += outcome.counts
        return counts

    def mistakes(self, predicted: Document, gold: Document) -> list[Mistake]:
        outcomes = set_outcomes(_triggers(predicted, gold), _triggers(gold, gold))
        return sorted(Mistake(outcome, name, (span,)) for (span, name), outcome in outcomes if outcome != HIT)

    @staticmethod
    def scores(counts: np.ndarray) -> dict[str, float]:
        by_type, spans = counts[0, :-1], counts[0, -1]
        micro = precision_recall_f1(by_type.sum(axis=0), "trigger/")
        return micro | precision_recall_f1(spans, "trigger/identification_") | _macro(by_type, "trigger/macro_")

    def by_label(self, counts: np.ndarray) -> dict[str, dict[str, float]]:
        return label_table([*self.rows, "other"], counts[0, :-1])


class TypeMetric(TriggerMetric):
    """The share of gold triggers that get their type, which is also their micro F1, and the macro scores."""

    headline = "type/accuracy"

    @staticmethod
    def scores(counts: np.ndarray) -> dict[str, float]:
        by_type = counts[0, :-1]
        return {"type/accuracy": precision_recall_f1(by_type.sum(axis=0))["recall"]} | _macro(by_type, "type/macro_")


def _triggers(document: Document, gold: Document) -> set[tuple[Span, str]]:
    events = () if gold.events is None else document.events or ()
    return {
        (event.trigger, event.type) for event in events if gold.is_judged(event.trigger) and is_looked_for(event, gold)
    }


def _macro(by_type: np.ndarray, prefix: str) -> dict[str, float]:
    correct, predicted, gold = by_type[by_type[:, 2] > 0].T
    ratios = {
        "precision": correct / np.maximum(predicted, 1),
        "recall": correct / gold,
        "f1": 2 * correct / (predicted + gold),
    }
    return {prefix + name: float(values.mean()) if len(gold) else 0.0 for name, values in ratios.items()}

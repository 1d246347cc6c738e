"""Micro precision, recall and F1 of relations between events."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from eventlight.document import Document, Span
from eventlight.protocols.relation_types import RelationLabels, RelationType
from eventlight.scoring.metric import (
    HIT,
    MISSED,
    SPURIOUS,
    DocumentMetric,
    Mistake,
    Outcome,
    label_table,
    precision_recall_f1,
)

INTRA, INTER = range(2)


class RelationMetric(DocumentMetric):
    """Scores one task's relations overall, within a sentence (intra) and across the gold document's sentences (inter).

    Events are aligned by trigger span, so the relations of a missed event are missed. "a BEFORE b" equals "b AFTER a",
    and a gold relation with no direction accepts both. Pairs that the gold document does not annotate are not scored.
    """

    headline = "relation/f1"

    def __init__(self, task: str, relation_types: Sequence[RelationType] = (), directed: bool = True) -> None:
        labels = RelationLabels(task, relation_types, directed)
        super().__init__((len(labels.names), 2, 3))
        self.labels = labels

    def count(self, predicted: Document, gold: Document) -> np.ndarray:
        counts = np.zeros(self.counts.shape)
        for (first, second), label, outcome in self._outcomes(predicted, gold):
            scope = INTRA if gold.sentence_index(first) == gold.sentence_index(second) else INTER
            counts[label, scope] += outcome.counts
        return counts

    def mistakes(self, predicted: Document, gold: Document) -> list[Mistake]:
        outcomes = self._outcomes(predicted, gold)
        return [Mistake(outcome, self.labels.names[label], pair) for pair, label, outcome in outcomes if outcome != HIT]

    def _outcomes(self, predicted: Document, gold: Document) -> Iterator[tuple[tuple[Span, Span], int, Outcome]]:
        if not self.labels.is_annotated(gold):
            return
        triggers = {event.id: event.trigger for event in gold.events or ()}
        listed = {tuple(sorted(triggers[name] for name in pair)) for pair in gold.annotated.pairs or ()}
        guesses, answers = self._by_spans(predicted), self._by_spans(gold)
        for pair in sorted(guesses.keys() | answers.keys()):
            if (gold.annotated.pairs is not None and pair not in listed) or not all(map(gold.is_judged, pair)):
                continue
            unmatched = set(guesses[pair])
            for answer in sorted(answers[pair], key=len):
                match = min((guess for guess in unmatched if guess <= answer), key=sorted, default=frozenset())
                unmatched.discard(match)
                yield (pair, min(match), HIT) if match else (pair, min(answer), MISSED)
            yield from ((pair, min(guess), SPURIOUS) for guess in unmatched)

    def _by_spans(self, document: Document) -> dict[tuple[Span, Span], set[frozenset[int]]]:
        found = defaultdict(set)
        for first, second, classes in self.labels.labelled_pairs(document):
            found[first.trigger, second.trigger].add(classes)
        return found

    @staticmethod
    def scores(counts: np.ndarray) -> dict[str, float]:
        by_scope = counts.sum(axis=0)
        return (
            precision_recall_f1(by_scope.sum(axis=0), "relation/")
            | precision_recall_f1(by_scope[INTRA], "relation/intra_")
            | precision_recall_f1(by_scope[INTER], "relation/inter_")
        )

    def by_label(self, counts: np.ndarray) -> dict[str, dict[str, float]]:
        return label_table(self.labels.names, counts.sum(axis=1))

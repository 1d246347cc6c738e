"""Micro precision, recall and F1 of triggers and arguments, over sets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from eventlight.document import Document, Span
from eventlight.scoring.metric import (
    HIT,
    DocumentMetric,
    Mistake,
    Outcome,
    is_looked_for,
    label_table,
    precision_recall_f1,
    set_outcomes,
)

# The start of each measure's keys. The comments give their usual names.
MEASURES = (
    "trigger/",  # TC: span and type
    "trigger/identification_",  # TI: span
    "argument/",  # AC: event type, span and role
    "argument/identification_",  # AI: event type and span
    "argument/attached_",  # AC+: AC and the trigger's span
    "argument/attached_identification_",  # AI+: AI and the trigger's span
    "argument/all_roles_",  # PLMEE's rule: event type, span and its whole set of roles
)
TC, TI, AC, AI, AC_PLUS, AI_PLUS, ALL_ROLES = range(len(MEASURES))


class Item(NamedTuple):
    """Something to be found. `label` is the row of the table by label that it counts in, if any."""

    measure: int
    label: str
    span: Span
    details: tuple[object, ...] = ()


class EventMetric(DocumentMetric):
    """TI, TC, AI, AC, AI+, AC+ and the all-roles rule. Spans must match exactly.

    Every gold event counts, whatever a model could express. Events outside the annotated spans are not scored.
    `types` and `roles` only name the rows of the table by label: other labels count in the scores all the same.
    """

    def __init__(self, types: Sequence[str] = (), roles: Sequence[str] = ()) -> None:
        labels = ["other", *(f"type {name}" for name in types), *(f"role {name}" for name in roles)]
        super().__init__((len(labels), len(MEASURES), 3))
        self.rows = {label: row for row, label in enumerate(labels)}
        self.headline = "argument/f1" if roles else "trigger/f1"

    def count(self, predicted: Document, gold: Document) -> np.ndarray:
        counts = np.zeros(self.counts.shape)
        for item, outcome in event_outcomes(predicted, gold):
            counts[self.rows.get(item.label, 0), item.measure] += outcome.counts
        return counts

    def mistakes(self, predicted: Document, gold: Document) -> list[Mistake]:
        wrong = ((item, outcome) for item, outcome in event_outcomes(predicted, gold) if item.label and outcome != HIT)
        return sorted(Mistake(outcome, item.label, (item.span,)) for item, outcome in wrong)

    @staticmethod
    def scores(counts: np.ndarray) -> dict[str, float]:
        totals = zip(MEASURES, counts.sum(axis=0), strict=True)
        return {name: value for prefix, total in totals for name, value in precision_recall_f1(total, prefix).items()}

    def by_label(self, counts: np.ndarray) -> dict[str, dict[str, float]]:
        return label_table(list(self.rows), counts[:, [TC, AC]].sum(axis=1))


def event_outcomes(predicted: Document, gold: Document) -> Iterator[tuple[Item, Outcome]]:
    if gold.events is not None:
        yield from set_outcomes(_items(predicted, gold), _items(gold, gold))


def _items(document: Document, gold: Document) -> set[Item]:
    items, roles = set(), defaultdict(set)
    for event in document.events or ():
        if gold.is_judged(event.trigger) and is_looked_for(event, gold):
            items |= {Item(TC, f"type {event.type}", event.trigger), Item(TI, "", event.trigger)}
            for argument in (each for each in event.arguments if gold.annotated.has_role(each.role)):
                roles[event.type, argument.span].add(argument.role)
                items |= {
                    Item(AC, f"role {argument.role}", argument.span, (event.type,)),
                    Item(AI, "", argument.span, (event.type,)),
                    Item(AC_PLUS, "", argument.span, (event.type, event.trigger, argument.role)),
                    Item(AI_PLUS, "", argument.span, (event.type, event.trigger)),
                }
    return items | {Item(ALL_ROLES, "", span, (kind, frozenset(held))) for (kind, span), held in roles.items()}

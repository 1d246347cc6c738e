"""Scorers of generated samples: the paper's Q, and agreement with the model being trained."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from eventlight.document import Document, Span
from eventlight.errors import EventlightError
from eventlight.generation.interfaces import Scorer
from eventlight.training.interfaces import TaskModule


class Quality(Scorer):
    """PLMEE's Q = 1 - (lambda PPL + (1 - lambda) DIS), from the `ppl` and `dis` in a sample's `meta`.

    Args:
        weight: lambda.
        prefer: PPL is a mean probability, so the formula as printed prefers "improbable" rewrites. "probable" uses
            1 - PPL instead, which is what the paper says that it wants.
        standardize: Whether both terms are z-scores over the samples. As they come, PPL varies many times more than
            DIS, and decides alone at almost any lambda.
    """

    def __init__(
        self, weight: float = 0.5, prefer: Literal["probable", "improbable"] = "probable", standardize: bool = True
    ) -> None:
        if not 0 <= weight <= 1:
            raise EventlightError(f"Quality's `weight` must be from 0 to 1, not {weight}.")
        self.weight, self.prefer, self.standardize = weight, prefer, standardize

    def score(self, samples: Sequence[Document], module: TaskModule) -> list[float | None]:
        if any(not {"ppl", "dis"} <= sample.meta.keys() for sample in samples):
            raise EventlightError('Quality needs "ppl" and "dis" in every sample\'s meta, as MaskedLMGenerator gives.')
        ppl, dis = (np.array([each.meta[name] for each in samples], dtype=float) for name in ("ppl", "dis"))
        if self.prefer == "probable":
            ppl = 1 - ppl
        if self.standardize and samples:
            ppl, dis = _z_scores(ppl), _z_scores(dis)
        return (1 - (self.weight * ppl + (1 - self.weight) * dis)).tolist()


class Agreement(Scorer):
    """Rejects a sample unless the model being trained finds the labels that it inherited. It is not in the paper.

    Rewriting "from" to "for" can flip a role, and the model may notice. It must find exactly the sample's triggers,
    and give none of its arguments another role. It needs training first: see `after`.

    Args:
        min_score: The headline score that its prediction must reach too. Under 1, it forgives missed and extra spans.
        then: Ranks the samples that pass. Without it they are ranked by that score.
    """

    needs_trained_model = True

    def __init__(self, min_score: float = 1.0, then: Scorer | None = None) -> None:
        self.min_score, self.then = min_score, then

    def score(self, samples: Sequence[Document], module: TaskModule) -> list[float | None]:
        pairs = list(zip(module.predict(samples), samples, strict=True))
        agreement = [module.metric.agreement(*pair) for pair in pairs]
        ranks = self.then.score(samples, module) if self.then else agreement
        return [
            rank if agreed >= self.min_score and not _contradicts(*pair) else None
            for pair, agreed, rank in zip(pairs, agreement, ranks, strict=True)
        ]


def _z_scores(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std() if np.ptp(values) else np.zeros_like(values)


def _contradicts(predicted: Document, sample: Document) -> bool:
    found, inherited = _roles(predicted), _roles(sample)
    if found.keys() != inherited.keys():
        return True
    return any(roles - inherited[event].get(span, roles) for event in found for span, roles in found[event].items())


def _roles(document: Document) -> dict[tuple[Span, str], dict[Span, set[str]]]:
    """The roles of each argument's span, by trigger and type."""
    events: dict[tuple[Span, str], dict[Span, set[str]]] = {}
    for event in document.events or ():
        spans = events.setdefault((event.trigger, event.type), {})
        for argument in event.arguments:
            spans.setdefault(argument.span, set()).add(argument.role)
    return events

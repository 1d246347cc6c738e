"""From labels and probabilities of words to spans of words, each given by its first and last."""

from collections.abc import Iterator

import numpy as np
from torch import Tensor


def likeliest(logits: Tensor, threshold: float | None, odds: float = 0.5) -> tuple[Tensor, Tensor]:
    """Each row's likeliest class but 0, with its probability. It is 0 instead unless that passes the threshold.

    Without a threshold, its share of the probability of itself and class 0 must pass `odds`.
    """
    probabilities = logits.float().softmax(dim=1)
    scores, labels = probabilities[:, 1:].max(dim=1)
    return scores, (labels + 1) * (
        scores > (probabilities[:, 0] * (odds / (1 - odds)) if threshold is None else threshold)
    )


def label_runs(labels: np.ndarray) -> Iterator[tuple[int, int]]:
    """Each run of one label other than 0."""
    changes = np.flatnonzero(np.diff(labels, prepend=0, append=0))
    return (
        (first, end - 1)
        for first, end in zip(changes[:-1].tolist(), changes[1:].tolist(), strict=True)
        if labels[first]
    )

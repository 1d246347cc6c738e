"""The paired bootstrap between two systems that were scored on the same units."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Difference:
    """B's score less A's, with its 95% interval and the two-sided p-value of there being none."""

    a: float
    b: float
    difference: float
    low: float
    high: float
    p_value: float


def paired_bootstrap(
    a: np.ndarray, b: np.ndarray, score: Callable[[np.ndarray], float], samples: int = 10_000, seed: int = 0
) -> Difference:
    """Compare counts of shape (seeds, units, ...). A system's score is the mean over its seeds of the pooled score.

    Each sample draws the same units for both systems, and each system's seeds apart.
    """
    random = np.random.default_rng(seed)
    units = a.shape[1]

    def mean_score(counts: np.ndarray, weights: np.ndarray, resample: bool) -> float:
        by_seed = np.array([score(np.tensordot(weights, seed_counts, axes=1)) for seed_counts in counts])
        return float((random.choice(by_seed, len(by_seed)) if resample else by_seed).mean())

    score_a, score_b = (mean_score(counts, np.ones(units), resample=False) for counts in (a, b))
    drawn = np.empty(samples)
    for sample in range(samples):
        weights = np.bincount(random.integers(units, size=units), minlength=units).astype(float)
        drawn[sample] = mean_score(b, weights, resample=True) - mean_score(a, weights, resample=True)
    low, high = np.quantile(drawn, [0.025, 0.975]).tolist()
    # Twice the smaller tail, so that p < 0.05 when the interval leaves out 0. The added 1 keeps p above 0.
    tail = (min((drawn <= 0).sum(), (drawn >= 0).sum()) + 1) / (samples + 1)
    return Difference(score_a, score_b, score_b - score_a, low, high, min(1.0, 2 * float(tail)))

"""From the scores of a few new mentions against earlier ones to events."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

# One wrong merge of two known events spoils all their mentions. So the threshold rises by this, times the logarithm
# of the smaller one's size.
CAUTION = 0.1
# The mean is of this power of the scores, as a few sure pairs say more than many with other words.
POWER = 3
# An article counts half where its story's logit is this far under the best article's.
HALF_AT = 1.5


class Scored(NamedTuple):
    pairs: np.ndarray  # (P, 2), an earlier mention and a new one
    scores: np.ndarray  # (P,), the probability that the two corefer
    stories: np.ndarray  # (P,), the probability that their articles tell one story


def beside_best_story(pairs: np.ndarray, scores: np.ndarray, story_logits: np.ndarray, is_own: np.ndarray) -> Scored:
    """Two crashes on one road read alike, and both score high. But an article on the same crash scores higher still.

    `is_own` marks the pairs within the new article.
    """
    shortfalls = story_logits.max(where=~is_own, initial=-np.inf) - story_logits
    shares = np.where(is_own, 1, expit(2 * (HALF_AT - shortfalls)))
    return Scored(pairs, scores * np.sqrt(shares), expit(story_logits) * shares)


def joined(labels: np.ndarray, steps: Iterable[Scored], threshold: float) -> np.ndarray:
    """Each mention's label, after each step has merged the labels whose pairs' mean score is above the threshold.

    The best two go first, and a pair weighs by its story. A step knows only its own pairs, as a collection keeps no
    scores. So two earlier events become one when a new mention that has joined the first also fits the second.
    """
    labels = labels.copy()
    for pairs, scores, stories in steps:
        names, ends = np.unique(labels[pairs].ravel(), return_inverse=True)
        cells, size, weights = ends[::2] * len(names) + ends[1::2], len(names), stories**2 + 1e-6
        known = np.bincount(names.searchsorted(labels[np.setdiff1d(*pairs.T)]), minlength=size)
        totals = np.stack([np.bincount(cells, each, size * size) for each in (weights * scores**POWER, weights)])
        totals = totals.reshape(2, size, size)
        totals = totals + totals.transpose(0, 2, 1)
        means = _passing(totals, np.minimum.outer(known, known), threshold)
        np.fill_diagonal(means, 0)
        while means.any():
            kept, gone = sorted(divmod(int(means.argmax()), size))
            labels[labels == names[gone]] = names[kept]
            known[kept] += known[gone]
            totals[:, kept] = totals[:, :, kept] = totals[:, kept] + totals[:, gone]
            totals[:, gone] = totals[:, :, gone] = totals[:, kept, kept] = means[gone] = means[:, gone] = 0
            means[kept] = means[:, kept] = _passing(totals[:, kept], np.minimum(known[kept], known), threshold)
    return labels


def _passing(totals: np.ndarray, known: np.ndarray, threshold: float) -> np.ndarray:
    """The mean scores, with 0 for those that are too low. `totals` has the weighted sums, and then the weights."""
    means = (totals[0] / np.maximum(totals[1], 1e-12)) ** (1 / POWER)
    return np.where(means > threshold + CAUTION * np.log1p(known), means, 0)

"""From the scores of a few new mentions against earlier ones to events."""

from collections.abc import Iterable

import numpy as np

# Pairs of mentions, shaped (P, 2), and the probability that each corefers.
Scored = tuple[np.ndarray, np.ndarray]


def joined(labels: np.ndarray, steps: Iterable[Scored], threshold: float) -> np.ndarray:
    """Each mention's label, after each step has merged the labels whose pairs' mean score is above the threshold.

    The best two go first. A step knows only its own pairs, as a collection keeps no scores. So two earlier events
    become one when a new mention that has joined the first also fits the second.
    """
    labels = labels.copy()
    for pairs, scores in steps:
        names, ends = np.unique(labels[pairs].ravel(), return_inverse=True)
        cells, size = ends[::2] * len(names) + ends[1::2], len(names)
        totals = np.stack([np.bincount(cells, each, size * size).reshape(size, size) for each in (scores, None)])
        totals = totals + totals.transpose(0, 2, 1)  # the sum of the scores, and their number
        means = totals[0] / np.maximum(totals[1], 1)
        np.fill_diagonal(means, 0)
        while means.max() > threshold:
            kept, gone = sorted(divmod(int(means.argmax()), size))
            labels[labels == names[gone]] = names[kept]
            totals[:, kept] = totals[:, :, kept] = totals[:, kept] + totals[:, gone]
            totals[:, gone] = totals[:, :, gone] = totals[:, kept, kept] = means[gone] = means[:, gone] = 0
            means[kept] = means[:, kept] = totals[0, kept] / np.maximum(totals[1, kept], 1)
    return labels

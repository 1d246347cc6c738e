"""From the detector's probabilities for a document's words to its mentions.

The columns are no event, each type, and for an open detector "inside", which continues a trigger. `joins` says of each
word whether it directly follows the one before.
"""

from typing import NamedTuple

import numpy as np


class Phrase(NamedTuple):
    """Its first and last word, and its place among the types."""

    first: int
    last: int
    type: int
    score: float


def by_best_labels(probabilities: np.ndarray, joins: np.ndarray, types: int) -> list[Phrase]:
    """Each word takes its likeliest label."""
    found: list[Phrase] = []
    for word, label in enumerate(probabilities.argmax(axis=1).tolist()):
        if 0 < label <= types:
            found.append(Phrase(word, word, label - 1, float(probabilities[word, label])))
        elif label and joins[word] and found and found[-1].last == word - 1:
            found[-1] = found[-1]._replace(last=word)
    return found


def likely_phrases(probabilities: np.ndarray, joins: np.ndarray, threshold: float) -> list[Phrase]:
    """The phrases above the threshold, of which the likelier wins an overlap.

    p(phrase) = p(its first word has the type) * p(each later word is inside) * p(the next word is not). A mention
    counts only if all of that is right, so this is the probability to decide by.
    """
    typed, inside = probabilities[:, 1:-1], np.append(probabilities[:, -1] * joins, 0)
    likely = []
    for first in np.flatnonzero(typed.max(axis=1) > threshold).tolist():
        last, so_far = first, typed[first].max()
        while so_far > threshold:
            if (score := so_far * (1 - inside[last + 1])) > threshold:
                likely.append(Phrase(first, last, int(typed[first].argmax()), float(score)))
            last, so_far = last + 1, so_far * inside[last + 1]
    found, taken = [], np.zeros(len(typed), dtype=bool)
    for phrase in sorted(likely, key=lambda each: -each.score):
        if not taken[words := slice(phrase.first, phrase.last + 1)].any():
            taken[words] = True
            found.append(phrase)
    return sorted(found)

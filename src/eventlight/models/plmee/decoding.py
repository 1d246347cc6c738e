"""From a role's probabilities of a start and of an end to spans of words, each given by its first and last."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np


def role_spans(starts: np.ndarray, ends: np.ndarray, threshold: float = 0.5) -> Iterator[tuple[int, int]]:
    """PLMEE's three-state algorithm, on one role's probabilities of a start and of an end.

    The state is what is held: nothing, a start, or a start and an end. A word is read first as a start and then as an
    end. One that is both starts a span of one word, even where a likelier start is still waiting for its end.
    """
    start = end = None
    for word in np.flatnonzero((starts > threshold) | (ends > threshold)).tolist():
        if starts[word] > threshold:
            if start is not None and end is not None:
                yield start, end
                start = end = None
            if start is None or starts[word] > starts[start] or ends[word] > threshold:
                start = word
        if ends[word] > threshold and start is not None and (end is None or ends[word] > ends[end]):
            end = word
    if start is not None and end is not None:
        yield start, end


def role_spans_within(
    edges: Sequence[int], starts: np.ndarray, ends: np.ndarray, threshold: float
) -> Iterator[tuple[int, int]]:
    """The spans of each sentence between these edges, so that a start is not paired with an end in the next one."""
    for opening, closing in pairwise(edges):
        own = role_spans(starts[opening:closing], ends[opening:closing], threshold)
        yield from ((opening + first, opening + last) for first, last in own)

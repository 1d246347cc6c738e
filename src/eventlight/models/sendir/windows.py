"""Windows over a document's events. Each pair is asked once, in the first window that holds both its events."""

from collections.abc import Iterator

import numpy as np

from eventlight.encoding.subwords import windows

# Consecutive events, and the pairs (P, 2) that are asked among them. Both count from the document's first event.
Asked = tuple[range, np.ndarray]


def by_events(pairs: np.ndarray, events: int, size: int) -> Iterator[Asked]:
    """Half-overlapping windows of `size` events. A pair that fits in none is not asked."""
    for window, _ in windows(events, size):
        inside = (pairs[:, 0] >= window.start) & (pairs[:, 1] < window.stop)
        if inside.any():
            yield window, pairs[inside]
        pairs = pairs[~inside]


def by_sentences(pairs: np.ndarray, events: range, sentences: np.ndarray, size: int) -> Iterator[Asked]:
    """Windows of up to `size` sentences, which start and end where a pair does. `sentences` has those of the `events`.

    A window grows where a pair from its first sentence reaches further, so every pair is asked.
    """
    while len(pairs):
        starts, ends = sentences[pairs - events.start].T
        first = starts.min()
        inside = ends <= max(first + size - 1, ends[starts == first].max())
        held = np.flatnonzero((first <= sentences) & (sentences <= ends[inside].max())) + events.start
        yield range(held[0], held[-1] + 1), pairs[inside]
        pairs = pairs[~inside]

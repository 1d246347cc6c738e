"""Cutting a long document's rows into parts, so that prediction holds the states of one part at a time."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from eventlight.encoding.cache import Row
from eventlight.encoding.concatenation import start_offsets

# About the most subwords in a part. A batch of short documents has fewer, and stays whole.
PART_TOKENS = 8192


def runs(sizes: Sequence[int] | np.ndarray) -> list[slice]:
    """Consecutive items, with about `PART_TOKENS` subwords to a run."""
    numbers = start_offsets(np.asarray(sizes)) // PART_TOKENS
    cuts = [0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist(), len(sizes)]
    return [slice(start, stop) for start, stop in pairwise(cuts)]


def word_range(row: Row, start: int, stop: int, columns: Sequence[str] = ()) -> Row:
    """Some of a row's words, with the windows that hold their subwords. `columns` have equally much for each word."""
    pieces = slice(*row["piece_words"].searchsorted([start, stop]))
    positions, ends = row["piece_positions"][pieces], np.cumsum(row["lengths"])
    first, last = ends.searchsorted([positions.min(), positions.max()], side="right")
    opening, words = ends[first] - row["lengths"][first], len(row["word_starts"])
    return {
        "ids": row["ids"][opening : ends[last]],
        "lengths": row["lengths"][first : last + 1],
        "piece_positions": positions - opening,
        "piece_words": row["piece_words"][pieces] - start,
        **{name: row[name].reshape(words, -1)[start:stop].ravel() for name in ("word_starts", "word_ends", *columns)},
    }


def subword_counts(row: Row, word_counts: np.ndarray) -> np.ndarray:
    """The subwords in each of the consecutive stretches of a row that have these numbers of words."""
    return np.diff(row["piece_words"].searchsorted(np.cumsum(word_counts)), prepend=0)

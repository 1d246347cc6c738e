"""Offsets in sequences that lie end to end."""

import numpy as np


def start_offsets(lengths: np.ndarray) -> np.ndarray:
    """Where each sequence starts once they are concatenated: the lengths [3, 1, 2] give [0, 3, 4]."""
    return np.cumsum(lengths) - lengths

"""Encoding a document in windows of several sentences, so that each word gets one state for every head to read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from eventlight.encoding.cache import Row
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.tasks.words import joined


@dataclass(frozen=True)
class Context:
    """How much of a document the encoder reads at once.

    Args:
        sentences: The sentences in one window. A window has fewer where they would not fit the encoder.
        overlap: The sentences that two neighbouring windows share. A word's state comes from the window in which it
            has the most context.
    """

    sentences: int = 1
    overlap: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.overlap < self.sentences:
            raise EventlightError("a context has at least one sentence, and its overlap is fewer sentences than that.")

    def windows(self, sizes: Sequence[int], room: int) -> list[range]:
        """Runs of sentences of these sizes. Only a single sentence can be larger than `room`."""
        found: list[range] = []
        start = covered = 0
        while covered < len(sizes):
            stop = start + 1
            while stop < min(len(sizes), start + self.sentences) and sum(sizes[start : stop + 1]) <= room:
                stop += 1
            if stop > covered:
                found.append(range(start, covered := stop))
            start = max(start + 1, stop - self.overlap)
        return found

    def join(self, subwords: Subwords, sentences: Sequence[Row]) -> Row:
        """One row for sentences that were encoded alone."""
        if self.sentences == 1:
            return joined(sentences)
        before, after = len(subwords.prefix), len(subwords.suffix)
        texts = [row["ids"][before : len(row["ids"]) - after] for row in sentences]
        windows = self.windows(list(map(len, texts)), subwords.max_length - before - after)
        ids: list[np.ndarray] = []
        lengths: list[int] = []
        size = 0
        shifts, margins = np.zeros(len(texts), dtype=np.int64), np.full(len(texts), -1)
        for window in windows:
            edges = np.cumsum([0, *(len(texts[number]) for number in window)])
            for number, (start, end) in zip(window, pairwise(edges), strict=True):
                # Text on its poorer side counts first, and then all the text around it.
                margin = min(start, edges[-1] - end) * subwords.max_length + edges[-1]
                if margin > margins[number]:
                    shifts[number], margins[number] = size + start, margin
            parts = [np.array(subwords.prefix), *(texts[number] for number in window), np.array(subwords.suffix)]
            ids.append(np.concatenate(parts).astype(np.int64))
            # A sentence that is longer than the encoder's input keeps the windows that it was cut into.
            lengths += sentences[window[0]]["lengths"].tolist() if len(window) == 1 else [len(ids[-1])]
            size += len(ids[-1])
        positions = [row["piece_positions"] + shift for row, shift in zip(sentences, shifts, strict=True)]
        windowed = {"ids": np.concatenate(ids), "lengths": np.array(lengths)}
        return joined(sentences) | windowed | {"piece_positions": np.concatenate(positions)}

"""Sentences as sequences of words, each word standing on its subwords."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Document, Span
from eventlight.encoding.cache import Row
from eventlight.encoding.subwords import Subwords
from eventlight.encoding.words import word_spans
from eventlight.nn.encoder import Windows

__all__ = ["Words"]


def encode_words(subwords: Subwords, document: Document, sentence: Span, by_subword: bool = False) -> Row | None:
    """A sentence's row, or None where it has no word. A word with no subword, such as white space, is left out."""
    text = subwords.encode(document.text, [sentence])
    spans = np.unique(text.spans, axis=0) if by_subword else np.array(word_spans(document, sentence), dtype=np.int64)
    words = [(span, pieces) for span in spans.tolist() if span[0] < span[1] and (pieces := text.overlapping(span))]
    if not words:
        return None
    return {
        "ids": text.ids,
        "lengths": text.lengths,
        "word_starts": np.array([span[0] for span, _ in words]),
        "word_ends": np.array([span[1] for span, _ in words]),
        "piece_positions": text.positions[[piece for _, pieces in words for piece in pieces]],
        "piece_words": np.repeat(np.arange(len(words)), [len(pieces) for _, pieces in words]),
    }


def covering_words(row: Row, span: Span) -> tuple[int, int] | None:
    """The first and last of the row's words that a span touches."""
    first = int(np.searchsorted(row["word_ends"], span[0], side="right"))
    last = int(np.searchsorted(row["word_starts"], span[1], side="left")) - 1
    return (first, last) if first <= last else None


def characters(row: Row, first: int, last: int) -> Span:
    return int(row["word_starts"][first]), int(row["word_ends"][last])


@dataclass
class Words:
    """Several sentences' words, end to end."""

    windows: Windows
    piece_positions: Tensor  # each word's subwords, as places in `windows.ids`
    piece_words: Tensor  # the word of each of those
    counts: np.ndarray  # words in each sentence

    @classmethod
    def of(cls, rows: Sequence[Row], marked: Sequence[tuple[int, int]] | None = None) -> "Words":
        """`marked` has the first and last word of a span to mark in each row."""
        sizes, counts, pieces = (
            np.array([len(row[name]) for row in rows]) for name in ("ids", "word_starts", "piece_words")
        )
        positions, words = (np.concatenate([row[name] for row in rows]) for name in ("piece_positions", "piece_words"))
        positions = positions + np.repeat(np.cumsum(sizes) - sizes, pieces)
        windows = Windows.of(rows)
        if marked is not None:
            first, last = np.repeat(np.array(marked), pieces, axis=0).T
            windows.marks = torch.zeros_like(windows.ids)
            windows.marks[positions[(first <= words) & (words <= last)]] = 1
        words = words + np.repeat(np.cumsum(counts) - counts, pieces)
        return cls(windows, torch.from_numpy(positions), torch.from_numpy(words), counts)

    def pool(self, states: Tensor) -> Tensor:
        """From the states of all ids to each word's mean over its subwords, shaped (words, width)."""
        sums = states.new_zeros(self.counts.sum(), states.shape[1])
        sums = sums.index_add(0, self.piece_words, states.index_select(0, self.piece_positions))
        return sums / torch.bincount(self.piece_words)[:, None]

    def split(self, values: Tensor) -> list[np.ndarray]:
        """One value or vector a word, as an array for each sentence."""
        return np.split(values.float().cpu().numpy(), np.cumsum(self.counts)[:-1])

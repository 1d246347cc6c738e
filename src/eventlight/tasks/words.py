"""Sentences as sequences of words, each word standing on its subwords."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Document, Event, Span
from eventlight.encoding.cache import Row
from eventlight.encoding.concatenation import start_offsets
from eventlight.encoding.subwords import Subwords
from eventlight.nn.encoder import Windows
from eventlight.words import UNSPACED, word_spans

# Each trigger's arguments take a pass over its sentence, which in text without full stops would take quadratic time.
LONGEST_SENTENCE = 400


class EncodedSentence(NamedTuple):
    """`events` are those that start in it, with their indices in the document and their first and last words."""

    span: Span
    row: Row
    events: list[tuple[int, Event, tuple[int, int]]]


def encode_words(
    subwords: Subwords,
    document: Document,
    sentence: Span,
    by_subword: bool = False,
    words: Sequence[Span] | None = None,
) -> Row | None:
    """A sentence's row, or None where it has no word. A word with no subword, such as white space, is left out."""
    words = [] if by_subword else words or word_spans(document, sentence, subwords.rules.read)
    # Without spaces a subword can hold several words. They would have one vector, and no span could end between them.
    is_unspaced = UNSPACED.search(document.text, *sentence)
    text = subwords.encode(document.text, [sentence], [start for start, _ in words] if is_unspaced else ())
    spans = np.unique(text.spans, axis=0) if by_subword else np.array(words, dtype=np.int64).reshape(-1, 2)
    first = text.spans[:, 1].searchsorted(spans[:, 0], side="right")
    counts = text.spans[:, 0].searchsorted(spans[:, 1]) - first
    if not (found := (spans[:, 0] < spans[:, 1]) & (counts > 0)).any():
        return None
    first, counts = first[found], counts[found]
    owners = np.repeat(np.arange(len(counts)), counts)
    return {
        "ids": text.ids,
        "lengths": text.lengths,
        "word_starts": spans[found, 0],
        "word_ends": spans[found, 1],
        "piece_positions": text.positions[np.arange(len(owners)) + (first - start_offsets(counts))[owners]],
        "piece_words": owners,
    }


def encode_sentences(subwords: Subwords, document: Document, by_subword: bool = False) -> Iterator[EncodedSentence]:
    """Each sentence that has words. One of more than `LONGEST_SENTENCE` words is read as several of equal length."""
    pieces: list[Span] = []
    words_of: dict[Span, list[Span]] = {}
    for sentence in document.sentences or ():
        words = words_of[sentence] = word_spans(document, sentence, subwords.rules.read)
        size = math.ceil(len(words) / math.ceil(len(words) / LONGEST_SENTENCE)) if words else 1
        pieces += pairwise([sentence[0], *(start for start, _ in words[size::size]), sentence[1]])
    events, starts = defaultdict(list), [start for start, _ in pieces]
    for index, event in enumerate(document.events or ()):
        events[max(bisect_right(starts, event.trigger[0]) - 1, 0)].append((index, event))
    for number, span in enumerate(pieces):
        if (row := encode_words(subwords, document, span, by_subword, words_of.get(span))) is not None:
            placed = ((index, event, covering_words(row, event.trigger)) for index, event in events[number])
            yield EncodedSentence(span, row, [(index, event, words) for index, event, words in placed if words])


def joined(rows: Sequence[Row]) -> Row:
    """Several sentences' rows as one."""
    row = {name: np.concatenate([each[name] for each in rows]) for name in rows[0]}
    pieces = [len(each["piece_words"]) for each in rows]
    for name, counted in (("piece_positions", "ids"), ("piece_words", "word_starts")):
        sizes = np.array([len(each[counted]) for each in rows])
        row[name] = row[name] + np.repeat(start_offsets(sizes), pieces)
    return row


def covering_words(row: Row, span: Span) -> tuple[int, int] | None:
    """The first and last of the row's words that a span touches."""
    first = int(np.searchsorted(row["word_ends"], span[0], side="right"))
    last = int(np.searchsorted(row["word_starts"], span[1], side="left")) - 1
    return (first, last) if first <= last else None


def characters(row: Row, first: int, last: int) -> Span:
    return int(row["word_starts"][first]), int(row["word_ends"][last])


def means(values: Tensor, owners: Tensor, count: int) -> Tensor:
    """From values (n, width) and the owner of each, to each owner's mean, (count, width)."""
    # Not `bincount`, which waits for the device to learn its result's length.
    sizes = owners.new_zeros(count).index_add_(0, owners, torch.ones_like(owners))
    return values.new_zeros(count, values.shape[1]).index_add_(0, owners, values) / sizes[:, None]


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
        positions = positions + np.repeat(start_offsets(sizes), pieces)
        windows = Windows.of(rows)
        if marked is not None:
            first, last = np.repeat(np.array(marked), pieces, axis=0).T
            windows.marks = torch.zeros_like(windows.ids)
            windows.marks[positions[(first <= words) & (words <= last)]] = 1
        words = words + np.repeat(start_offsets(counts), pieces)
        return cls(windows, torch.from_numpy(positions), torch.from_numpy(words), counts)

    def pool(self, states: Tensor) -> Tensor:
        """From the states of all ids to each word's mean over its subwords, shaped (words, width)."""
        return means(states.index_select(0, self.piece_positions), self.piece_words, int(self.counts.sum()))

    def split(self, values: Tensor) -> list[np.ndarray]:
        """One value or vector a word, as an array for each sentence."""
        return np.split(values.float().cpu().numpy(), np.cumsum(self.counts)[:-1])

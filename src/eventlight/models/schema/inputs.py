"""What the encoder reads in one pass: some text, alone or after a query that describes a type and its roles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from eventlight.encoding.cache import Row
from eventlight.encoding.concatenation import start_offsets
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.nn.encoder import Windows
from eventlight.tasks.words import Words

# The encoder's marker is added to a trigger's subwords, and taken from a query's.
TRIGGER, QUERY = 1, -1


class Pieces(NamedTuple):
    """Words as their subwords' `ids`, and the number of those in each. A description counts as one word."""

    ids: np.ndarray
    sizes: np.ndarray

    @classmethod
    def of(cls, row: Row) -> "Pieces":
        return cls(row["ids"][row["piece_positions"]], np.bincount(row["piece_words"]))

    @classmethod
    def joined(cls, parts: Sequence["Pieces"]) -> "Pieces":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def within(self, room: int) -> "Pieces":
        """With the longest words cut short, so that all have at most `room` subwords."""
        if len(self.ids) <= room:
            return self
        if len(self.sizes) > room:
            raise EventlightError(f"this encoder has room for {room - 1} roles of a type, Time and Place included.")
        most = max(size for size in range(1, room + 1) if self.sizes.clip(max=size).sum() <= room)
        places = np.arange(len(self.ids)) - np.repeat(start_offsets(self.sizes), self.sizes)
        return Pieces(self.ids[places < most], self.sizes.clip(max=most))


NO_QUERY = Pieces(np.zeros(0, np.int64), np.zeros(0, np.int64))


class Pass(NamedTuple):
    """Its words are the query's and then the text's. `trigger` counts the text's alone."""

    text: Pieces
    query: Pieces = NO_QUERY
    trigger: range = range(0)


def together(subwords: Subwords, passes: Sequence[Pass]) -> Words:
    """A query takes at most half of a window. Text that does not fit in the rest gets further windows, each with it."""
    prefix, suffix = (np.array(each, dtype=np.int64) for each in (subwords.prefix, subwords.suffix))
    room = subwords.max_length - len(prefix) - 2 * len(suffix)
    queries = [each.query.within(room // 2) for each in passes]
    counts = np.array([len(each.query.sizes) + len(each.text.sizes) for each in passes])
    sizes = np.concatenate(
        [part.sizes for each, query in zip(passes, queries, strict=True) for part in (query, each.text)]
    )
    owners, marks = np.repeat(np.arange(len(sizes)), sizes), np.zeros(len(sizes), dtype=np.int64)
    opening, closing = np.full(len(prefix), -1), np.full(len(suffix), -1)
    ids, words, lengths, at = list[np.ndarray](), list[np.ndarray](), [], 0
    for (text, _, trigger), query, first in zip(passes, queries, start_offsets(counts).tolist(), strict=True):
        asked, start = len(query.ids), first + len(query.sizes)
        marks[first:start], marks[start + trigger.start : start + trigger.stop] = QUERY, TRIGGER
        of_query, of_text = owners[at : at + asked], owners[at + asked : (at := at + asked + len(text.ids))]
        for cut in range(0, len(of_text), room - asked):
            part = slice(cut, cut + room - asked)
            ids += prefix, *((query.ids, suffix) if asked else ()), text.ids[part], suffix
            words += opening, *((of_query, closing) if asked else ()), of_text[part], closing
            lengths.append(len(prefix) + asked + len(of_text[part]) + len(suffix) * (2 if asked else 1))
    owner = np.concatenate(words)
    positions = np.flatnonzero(owner >= 0)
    marked = torch.from_numpy(np.where(owner >= 0, marks[owner], 0))
    windows = Windows(torch.from_numpy(np.concatenate(ids)), np.array(lengths), marked)
    return Words(windows, torch.from_numpy(positions), torch.from_numpy(owner[positions]), counts)

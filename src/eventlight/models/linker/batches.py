"""Rows of compared mentions as the network's input."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from eventlight.encoding.concatenation import start_offsets
from eventlight.encoding.subwords import Subwords
from eventlight.models.linker.comparison import (
    PAIR_FEATURES,
    STORY_FEATURES,
    TRAITS,
    UNIT,
    LinkColumn,
    LinkRow,
    runs_of,
)
from eventlight.models.linker.profiles import STRETCHES
from eventlight.models.linker.terms import subword_ranks
from eventlight.nn.encoder import Windows
from eventlight.tasks.base import HostList

# The days between two articles are read as how near they are on each of these scales.
DAY_SCALES = (1, 5, 40)
# In training, this share of the other stories' articles seem to have appeared within so many days of the new one.
CROWDED_SHARE, CROWDED_DAYS = 0.5, 14


@dataclass
class LinkBatch:
    """P pairs of M mentions, from D articles. An article that several rows have counts once for each."""

    rows: Sequence[LinkRow]
    windows: Windows
    pieces: Tensor  # the places in `windows` of each stretch's subwords, end to end
    piece_weights: Tensor
    stretch_starts: Tensor  # (M * STRETCHES,), in `pieces`
    traits: Tensor  # (M, TRAITS)
    sources: Tensor  # (M,), each mention's article
    stories: Tensor  # (D, STORY_FEATURES + dates)
    first: Tensor  # (P,), the earlier mention
    asked: Tensor  # the new mentions
    second: Tensor  # (P,), the new mention's place in `asked`
    features: Tensor  # (P, PAIR_FEATURES)
    labels: Tensor  # (P,), or empty outside training, like the next two
    mined: Tensor
    story_labels: Tensor

    @classmethod
    def of(cls, rows: Sequence[LinkRow], subwords: Subwords) -> Self:
        def column(name: LinkColumn) -> np.ndarray:
            return np.concatenate([row.get(name, np.zeros(0, int)) for row in rows])

        def renumbered(name: LinkColumn, of: LinkColumn) -> np.ndarray:
            starts = start_offsets(np.array([len(row[of]) for row in rows]))
            return np.concatenate([row[name] + start for row, start in zip(rows, starts, strict=True)])

        def numbers(name: LinkColumn, width: int) -> Tensor:
            return torch.from_numpy(column(name)).view(-1, width) / UNIT

        windows, pairs = Windows.of(rows), renumbered("pairs", "lengths").reshape(-1, 2)
        spans = column("stretches").reshape(-1, len(STRETCHES), 2) + start_offsets(windows.lengths)[:, None, None]
        sizes = np.diff(spans).ravel()
        pieces = runs_of(spans[..., 0].ravel(), sizes)
        weights = np.log1p(subword_ranks(subwords, column("ids")[pieces]) / 10)
        asked, second = np.unique(pairs[:, 1], return_inverse=True)
        return cls(
            HostList(rows),
            windows,
            torch.from_numpy(pieces),
            torch.from_numpy(weights).float(),
            torch.from_numpy(start_offsets(sizes)),
            numbers("traits", TRAITS),
            torch.from_numpy(renumbered("sources", "gaps")),
            story_inputs(column("stories"), np.concatenate(list(map(_gaps, rows)))),
            torch.from_numpy(pairs[:, 0].copy()),
            torch.from_numpy(asked),
            torch.from_numpy(second),
            numbers("features", PAIR_FEATURES),
            torch.from_numpy(column("labels")).float(),
            torch.from_numpy(column("mined")).float(),
            torch.from_numpy(column("story_labels")).float(),
        )


def _gaps(row: LinkRow) -> np.ndarray:
    """A corpus's few incidents lie years apart, so dates alone would tell them apart. In a user's news they do not."""
    gaps = row["gaps"]
    if "draw" not in row:
        return gaps
    draws = np.random.default_rng(row["draw"].item())
    is_moved = (gaps >= 0) & (row["story_labels"] == 0) & (draws.random(len(gaps)) < CROWDED_SHARE)
    return np.where(is_moved, draws.integers(CROWDED_DAYS, size=len(gaps)), gaps)


def story_inputs(stories: np.ndarray, gaps: np.ndarray) -> Tensor:
    """What two articles share, whether both have a date, and if so how near those are."""
    nearness = (gaps[:, None] >= 0) * np.exp(-gaps[:, None] / np.array([np.inf, *DAY_SCALES]))
    return torch.from_numpy(np.column_stack([stories.reshape(-1, STORY_FEATURES) / UNIT, nearness])).float()

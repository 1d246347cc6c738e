"""Event mentions as places among a passage's words, and the pairs of them that the heads are asked about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from zlib import crc32

import numpy as np
import snowballstemmer
import torch

from eventlight.encoding.sentences import TextRules
from eventlight.models.joint.argument_head import TriggerWords
from eventlight.models.joint.columns import JointRow
from eventlight.models.joint.pair_head import EventPairs
from eventlight.tasks.words import characters

# A mention is paired with at most this many earlier ones. A chain that is longer goes on through its nearer mentions.
MOST_EARLIER = 100


@dataclass(frozen=True)
class Mentions:
    """Mentions in text order. `triggers` and `sentences` have a first and a last word for each."""

    triggers: np.ndarray
    sentences: np.ndarray
    sentence_numbers: np.ndarray
    stems: np.ndarray

    @classmethod
    def of(cls, row: JointRow, triggers: np.ndarray, stems: np.ndarray) -> "Mentions":
        ends = np.cumsum(row["sentence_sizes"])
        own = ends.searchsorted(triggers[:, 0], side="right")
        sentences = np.stack([ends - row["sentence_sizes"], ends - 1], axis=1)[own]
        return cls(triggers, sentences, row["sentence_numbers"][own], stems)

    @classmethod
    def joined(cls, parts: Sequence["Mentions"], first_words: np.ndarray) -> "Mentions":
        """Several passages' mentions, when their words lie end to end."""
        shifts = np.repeat(first_words, list(map(len, parts)))[:, None]
        triggers, sentences, numbers, stems = map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True))
        return cls(triggers + shifts, sentences + shifts, numbers, stems)

    def __len__(self) -> int:
        return len(self.stems)

    def __getitem__(self, chosen: Any) -> "Mentions":
        return Mentions(*(values[chosen] for values in vars(self).values()))

    def pairs(self, sentence_distance: int | None) -> np.ndarray:
        """Rows (i, j) with i < j, ordered by j, that are at most this many sentences apart."""
        second, gap = np.nonzero(np.arange(len(self))[:, None] > np.arange(MOST_EARLIER))
        pairs = np.stack([second - gap - 1, second], axis=1)
        if sentence_distance is None:
            return pairs
        return pairs[np.diff(self.sentence_numbers[pairs])[:, 0] <= sentence_distance]

    def with_words(self) -> TriggerWords:
        return TriggerWords.of(self.triggers, self.sentences)

    def paired(self, pairs: np.ndarray) -> EventPairs:
        apart, same = np.diff(self.sentence_numbers[pairs])[:, 0], np.diff(self.stems[pairs])[:, 0] == 0
        return EventPairs(*map(torch.from_numpy, (pairs, self.triggers[pairs, 0], apart, same)))


def stem_numbers(text: str, row: JointRow, triggers: np.ndarray, rules: TextRules) -> np.ndarray:
    """A number for each trigger, which is the same for two that have the same Porter stems."""
    spans = (characters(row, first, last) for first, last in triggers.tolist())
    return np.array([_stem_number(rules.read(text[start:end]).text.lower()) for start, end in spans], dtype=np.int64)


@lru_cache(maxsize=50_000)
def _stem_number(trigger: str) -> int:
    return crc32(" ".join(snowballstemmer.stemmer("porter").stemWords(trigger.split())).encode()) >> 1

"""Entity mentions as places among a passage's words, and the pairs of them that the entity head is asked about."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from torch import Tensor

from eventlight.encoding.concatenation import start_offsets
from eventlight.models.joint.columns import JointRow
from eventlight.names import NUMBER, ORGANISATION, PERSON, PLACE, PRONOUNS, pronoun

TYPES = (PERSON, ORGANISATION, PLACE)
NAME, DESCRIPTION = "name", "description"
# A word's tag: outside any mention, continuing one, or the first word of one of these.
OUTSIDE, CONTINUES, FIRST_KIND = range(3)
KINDS = (*((form, kind) for form in (NAME, DESCRIPTION) for kind in TYPES), (NUMBER, NUMBER))
NOMINATIVES = tuple(dict.fromkeys(PRONOUNS.values()))
FORMS = (NAME, DESCRIPTION, *NOMINATIVES, NUMBER)
# The encoder may be uncased, so the tagger is told how a word and its neighbours are written.
LOWER, CAPITALISED, UPPER, DIGITS, MARK, EDGE, FIRST_PRONOUN = range(7)
SHAPES = FIRST_PRONOUN + len(NOMINATIVES)
# A pronoun or description is compared with this many mentions before it, and with the names among as many after it.
REACH = 32
# The values of each of a pair's features: its place, sentences apart, words apart, equal words, and times mentioned.
FEATURE_SIZES = (2 * REACH, 6, 6, 2, 4)
WORD_GAPS = (2, 3, 5, 9, 17)


@lru_cache(maxsize=50_000)
def _shape(word: str) -> int:
    if nominative := pronoun(word):
        return FIRST_PRONOUN + NOMINATIVES.index(nominative)
    if word[0].isalpha():
        return LOWER if word.islower() else UPPER if word.isupper() else CAPITALISED
    return DIGITS if word[0].isdigit() else MARK


def word_shapes(text: str, row: JointRow) -> np.ndarray:
    """For each word, the shapes of the one before it, of itself and of the one after it, within its sentence."""
    spans = zip(row["word_starts"].tolist(), row["word_ends"].tolist(), strict=True)
    own = np.array([_shape(text[start:end]) for start, end in spans], dtype=np.int64)
    shapes, firsts = np.stack([np.roll(own, 1), own, np.roll(own, -1)], axis=1), start_offsets(row["sentence_sizes"])
    shapes[firsts, 0] = shapes[firsts - 1, 2] = EDGE
    return shapes


@dataclass
class EntityPairs:
    mentions: Tensor  # (pairs, 2): a pronoun or description, and what it may refer to
    features: Tensor  # (pairs, features), the first of which is the pair's place among the mention's


@dataclass(frozen=True)
class EntityMentions:
    """Mentions in text order."""

    words: np.ndarray  # (mentions, 2), the first and the last
    spans: np.ndarray  # (mentions, 2), in characters
    kinds: np.ndarray  # places in `KINDS`, or -1 for a pronoun
    forms: np.ndarray  # places in `FORMS`
    sentence_numbers: np.ndarray

    @classmethod
    def of(cls, row: JointRow, words: np.ndarray, kinds: np.ndarray, shapes: np.ndarray) -> "EntityMentions":
        """The tagged mentions, and every pronoun outside them."""
        free = shapes[:, 1] >= FIRST_PRONOUN
        for first, last in words.tolist():
            free[first : last + 1] = False
        places = np.flatnonzero(free)
        forms = np.array([FORMS.index(form) for form, _ in KINDS])[kinds]
        forms = np.concatenate([forms, shapes[places, 1] - FIRST_PRONOUN + FORMS.index(NOMINATIVES[0])])
        words = np.concatenate([words, np.stack([places, places], axis=1)])
        kinds = np.concatenate([kinds, np.full(len(places), -1)])
        spans = np.stack([row["word_starts"][words[:, 0]], row["word_ends"][words[:, 1]]], axis=1)
        sentences = np.cumsum(row["sentence_sizes"]).searchsorted(words[:, 0], side="right")
        return cls(words, spans, kinds, forms, row["sentence_numbers"][sentences])[np.argsort(words[:, 0])]

    def __len__(self) -> int:
        return len(self.kinds)

    def __getitem__(self, chosen: Any) -> "EntityMentions":
        return EntityMentions(*(values[chosen] for values in vars(self).values()))

    def __add__(self, other: "EntityMentions") -> "EntityMentions":
        return EntityMentions(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def have(self, form: str) -> np.ndarray:
        return np.asarray(self.forms == FORMS.index(form))

    def pairs(self, text: str) -> EntityPairs:
        """Ordered by their first mention. Places under `REACH` go backwards from it, and the others forwards."""
        names, numbers = self.have(NAME), self.have(NUMBER)
        asking = np.flatnonzero(~names & ~numbers)
        others = asking[:, None] + np.concatenate([-np.arange(1, REACH + 1), np.arange(1, REACH + 1)])
        clipped = others.clip(0, max(len(self) - 1, 0))
        rows, places = np.nonzero(
            (others == clipped) & ~numbers[clipped] & (names[clipped] | (others < asking[:, None]))
        )
        first, second = asking[rows], others[rows, places]
        keys, counts = _last_words(text, self.spans)
        earlier, later = np.minimum(first, second), np.maximum(first, second)
        # A word and its space take about five characters.
        gaps = (self.spans[later, 0] - self.spans[earlier, 1] + 4) // 5 + 1
        features = (
            places,
            self.sentence_numbers[later] - self.sentence_numbers[earlier],
            np.searchsorted(WORD_GAPS, gaps),
            keys[first] == keys[second],
            counts[second],
        )
        table = np.stack(features, axis=1).clip(max=np.array(FEATURE_SIZES) - 1)
        return EntityPairs(torch.from_numpy(np.stack([first, second], axis=1)), torch.from_numpy(table))


def _last_words(text: str, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A number for each mention's last word, and how many of the mentions before it end in that word."""
    numbers: dict[str, int] = {}
    seen: Counter[str] = Counter()
    found = []
    for start, end in spans.tolist():
        word = text[start:end].rpartition(" ")[2].lower()
        word = PRONOUNS.get(word, word)
        found.append((numbers.setdefault(word, len(numbers)), seen[word]))
        seen[word] += 1
    keys, counts = np.array(found, dtype=np.int64).reshape(-1, 2).T
    return keys, counts

"""Finding the few stored documents that a new one is compared with, at a cost that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Protocol

import numpy as np

from eventlight.models.linker.profiles import Profile, keys_of

# A key gives at most this many documents, the newest.
PER_KEY = 20
# What the language says of a term's rarity counts for as much as this many stored documents.
PRIOR_DOCUMENTS = 100
# No term counts as rarer than this, so that similarities mean the same in a collection of any size.
SMALLEST_SHARE = 1 / 2000


class Memory(Protocol):
    """The documents that came before. Their numbers rise in the order in which they were added."""

    def __len__(self) -> int: ...

    def counts(self, terms: list[int]) -> Sequence[int]:
        """How many documents have each term."""

    def newest(self, keys: list[int], limit: int) -> Sequence[Sequence[int]]:
        """For each key, the last documents that have it."""

    def profile(self, document: int) -> Profile: ...

    def events(self, document: int) -> Sequence[int | None]:
        """The event that each of a document's groups now belongs to. Nothing is linked to a None."""


class MemoryInLists:
    """A `Memory` that is not stored."""

    def __init__(self) -> None:
        self.profiles: list[Profile] = []
        self.joined: list[Sequence[int | None]] = []
        self._counts: Counter[int] = Counter()
        self._documents: dict[int, list[int]] = defaultdict(list)

    def add(self, profile: Profile, events: Sequence[int | None] = ()) -> None:
        for key in profile.keys:
            self._documents[key].append(len(self))
        self._counts.update(profile.terms)
        self.profiles.append(profile)
        self.joined.append(events)

    def __len__(self) -> int:
        return len(self.profiles)

    def counts(self, terms: list[int]) -> list[int]:
        return [self._counts.get(term, 0) for term in terms]

    def newest(self, keys: list[int], limit: int) -> list[list[int]]:
        return [self._documents.get(key, [])[: -limit - 1 : -1] for key in keys]

    def profile(self, document: int) -> Profile:
        return self.profiles[document]

    def events(self, document: int) -> Sequence[int | None]:
        return self.joined[document]


def rarities(terms: np.ndarray, usual_shares: np.ndarray, memory: Memory) -> np.ndarray:
    """Inverse document frequencies. In a collection on one subject, that subject's words come to weigh little."""
    having = np.array(memory.counts(terms.tolist())) + 1 + PRIOR_DOCUMENTS * usual_shares
    return -np.log(np.clip(having / (len(memory) + 1 + PRIOR_DOCUMENTS), SMALLEST_SHARE, 1))


def candidates(profile: Profile, memory: Memory, most: int) -> list[int]:
    """The documents that share the most rare keys. A key counts twice where they appeared at about the same time."""
    terms = profile.hashes[profile.key_places]
    periods = [0, *range(max(profile.period - 1, 1), profile.period + 2)] if profile.period else [0]
    weights = rarities(terms, profile.usual_shares[profile.key_places], memory) ** 2
    found = memory.newest([key for period in periods for key in keys_of(terms, period)], PER_KEY)
    votes: dict[int, float] = defaultdict(float)
    for place, weight in enumerate(weights.tolist()):
        newest, *near = found[place :: len(terms)]
        for document, times in (dict.fromkeys(newest, 1) | dict.fromkeys(chain(*near), 2)).items():
            votes[document] += times * weight
    return sorted(sorted(votes, key=lambda document: (votes[document], document))[-most:])

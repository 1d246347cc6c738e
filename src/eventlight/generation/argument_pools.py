"""PLMEE's argument replacement: a similar argument of the same role, from elsewhere in the training data."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from eventlight.generation.sentences import Phrase


class ArgumentPools:
    """Distinct phrases by their roles, with unit vectors. `neighbours` is a count, or a share of a pool if under 1."""

    def __init__(self, phrases: Iterable[tuple[Phrase, np.ndarray]], neighbours: float) -> None:
        pools: dict[frozenset[str], dict[str, tuple[Phrase, np.ndarray]]] = defaultdict(dict)
        for phrase, vector in phrases:
            pools[phrase.roles].setdefault(phrase.text, (phrase, vector))
        self.neighbours = neighbours
        self._phrases = {roles: [phrase for phrase, _ in pool.values()] for roles, pool in pools.items()}
        self._texts = {roles: np.array(list(pool)) for roles, pool in pools.items()}
        self._vectors = {roles: np.stack([vector for _, vector in pool.values()]) for roles, pool in pools.items()}

    def draw(self, phrase: Phrase, vector: np.ndarray, random: np.random.Generator) -> Phrase:
        """Another phrase, by a softmax over the cosine similarities of the nearest; itself where there is no other."""
        others = np.flatnonzero(self._texts[phrase.roles] != phrase.text)
        if not len(others):
            return phrase
        similarity = (self._vectors[phrase.roles] @ vector)[others].astype(np.float64)
        count = int(self.neighbours) if self.neighbours >= 1 else max(round(self.neighbours * len(others)), 1)
        nearest = np.argsort(-similarity, kind="stable")[:count]
        weights = np.exp(similarity[nearest])
        return self._phrases[phrase.roles][others[random.choice(nearest, p=weights / weights.sum())]]

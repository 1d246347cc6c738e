"""What a new document and its mentions have in common with a few earlier ones, as the rows that the network reads."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from eventlight.encoding.concatenation import start_offsets
from eventlight.models.linker.candidates import Memory, rarities
from eventlight.models.linker.profiles import FACTS, MENTION_BAGS, STORY_BAGS, Profile

LinkColumn = Literal[
    "ids",  # each mention's window of subwords
    "lengths",
    "stretches",
    "mentions",  # each mention's place among those of the earlier documents and then the new one
    "sources",  # its document's place among them
    "traits",  # TRAITS numbers for each mention
    "stories",  # STORY_FEATURES for each document, the new one last
    "gaps",  # the days between each document and the new one, or -1
    "pairs",  # of mentions, the earlier first
    "features",  # PAIR_FEATURES for each pair
    "labels",  # whether each pair corefers or, if it was mined, is compatible
    "story_labels",  # whether each document has an event of the new one, or -1 where that is not asked
    "mined",
    "draw",
    "document",
]
LinkRow = dict[LinkColumn, np.ndarray]

# Rows hold integers, so a feature is stored in these parts of one.
UNIT = 1000
# Each bag is compared with its like. These are compared too, since a role may be missed or turned around.
CROSSED = (("trigger", "sentence"), ("arguments", "sentence"), ("Agent", "Patient"), ("before", "after"))
STORY_FEATURES, PAIR_FEATURES, TRAITS = (
    4 * len(STORY_BAGS),
    len(MENTION_BAGS) + len(CROSSED) + 10,
    len(MENTION_BAGS) + 6,
)
# A row has this many new mentions, and at most this many of other documents: those with the most words in common.
MENTIONS_AT_ONCE, MOST_OTHERS = 16, 400


def in_units(values: np.ndarray) -> np.ndarray:
    return np.rint(values * UNIT).astype(np.int64).ravel()


def runs_of(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The places in several ranges, end to end."""
    return np.repeat(starts - start_offsets(sizes), sizes) + np.arange(sizes.sum())


class Comparison:
    """Of the last profile with the others. A term weighs by how rare it is in `memory`."""

    def __init__(self, profiles: Sequence[Profile], memory: Memory) -> None:
        self.profiles = profiles
        terms, first, places = np.unique(self._all("hashes"), return_index=True, return_inverse=True)
        self._places = np.split(places, np.cumsum([len(each.hashes) for each in profiles])[:-1])
        self._weights = rarities(terms, self._all("usual_shares")[first], memory)
        self.sources = np.repeat(np.arange(len(profiles)), [len(each.facts) for each in profiles])
        self._story = np.zeros((len(profiles), len(STORY_BAGS), len(terms)))
        for bags, profile, own in zip(self._story, profiles, self._places, strict=True):
            bags[:, own] = np.log1p(profile.story)
        self.facts = dict(zip(FACTS, self._all("facts").T, strict=True))
        days = self._all("day")
        self.gaps = np.where((days > 0) & (days[-1] > 0), np.abs(days - days[-1]), -1)

    def _all(self, name: str) -> np.ndarray:
        return np.concatenate([getattr(each, name) for each in self.profiles])

    def stories(self) -> np.ndarray:
        """For each document and bag: the cosine, the weight shared, and how much of each bag the other text has."""
        bags = (self._story * self._weights) ** 2
        has, masses = bags.any(axis=1, keepdims=True), bags.sum(axis=2) + 1e-9
        shared = np.sqrt(bags * bags[-1]).sum(axis=2)
        covered = np.stack([(bags * has[-1]).sum(axis=2) / masses, (bags[-1] * has).sum(axis=2) / masses[-1]])
        shares = shared / np.sqrt(masses * masses[-1]), covered.min(axis=0), covered.max(axis=0)
        return np.column_stack([*map(np.sqrt, shares), np.log1p(shared / 10) / 4])

    def _bags(self) -> tuple[csr_array, np.ndarray]:
        """Each bag of each mention as a unit vector, and the lengths that those had."""
        sizes = self._all("bag_sizes").ravel()
        terms = np.concatenate([places[each.bags] for each, places in zip(self.profiles, self._places, strict=True)])
        owners, weights = np.repeat(np.arange(len(sizes)), sizes), self._weights[terms] + 0.1
        lengths = np.sqrt(np.bincount(owners, weights**2, len(sizes)))
        vectors = weights / lengths[owners], terms, np.append(0, np.cumsum(sizes))
        return csr_array(vectors, (len(sizes), len(self._weights))), lengths.reshape(-1, len(MENTION_BAGS))

    def _traits(self, bag_lengths: np.ndarray, triggers: csr_array, uses: np.ndarray) -> np.ndarray:
        """What a mention is like alone: how much each bag says, where it stands, and how often its word recurs."""
        own = np.arange(len(self.sources)), self.sources
        in_lead = (triggers @ self._story[:, STORY_BAGS.index("lead")].T)[own]
        _, forms, repeats = np.unique(self.facts["form"] + (self.sources << 32), False, True, True)
        counts = np.log1p(np.column_stack([bag_lengths, self.facts["sentence"], repeats[forms] - 1])) / 2
        return np.column_stack([counts, self.facts["unreal"], self.facts["first_day"] > 0, uses[own], in_lead])

    def rows(self, antecedents: int) -> Iterator[LinkRow]:
        """Each new mention is paired with the other documents', and with this many earlier ones of its own."""
        (bags, bag_lengths), kinds = self._bags(), len(MENTION_BAGS)
        # How much each document uses each mention's trigger words.
        uses = (triggers := bags[::kinds]) @ self._story[:, STORY_BAGS.index("words")].T / 2
        traits, stories = self._traits(bag_lengths, triggers, uses), in_units(self.stories())
        ids, lengths, stretches = map(self._all, ("ids", "lengths", "stretches"))
        total, openings = len(self.sources), start_offsets(lengths)
        first_new = total - len(self.profiles[-1].facts)
        for start in range(first_new, total, MENTIONS_AT_ONCE):
            stop = min(start + MENTIONS_AT_ONCE, total)
            new, others = bags[start * kinds : stop * kinds].T, np.arange(first_new)
            if first_new > MOST_OTHERS:
                likeness = (bags @ new.sum(axis=1)).reshape(-1, kinds).sum(axis=1)[:first_new]
                others = np.sort(np.argsort(-likeness, kind="stable")[:MOST_OTHERS])
            used = np.concatenate([others, np.arange(max(first_new, start - antecedents), stop)])
            gaps = np.arange(start, stop)[:, None] - used
            second, first = np.nonzero((used < first_new) | ((gaps > 0) & (gaps <= antecedents)))
            if not len(first):
                continue
            cosines = (bags[(used[:, None] * kinds + np.arange(kinds)).ravel()] @ new).toarray()
            cosines = cosines.reshape(len(used), kinds, -1, kinds)[first, :, second]
            yield {
                "ids": ids[runs_of(openings[used], lengths[used])],
                "lengths": lengths[used],
                "stretches": stretches[used].ravel(),
                "mentions": used,
                "sources": self.sources[used],
                "traits": in_units(traits[used]),
                "stories": stories,
                "gaps": self.gaps,
                "pairs": np.column_stack([first, second + len(used) - (stop - start)]).ravel(),
                "features": in_units(self._features(cosines, uses, used[first], second + start)),
            }

    def _features(self, cosines: np.ndarray, uses: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        one, other = np.array([list(map(MENTION_BAGS.index, pair)) for pair in CROSSED]).T
        crossed = np.maximum(cosines[:, one, other], cosines[:, other, one])
        same = {name: self.facts[name][first] == self.facts[name][second] for name in ("type", "form", "sentence")}
        together, days = self.sources[first] == self.sources[second], self.days_apart(first, second)
        distance = np.log1p(np.abs(self.facts["sentence"][first] - self.facts["sentence"][second])) / 2
        place = together, together & same["sentence"], together * distance
        dates = days == 0, days > 0, days > 7
        overlaps = np.sqrt(np.column_stack([cosines.diagonal(0, 1, 2), crossed]))
        typed = self.facts["type"][first] > 0
        echoes = np.sort([uses[first, self.sources[second]], uses[second, self.sources[first]]], axis=0)
        return np.column_stack([overlaps, *echoes, same["type"] & typed, same["form"], *place, *dates])

    def days_apart(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Between the mentions' dates: 0 where those overlap, and -1 where either has none."""
        starts, ends = self.facts["first_day"], self.facts["last_day"]
        apart = np.maximum(starts[first], starts[second]) - np.minimum(ends[first], ends[second])
        return np.where((starts[first] > 0) & (starts[second] > 0), np.maximum(apart, 0), -1)

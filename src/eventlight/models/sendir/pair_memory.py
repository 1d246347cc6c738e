"""How two triggers' stems were labelled in training, and a small classifier over that. Not in SENDIR's paper."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import torch
from torch import Tensor, nn

from eventlight.models.sendir.task import Passage
from eventlight.nn.positions import Positions
from eventlight.nn.transfer import sent

# Two stems' hashes and the kind of key fit into one int64.
STEM_BITS, KINDS = 29, 5
# Added to every count, so that a pair which was seen once is not taken for certain.
SMOOTHING = 0.5


def pair_keys(stems: Tensor, sentences: Tensor, first: Tensor, second: Tensor) -> Tensor:
    """Each pair's keys, (P, KINDS): its stems in order, in any order, in any order and as near, and each alone."""
    stems = stems % 2**STEM_BITS
    a, b, apart = stems[first], stems[second], sentences[first] != sentences[second]
    low, high = a.minimum(b), a.maximum(b)
    parts: list[tuple[Any, Tensor, Tensor]] = [(0, a, b), (1, low, high), (2 + apart, low, high), (4, a, a), (4, b, b)]
    return torch.stack([(kind * 2**STEM_BITS + left) * 2**STEM_BITS + right for kind, left, right in parts], dim=1)


def _tally(passages: Iterable[Passage]) -> tuple[Tensor, Tensor]:
    """The distinct keys in order, and each one's count of each class."""
    keys, accepted = zip(*((_keys_of(passage), passage.accepted) for passage in passages), strict=True)
    distinct, places = torch.cat(keys).flatten().unique(return_inverse=True)
    labels = torch.cat(accepted).int().repeat_interleave(KINDS, dim=0)
    return distinct, labels.new_zeros(len(distinct), labels.shape[1]).index_add_(0, places, labels)


def _look_up(keys: Tensor, known: Tensor, counts: Tensor) -> Tensor:
    if not len(known):
        return counts.new_zeros(*keys.shape, counts.shape[1])
    places = torch.searchsorted(known, keys).clamp(max=len(known) - 1)
    return counts[places] * (known[places] == keys)[..., None]


class PairMemory(nn.Module):
    """logits = MLP(the class counts under a pair's keys; its events' places and distance; how often each stem recurs).

    The counts are buffers, and are stored under hashes instead of words.
    """

    keys: Tensor
    counts: Tensor

    def __init__(self, classes: int, width: int = 64) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(0, dtype=torch.int64))
        self.register_buffer("counts", torch.zeros(0, classes, dtype=torch.int32))
        self.by_source: dict[int, tuple[Tensor, Tensor]] = {}
        self.project = nn.Linear(KINDS * (2 * classes + 1) + 3, width)
        self.first_places, self.second_places, self.distances = (Positions(width) for _ in range(3))
        self.classify = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, classes))

    def _load_from_state_dict(self, state_dict: dict[str, Any], prefix: str, *arguments: Any) -> None:
        # The table's length follows the training data.
        length = len(state_dict.get(f"{prefix}keys", ()))
        self.keys, self.counts = self.keys.new_zeros(length), self.counts.new_zeros(length, self.counts.shape[1])
        super()._load_from_state_dict(state_dict, prefix, *arguments)

    def remember(self, passages: Sequence[Passage]) -> None:
        """Replace the counts by those of these training passages."""
        self.keys, self.counts = (each.to(self.keys.device) for each in _tally(passages))
        source = attrgetter("source")
        self.by_source = {key: _tally(own) for key, own in groupby(sorted(passages, key=source), source)}

    def recall(self, passage: Passage) -> Tensor:
        """The counts under each pair's keys, (P, KINDS, classes).

        In training a document's own labels are left out, or the classifier would learn to read the answer.
        """
        keys = _keys_of(passage)
        counts = _look_up(keys, self.keys, self.counts)
        if passage.accepted is None or passage.source not in self.by_source:
            return counts
        return counts - _look_up(keys, *(sent(each, keys.device) for each in self.by_source[passage.source]))

    def forward(self, passage: Passage) -> Tensor:
        first, second, sentences = passage.first, passage.second, passage.event_sentences
        counts = self.recall(passage).float()
        total = counts.sum(dim=2, keepdim=True)
        shares = (counts + SMOOTHING) / (total + SMOOTHING * counts.shape[2])
        same = (passage.stems[:, None] == passage.stems).to(counts.dtype)
        mentions = same.sum(dim=1).log()
        remembered = torch.cat([shares, shares.log() / 2, total.log1p() / 2], dim=2).flatten(1)
        repeated = torch.stack([mentions[first], mentions[second], same[first, second]], dim=1)
        return self.classify(
            self.project(torch.cat([remembered, repeated], dim=1).to(self.project.weight.dtype))
            + self.first_places(sentences[first], passage.first_event + first)
            + self.second_places(sentences[second], passage.first_event + second)
            + self.distances(sentences[second] - sentences[first], second - first)
        )


def _keys_of(passage: Passage) -> Tensor:
    return pair_keys(passage.stems, passage.event_sentences, passage.first, passage.second)

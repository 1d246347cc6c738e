"""Which words of a sentence fill which of a trigger's roles, where a role is known only by its description."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, normalize, pad

from eventlight.nn.recurrent import in_one_call, through_lstm
from eventlight.tasks.words import means

# Words further from the trigger count as this far.
FARTHEST = 12
# Most words fill no role. Starting at those odds spares the first steps from having to learn that.
ROLE_BIAS = -4.0
FIRST_LIKENESS_WEIGHT = 4.0


class Search(NamedTuple):
    """A trigger in its `home` sentence, and the `passage` in which to look for its arguments. All are words."""

    trigger: range
    home: range
    passage: range

    @property
    def places(self) -> np.ndarray:
        """Each word's place beside the trigger, as a number from 0. A neighbour's words have one place together."""
        words = np.arange(self.passage.start, self.passage.stop)
        places = (words - words.clip(self.trigger[0], self.trigger[-1])).clip(-FARTHEST, FARTHEST) + FARTHEST
        places[words < self.home.start], places[words >= self.home.stop] = 2 * FARTHEST + 1, 2 * FARTHEST + 2
        return places

    def shifted(self, by: int) -> "Search":
        return Search(*(range(each.start + by, each.stop + by) for each in self))


@dataclass
class Searches:
    """Several searches, with their passages' W words end to end."""

    trigger_words: Tensor
    trigger_owners: Tensor  # the search of each of those
    words: Tensor  # (W,)
    owners: Tensor  # (W,)
    places: Tensor  # (W,)
    lengths: np.ndarray

    @classmethod
    def of(cls, searches: Sequence[Search], device: torch.device | None = None) -> "Searches":
        columns = []
        for ranges in ([each.trigger for each in searches], [each.passage for each in searches]):
            lengths = np.array(list(map(len, ranges)))
            columns += [np.fromiter(chain(*ranges), np.int64), np.repeat(np.arange(len(ranges)), lengths)]
        columns.append(np.concatenate([search.places for search in searches]))
        trigger_words, trigger_owners, words, owners, places = (
            torch.as_tensor(each, device=device) for each in columns
        )
        return cls(trigger_words, trigger_owners, words, owners, places, lengths)


class RoleHead(nn.Module):
    """logit(word, role) = `fillers` . `roles`, both from one pass over the roles and the text with its trigger marked.

    Each vector has three parts: how the word stands to the trigger, what the word means, and a bias.
    """

    def __init__(self, in_width: int, width: int) -> None:
        super().__init__()
        self.word, self.trigger = nn.Linear(in_width, width), nn.Linear(in_width, width)
        self.place = nn.Embedding(2 * FARTHEST + 3, width)
        self.lstm = nn.LSTM(width, width // 2, bidirectional=True)
        self.role = nn.Sequential(nn.Linear(in_width, width), nn.GELU(), nn.Linear(width, width))
        self.bias = nn.Linear(width, 1)
        self.log_likeness_weight = nn.Parameter(torch.tensor(FIRST_LIKENESS_WEIGHT).log())
        nn.init.normal_(self.place.weight, std=0.5)
        nn.init.constant_(self.bias.bias, ROLE_BIAS)

    def fillers(self, states: Tensor, searches: Searches) -> Tensor:
        """From all words' states to each searched word's vector, shaped (W, width + in_width + 1)."""
        searched = states.index_select(0, searches.words)
        triggers = means(states.index_select(0, searches.trigger_words), searches.trigger_owners, len(searches.lengths))
        word = self.word(layer_norm(searched, searched.shape[1:]))
        trigger = self.trigger(layer_norm(triggers, triggers.shape[1:])).index_select(0, searches.owners)
        pairs = word + trigger + word * trigger + self.place(searches.places)
        read = in_one_call if len(searches.lengths) > 1 else through_lstm
        standing = read(self.lstm, layer_norm(pairs, pairs.shape[1:]), searches.lengths)
        return torch.cat([standing, normalize(searched, dim=1), self.bias(standing)], dim=1)

    def roles(self, descriptions: Tensor) -> Tensor:
        """From the descriptions' states to the roles' vectors."""
        standing = self.role(layer_norm(descriptions, descriptions.shape[1:]))
        meaning = normalize(descriptions, dim=1) * self.log_likeness_weight.exp()
        return torch.cat([standing, meaning, torch.ones_like(meaning[:, :1])], dim=1)


def role_loss(logits: Tensor, labels: Tensor, right_weight: float = 1.0) -> Tensor:
    """The sum over words of log(1 + sum of e^logit over wrong roles) + log(1 + sum of e^-logit over right ones).

    Wrong roles compete as in a softmax, and a word may still have two right ones. Both tensors are (words, roles).
    """
    wrong, right = logits.masked_fill(labels != 0, -torch.inf), (-logits).masked_fill(labels != 1, -torch.inf)
    of_wrong, of_right = (pad(each, (0, 1)).logsumexp(dim=1).sum() for each in (wrong, right))
    return of_wrong + right_weight * of_right

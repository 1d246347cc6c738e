"""A trigger's arguments from states that were computed without knowing the trigger."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from eventlight.encoding.grouping import group_by_length
from eventlight.nn.packed import Padding

START, END, INSIDE = range(3)
# Words further from the trigger than this have the same position vector.
FARTHEST = 24
# What one more call of an LSTM costs, in padded positions.
CPU_CALL_COST, ACCELERATOR_CALL_COST = 80, 8192


@dataclass
class TriggerWords:
    """For each of several triggers, the words of its sentence, end to end."""

    words: Tensor  # places among the word states
    triggers: Tensor  # the trigger of each
    offsets: Tensor  # how far each is from its trigger, where `FARTHEST` is the trigger itself
    backwards: Tensor  # the order in which each sentence runs from its end to its start
    lengths: np.ndarray

    @classmethod
    def of(cls, triggers: np.ndarray, sentences: np.ndarray) -> "TriggerWords":
        """Both have a first and a last word for each trigger."""
        lengths = sentences[:, 1] - sentences[:, 0] + 1
        owners, ends = np.repeat(np.arange(len(lengths)), lengths), np.cumsum(lengths)
        remaining = ends[owners] - 1 - np.arange(len(owners))
        words = sentences[owners, 1] - remaining
        offsets = (words - words.clip(*triggers[owners].T)).clip(-FARTHEST, FARTHEST) + FARTHEST
        backwards = (ends - lengths)[owners] + remaining
        return cls(*map(torch.from_numpy, (words, owners, offsets, backwards)), lengths)  # type: ignore[call-arg, arg-type]


class ArgumentHead(nn.Module):
    """x_tw = LayerNorm(A h_w + B h_t + C h_w * D h_t + E[w - t]), and logits_tw = W [BiLSTM(x_t)_w; x_tw].

    As in PLMEE, each role has its own start and end, so a span can hold several roles. A third logit says whether the
    word is inside the argument. The small BiLSTM takes the place of PLMEE's encoder pass for each trigger.
    """

    def __init__(self, in_width: int, width: int, roles: int, dropout: float) -> None:
        super().__init__()
        self.word, self.trigger = nn.Linear(in_width, 2 * width), nn.Linear(in_width, 2 * width)
        self.offsets = nn.Embedding(2 * FARTHEST + 1, width)
        nn.init.normal_(self.offsets.weight, std=0.5)
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(dropout)
        # Two LSTMs, since one that runs both ways would read the padding first.
        self.onward, self.backward = (nn.LSTM(width, width, batch_first=True) for _ in range(2))
        self.classifier = nn.Linear(3 * width, 3 * roles)
        nn.init.constant_(self.classifier.bias, -3.0)

    def forward(self, states: Tensor, triggers: Tensor, items: TriggerWords) -> Tensor:
        """From the vectors of words and of triggers to logits, shaped (items, roles, 3)."""
        word, word_gate = self.word(states).index_select(0, items.words).chunk(2, dim=1)
        trigger, trigger_gate = self.trigger(triggers).index_select(0, items.triggers).chunk(2, dim=1)
        inputs = self.norm(word + trigger + word_gate * trigger_gate + self.offsets(items.offsets))
        groups = group_by_length(items.lengths, CPU_CALL_COST if states.is_cpu else ACCELERATOR_CALL_COST)
        padding = Padding(items.lengths, groups, states.device)

        def read(lstm: nn.LSTM, values: Tensor) -> Tensor:
            return padding.unpad([lstm(group)[0] for group in padding.pad(values)])

        backward = read(self.backward, inputs.index_select(0, items.backwards)).index_select(0, items.backwards)
        features = torch.cat([read(self.onward, inputs), backward, inputs], dim=1)
        return self.classifier(self.dropout(features)).unflatten(1, (-1, 3))

    @torch.no_grad()
    def take_over(self, old: "ArgumentHead", rows: Mapping[int, int]) -> None:
        """Start from another head. `rows` gives, for some of this one's roles, their places among the other's."""
        for name, weight in self.named_parameters():
            if not name.startswith("classifier"):
                weight.copy_(old.get_parameter(name))
                continue
            for own, theirs in rows.items():
                weight[3 * own : 3 * own + 3] = old.get_parameter(name)[3 * theirs : 3 * theirs + 3]

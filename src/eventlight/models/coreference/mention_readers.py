"""The coreference model's two ways to turn a mention's words into states: the paper's BiLSTM, or a transformer.

Each has three stages, which run once for each word, for each mention and for each pair. In the last, `forms` is
(2, pairs, length) and 0 in empty slots, and `same` (pairs, length, length) marks equal words. The layers are the
network's.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from eventlight.models.coreference.mention_pairs import WordFeatures
from eventlight.models.coreference.mention_rows import Mentions
from eventlight.nn.pairs import normalised


@dataclass(frozen=True)
class TransformerReader:
    """a_i = W h_i + b. The transformer has already read the mention with its trigger marked."""

    projection: nn.Module
    dropout: nn.Module

    def words(self, mentions: Mentions, vectors: Tensor) -> Tensor:
        return vectors

    def mentions(self, mentions: Mentions, words: Tensor) -> Tensor:
        return mentions.spread(self.projection(self.dropout(words)))

    def pairs(self, first: Tensor, second: Tensor, forms: Tensor, same: Tensor) -> tuple[Tensor, Tensor]:
        return first, second


@dataclass(frozen=True)
class BiLSTMReader:
    """a = LayerNorm(BiLSTM([word vector; features; is the trigger; occurs in the other mention])).

    The last flag is there with `exact_match`. It depends on the pair, so the BiLSTM then runs in the last stage.
    """

    features: WordFeatures
    lstm: nn.Module
    dropout: nn.Module
    exact_match: bool

    def words(self, mentions: Mentions, vectors: Tensor) -> Tensor:
        return torch.cat([vectors, self.features(mentions.characters, mentions.tags, mentions.kinds)], dim=1)

    def mentions(self, mentions: Mentions, words: Tensor) -> Tensor:
        is_trigger = mentions.slots[:, None] % mentions.length == mentions.length // 2
        inputs = mentions.spread(torch.cat([self.dropout(words), is_trigger], dim=1))
        return inputs if self.exact_match else self._states(inputs, mentions.forms)

    def pairs(self, first: Tensor, second: Tensor, forms: Tensor, same: Tensor) -> tuple[Tensor, Tensor]:
        if self.exact_match:
            in_other = torch.cat([same.any(dim=2), same.any(dim=1)])[..., None]
            inputs = torch.cat([torch.cat([first, second]), in_other], dim=2)
            first, second = self._states(inputs, forms.flatten(0, 1)).chunk(2)
        return first, second

    def _states(self, inputs: Tensor, forms: Tensor) -> Tensor:
        with torch.autocast(inputs.device.type, enabled=False):
            states = self.lstm(inputs.float())[0]
            # Products of the raw states are so small that the CNN ends up ignoring them.
            return normalised(states) * (forms > 0)[..., None]

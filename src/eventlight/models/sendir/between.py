"""The words between two triggers, which is where "because" stands. Not in SENDIR's paper."""

import torch
from torch import Tensor, nn

from eventlight.nn.pairs import normalised, pooled_between

# This many subwords after the first trigger are read, and this many before the second.
REACH = 12


class Between(nn.Module):
    """b_ij = MLP(v_ij + W max_t A x_t), over the subwords t between the triggers.

    x_t has the subword's embedding beside its state, so that a connective is known in any context.
    """

    def __init__(self, in_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.word, self.pooled = nn.Linear(in_width, width), nn.Linear(width, width)
        self.hidden = nn.Sequential(nn.Dropout(dropout), nn.Linear(width, width), nn.GELU())

    def forward(self, pairs: Tensor, tokens: Tensor, embeddings: Tensor, start: Tensor, end: Tensor) -> Tensor:
        """From pairs (P, width), two views of the subwords, and each pair's two places among those, to (P, width)."""
        words = self.word(torch.cat([normalised(tokens), normalised(embeddings)], dim=1))
        return self.hidden(pairs + self.pooled(pooled_between(words, start, end, REACH)))

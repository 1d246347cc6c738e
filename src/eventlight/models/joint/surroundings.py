"""What the words around a trigger say of it: whether it is denied, is "another" one or has other participants."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

HEADS, KEY_WIDTH = 4, 16
# A trigger reads this many words of its sentence on each side.
REACH = 16


class Surroundings(nn.Module):
    """c_t = sum_w softmax_w(q_t k_w + b[w - t]) v_w for each of several heads, and h_t + W GELU(c_t + U h_t).

    W starts at zero, so a trained model that gains this layer starts as it was.
    """

    def __init__(self, in_width: int, embedding_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.query, self.key = (nn.Linear(in_width, HEADS * KEY_WIDTH) for _ in range(2))
        self.value, self.own = nn.Linear(in_width + embedding_width, HEADS * width), nn.Linear(in_width, HEADS * width)
        # Each head starts with a place to look: just before the trigger, before it, after it, and anywhere.
        steps = torch.arange(-REACH, REACH + 1.0)
        self.offsets = nn.Parameter(
            -torch.stack([(steps + 2).abs() / 2, (steps + 5).abs() / 4, (steps - 4).abs() / 4, 0 * steps])
        )
        self.output, self.dropout = nn.Linear(HEADS * width, in_width, bias=False), nn.Dropout(dropout)
        nn.init.zeros_(self.output.weight)

    def forward(
        self, states: Tensor, embeddings: Tensor, vectors: Tensor, triggers: Tensor, sentences: Tensor
    ) -> tuple[Tensor, list[Tensor]]:
        """The triggers' `vectors` with their surroundings, and each head's c_t, to compare two events by."""
        places = triggers[:, :1] + torch.arange(-REACH, REACH + 1, device=triggers.device)
        around = places.clamp(sentences[:, :1], sentences[:, 1:])
        keys, values = (
            each.index_select(0, around.flatten()).view(*around.shape, HEADS, each.shape[1] // HEADS)
            for each in (self.key(states), self.value(torch.cat([states, embeddings], dim=1)))
        )  # (triggers, places, heads, width)
        queries = self.query(vectors).view(-1, 1, HEADS, KEY_WIDTH) * KEY_WIDTH**-0.5
        scores = ((queries * keys).sum(dim=3) + self.offsets.T).masked_fill((places != around)[:, :, None], -torch.inf)
        found = (scores.softmax(dim=1)[..., None] * values).sum(dim=1)
        return vectors + self.output(self.dropout(gelu(found.flatten(1) + self.own(vectors)))), list(found.unbind(1))

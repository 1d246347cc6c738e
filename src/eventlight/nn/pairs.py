"""A vector for a pair of events."""

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm


def cells(matrix: Tensor, first: Tensor, second: Tensor) -> Tensor:
    """matrix[first, second], from (N, N, width) and two (P,) to (P, width)."""
    return matrix.flatten(0, 1).index_select(0, first * len(matrix) + second)


def normalised(vectors: Tensor) -> Tensor:
    return layer_norm(vectors, vectors.shape[-1:])


def pooled_between(words: Tensor, start: Tensor, end: Tensor, reach: int) -> Tensor:
    """For each pair, the maximum over the `reach` words after `start` and the `reach` before `end`, (P, width)."""
    start, end, steps = start[:, None], end[:, None], torch.arange(1, reach + 1, device=words.device)
    # Where the two are neighbours, the second stands in.
    places = torch.cat([start + steps, end - steps], dim=1).minimum(end - 1).maximum(start + 1).minimum(end)
    between = words.index_select(0, places.flatten()).unflatten(0, places.shape)
    # `amax` is the faster forward, and `max` the faster backward.
    return between.max(dim=1).values if between.requires_grad else between.amax(dim=1)


class PairVectors(nn.Module):
    """v_ij = ReLU(W [e_i; e_j; e_i * e_j]). The first two blocks of W are applied once for each event, not pair."""

    def __init__(self, in_width: int, width: int) -> None:
        super().__init__()
        self.first = nn.Linear(in_width, width)
        self.second = nn.Linear(in_width, width, bias=False)
        self.product = nn.Linear(in_width, width, bias=False)

    def forward(self, first: Tensor, second: Tensor, extra: Tensor | None = None) -> Tensor:
        """Shapes broadcast: (N, 1, in) with (1, N, in) gives the matrix of all pairs, (N, N, width).

        `extra` is added before the ReLU.
        """
        summed = self.first(first) + self.second(second) + self.product(first * second)
        return (summed if extra is None else summed + extra).relu()

    def of_places(self, events: Tensor, first: Tensor, second: Tensor, extra: Tensor) -> Tensor:
        """The cells (first, second) of that matrix, (P, width), where pairs are many and events few."""
        summed = self.product(events.index_select(0, first) * events.index_select(0, second)) + extra
        summed += self.first(events).index_select(0, first)
        summed += self.second(events).index_select(0, second)
        return summed.relu_()

    def of_listed(self, events: Tensor, first: Tensor, second: Tensor, extra: Tensor | None) -> Tensor:
        """Only the cells (first, second) of that matrix, (P, width), without computing the others."""
        extra = None if extra is None else cells(extra, first, second)
        return self(events.index_select(0, first), events.index_select(0, second), extra)

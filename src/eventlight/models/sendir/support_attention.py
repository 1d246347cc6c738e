"""SENDIR's reasoning: a gated attention unit over the pairs that share an event with a query pair."""

import torch
from torch import Tensor, nn
from torch.nn.functional import silu

from eventlight.models.sendir.config import ReasoningSettings
from eventlight.nn.pairs import cells, normalised

# A pair that attends to nothing gets no output, instead of 0 / 0.
LEAST_WEIGHT = 1e-3


def most_on_a_line(first: Tensor, second: Tensor) -> int:
    """The most queries in one row or column of the pair matrix."""
    return int(max(first.bincount().max(), second.bincount().max()))


class SupportAttention(nn.Module):
    """v'_ij = (U_ij * sum_s A_s V_s) W, over the support set s of the pair (i, j).

    U, V and Z are SiLU projections of the pairs, Q and K scale and shift Z, and A_s = relu(Q_ij . K_s / n + b)^2.
    The support set is row i and column j of the pair matrix without its diagonal: the n = 2N - 3 pairs (i, k) and
    (k, j), the query among them once. So N events cost O(N^3) time, and no pairs x pairs tensor is ever built.

    Divided by n, the scores stay near b, and all of the set gets about the same weight. A `selective` unit normalises
    its input, divides by the root of the keys' width instead, makes the weights sum to 1, and adds v_ij to its output.
    """

    def __init__(self, width: int, key_width: int = 64, selective: bool = False) -> None:
        super().__init__()
        self.selective = selective
        self.to_u = nn.Linear(width, width)
        self.to_v = nn.Linear(width, width)
        self.to_z = nn.Linear(width, key_width)
        self.scale = nn.Parameter(torch.ones(2, key_width))
        self.shift = nn.Parameter(torch.zeros(2, key_width))
        # relu(x)^2 has no slope at 0, where the scores start.
        self.bias = nn.Parameter(torch.tensor(0.1))
        self.out = nn.Linear(width, width)

    def forward(self, pairs: Tensor, first: Tensor, second: Tensor, depth: int | None = None) -> Tensor:
        """From the pair matrix (N, N, width) and the queries' events (P,), to (P, width).

        `depth` is `most_on_a_line(first, second)`. Where it is not given, working it out waits for the device.
        """
        count, depth = len(pairs), depth or most_on_a_line(first, second)
        inputs = normalised(pairs) if self.selective else pairs
        z, values = silu(self.to_z(inputs)), silu(self.to_v(inputs))
        if self.selective:
            # Centred, so that unlike pairs get negative scores, and so no weight.
            z = normalised(z - z.mean(dim=(0, 1)))
        keys = z * self.scale[1] + self.shift[1]
        queries = cells(z, first, second) * self.scale[0] + self.shift[0]
        queries = queries / (z.shape[-1] ** 0.5 if self.selective else 2 * count - 3)

        others = torch.arange(count, device=pairs.device)
        not_first, not_second = others != first[:, None], others != second[:, None]  # (P, N)
        row, row_weights = self._attend(queries, first, keys, values, not_first, depth)
        column, column_weights = self._attend(
            queries, second, keys.transpose(0, 1), values.transpose(0, 1), not_first & not_second, depth
        )
        gate = silu(self.to_u(cells(inputs, first, second)))
        if not self.selective:
            return self.out(gate * (row + column))
        total = (row_weights + column_weights).sum(dim=1, keepdim=True) + LEAST_WEIGHT
        return cells(pairs, first, second) + self.out(gate * (row + column) / total)

    def _attend(
        self, queries: Tensor, lines: Tensor, keys: Tensor, values: Tensor, supports: Tensor, depth: int
    ) -> tuple[Tensor, Tensor]:
        """Each query's sum over one line of the matrix, (P, width), and its weights, (P, N).

        Queries are laid out by line, so that one product serves all.
        """
        count = len(keys)
        slots = (lines[:, None] == torch.arange(count, device=lines.device)).cumsum(0).gather(1, lines[:, None])[:, 0]
        places = lines * depth + slots - 1

        def by_line(rows: Tensor) -> Tensor:
            return rows.new_zeros(count * depth, rows.shape[1]).index_copy(0, places, rows).view(count, depth, -1)

        weights = (by_line(queries) @ keys.transpose(1, 2) + self.bias).relu().square() * by_line(supports)
        sums, weights = (each.flatten(0, 1).index_select(0, places) for each in (weights @ values, weights))
        return sums, weights


def discriminate(own: Tensor, reasoned: Tensor, sentence_distances: Tensor, settings: ReasoningSettings) -> Tensor:
    """beta1 v + beta2 v' for a pair at most beta3 sentences apart, and beta2 v + beta1 v' for any other.

    v is the pair's own vector, and v' the reasoning unit's. Both are shaped (pairs, width).
    """
    if not settings.discrimination:
        return (own + reasoned) / 2
    near = (sentence_distances <= settings.beta3)[:, None]
    return settings.beta1 * torch.where(near, own, reasoned) + settings.beta2 * torch.where(near, reasoned, own)

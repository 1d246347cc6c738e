"""How much a trained SENDIR's attention selects, on its run's dev documents.

python benchmarks/attention_spread.py RUN_DIR [RUN_DIR ...]

A query's spread is exp(entropy of its weights) over the number of items that it may attend to. Even weights give 1.
"""

import sys
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import torch
from torch import Tensor

from eventlight.formats import iter_jsonl
from eventlight.models.loading import LoadedModel
from eventlight.models.sendir import sparse_attention
from eventlight.models.sendir.support_attention import SupportAttention

# With fewer items than this, even sharp attention covers much of them.
FEWEST_ITEMS = 8


def spread(weights: Tensor, items: Tensor) -> Tensor:
    shares = weights / weights.sum(dim=1, keepdim=True).clamp(min=1e-30)
    return (torch.special.entr(shares).sum(dim=1).exp() / items)[items >= FEWEST_ITEMS]


def measure(run: Path) -> dict[str, float]:
    found, lines = defaultdict(list), []
    over_events, over_pairs = sparse_attention._attend, SupportAttention._attend

    def events(query: Tensor, key: Tensor, value: Tensor, sees: Tensor) -> Tensor:
        weights = (query @ key.T / query.shape[1] ** 0.5).masked_fill(~sees, -torch.inf).softmax(dim=1)
        found["local context" if key is value else "global context"].append(spread(weights, sees.sum(dim=1)))
        return over_events(query, key, value, sees)

    def pairs(*arguments: object) -> tuple[Tensor, Tensor]:
        sums, weights = over_pairs(*arguments)
        lines.append(weights)
        # The unit attends over a row, and then over a column.
        if len(lines) == 2:
            found["reasoning"].append(
                spread(torch.cat(lines, dim=1), torch.full([len(sums)], 2 * weights.shape[1] - 3))
            )
            lines.clear()
        return sums, weights

    with patch.object(sparse_attention, "_attend", events), patch.object(SupportAttention, "_attend", pairs):
        LoadedModel(run).network.predict(list(iter_jsonl(run / "predictions" / "dev.gold.jsonl")))
    return {name: round(torch.cat(values).mean().item(), 3) for name, values in found.items()}


if __name__ == "__main__":
    for folder in sys.argv[1:]:
        print(folder, measure(Path(folder)))

"""How well scores rank items, whatever the threshold."""

from collections.abc import Sequence

import torch
from torchmetrics.functional.classification import binary_auroc


def area_under_roc(scores: Sequence[float], labels: Sequence[bool]) -> float | None:
    """The chance that a true item scores above a false one, or None without items of both kinds."""
    return binary_auroc(torch.tensor(scores), torch.tensor(labels)).item() if len(set(labels)) == 2 else None

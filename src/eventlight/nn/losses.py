"""Classification losses, as sums. A step divides them by counts over the whole batch, across all devices."""

import torch
from torch import Tensor


def focal_loss(logits: Tensor, accepted: Tensor, gamma: float = 0.0, positive_weight: float | None = None) -> Tensor:
    """sum of -w (1 - p)^gamma log p, where p is the probability of an item's `accepted` classes.

    w is 1 - positive_weight for class 0 and positive_weight for the others. The defaults give plain cross-entropy.
    """
    log_p = logits.log_softmax(dim=-1).masked_fill(~accepted, -torch.inf).logsumexp(dim=-1)
    losses = -log_p
    if gamma:
        # The clamp keeps the slope finite at p = 1 when gamma < 1.
        losses = losses * (1 - log_p.exp()).clamp(min=1e-12) ** gamma
    if positive_weight is not None:
        losses = losses * torch.where(accepted[:, 0], 1 - positive_weight, positive_weight)
    return losses.sum()

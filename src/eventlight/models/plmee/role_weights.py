"""PLMEE's weights for the roles of each event type, and the loss that uses them."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits


def rf_ief(counts: Tensor) -> Tensor:
    """I(r, v) = softmax over r of RF(r, v) * IEF(r), from the counts N(v, r), shaped (types, roles).

    RF(r, v) = N(v, r) / sum_k N(v, k), and IEF(r) = log(types / the number of types that have r).
    """
    role_frequency = counts / counts.sum(dim=1, keepdim=True).clamp(min=1)
    inverse_event_frequency = torch.log(len(counts) / (counts > 0).sum(dim=0).clamp(min=1))
    return (role_frequency * inverse_event_frequency).softmax(dim=1)


def boundary_loss(logits: Tensor, boundaries: Tensor, weights: Tensor) -> Tensor:
    """The sum over words and roles of w (L_start + L_end) / 2, where L is binary cross-entropy.

    `logits` and the gold `boundaries` are (words, roles, 2), and `weights` is (words, roles).
    """
    return (weights * binary_cross_entropy_with_logits(logits, boundaries, reduction="none").mean(dim=2)).sum()

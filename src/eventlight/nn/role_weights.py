"""PLMEE's weights for the roles of each event type."""

import torch
from torch import Tensor

__all__ = ["rf_ief"]


def rf_ief(counts: Tensor) -> Tensor:
    """I(r, v) = softmax over r of RF(r, v) * IEF(r), from the counts N(v, r), shaped (types, roles).

    RF(r, v) = N(v, r) / sum_k N(v, k), and IEF(r) = log(types / the number of types that have r).
    """
    role_frequency = counts / counts.sum(dim=1, keepdim=True).clamp(min=1)
    inverse_event_frequency = torch.log(len(counts) / (counts > 0).sum(dim=0).clamp(min=1))
    return (role_frequency * inverse_event_frequency).softmax(dim=1)

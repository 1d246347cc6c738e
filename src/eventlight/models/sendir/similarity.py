"""How alike two events' triggers are, which says nothing of their topic. Not in SENDIR's paper."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

# Triggers whose cosine is under this are taken for different events.
UNLIKE = 0.4


class Similarity(nn.Module):
    """s_ij = W [c_ij; m_ij; log sum_k m_ik; log sum_k m_jk], where c is the cosine and m its part above `UNLIKE`.

    m is a guess at coreference, so its sums say how often each event is mentioned.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(4, width, bias=False)

    def forward(self, triggers: Tensor) -> Tensor:
        """From the triggers' vectors (N, any width) to (N, N, width)."""
        unit = normalize(triggers.detach(), dim=1)
        cosines = unit @ unit.T
        same = (cosines - UNLIKE).relu() / (1 - UNLIKE)
        mentions = same.sum(dim=1).clamp(min=1).log()
        return self.project(torch.stack(torch.broadcast_tensors(cosines, same, mentions[:, None], mentions), dim=2))

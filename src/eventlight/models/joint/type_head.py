"""Event types as prototypes, after OntoED."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from eventlight.nn.prototypes import distances

# Vectors have unit length, so distances need a scale to make a softmax sharp.
SCALE = 24.0


class TypeHead(nn.Module):
    """logit_k = -s || unit(W h) - unit(P_k) ||. Row 0 of the prototypes stands for none of the types.

    Training never sees an `added` type, and W drops what tells it from its trained neighbours. So its prototype is a
    mean of h itself, and it takes a trigger whose cosine to that is above a limit, which is its last column.
    """

    # How much the other types count against the likeliest. Calibration sets it to 1, so that a doubt gives `other`.
    rivalry: Tensor

    def __init__(self, in_width: int, width: int, types: int, added: int) -> None:
        super().__init__()
        self.register_buffer("rivalry", torch.zeros(()))
        self.projection = nn.Linear(in_width, width)
        self.prototypes = nn.Parameter(torch.randn(1 + types, width) * 0.02)
        self.added = nn.Parameter(torch.zeros(added, in_width + 1), requires_grad=False) if added else None

    def forward(self, states: Tensor, trained: Tensor | None = None) -> Tensor:
        """From (items, in width) to (items, 1 + types). `trained` says which prototypes get a gradient."""
        prototypes = normalize(self.prototypes, dim=1)
        if trained is not None:
            prototypes = torch.where(trained[:, None], prototypes, prototypes.detach())
        return -SCALE * distances(normalize(self.projection(states), dim=1), prototypes)

    def likeliest(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Each item's p / (p + p(none) + rivalry p(others)) for its likeliest type, and that type's place."""
        logits = self(states)
        best, labels = logits[:, 1:].max(dim=1)
        odds = (logits - best[:, None]).exp()
        scores = 1 / (1 + odds[:, 0] + self.rivalry * (odds[:, 1:].sum(dim=1) - 1))
        if self.added is None:
            return scores, labels
        margins, nearest = (normalize(states, dim=1) @ self.added[:, :-1].T - self.added[:, -1]).max(dim=1)
        return scores.masked_fill(margins > 0, 1), torch.where(margins > 0, len(self.prototypes) - 1 + nearest, labels)

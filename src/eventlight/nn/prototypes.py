"""Distances to prototypes, and the classifier of a pair of instances."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize


def distances(vectors: Tensor, prototypes: Tensor) -> Tensor:
    """||x - p|| = sqrt(|x|^2 + |p|^2 - 2 x.p), shaped (vectors, prototypes). No difference x - p is ever built."""
    squares = vectors.square().sum(dim=1, keepdim=True) + prototypes.square().sum(dim=1) - 2 * vectors @ prototypes.T
    # A type with one instance starts on it, where the root's slope is infinite.
    return (squares.clamp(min=0) + 1e-4).sqrt()


@dataclass(frozen=True)
class PrototypeSpace:
    """logit_k = -||x - P_k||. With a `scale`, vectors have unit length and distances are multiplied by it."""

    scale: float | None

    def place(self, vectors: Tensor) -> Tensor:
        """The vectors as this space holds them: of unit length with a `scale`, and otherwise unchanged."""
        return vectors if self.scale is None else normalize(vectors, dim=1)

    def logits(self, vectors: Tensor, prototypes: Tensor, allowed: Tensor) -> Tensor:
        """Over the first K prototypes, shaped (vectors, K). They are -inf where `allowed` (K,) is false."""
        with torch.autocast(vectors.device.type, enabled=False):
            logits = -distances(vectors, prototypes[: len(allowed)]) * (self.scale or 1)
        return logits.masked_fill(~allowed, -torch.inf)


class InstanceRelations(nn.Module):
    """logits = W [x, y, x * y, x - y] + b."""

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.classifier = nn.Linear(4 * width, classes)

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        return self.classifier(torch.cat([first, second, first * second, first - second], dim=1))

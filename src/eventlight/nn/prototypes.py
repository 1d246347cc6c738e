"""Distances to prototypes, and the classifier of a pair of instances."""

import torch
from torch import Tensor, nn

__all__ = ["InstanceRelations", "distances"]


def distances(vectors: Tensor, prototypes: Tensor) -> Tensor:
    """||x - p|| = sqrt(|x|^2 + |p|^2 - 2 x.p), shaped (vectors, prototypes). No difference x - p is ever built."""
    squares = vectors.square().sum(dim=1, keepdim=True) + prototypes.square().sum(dim=1) - 2 * vectors @ prototypes.T
    # A type with one instance starts on it, where the root's slope is infinite.
    return (squares.clamp(min=0) + 1e-4).sqrt()


class InstanceRelations(nn.Module):
    """logits = W [x, y, x * y, x - y] + b."""

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.classifier = nn.Linear(4 * width, classes)

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        return self.classifier(torch.cat([first, second, first * second, first - second], dim=1))

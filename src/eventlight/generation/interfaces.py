"""What the `GenerateSamples` callback asks of a generator and of a scorer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import torch

from eventlight.document import Document

__all__ = ["Generator", "Scorer"]


class Generator(ABC):
    def prepare(self) -> None:  # noqa: B027 - optional
        """Download and check what generating needs, so that a mistake shows before any training."""

    @abstractmethod
    def generate(self, documents: Sequence[Document], times: float, seed: int, device: torch.device) -> list[Document]:
        """About `times` as many annotated samples as the training documents hold, each with an id of its own."""


class Scorer(ABC):
    needs_trained_model = False

    @abstractmethod
    def score(self, samples: Sequence[Document], module: Any) -> list[float | None]:
        """Each sample's worth to the module being trained. Higher is better, and None rejects it outright."""

"""What the `GenerateSamples` callback asks of a generator and of a scorer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import torch

from eventlight.document import Document
from eventlight.encoding.sentences import TEXT_RULES
from eventlight.training.interfaces import TaskModule


class Generator(ABC):
    # Those of the model that will be trained on the samples.
    text_rules = TEXT_RULES

    def prepare(self) -> None:  # noqa: B027 - optional
        """Download and check what generating needs, so that a mistake shows before any training."""

    @abstractmethod
    def generate(self, documents: Sequence[Document], times: float, seed: int, device: torch.device) -> list[Document]:
        """About `times` as many annotated samples as the training documents hold, each with an id of its own."""


class Scorer(ABC):
    needs_trained_model = False

    @abstractmethod
    def score(self, samples: Sequence[Document], module: TaskModule) -> list[float | None]:
        """Each sample's worth to the module being trained. Higher is better, and None rejects it outright."""

"""Optimisers, and a learning rate that is a function of the step, so that it has no state to restore."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import torch
from torch import nn
from torch.optim.lr_scheduler import LambdaLR

from eventlight.errors import EventlightError
from eventlight.nn.adapters import Lora


@dataclass(frozen=True)
class Optimization:
    """How a phase of training is optimised.

    Args:
        learning_rate: The peak rate of the pretrained encoder.
        head_learning_rate: The peak rate of everything else.
        weight_decay: Applied to matrices, not to biases and norms.
        warmup: The share of the phase's steps over which the rate rises to its peak.
        schedule: After the warm-up, a linear fall to zero or a constant rate.
        optimizer: AdamW, or SGD without momentum.
        frozen: Shell-style patterns of parameter names that are not trained, such as "*.word_embeddings.*".
        patience: End the phase after this many validations in a row without a better dev score.
        lora: Train adapters in the place of the encoder's weights, at `learning_rate`. It needs the peft package.
        gradient_checkpointing: Save memory by computing the encoder's layers twice. The result is the same.
    """

    learning_rate: float = 2e-5
    head_learning_rate: float = 3e-4
    weight_decay: float = 0.01
    warmup: float = 0.1
    schedule: Literal["linear", "constant"] = "linear"
    optimizer: Literal["adamw", "sgd"] = "adamw"
    frozen: list[str] = field(default_factory=list)
    patience: int | None = None
    lora: Lora | None = None
    gradient_checkpointing: bool = False

    def __post_init__(self) -> None:
        if min(self.learning_rate, self.head_learning_rate, self.weight_decay) < 0 or not 0 <= self.warmup <= 1:
            raise EventlightError("learning rates and weight_decay cannot be negative, and warmup is from 0 to 1.")
        if self.patience is not None and self.patience < 1:
            raise EventlightError("patience must be at least 1, or null to train to the end.")

    def build(
        self, encoder: Iterable[nn.Parameter], heads: Iterable[nn.Parameter], fused: bool
    ) -> torch.optim.Optimizer:
        """An optimiser whose groups have a `peak_lr`, which asks a fit for this schedule."""
        groups = []
        for parameters, rate in ((list(encoder), self.learning_rate), (list(heads), self.head_learning_rate)):
            for is_matrix, decay in ((True, self.weight_decay), (False, 0.0)):
                if chosen := [parameter for parameter in parameters if (parameter.ndim > 1) == is_matrix]:
                    groups.append({"params": chosen, "lr": rate, "peak_lr": rate, "weight_decay": decay})
        # To torch, `fused=False` also rules out the next fastest way, `foreach`.
        return torch.optim.AdamW(groups, fused=fused or None) if self.optimizer == "adamw" else torch.optim.SGD(groups)

    def scheduler(self, optimizer: torch.optim.Optimizer, step: int, budget: int) -> LambdaLR:
        """The schedule, after `step` steps of `budget`. A resume makes it anew, since the budget may have grown."""
        for group in optimizer.param_groups:
            group["initial_lr"] = group.setdefault("peak_lr", group["lr"])
        return LambdaLR(optimizer, lambda done: self.rate_factor(done, budget) if done < budget else 0.0, step - 1)

    def rate_factor(self, step: int, budget: int) -> float:
        """The share of the peak rate at a step, counted from 0, of a phase that has `budget` steps."""
        warmup = round(self.warmup * budget)
        if step < warmup:
            return (step + 1) / warmup
        return (budget - step) / (budget - warmup) if self.schedule == "linear" else 1.0

"""A fit is a sequence of phases. Most fits have one; a callback can add more and change the data between them."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Protocol

import pytorch_lightning as pl

from eventlight.training.interfaces import TaskModule, TrainingData
from eventlight.training.optimization import Optimization

if TYPE_CHECKING:
    from eventlight.training.phase_runner import PhaseRunner


@dataclass(frozen=True)
class Phase:
    """A stretch of training with fixed data, a fresh optimiser and its own schedule and early stopping.

    Attributes:
        name: Shown in the progress bar and in `metrics.csv`.
        optimization: The optimiser, schedule and patience.
        data: Names of the datamodule's training sets: "train", and any that a callback has added.
        epochs: With `steps`, the budget: whichever ends first. With neither, the Trainer's limits apply.
        steps: Optimiser steps.
        share: The part of that budget which this phase takes.
        parameters: Shell-style patterns of the names of the parameters to train.
        supplies_best: Whether this phase's weights may be chosen as the run's best.
        validates: Whether it is scored on dev at all.
        batch_size: Its own, where its items are not of the datamodule's size.
    """

    name: str
    optimization: Optimization
    data: tuple[str, ...] = ("train",)
    epochs: int | None = None
    steps: int | None = None
    share: float = 1.0
    parameters: tuple[str, ...] = ("*",)
    supplies_best: bool = True
    validates: bool = True
    batch_size: int | None = None

    def trains(self, parameter: str) -> bool:
        active = any(fnmatchcase(parameter, pattern) for pattern in self.parameters)
        return active and not any(fnmatchcase(parameter, pattern) for pattern in self.optimization.frozen)


@dataclass
class Progress:
    """With the global step, all that a fit needs to resume. Every random choice is seeded from these."""

    seed: int
    phase: int = -1
    phase_start: int = 0
    epoch: int = 0
    validated_step: int | None = None
    phase_best: float | None = None
    stale_validations: int = 0
    phase_stopped: bool = False
    halted: bool = False
    best_score: float | None = None
    best_step: int | None = None


class PhasedModule(TaskModule, Protocol):
    """A module that is trained in phases."""

    optimization: Optimization
    runner: "PhaseRunner"

    def phases(self) -> list[Phase]: ...


class PhaseCallback(pl.Callback):
    """A callback that adds phases to a fit and prepares their data."""

    def prepare(self, module: PhasedModule, data: TrainingData) -> None:
        """Called by `eventlight prepare` and before `eventlight fit` starts, to download, check and cache."""

    def plan(self, phases: list[Phase]) -> list[Phase]:
        """The fit's phases, given those planned so far. It must give the same answer when a run resumes."""
        return phases

    def before_phase(self, trainer: pl.Trainer, module: PhasedModule, phase: Phase) -> None:
        """Called on every rank before a phase starts, and not again on a resume from a checkpoint in that phase.

        Change data here, with `trainer.datamodule.set_training_data`, and make the same change on every rank.
        """

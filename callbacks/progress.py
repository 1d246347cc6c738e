"""A fit's progress and the time that it has left, on standard error."""

import time
from datetime import timedelta
from typing import Any, cast

import pytorch_lightning as pl
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from eventlight.training.phase_runner import runner_of
from eventlight.training.step_log import StepLog

SECONDS_BETWEEN_LINES = 30


class ProgressReport(pl.callbacks.Checkpoint):
    """A bar in a terminal, and a line now and then in a log file. Each validation prints its score.

    Rich draws the bar. Lightning's own bars count one epoch's batches, and this one counts a phase's optimiser steps.
    It saves nothing: being a Checkpoint makes Lightning call it after the callbacks whose results it shows.
    """

    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        columns = BarColumn(20), TextColumn("{task.description}", markup=False)
        self._bar = Progress(*columns, console=self._console, transient=True)
        self._task = self._bar.add_task("")
        self._phase = -1

    def on_train_epoch_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        runner = runner_of(pl_module)
        if not trainer.is_global_zero or runner.progress.phase == self._phase:
            return
        self._phase, self._first_step = runner.progress.phase, runner.step
        self._started = self._last_line = time.monotonic()
        if len(runner.plan) > 1:
            self._console.print(f"Phase {self._phase + 1} of {len(runner.plan)}: {runner.phase.name}")
        if self._console.is_terminal:
            self._bar.start()

    def on_train_batch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule, *_: Any, **__: Any) -> None:
        runner = runner_of(pl_module)
        if not trainer.is_global_zero or not runner.step_ended:
            return
        if self._console.is_terminal:
            self._bar.update(self._task, description=self._status(trainer), completed=runner.step, total=runner.budget)
        elif time.monotonic() - self._last_line > SECONDS_BETWEEN_LINES:
            self._print(self._status(trainer))

    def on_validation_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if trainer.is_global_zero and trainer.state.fn == "fit" and not trainer.sanity_checking:
            runner = runner_of(pl_module)
            best = " (best)" if runner.progress.best_step == trainer.global_step else ""
            self._print(f"{self._status(trainer)}  dev {runner.module.metric.headline} {runner.dev_score:.4f}{best}")
            if runner.progress.phase_stopped:
                self._print(f"No better dev score in {runner.phase.optimization.patience} validations.")

    def on_train_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._phase = -1
        if self._bar.live.is_started:
            self._bar.stop()

    def on_exception(self, trainer: pl.Trainer, pl_module: pl.LightningModule, exception: BaseException) -> None:
        self.on_train_end(trainer, pl_module)

    def _print(self, line: str) -> None:
        self._console.print(line)
        self._last_line = time.monotonic()

    def _status(self, trainer: pl.Trainer) -> str:
        runner = runner_of(trainer.lightning_module)
        loss = cast(StepLog, trainer.lightning_module.step_log).latest.get("train/loss")
        pace = (time.monotonic() - self._started) / max(runner.step - self._first_step, 1)
        left = timedelta(seconds=round(pace * (runner.budget - runner.step)))
        status = (
            f"epoch {(runner.step - 1) // runner.steps_per_epoch + 1}  step {runner.step}/{runner.budget}  {left} left"
        )
        return status if loss is None else f"{status}  loss {loss:.4f}"

"""Logging whole optimiser steps and validations, the same on any devices and across a resume."""

import math
import time
from typing import Any

import pytorch_lightning as pl
import torch

from eventlight.errors import EventlightError
from eventlight.training.batches import TrainingSlice
from eventlight.training.phase_runner import PhaseRunner

__all__: list[str] = []


class StepLog(pl.Callback):
    """Sends the Trainer's loggers the mean loss and the speed every `log_every_n_steps`, and every dev score.

    It calls them itself, so a row is with its logger before the checkpoint of its step is written.
    """

    def __init__(self, runner: PhaseRunner) -> None:
        self.runner = runner
        self.latest: dict[str, float] = {}
        self._loss_sums: dict[str, float] = {}
        self._steps = 0
        self._this_step: Any = 0
        self._tokens = self._seconds = 0.0
        self.total_tokens = self.total_seconds = 0.0
        self._clock = time.perf_counter()

    def state_dict(self) -> dict[str, Any]:
        return {"loss_sums": self._loss_sums, "steps": self._steps, "work": [self.total_tokens, self.total_seconds]}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._loss_sums, self._steps = state_dict["loss_sums"], state_dict["steps"]
        self.total_tokens, self.total_seconds = state_dict["work"]

    def on_train_batch_start(self, trainer: pl.Trainer, pl_module: Any, batch: Any, batch_idx: int) -> None:
        if batch_idx % trainer.accumulate_grad_batches == 0:
            self._this_step, self._clock = 0, time.perf_counter()

    def on_train_batch_end(
        self, trainer: Any, pl_module: Any, outputs: Any, batch: TrainingSlice, batch_idx: int
    ) -> None:
        self._this_step = self._this_step + torch.cat([outputs["terms"], outputs["terms"].new_tensor([batch.tokens])])
        if not self.runner.step_ended:
            return
        *losses, tokens = trainer.strategy.reduce(self._this_step, reduce_op="sum").tolist()
        if not math.isfinite(sum(losses)) and getattr(trainer.precision_plugin, "scaler", None) is None:
            raise EventlightError(f"the loss at step {trainer.global_step} is {sum(losses)}. Lower the learning rates.")
        for term, loss in zip(pl_module.task.loss_terms, losses, strict=True):
            self._loss_sums[term] = self._loss_sums.get(term, 0.0) + loss
        seconds = time.perf_counter() - self._clock
        self._steps += 1
        self._tokens, self._seconds = self._tokens + tokens, self._seconds + seconds
        self.total_tokens, self.total_seconds = self.total_tokens + tokens, self.total_seconds + seconds
        if trainer.global_step % max(trainer.log_every_n_steps, 1) == 0 or self.runner.validation_due:
            means = {f"train/{term}_loss": total / self._steps for term, total in self._loss_sums.items()}
            rate = trainer.optimizers[0].param_groups[0]["lr"]
            values = {"train/loss": sum(means.values()), **(means if len(means) > 1 else {}), "train/rate": rate}
            self._log(trainer, values | {"speed/tokens_per_second": self._tokens / self._seconds})
            self._loss_sums, self._steps, self._tokens, self._seconds = {}, 0, 0.0, 0.0

    def on_validation_end(self, trainer: pl.Trainer, pl_module: Any) -> None:
        if trainer.state.fn == "fit" and not trainer.sanity_checking:
            best = self.runner.progress.best_score
            scores = {f"dev/{name}": value for name, value in pl_module.scores.items()}
            self._log(trainer, scores | ({} if best is None else {"dev/best": best}))

    def _log(self, trainer: pl.Trainer, values: dict[str, float]) -> None:
        self.latest |= values
        trainer.callback_metrics.update({name: torch.tensor(value) for name, value in values.items()})
        place = {"phase": self.runner.progress.phase, "epoch": (self.runner.step - 1) // self.runner.steps_per_epoch}
        for logger in trainer.loggers:
            logger.log_metrics(place | values, step=trainer.global_step)

"""Logging whole optimiser steps and validations, the same on any devices and across a resume."""

import logging
import math
import time
from typing import Any, NamedTuple

import pytorch_lightning as pl
import torch
from torch import Tensor

from eventlight.errors import EventlightError
from eventlight.training import trainer_control
from eventlight.training.batches import TrainingSlice
from eventlight.training.dev_loss import DevLoss
from eventlight.training.losses import logged
from eventlight.training.phase_runner import PhaseRunner
from eventlight.training.ranks import gathered

log = logging.getLogger(__name__)

# However rarely a run logs, a loss that is not finite ends it within this many steps.
MOST_UNREAD = 50


class _SliceLosses(NamedTuple):
    terms: dict[str, Tensor]
    tokens: int


class StepLog(pl.Callback):
    """Sends the Trainer's loggers the mean loss and the speed every `log_every_n_steps`, and every dev score and loss.

    It calls them itself, so a row is with its logger before the checkpoint of its step is written. In between, losses
    stay on their device, so that a step waits neither for a GPU nor for another rank.
    """

    def __init__(self, runner: PhaseRunner) -> None:
        self.runner = runner
        self.latest: dict[str, float] = {}
        self._loss_sums: dict[str, float] = {}
        self._steps = 0
        self._this_step: list[_SliceLosses] = []
        self._unread: dict[int, list[_SliceLosses]] = {}
        self._announced: set[str] = set()
        self._rate = 0.0
        self._dev_sample: DevLoss | None = None
        self._dev_losses: dict[str, float] = {}
        self._tokens = self._seconds = 0.0
        self.total_tokens = self.total_seconds = 0.0
        self._clock = time.perf_counter()

    def state_dict(self) -> dict[str, Any]:
        # Every rank comes here before a checkpoint is written, so none is written after a loss that is not finite.
        self._read()
        return {"loss_sums": self._loss_sums, "steps": self._steps, "work": [self.total_tokens, self.total_seconds]}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._loss_sums, self._steps = state_dict["loss_sums"], state_dict["steps"]
        self.total_tokens, self.total_seconds = state_dict["work"]

    def on_fit_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._dev_sample, self._unread = None, {}

    def on_train_batch_start(
        self, trainer: pl.Trainer, pl_module: pl.LightningModule, batch: TrainingSlice, batch_idx: int
    ) -> None:
        if batch_idx % trainer.accumulate_grad_batches == 0:
            self._this_step, self._clock = [], time.perf_counter()
            self._rate = float(trainer.optimizers[0].param_groups[0]["lr"])

    def on_train_batch_end(
        self, trainer: pl.Trainer, pl_module: pl.LightningModule, outputs: Any, batch: TrainingSlice, batch_idx: int
    ) -> None:
        terms = dict(zip(self.runner.module.task.loss_terms, outputs["terms"], strict=True)) | outputs.get(
            "added_terms", {}
        )
        self._this_step.append(_SliceLosses(terms, batch.tokens))
        if not self.runner.step_ended:
            return
        self._unread[trainer.global_step] = self._this_step
        self._add_time_since(self._clock)
        logs = trainer.global_step % max(trainer_control.read(trainer, "log_every_n_steps"), 1) == 0
        logs = logs or self.runner.validation_due
        costs_nothing = pl_module.device.type == "cpu" and trainer.world_size == 1
        if logs or costs_nothing or self.runner.phase_is_over or len(self._unread) >= MOST_UNREAD:
            self._read()
        if logs:
            means = logged("train", {term: total / self._steps for term, total in self._loss_sums.items()})
            self._log(
                trainer, means | {"train/rate": self._rate, "speed/tokens_per_second": self._tokens / self._seconds}
            )
            self._loss_sums, self._steps, self._tokens, self._seconds = {}, 0, 0.0, 0.0

    def on_train_epoch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._read()

    def _add_time_since(self, start: float) -> None:
        seconds = time.perf_counter() - start
        self._seconds, self.total_seconds = self._seconds + seconds, self.total_seconds + seconds

    def _read(self) -> None:
        """Add up all ranks' losses of the unread steps. The order is fixed, so no sum depends on when they are read."""
        if not self._unread:
            return
        start, unread, self._unread = time.perf_counter(), self._unread, {}
        slices = [(step, each) for step, own in unread.items() for each in own]
        losses = iter(torch.stack([loss for _, each in slices for loss in each.terms.values()]).tolist())
        # Terms go by name, since a rank with an empty slice does not know of those that a subclass adds.
        own = [(step, (step, {term: next(losses) for term in each.terms}, each.tokens)) for step, each in slices]
        for step, terms, tokens in gathered(own, self.runner.trainer.world_size):
            self._check(step, terms)
            for term, loss in terms.items():
                self._loss_sums[term] = self._loss_sums.get(term, 0.0) + loss
            self._tokens, self.total_tokens = self._tokens + tokens, self.total_tokens + tokens
        self._steps += len(unread)
        self._add_time_since(start)

    def _check(self, step: int, terms: dict[str, float]) -> None:
        module, total = self.runner.module, sum(terms.values())
        if not math.isfinite(total) and getattr(self.runner.trainer.precision_plugin, "scaler", None) is None:
            raise EventlightError(
                f"the loss at step {step} is {total}. Lower the learning rates, and start again with a "
                "new --run_dir: a run cannot resume with other rates."
            )
        for term in sorted(terms.keys() - {*module.task.loss_terms, *self._announced}):
            like = module.loss_denominators.get(term)
            by = f'the count of "{like}"' if like else "the items in the batch (see `loss_denominators`)"
            log.info(f'The added loss term "{term}" is divided by {by}, and logged as train/{term}_loss.')
            self._announced.add(term)

    def on_validation_epoch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if trainer.state.fn == "fit" and not trainer.sanity_checking and self.runner.module.logs_dev_loss:
            if self._dev_sample is None:
                module = self.runner.module
                self._dev_sample = DevLoss(module, self.runner.data.annotated(module.task, "dev"))
            terms = self._dev_sample.compute(trainer.global_rank, trainer.world_size)
            self._dev_losses = logged("dev", terms) if terms else {}
            # Now, for the callbacks whose `on_validation_end` comes before this one's.
            trainer.callback_metrics.update({name: torch.tensor(loss) for name, loss in self._dev_losses.items()})

    def on_validation_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if trainer.state.fn == "fit" and not trainer.sanity_checking:
            best = self.runner.progress.best_score
            scores = {f"dev/{name}": value for name, value in self.runner.module.scores.items()}
            self._log(trainer, scores | self._dev_losses | ({} if best is None else {"dev/best": best}))

    def _log(self, trainer: pl.Trainer, values: dict[str, float]) -> None:
        self.latest |= values
        trainer.callback_metrics.update({name: torch.tensor(value) for name, value in values.items()})
        place = {"phase": self.runner.progress.phase, "epoch": (self.runner.step - 1) // self.runner.steps_per_epoch}
        for logger in trainer.loggers:
            logger.log_metrics(place | values, step=trainer.global_step)

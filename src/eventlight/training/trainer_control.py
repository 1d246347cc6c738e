"""Every place where exact training overrides a Trainer's settings or reaches into its loop.

A fit that resumes starts, as far as Lightning knows, a new and shorter epoch. That keeps Lightning's own mid-epoch
restart, which replays batches and counts in micro-batches of one device count, out of the way.
"""

import math
import sys
from dataclasses import dataclass
from typing import Any

import pytorch_lightning as pl
from pytorch_lightning.strategies import DDPStrategy

from eventlight.errors import EventlightError

__all__: list[str] = []


@dataclass(frozen=True)
class Limits:
    """The user's Trainer limits. Whatever Lightning counts in batches is taken to be in optimiser steps."""

    max_epochs: int | None
    max_steps: int
    limit_train_batches: int | float
    val_check_interval: Any
    check_val_every_n_epoch: int | None

    @classmethod
    def take_over(cls, trainer: Any) -> "Limits":
        """Read the limits and lift them, for the phases to apply."""
        if trainer.overfit_batches or trainer._val_check_time_interval is not None:
            raise EventlightError(
                "overfit_batches and a val_check_interval in time would make a run unrepeatable. "
                "Use limit_train_batches, and an interval in steps."
            )
        if 0 < trainer.limit_val_batches < 1:
            raise EventlightError(
                "a share of the dev batches would depend on the device count. Leave limit_val_batches at 1.0, "
                "and validate less often with check_val_every_n_epoch."
            )
        limits = cls(*(getattr(trainer, name) for name in cls.__dataclass_fields__))
        # None makes a stock ModelCheckpoint save after validations, as it would have, rather than after epochs.
        each_epoch = limits.check_val_every_n_epoch == 1 and repr(limits.val_check_interval) == "1.0"
        cls(-1, -1, 1.0, 1.0, 1 if each_epoch else None).apply(trainer)
        trainer.reload_dataloaders_every_n_epochs = 1
        return limits

    def apply(self, trainer: pl.Trainer) -> None:
        trainer.fit_loop.max_epochs = self.max_epochs
        trainer.fit_loop.epoch_loop.max_steps = self.max_steps
        trainer.limit_train_batches = self.limit_train_batches
        trainer.val_check_interval = self.val_check_interval
        trainer.check_val_every_n_epoch = self.check_val_every_n_epoch

    def steps_per_epoch(self, items: int, batch_size: int) -> int:
        return _part(math.ceil(items / batch_size), self.limit_train_batches)

    def validates_after(self, steps_done: int, steps_per_epoch: int) -> bool:
        if self.check_val_every_n_epoch is None and isinstance(self.val_check_interval, int):
            return steps_done % self.val_check_interval == 0
        epoch, last = divmod(steps_done - 1, steps_per_epoch)
        in_due_epoch = (epoch + 1) % (self.check_val_every_n_epoch or 1) == 0
        return in_due_epoch and (last + 1) % _part(steps_per_epoch, self.val_check_interval) == 0


def _part(whole: int, limit: int | float) -> int:
    return max(1, min(whole, limit) if isinstance(limit, int) else int(whole * limit))


def leave_sharding_to_us(trainer: pl.Trainer) -> None:
    """Lightning's distributed sampler pads with copies, so some documents would be scored twice."""
    trainer._accelerator_connector.use_distributed_sampler = False


def allow_unused_parameters(trainer: pl.Trainer) -> None:
    """An empty slice uses no parameter, and a phase may train only some.

    This also stops DDP from reordering its buckets after the first step, which on three or more ranks would make the
    first step after a resume add its gradients in another order.
    """
    if isinstance(trainer.strategy, DDPStrategy):
        trainer.strategy._ddp_kwargs["find_unused_parameters"] = True
    elif trainer.world_size > 1:
        raise EventlightError(f'{type(trainer.strategy).__name__} is not supported. Pass strategy="ddp".')


def set_counters(trainer: Any, epoch: int, step: int) -> None:
    epochs = trainer.fit_loop.epoch_progress
    for tracker in (epochs.total, epochs.current):
        tracker.ready = tracker.started = tracker.processed = tracker.completed = epoch
    steps = trainer.fit_loop.epoch_loop.automatic_optimization.optim_progress.optimizer.step.total
    steps.ready = steps.completed = trainer.fit_loop.epoch_loop._batches_that_stepped = step


def validate_after_this_batch(trainer: pl.Trainer, due: bool) -> None:
    trainer.val_check_batch = 1 if due else sys.maxsize


def stop_after_epochs(trainer: Any, more: int) -> None:
    trainer.fit_loop.max_epochs = trainer.fit_loop.epoch_progress.current.processed + more


def end_epoch(trainer: pl.Trainer) -> None:
    """Make the batch just done the epoch's last, without stopping the fit."""
    trainer.fit_loop.epoch_loop.batch_progress.is_last_batch = True

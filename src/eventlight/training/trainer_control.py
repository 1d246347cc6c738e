"""Every place where exact training overrides a Trainer's settings or reaches into its loop.

A fit that resumes starts, as far as Lightning knows, a new and shorter epoch. That keeps Lightning's own mid-epoch
restart, which replays batches and counts in micro-batches of one device count, out of the way.

Python would let us assign to an attribute that Lightning has renamed, to no effect. So all goes through `assign`.
"""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ContextDecorator, ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Any

import pytorch_lightning as pl
import torch
from lightning_fabric.plugins.precision.amp import _optimizer_handles_unscaling
from pytorch_lightning.strategies import DDPStrategy
from pytorch_lightning.utilities import CombinedLoader
from pytorch_lightning.utilities.types import LRSchedulerConfig

from eventlight.errors import EventlightError, SetupError

MAX_EPOCHS, MAX_STEPS = "fit_loop.max_epochs", "fit_loop.epoch_loop.max_steps"
LOADER, SHARDING = "fit_loop._combined_loader", "_accelerator_connector.use_distributed_sampler"


def read(owner: Any, path: str) -> Any:
    """An attribute of one of Lightning's objects, by its dotted path."""
    try:
        return attrgetter(path)(owner)
    except AttributeError:
        raise SetupError(
            f"pytorch-lightning {pl.__version__} has no `{path}`, which Eventlight needs. "
            'Install a version that has, with `pip install "pytorch-lightning==2.6.*"`.'
        ) from None


def assign(owner: Any, path: str, value: Any) -> None:
    """Set an attribute that must exist already."""
    read(owner, path)
    holder, _, name = path.rpartition(".")
    setattr(read(owner, holder) if holder else owner, name, value)


@dataclass(frozen=True)
class Limits:
    """The user's Trainer limits. Whatever Lightning counts in batches is taken to be in optimiser steps."""

    max_epochs: int | None
    max_steps: int
    limit_train_batches: int | float
    val_check_interval: Any
    check_val_every_n_epoch: int | None
    limit_val_batches: int | float
    overfit_batches: int | float

    @classmethod
    def take_over(cls, trainer: pl.Trainer) -> "Limits":
        """Read the limits and lift them, for the phases to apply."""
        if read(trainer, "_val_check_time_interval") is not None:
            raise EventlightError("a val_check_interval in time would make a run unrepeatable. Give it in steps.")
        limits = cls(*(read(trainer, name) for name in cls.__dataclass_fields__))
        share_of_dev = 0 < limits.limit_val_batches < 1
        if share_of_dev and not limits.overfit_batches:
            raise EventlightError(
                "a share of the dev batches would depend on the device count. Leave limit_val_batches at 1.0, "
                "and validate less often with check_val_every_n_epoch."
            )
        # None makes a stock ModelCheckpoint save after validations, as it would have, rather than after epochs.
        each_epoch = limits.check_val_every_n_epoch == 1 and repr(limits.val_check_interval) == "1.0"
        lifted = cls(-1, -1, 1.0, 1.0, 1 if each_epoch else None, limits.limit_val_batches, overfit_batches=0)
        (replace(lifted, limit_val_batches=1.0) if share_of_dev else lifted).apply(trainer)
        assign(trainer, "reload_dataloaders_every_n_epochs", 1)
        return limits

    def apply(self, trainer: pl.Trainer) -> None:
        for name, limit in vars(self).items():
            assign(trainer, {"max_epochs": MAX_EPOCHS, "max_steps": MAX_STEPS}.get(name, name), limit)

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


# Devices


def leave_sharding_to_us(trainer: pl.Trainer) -> None:
    """Lightning's distributed sampler pads with copies, so some documents would be scored twice."""
    assign(trainer, SHARDING, False)


def share_of_own_loader(trainer: pl.Trainer) -> tuple[int, int]:
    """The first item and the stride of this rank's part of a user's DataLoader."""
    return (trainer.global_rank, trainer.world_size) if read(trainer, SHARDING) else (0, 1)


def allow_unused_parameters(trainer: pl.Trainer) -> None:
    """An empty slice uses no parameter, and a phase may train only some.

    This also stops DDP from reordering its buckets after the first step, which on three or more ranks would make the
    first step after a resume add its gradients in another order.
    """
    if isinstance(trainer.strategy, DDPStrategy):
        read(trainer, "strategy._ddp_kwargs")["find_unused_parameters"] = True
    elif trainer.world_size > 1:
        raise EventlightError(f'{type(trainer.strategy).__name__} is not supported. Pass strategy="ddp".')


def spawns(trainer: pl.Trainer) -> bool:
    return isinstance(trainer.strategy, DDPStrategy) and read(trainer, "strategy._start_method") != "popen"


def leave_sigterm_to_us(trainer: pl.Trainer) -> None:
    """Lightning's handler broadcasts, whatever the other ranks are waiting for. The one from before it still runs."""
    assign(trainer, "_signal_connector._sigterm_notifier_fn", lambda number, frame: None)


def skip_sigterm_broadcast(trainer: pl.Trainer) -> None:
    """Before every batch, Lightning has all ranks wait to hear whether its own handler saw SIGTERM."""
    assign(trainer, "fit_loop.epoch_loop._broadcast_sigterm_tensor", lambda: None)


# Optimisers


def around_optimizer_setup(trainer: pl.Trainer, context: ContextDecorator) -> None:
    """Have `configure_optimizers` run in this context, whoever wrote it and whoever calls it."""
    stock = read(type(trainer.strategy), "setup_optimizers")
    assign(trainer, "strategy.setup_optimizers", context(partial(stock, trainer.strategy)))


@contextmanager
def showing_budget(trainer: pl.Trainer, steps: int, steps_per_epoch: int) -> Iterator[None]:
    """Make `max_epochs`, `max_steps` and `estimated_stepping_batches` those of a phase, for a scheduler to read."""
    steps = max(steps, 1)
    shown = {
        MAX_EPOCHS: math.ceil(steps / steps_per_epoch),
        MAX_STEPS: steps,
        "fit_loop.max_batches": steps_per_epoch * trainer.accumulate_grad_batches,
        # Without a loader, the estimate would ask for one.
        LOADER: CombinedLoader([range(steps_per_epoch)]),
    }
    with ExitStack() as undo:
        for path, value in shown.items():
            undo.callback(assign, trainer, path, read(trainer, path))
            assign(trainer, path, value)
        yield


def step_with(trainer: pl.Trainer, scheduler: Any) -> None:
    assign(trainer, "strategy.lr_scheduler_configs", [LRSchedulerConfig(scheduler, interval="step")])


def step_plateau_schedulers(trainer: pl.Trainer) -> None:
    read(trainer, "fit_loop.epoch_loop.update_lr_schedulers")("epoch", update_plateau_schedulers=True)


def unscale_for_clipping(trainer: pl.Trainer, optimizer: torch.optim.Optimizer) -> None:
    """Lightning leaves float16's loss scaling for a fused optimiser to undo, which would be after clipping."""
    scaler = getattr(trainer.precision_plugin, "scaler", None)
    if scaler is not None and _optimizer_handles_unscaling(optimizer):
        scaler.unscale_(optimizer)


# The loop


def callbacks(trainer: pl.Trainer) -> list[pl.Callback]:
    return read(trainer, "callbacks")


def before_fit_loop(trainer: pl.Trainer, prepare: Callable[[], None]) -> None:
    """Call `prepare` after a checkpoint is restored and before a loader is asked for.

    Lightning has no hook there: `on_fit_start` precedes the optimiser's state, and `on_train_start` follows the loader.
    """
    stock = read(type(trainer.fit_loop), "run")

    def run() -> None:
        prepare()
        assign(trainer, LOADER, None)  # one that an earlier fit or a search for the learning rate has left
        stock(trainer.fit_loop)

    assign(trainer, "fit_loop.run", run)


def restore_stock_methods(trainer: pl.Trainer) -> None:
    """Undo `around_optimizer_setup` and `before_fit_loop`."""
    vars(trainer.strategy).pop("setup_optimizers", None)
    vars(trainer.fit_loop).pop("run", None)


def stops_now(trainer: pl.Trainer) -> bool:
    """Whether a callback has asked to stop, and `min_epochs` and `min_steps` allow it."""
    return trainer.should_stop and read(trainer, "fit_loop._can_stop_early")


def forget_loop_state(checkpoint: dict[str, Any]) -> None:
    checkpoint.pop("loops", None)


def start_at(trainer: pl.Trainer, epoch: int, step: int) -> None:
    """Set Lightning's counters of epochs and steps."""
    for tracker in ("total", "current"):
        for count in ("ready", "started", "processed", "completed"):
            assign(trainer, f"fit_loop.epoch_progress.{tracker}.{count}", epoch)
    steps = "automatic_optimization.optim_progress.optimizer.step.total"
    for path in (f"{steps}.ready", f"{steps}.completed", "_batches_that_stepped"):
        assign(trainer, f"fit_loop.epoch_loop.{path}", step)


def validate_after_this_batch(trainer: pl.Trainer, due: bool) -> None:
    assign(trainer, "val_check_batch", 1 if due else sys.maxsize)


def stop_after_epochs(trainer: pl.Trainer, more: int) -> None:
    assign(trainer, MAX_EPOCHS, read(trainer, "fit_loop.epoch_progress.current.processed") + more)


def end_epoch(trainer: pl.Trainer) -> None:
    """Make the batch just done the epoch's last, without stopping the fit."""
    assign(trainer, "fit_loop.epoch_loop.batch_progress.is_last_batch", True)


def skip_validation(trainer: pl.Trainer) -> None:
    assign(trainer, "limit_val_batches", 0)


def only_score(trainer: pl.Trainer, callbacks: Sequence[pl.Callback]) -> None:
    """Score whole splits with these callbacks, whatever limits, callbacks and loggers the Trainer had for training."""
    settings = {"callbacks": list(callbacks), "loggers": [], "limit_val_batches": 1.0, "limit_test_batches": 1.0}
    for name, value in settings.items():
        assign(trainer, name, value)

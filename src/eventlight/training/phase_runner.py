"""Steering one `Trainer.fit` through its phases, from a place that a checkpoint can hold."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any, cast

import pytorch_lightning as pl
import torch
from pytorch_lightning.callbacks import EarlyStopping, Timer

from eventlight.errors import EventlightError, unknown
from eventlight.training import trainer_control
from eventlight.training.batches import TrainingSet, TrainingSlice
from eventlight.training.interfaces import TaskModule, data_of
from eventlight.training.phases import Phase, PhaseCallback, PhasedModule, Progress
from eventlight.training.plateau import PlateauStep
from eventlight.training.sampler import StepSampler, keyed_seed

NO_END = "the learning rate's schedule needs an end. Set max_epochs or max_steps."


class PhaseRunner(pl.Callback):
    """Decides each epoch's steps, each phase's optimiser, each step's dropout seed, and when to validate and stop.

    Calls run one way. The Trainer calls the runner, the runner calls each `PhaseCallback`, and both of those hand data
    to the datamodule. Asking the datamodule for a loader therefore starts nothing.
    """

    def __init__(self) -> None:
        self.progress = Progress(seed=0)
        self.plan: list[Phase] = []
        self.resumed_step: int | None = None
        self.step_ended = self.validation_due = False
        # Lightning's search for a learning rate trains before `on_fit_start`, and without any callback.
        self._under_way = False
        self._plateau = PlateauStep()

    def start(self, trainer: pl.Trainer, module: PhasedModule, phases: list[Phase], seed: int) -> None:
        """Plan the fit. This comes before DDP wraps the module, and before a checkpoint is restored."""
        self.trainer, self.module, self.data = trainer, module, data_of(trainer)
        self.callbacks = [each for each in trainer_control.callbacks(trainer) if isinstance(each, PhaseCallback)]
        phases = self._make_plan(phases)
        self.progress, self.resumed_step, self._under_way = Progress(seed), None, False
        self._plateau = PlateauStep()
        self.limits = trainer_control.Limits.take_over(trainer)
        _check_monitors(trainer, module, phases)
        trainer_control.allow_unused_parameters(trainer)
        trainer_control.around_optimizer_setup(trainer, self._making_optimizer())
        trainer_control.before_fit_loop(trainer, self._before_first_epoch)
        self._trainable = {name: weight for name, weight in module.named_parameters() if weight.requires_grad}
        self._train_only(phases)
        for pattern in dict.fromkeys(pattern for phase in phases for pattern in phase.optimization.frozen):
            if not any(fnmatchcase(name, pattern) for name, _ in module.named_parameters()):
                warnings.warn(f'The `frozen` pattern "{pattern}" matches no parameter.', stacklevel=1)
        if self.data.batch_size < trainer.world_size and trainer.is_global_zero:
            warnings.warn(
                f"A batch of {self.data.batch_size} leaves {trainer.world_size - self.data.batch_size} of "
                f"{trainer.world_size} devices idle. Raise --data.batch_size, or give each device a fold or seed of "
                "its own with `eventlight study`.",
                stacklevel=1,
            )
        self._hand_over(range(1))  # for a callback that asks for a loader before training starts

    def state_dict(self) -> dict[str, Any]:
        return self._plateau.state_dict(self.trainer) if self._under_way else {}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._plateau.load_state_dict(state_dict)

    def resume(self, checkpoint: dict[str, Any]) -> None:
        self.progress, self.resumed_step = Progress(**checkpoint["eventlight"]["progress"]), checkpoint["global_step"]
        trainer_control.forget_loop_state(checkpoint)

    def _make_plan(self, phases: list[Phase]) -> list[Phase]:
        self._planned_with, self._stand_in = self.module.optimization, replace(phases[-1], data=("train",))
        for callback in self.callbacks:
            phases = callback.plan(phases)
        self.plan = phases
        return phases

    @property
    def phase(self) -> Phase:
        """Until the first starts, and a callback can make its data, the module's own on the training split."""
        return self.plan[self.progress.phase] if self.progress.phase >= 0 else self._stand_in

    @property
    def step(self) -> int:
        """The steps done in this phase."""
        return self.trainer.global_step - self.progress.phase_start

    @property
    def training_set(self) -> TrainingSet:
        return self.data.training_set(self.module.task, self.phase.data)

    @property
    def batch_size(self) -> int:
        return self.phase.batch_size or self.data.batch_size

    @property
    def steps_per_epoch(self) -> int:
        return self.limits.steps_per_epoch(len(self.training_set), self.batch_size)

    @property
    def budget(self) -> int:
        """The steps that this phase may take."""
        epochs, steps = self.phase.epochs, self.phase.steps
        if epochs is None and steps is None:
            epochs, steps = self.limits.max_epochs, self.limits.max_steps
        budgets = [
            count * size for count, size in ((epochs, self.steps_per_epoch), (steps, 1)) if count not in (None, -1)
        ]
        if not budgets:
            raise EventlightError(NO_END)
        return round(self.phase.share * min(budgets))

    @property
    def phase_is_over(self) -> bool:
        return self.progress.phase_stopped or self.step >= self.budget

    @property
    def finished(self) -> bool:
        return self.progress.halted or (self.phase_is_over and self.progress.phase == len(self.plan) - 1)

    @property
    def dev_score(self) -> float:
        """The headline score of the latest validation."""
        return self.module.scores[self.module.metric.headline]

    def halt(self) -> None:
        """End the fit for good, from a callback's `before_phase` on every rank."""
        self.progress.halted = True

    def active_parameters(self) -> list[torch.nn.Parameter]:
        """Freeze what this phase does not train, and return the rest."""
        return self._train_only([self.phase])

    def _train_only(self, phases: list[Phase]) -> list[torch.nn.Parameter]:
        for name, weight in self._trainable.items():
            weight.requires_grad_(any(phase.trains(name) for phase in phases))
        if not (active := [weight for weight in self._trainable.values() if weight.requires_grad]):
            raise EventlightError(f'phase "{phases[0].name}" trains no parameter. Check its `frozen` patterns.')
        return active

    @contextmanager
    def _making_optimizer(self) -> Iterator[None]:
        # DDP waits for a backward pass from every rank, so even an empty slice's loss must depend on a parameter.
        self.smallest_parameter = min(self.active_parameters(), key=torch.numel)
        with trainer_control.showing_budget(self.trainer, self.budget, self.steps_per_epoch):
            yield

    def _before_first_epoch(self) -> None:
        if self._under_way:
            self._prepare_epoch()
            self._plateau.catch_up(self.trainer)
        else:
            if self.trainer.max_steps > 0:
                trainer_control.skip_validation(self.trainer)
            self._hand_over(range(max(self.trainer.max_steps, 1)))

    def _prepare_epoch(self) -> None:
        """Start the next phase if this one is over, and give the datamodule what is left of the current epoch."""
        self._skip_finished_phases()
        trainer, per_epoch = self.trainer, self.steps_per_epoch
        epochs_left = math.ceil(self.budget / per_epoch) - self.step // per_epoch
        trainer_control.stop_after_epochs(trainer, 0 if self.finished else epochs_left)
        optimizer = trainer.optimizers[0]
        if not trainer.lr_scheduler_configs and "peak_lr" in optimizer.param_groups[0]:
            trainer_control.step_with(trainer, self.phase.optimization.scheduler(optimizer, self.step, self.budget))
        end = self.step if self.finished else min(self.budget, (self.step // per_epoch + 1) * per_epoch)
        self._hand_over(range(self.step, end))

    def _hand_over(self, steps: range) -> None:
        trainer, repeats = self.trainer, bool(self.limits.overfit_batches)
        sampler = StepSampler(
            self.training_set.sizes,
            self.batch_size,
            self.steps_per_epoch,
            steps,
            keyed_seed(self.progress.seed, 0 if repeats else max(self.progress.phase, 0)),
            trainer.global_rank,
            trainer.world_size,
            trainer.accumulate_grad_batches,
            repeats,
        )
        self.data.set_next_epoch(self.training_set, sampler)

    def _skip_finished_phases(self) -> None:
        """Move on to a phase that has steps left, if there is one."""
        progress = self.progress
        while progress.phase < 0 or (self.phase_is_over and not self.finished):
            progress.phase += 1
            progress.phase_start = self.trainer.global_step
            progress.phase_best, progress.stale_validations, progress.phase_stopped = None, 0, False
            torch.manual_seed(keyed_seed(progress.seed, progress.phase, 0))
            for callback in self.callbacks:
                callback.before_phase(self.trainer, self.module, self.phase)
            self.module.zero_grad()
            self.trainer.strategy.setup_optimizers(self.trainer)

    def on_fit_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if self.module.optimization is not self._planned_with:  # a LearningRateFinder has set the rates
            self._make_plan(self.module.phases())
        self._under_way = True
        trainer_control.start_at(trainer, self.progress.epoch, self.resumed_step or 0)

    def on_train_epoch_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._plateau.is_due = False  # Lightning has taken the last epoch's step by now

    def on_train_batch_start(
        self, trainer: pl.Trainer, pl_module: pl.LightningModule, batch: TrainingSlice, batch_idx: int
    ) -> None:
        torch.manual_seed(batch.dropout_seed)
        self.step_ended = (batch_idx + 1) % trainer.accumulate_grad_batches == 0
        done = self.step + 1
        scheduled = done == self.budget or self.limits.validates_after(done, self.steps_per_epoch)
        self.validation_due = self.step_ended and scheduled and trainer.enable_validation and self.phase.validates
        trainer_control.validate_after_this_batch(trainer, self.validation_due)
        # Counted ahead, so that a checkpoint that any callback writes after this step has it.
        ends_epoch = self.step_ended and (done % self.steps_per_epoch == 0 or done == self.budget)
        self.progress.epoch, self._plateau.is_due = self.progress.epoch + ends_epoch, ends_epoch

    def on_validation_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        progress = self.progress
        if trainer.state.fn != "fit" or trainer.sanity_checking or progress.validated_step == trainer.global_step:
            return
        progress.validated_step, self.validation_due = trainer.global_step, False
        score = self.dev_score
        if self.phase.supplies_best and (progress.best_score is None or score > progress.best_score):
            progress.best_score, progress.best_step = score, trainer.global_step
        if progress.phase_best is None or score > progress.phase_best:
            progress.phase_best, progress.stale_validations = score, 0
        else:
            progress.stale_validations += 1
        if progress.stale_validations == self.phase.optimization.patience:
            progress.phase_stopped = self._plateau.is_due = True
            trainer_control.end_epoch(trainer)

    def on_train_epoch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if not trainer_control.stops_now(trainer):
            self._prepare_epoch()

    def on_train_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._plateau.is_due = False
        # A time limit can be raised. Any other callback's stop is final.
        timers = [each for each in trainer_control.callbacks(trainer) if isinstance(each, Timer)]
        self.progress.halted |= trainer.should_stop and not timers

    def teardown(self, trainer: pl.Trainer, pl_module: pl.LightningModule, stage: str) -> None:
        if stage == "fit":
            self.limits.apply(trainer)
            trainer_control.restore_stock_methods(trainer)
            for weight in self._trainable.values():
                weight.requires_grad_(True)


def runner_of(module: pl.LightningModule) -> PhaseRunner:
    """For a callback's hooks, where Lightning knows the module only as a LightningModule."""
    return cast(PhaseRunner, module.runner)


def _check_monitors(trainer: pl.Trainer, module: TaskModule, phases: list[Phase]) -> None:
    """A mistyped score would otherwise show only after the first validation."""
    scores = module.metric.scores(module.metric.counts.cpu().numpy())
    logged = [*(f"dev/{name}" for name in scores), "dev/best"]
    # A pattern, since the terms that a subclass adds are not known before its first step.
    logged += ["dev/loss", "dev/*_loss"] * module.logs_dev_loss
    for callback in trainer_control.callbacks(trainer):
        if isinstance(callback, EarlyStopping) and not all(phase.validates for phase in phases):
            raise EventlightError("EarlyStopping knows nothing of phases. Use --model.optimization.patience instead.")
        if (
            isinstance(callback, EarlyStopping)
            and callback.monitor.startswith(("dev", "val"))
            and not any(fnmatchcase(callback.monitor, name) for name in logged)
        ):
            raise unknown("score to monitor", callback.monitor, logged)

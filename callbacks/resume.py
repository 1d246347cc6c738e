"""Checkpoints from which a fit goes on exactly, and stopping on a signal without losing a step."""

import shutil
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch
from pytorch_lightning.plugins import TorchCheckpointIO

from eventlight.errors import EventlightError, first_line
from eventlight.files import replacing
from eventlight.training.phase_runner import runner_of
from eventlight.training.ranks import call_meeting, is_meeting_called
from eventlight.training.trainer_control import assign, skip_sigterm_broadcast

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGUSR1)


class Interrupted(BaseException):
    """A signal stopped the work, and what was trained is saved. Like KeyboardInterrupt, it is no error to handle."""

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.signal = signal.Signals(signal_number)
        # Whether the ranks agreed on the stop, so that each can wait for the others.
        self.by_all_ranks = False
        self.announced = False


def interrupt(number: int, frame: object = None) -> None:
    """The signal handler for when there is nothing to save."""
    raise Interrupted(number)


def _handle_stops(handler: Callable[[int, Any], None]) -> None:
    # Lightning puts back the handlers from before the fit when it ends.
    if threading.current_thread() is threading.main_thread():
        for number in STOP_SIGNALS:
            signal.signal(number, handler)


class CheckpointFiles(TorchCheckpointIO):
    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None) -> None:
        with replacing(Path(path)) as draft, draft.open("wb") as file:
            try:
                torch.save(checkpoint, file)
            except RuntimeError as error:
                raise EventlightError(
                    f"cannot write {path} ({first_line(error.__context__ or error)}). The earlier checkpoint is "
                    "intact: make room on the disk and run the same command."
                ) from None


class ResumeCheckpoint(pl.callbacks.Checkpoint):
    """Writes `last.ckpt` to resume from and `best.ckpt`, the weights that dev chose.

    `last.ckpt` is written every `every` steps, with each new best score, between phases and at the end. On SIGINT,
    SIGTERM or SIGUSR1 to any rank, all ranks finish the step and its validation, save, and raise `Interrupted`.
    Between phases, where a callback may generate or relabel for long, all is saved and a signal raises it at once.
    """

    def __init__(self, folder: str | Path, every: int = 500) -> None:
        if every < 1:
            raise EventlightError(f"checkpoint_every must be at least 1, not {every}.")
        self.last, self.best, self.every = Path(folder) / "last.ckpt", Path(folder) / "best.ckpt", every
        self.seconds = 0.0
        self._signal = 0

    def state_dict(self) -> dict[str, Any]:
        return {"seconds": self.seconds}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.seconds = state_dict["seconds"]

    def on_fit_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        assign(trainer, "strategy.checkpoint_io", CheckpointFiles())
        skip_sigterm_broadcast(trainer)
        self._signal, self._saved = 0, self._place(trainer, pl_module)
        if trainer.ckpt_path and Path(trainer.ckpt_path).resolve() == self.last.resolve():
            # A kill may have come between the two files.
            self._copy_if_best(trainer, pl_module)

    def on_train_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        _handle_stops(self._note_signal)

    def on_train_epoch_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        _handle_stops(self._note_signal)
        # So that what callbacks did to prepare a phase is not done again.
        if runner_of(pl_module).step == 0 and (trainer.global_step or runner_of(pl_module).callbacks):
            self._save(trainer, pl_module)

    def on_before_backward(self, trainer: pl.Trainer, pl_module: pl.LightningModule, loss: torch.Tensor) -> None:
        if self._signal and trainer.world_size > 1:
            call_meeting(trainer.global_step + 1)

    def on_train_batch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule, *_: Any, **__: Any) -> None:
        if not runner_of(pl_module).step_ended or runner_of(pl_module).validation_due:
            return
        is_alone, saves = trainer.world_size == 1, self._save_is_due(trainer, pl_module)
        if is_alone or saves or is_meeting_called(trainer.global_step, pl_module.device):
            self._after_step(trainer, pl_module)

    def on_validation_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if trainer.state.fn != "fit" or trainer.sanity_checking:
            return
        if runner_of(pl_module).progress.best_step == trainer.global_step:
            self._save(trainer, pl_module)
            self._copy_if_best(trainer, pl_module)
        self._after_step(trainer, pl_module)

    def on_train_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._save(trainer, pl_module)

    def _note_signal(self, number: int, frame: object) -> None:
        self._signal = number

    def _save_is_due(self, trainer: pl.Trainer, module: pl.LightningModule) -> bool:
        return runner_of(module).phase_is_over or trainer.global_step % self.every == 0

    def _after_step(self, trainer: pl.Trainer, module: pl.LightningModule) -> None:
        stop = self._signal
        if trainer.world_size > 1:
            stop = int(trainer.strategy.reduce(torch.tensor(stop, device=module.device), reduce_op="max"))
        if stop or self._save_is_due(trainer, module):
            self._save(trainer, module)
        if stop:
            interrupted = Interrupted(stop)
            interrupted.by_all_ranks = True
            raise interrupted
        if runner_of(module).phase_is_over:
            _handle_stops(interrupt)
            # One that came during the save has no next step to wait for.
            if self._signal:
                interrupt(self._signal)

    @staticmethod
    def _place(trainer: pl.Trainer, module: pl.LightningModule) -> tuple[int, int, bool]:
        progress = runner_of(module).progress
        return trainer.global_step, progress.phase, progress.halted

    def _save(self, trainer: pl.Trainer, module: pl.LightningModule) -> None:
        if (place := self._place(trainer, module)) != self._saved:
            started = time.perf_counter()
            trainer.save_checkpoint(self.last, weights_only=False)
            self._saved, self.seconds = place, self.seconds + time.perf_counter() - started

    def _copy_if_best(self, trainer: pl.Trainer, module: pl.LightningModule) -> None:
        """`best.ckpt` follows `last.ckpt`, so it never holds weights that a resumed run does not know of."""
        # At a phase's step 0 a callback may have changed the weights that were scored.
        runner = runner_of(module)
        if trainer.is_global_zero and runner.progress.best_step == trainer.global_step and runner.step:
            started = time.perf_counter()
            with replacing(self.best) as draft:
                shutil.copyfile(self.last, draft)
            self.seconds += time.perf_counter() - started

"""Exact resume for a user's ReduceLROnPlateau, which Lightning steps after every checkpoint of an epoch is written."""

from typing import Any

import pytorch_lightning as pl
import torch

from eventlight.training import trainer_control


class PlateauStep:
    """The step that a checkpoint's scheduler has yet to take, and the scores that it watches."""

    def __init__(self) -> None:
        self.is_due = False
        self._stored: dict[str, Any] = {}

    def state_dict(self, trainer: pl.Trainer) -> dict[str, Any]:
        names = [config.monitor for config in trainer.lr_scheduler_configs if config.reduce_on_plateau]
        watched = {name: float(score) for name, score in trainer.callback_metrics.items() if name in names}
        return {"watched": watched, "is_due": self.is_due} if watched else {}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._stored = state_dict

    def catch_up(self, trainer: pl.Trainer) -> None:
        """After a resume, take the step that the checkpoint was written too early to hold."""
        stored, self._stored, self.is_due = self._stored, {}, False
        trainer.callback_metrics.update(
            {name: torch.tensor(score) for name, score in stored.get("watched", {}).items()}
        )
        if stored.get("is_due"):
            trainer_control.step_plateau_schedulers(trainer)

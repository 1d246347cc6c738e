"""TF32: float32 matrix products on a GPU's tensor cores, with their inputs rounded to 10 bits of mantissa."""

import logging
from contextlib import ExitStack
from typing import Any

import pytorch_lightning as pl
import torch

from eventlight.nn.cudnn import cudnn_tf32

log = logging.getLogger(__name__)


class TensorFloat32(pl.Callback):
    """Uses TF32 in training steps only, so that a run's scores are those of its exported model."""

    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled
        # Each puts torch's settings back when it is closed.
        self._fit, self._step = ExitStack(), ExitStack()

    def on_fit_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._fit.enter_context(cudnn_tf32(False))

    def on_train_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        unused = not self.enabled and trainer.precision == "32-true" and pl_module.device.type == "cuda"
        if unused and torch.cuda.get_device_capability(pl_module.device) >= (8, 0):
            log.info("This GPU trains faster with --tf32 true, or with --trainer.precision bf16-mixed.")

    def on_train_batch_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule, *_: Any, **__: Any) -> None:
        if self.enabled and pl_module.device.type == "cuda":
            self._step.callback(torch.set_float32_matmul_precision, torch.get_float32_matmul_precision())
            torch.set_float32_matmul_precision("high")
            self._step.enter_context(cudnn_tf32(True))

    def on_train_batch_end(self, *_: Any, **__: Any) -> None:
        self._step.close()

    def on_fit_end(self, *_: Any, **__: Any) -> None:
        self._step.close()
        self._fit.close()

    on_exception = on_fit_end

"""The hooks through which a Trainer sets up, trains and checkpoints a `DocumentModule`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Self, cast

import pytorch_lightning as pl
import torch
from pytorch_lightning.plugins import Precision
from pytorch_lightning.utilities import GradClipAlgorithmType

from eventlight.encoding.sentences import TextRules
from eventlight.errors import EventlightError
from eventlight.files import check_format_version
from eventlight.lightning_modules import checkpoints
from eventlight.lightning_modules.holding import NetworkHolder
from eventlight.nn.encoder import text_encoders
from eventlight.storage.exported import plain
from eventlight.storage.migrations import text_rules, upgrade_checkpoint
from eventlight.training import losses, trainer_control
from eventlight.training.batches import TrainingSlice
from eventlight.training.interfaces import TaskModule
from eventlight.training.optimization import Optimization
from eventlight.training.phase_runner import PhaseRunner
from eventlight.training.step_log import StepLog


class TrainingHooks(NetworkHolder):
    """The half of `DocumentModule` that answers to Lightning. It is of no use without the other."""

    optimization: Optimization
    runner: PhaseRunner
    step_log: StepLog

    @property
    def hparams_initial(self) -> Any:
        """What loggers get: plain data, which any of them can write."""
        return plain(self.hparams)

    @property
    def learning_rate(self) -> float:
        """The encoder's peak rate. Setting it sets the other layers' too, since `Tuner.lr_find` tries one for all."""
        return self.optimization.learning_rate

    @learning_rate.setter
    def learning_rate(self, rate: float) -> None:
        self.optimization = replace(self.optimization, learning_rate=rate, head_learning_rate=rate)
        if "optimization" in self.hparams:
            self.hparams["optimization"] = self.optimization

    @classmethod
    def load_from_checkpoint(
        cls,
        checkpoint_path: Any,
        map_location: Any = "cpu",
        hparams_file: Any = None,
        strict: bool | None = None,
        weights_only: bool | None = None,
        **overrides: Any,
    ) -> Self:
        """The model in a checkpoint, from that file alone. Only data is read from it, whatever `weights_only` says."""
        return checkpoints.load(cls, checkpoint_path, map_location, hparams_file, strict, overrides)

    def on_save_checkpoint(self: Any, checkpoint: dict[str, Any]) -> None:
        checkpoint["eventlight"] = self.description() | {"progress": asdict(self.runner.progress)}
        checkpoint[self.CHECKPOINT_HYPER_PARAMS_KEY] = checkpoint["eventlight"]["hyperparameters"]

    def on_load_checkpoint(self: Any, checkpoint: dict[str, Any]) -> None:
        if (trainer := trainer_control.read(self, "_trainer")) is None:
            return  # `load_from_checkpoint` has built the model to fit
        stored = checkpoint.get("eventlight", {})
        check_format_version(stored.get("format_version"), Path(trainer.ckpt_path or "the checkpoint"))
        upgrade_checkpoint(checkpoint)
        if (rules := text_rules(stored["text_rules"])) != self.text_rules:
            self._read_text_by(rules, trainer.datamodule)
        for what, differs in (
            ("labels", stored["task"] != self.task.settings()),
            ("LoRA settings", stored.get("adapters") != plain(self._adapters)),
        ):
            if differs:
                raise EventlightError(f"the checkpoint has other {what} than this model. Use `load_from_checkpoint`.")
        if trainer.state.fn == "fit":
            own, old = plain(self.settings), stored["hyperparameters"]
            for name in (name for name in own if name not in ("dropout", "threshold") and own[name] != old.get(name)):
                raise EventlightError(
                    f"the checkpoint was trained with {name}={old.get(name)!r}, and this model has {own[name]!r}. "
                    "Pass the same value, or use `load_from_checkpoint`."
                )
            self.runner.resume(checkpoint)

    def _read_text_by(self: Any, rules: TextRules, data: Any) -> None:
        """Take a checkpoint's rules. Lightning opens it only after `setup` has made the task."""
        subwords = self.task.subwords.with_rules(rules)
        if hasattr(data, "training_set"):
            data.use_text_rules(rules)
            self.set_task(self.learn_task(data.documents("train"), subwords))
        else:
            self.set_task(self.task.from_settings(subwords, self.task.settings()))

    def configure_callbacks(self) -> list[pl.Callback]:
        return [self.runner, self.step_log]

    def setup(self: Any, stage: str) -> None:
        data = self.trainer.datamodule
        if hasattr(data, "training_set"):
            self.build_for(data)
        elif stage != "predict":
            raise EventlightError("pass one of Eventlight's datamodules to the Trainer, as `datamodule=`.")
        self.check_built()
        if stage == "fit":
            self._adapt(self.optimization.lora)
            for encoder in text_encoders(self) if self.optimization.gradient_checkpointing else ():
                encoder.checkpoint_gradients()
            self.train()
            self.runner.start(self.trainer, self, self.phases(), global_seed())

    def configure_optimizers(self) -> Any:
        """Called for each phase. Unless a subclass adds a scheduler, the fit gives this optimiser the phase's own."""
        active = self.runner.active_parameters()
        pretrained = {weight for encoder in text_encoders(self) for weight in encoder.transformer.parameters()}
        return self.runner.phase.optimization.build(
            (weight for weight in active if weight in pretrained),
            (weight for weight in active if weight not in pretrained),
            fused=True,
        )

    def clip_gradients(
        self, optimizer: Any, gradient_clip_val: Any = None, gradient_clip_algorithm: Any = None
    ) -> None:
        # Lightning's mixed precision refuses any fused optimiser, even in bfloat16, where nothing is scaled.
        if gradient_clip_val:
            trainer_control.unscale_for_clipping(self.trainer, optimizer)
            algorithm = GradClipAlgorithmType(gradient_clip_algorithm or "norm")
            Precision.clip_gradients(self.trainer.precision_plugin, optimizer, gradient_clip_val, algorithm)

    def training_step(self, batch: TrainingSlice, batch_index: int) -> dict[str, Any]:
        shares = losses.shares(cast(TaskModule, self), batch, zero=self.runner.smallest_parameter.sum().float() * 0)
        terms, own = torch.stack(list(shares.values())), len(batch.denominators)
        added = dict(zip(list(shares)[own:], terms.detach()[own:], strict=True))
        # DDP and accumulation average over the slices, and the batch's loss is their sum.
        return {"loss": terms.sum() * batch.slices, "terms": terms.detach()[:own], "added_terms": added}


@contextmanager
def seeded() -> Iterator[None]:
    """New layers start the same on every rank, and the caller's random state stays as it was."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(global_seed())
        yield


def global_seed() -> int:
    """The seed given to `seed_everything`. Without one, ranks must still agree."""
    return int(os.environ.get("PL_GLOBAL_SEED", 0))

"""A recipe and flags, parsed by LightningCLI into a model, a datamodule and a Trainer."""

import json
import warnings
from argparse import ArgumentError
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import yaml
from pytorch_lightning.cli import LightningArgumentParser, LightningCLI
from pytorch_lightning.plugins.environments import ClusterEnvironment
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from eventlight import cluster
from eventlight.datamodules import DocumentDataModule
from eventlight.encoding.sentences import TEXT_RULES
from eventlight.errors import EventlightError, first_line, unknown
from eventlight.lightning_modules import DocumentModule
from eventlight.runs.differences import flattened
from eventlight.runs.setting_errors import explained, wrong_nulls
from eventlight.runs.tracking import Tracking
from eventlight.storage.migrations import text_rules
from eventlight.training import trainer_control
from eventlight.training.phase_runner import NO_END
from eventlight.training.tf32 import TensorFloat32

# Weights stay in float32, which is what an exported model holds.
PRECISIONS = ("32-true", "bf16-mixed", "16-mixed")


class Experiment(LightningCLI):
    """Parsing makes the model and the datamodule, which are cheap until used. The Trainer is made on request."""

    model: DocumentModule
    datamodule: DocumentDataModule

    def __init__(self, arguments: Sequence[str], explain: bool = True) -> None:
        trainer_control.read(LightningCLI, "_set_seed")  # overridden below
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "LightningCLI's args parameter")
                super().__init__(
                    DocumentModule,
                    DocumentDataModule,
                    subclass_mode_model=True,
                    subclass_mode_data=True,
                    save_config_callback=None,
                    trainer_defaults={"num_sanity_val_steps": 0, "enable_model_summary": False, **cluster.layout()},
                    seed_everything_default=1,
                    parser_kwargs={"prog": "eventlight fit", "exit_on_error": False},
                    args=_with_nested_nulls(arguments),
                    run=False,
                    auto_configure_optimizers=False,
                    load_from_checkpoint_support=False,
                )
        except (ArgumentError, ValueError) as error:
            if not explain or isinstance(error, EventlightError):
                raise
            files = [value for flag, value in pairwise(arguments) if flag == "--config"]
            files += [each.removeprefix("--config=") for each in arguments if each.startswith("--config=")]
            try:
                known = flattened(Experiment([f"--config={file}" for file in files], explain=False).settings())
            except (ArgumentError, ValueError) as own:
                names = ", ".join("the run's config.yaml" if file.startswith("{") else file for file in files)
                raise explained(error, (), names if str(own) == str(error) else "") from None
            raise explained(error, known) from None

    def add_arguments_to_parser(self, parser: LightningArgumentParser) -> None:
        parser.add_argument("--test", type=bool, default=True, help="Score the test split after training.")
        parser.add_argument("--checkpoint_every", type=int, default=500, help="Optimiser steps between checkpoints.")
        parser.add_argument("--tf32", type=bool, default=False, help="Train with TF32 products on a GPU that has them.")
        about = "How a new run splits and reads text: 1 repeats release 0.1.0. A resumed run keeps its own."
        parser.add_argument("--text_rules", type=int, default=TEXT_RULES.version, help=about)
        parser.add_argument("--wandb", type=Tracking, default=Tracking())

    def _set_seed(self) -> None:
        seed = self.config.seed_everything
        if isinstance(seed, bool) or not 0 <= seed < 2**32:
            raise EventlightError("--seed_everything must be a whole number from 0 to 2^32 - 1, so that a run repeats.")
        pl.seed_everything(seed, verbose=False)

    def instantiate_classes(self) -> None:
        if self.config.get("data") is None:
            raise EventlightError("the recipe has no `data` section. `eventlight recipes` lists some to start from.")
        for name in ("data.init_args.root", "data.init_args.ontology"):
            if path := self.config.get(name):
                # Stored in full, so that `test` finds the data from any working folder.
                self.config[name] = str(Path(path).expanduser().resolve())
        try:
            self.config_init = self.parser.instantiate(self.config)
        except (TypeError, ValueError):
            for flag, kind in wrong_nulls(self.config.as_dict()):
                raise EventlightError(
                    f"--{flag} cannot be null for {kind}. Give it a value, or leave it out."
                ) from None
            raise
        self.model, self.datamodule = self.config_init.model, self.config_init.data
        self.model.text_rules = text_rules(self.config.text_rules)
        self.tracking: Tracking = self.config_init.wandb
        self.callbacks: list[pl.Callback] = _as_list(self.config_init.trainer.callbacks)

    def dump(self) -> str:
        return self.parser.dump(self.config, skip_unset=False, skip_validation=True)

    def settings(self) -> dict[str, Any]:
        return yaml.safe_load(self.dump())

    def make_trainer(
        self, folder: Path, callbacks: Sequence[pl.Callback] = (), loggers: Sequence[Any] = ()
    ) -> pl.Trainer:
        """The recipe's Trainer, with these callbacks and loggers after its own."""
        given = self.config_init.trainer
        plugins = _as_list(given.plugins)
        if not any(isinstance(plugin, ClusterEnvironment) for plugin in plugins):
            plugins.append(cluster.environment())
        # First, so that TF32 is off again before any other callback predicts or stops the fit.
        own = [TensorFloat32(self.config.tf32), pl.callbacks.LambdaCallback(on_fit_start=self._log_settings)]
        try:
            trainer = self.instantiate_trainer(
                callbacks=[*own, *self.callbacks, *callbacks],
                logger=[*_as_list(given.logger), *loggers],
                plugins=plugins,
                default_root_dir=folder,
                enable_progress_bar=False,
                enable_checkpointing=any(isinstance(each, pl.callbacks.Checkpoint) for each in callbacks),
                enable_autolog_hparams=False,
            )
            plugins[-1].validate_settings(trainer.num_devices, trainer.num_nodes)
        except (MisconfigurationException, ValueError, TypeError) as error:
            raise EventlightError(f"the Trainer's settings cannot be used: {first_line(error)}.") from None
        _check_trainer(trainer)
        trainer_control.leave_sigterm_to_us(trainer)
        return trainer

    def _log_settings(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        """Give a recipe's own loggers every setting, under the name of its flag."""
        if not trainer_control.read(trainer, "fast_dev_run"):
            for logger in _as_list(self.config_init.trainer.logger):
                logger.log_hyperparams(flattened(self.settings()))
                logger.save()


def _with_nested_nulls(arguments: Sequence[str]) -> list[str]:
    """`--data.draw.share null` as `--data.draw={"share": null}`. That deep, the parser takes null for a word."""
    words: list[str] = []
    for word in arguments:
        if word == "null" and words and words[-1].startswith("--") and "=" not in words[-1]:
            word = f"{words.pop()}=null"
        part, _, rest = word.replace(".init_args.", ".").removesuffix("=null").partition(".")
        if word.endswith("=null") and part in ("--model", "--data") and "." in rest and "=" not in rest:
            group, _, name = rest.rpartition(".")
            word = f"{part}.{group}={json.dumps({name: None})}"
        words.append(word)
    return words


def _check_trainer(trainer: pl.Trainer) -> None:
    if trainer.precision not in PRECISIONS:
        raise unknown("--trainer.precision", trainer.precision, PRECISIONS)
    if trainer_control.spawns(trainer):
        raise EventlightError(
            "ddp_spawn and other strategies that spawn are not supported. Use --trainer.strategy ddp."
        )
    for name in ("max_epochs", "max_steps", "limit_train_batches", "accumulate_grad_batches"):
        if getattr(trainer, name) == 0 or (name == "accumulate_grad_batches" and getattr(trainer, name) < 0):
            raise EventlightError(f"--trainer.{name} {getattr(trainer, name)} would train nothing.")
    if trainer.max_epochs == trainer.max_steps == -1:
        raise EventlightError(NO_END)


def _as_list(value: Any) -> list[Any]:
    if value is None or isinstance(value, bool):
        return []
    return list(value) if isinstance(value, list | tuple) else [value]

"""Training as a user of Lightning does, without the `fit` command."""

import pytorch_lightning as pl

from eventlight.experiments import find_recipe
from eventlight.runs.experiment import Experiment


class Rows(pl.loggers.Logger):
    name, version = "rows", 0

    def __init__(self):
        super().__init__()
        self.rows = []

    def log_hyperparams(self, settings):
        self.settings = settings

    def log_metrics(self, metrics, step=None):
        self.rows.append(metrics)

    def column(self, name):
        return [row[name] for row in self.rows if name in row]


def experiment_of(flags):
    return Experiment([f"--config={find_recipe(flags[0].removeprefix('--config='))}", *flags[1:]])


def variant(model, kind=None, **settings):
    """A new model with the same settings but for these, of the same class or of `kind`."""
    return (kind or type(model))(**dict(model.hparams) | settings)


def plain_trainer(folder, **settings):
    quiet = dict.fromkeys(("logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"), False)
    usual = {"accelerator": "cpu", "default_root_dir": folder, "log_every_n_steps": 1, "num_sanity_val_steps": 0}
    return pl.Trainer(**quiet | usual | settings)

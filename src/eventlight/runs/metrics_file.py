"""`metrics.csv`: the log that every run writes."""

import csv
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
from pytorch_lightning.loggers import Logger
from pytorch_lightning.utilities import rank_zero_only

from eventlight.files import replacing, writing


class MetricsFile(Logger, pl.Callback):
    """A logger whose rows are in the checkpoint, so that a resume takes back those that came after it.

    Timings are left out, which makes the file of a resumed run equal that of an unbroken one.
    """

    name = "metrics"
    version = 0

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.rows: list[dict[str, Any]] = []
        self._columns: list[str] = []

    def state_dict(self) -> dict[str, Any]:
        return {"rows": self.rows}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.rows = state_dict["rows"]

    @rank_zero_only
    def on_fit_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._rewrite()

    def log_hyperparams(self, *_: Any, **__: Any) -> None:
        """They are in config.yaml."""

    @rank_zero_only
    def log_metrics(self, metrics: dict[str, float], step: int | None = None) -> None:
        row = {"step": step} | {name: value for name, value in metrics.items() if not name.startswith("speed/")}
        self.rows.append(row)
        if row.keys() - self._columns:
            self._rewrite()
        else:
            with writing(self.path), self.path.open("a", encoding="utf-8", newline="") as file:
                csv.DictWriter(file, self._columns).writerow(row)

    def _rewrite(self) -> None:
        self._columns = list(dict.fromkeys(["step", *(name for row in self.rows for name in row)]))
        with replacing(self.path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, self._columns)
            writer.writeheader()
            writer.writerows(self.rows)

"""A run's folder: its files, and the lock that keeps a second writer out."""

from pathlib import Path
from typing import Any

from eventlight.errors import EventlightError
from eventlight.files import (
    FORMAT_VERSION,
    RUN_HEADER,
    check_format_version,
    read_json,
    read_yaml,
    write_text,
)
from eventlight.outputs import Writer
from eventlight.storage.migrations import upgrade_config, upgrade_scores


def stored_config(file: Path) -> dict[str, Any] | None:
    """A run's config.yaml in today's format, or None for any other file."""
    header = file.read_text(encoding="utf-8-sig", errors="replace").partition("\n")[0].strip()
    if not (version := header.removeprefix(RUN_HEADER)).isdigit():
        return None
    check_format_version(int(version), file)
    upgrade_config(config := read_yaml(file), int(version))
    return config


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser()
        self.config = self.path / "config.yaml"
        self.metrics = self.path / "metrics.csv"
        self.checkpoints = self.path / "checkpoints"
        self.last = self.checkpoints / "last.ckpt"
        self.best = self.checkpoints / "best.ckpt"
        self.model = self.path / "model"
        self.predictions = self.path / "predictions"
        self.generated = self.path / "generated"
        self.scores = self.path / "scores.json"
        self.study_note = self.path / "study.json"

    def counts(self, split: str) -> Path:
        return self.predictions / f"{split}.counts.json"

    def read_config(self) -> dict[str, Any] | None:
        """The settings that the run was last started with, or None where nothing has been started."""
        return stored_config(self.config) if self.config.is_file() else None

    def results(self) -> list[Path]:
        """What scoring writes."""
        kinds = ("jsonl", "gold.jsonl", "baseline.jsonl", "counts.json")
        return [self.scores, *(self.predictions / f"{split}.{kind}" for split in ("dev", "test") for kind in kinds)]

    def writer(self, overwrite: bool) -> Writer:
        return Writer("fit", overwrite, owns_folder=self.read_config() is not None)

    def state(self) -> list[Path]:
        """What training keeps up to date. Without a mark, they are the run's if the folder is."""
        samples = (self.generated / f"{verdict}.jsonl" for verdict in ("kept", "rejected"))
        return [self.config, self.metrics, self.last, self.best, self.path / "relabeling.json", *samples]

    def write_config(self, text: str) -> None:
        write_text(self.config, f"{RUN_HEADER}{FORMAT_VERSION}\n{text}")

    def read_scores(self) -> dict[str, Any] | None:
        """`scores.json`, which a run writes last."""
        if not self.scores.exists():
            return None
        scores = read_json(self.scores)
        check_format_version(scores.get("format_version") if isinstance(scores, dict) else None, self.scores)
        upgrade_scores(scores)
        return scores


def has_version(file: Path) -> bool:
    """Whether it is a `scores.json` or a `summary.json` of Eventlight's, which tells whose the files beside it are."""
    try:
        return type(read_json(file)["format_version"]) is int
    except (OSError, EventlightError, LookupError, TypeError):
        return False

"""A run's folder: its files, and the lock that keeps a second writer out."""

import errno
import fcntl
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventlight.errors import EventlightError
from eventlight.files import FORMAT_VERSION, check_format_version, make_folder, read_json, read_yaml, write_text

__all__: list[str] = []

HEADER = "# Eventlight run, format version "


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

    def counts(self, split: str) -> Path:
        return self.predictions / f"{split}.counts.json"

    def read_config(self) -> dict[str, Any] | None:
        """The settings that the run was last started with, or None where nothing has been started."""
        if self.config.is_file():
            header = self.config.read_text(encoding="utf-8-sig", errors="replace").partition("\n")[0].strip()
            if (version := header.removeprefix(HEADER)).isdigit():
                check_format_version(int(version), self.config)
                return read_yaml(self.config)
        for taken in (self.config, self.metrics, self.checkpoints, self.model, self.predictions, self.scores):
            if taken.exists():
                raise EventlightError(
                    f"{self.path} has no config.yaml of an Eventlight run, and a run there would overwrite "
                    f"{taken.name}. Choose another --run_dir."
                )
        return None

    def write_config(self, text: str) -> None:
        write_text(self.config, f"{HEADER}{FORMAT_VERSION}\n{text}")

    def read_scores(self) -> dict[str, Any] | None:
        """`scores.json`, which a run writes last."""
        if not self.scores.exists():
            return None
        scores = read_json(self.scores)
        check_format_version(scores.get("format_version") if isinstance(scores, dict) else None, self.scores)
        return scores


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Hold a folder against other commands. One that this created and that stays empty is removed again.

    The lock is the kernel's, so it ends with its process on whatever host. It is a POSIX record lock because loader
    workers, which outlive a killed trainer by some seconds, do not inherit that kind.
    """
    created, lock_file = not folder.exists(), folder / ".lock"
    make_folder(folder)
    with lock_file.open("a") as lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EAGAIN):
                raise EventlightError(
                    f"another eventlight command is running in {folder}. Wait for it, or choose another folder."
                ) from None
            warnings.warn(
                f"{folder} cannot be locked ({error.strerror}): start one command in it at a time.", stacklevel=1
            )
        try:
            yield
        finally:
            if created and list(folder.iterdir()) == [lock_file]:
                lock_file.unlink()
                folder.rmdir()

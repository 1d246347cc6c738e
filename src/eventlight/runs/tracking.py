"""Logging a run to Weights & Biases. Nothing here imports `wandb` unless a project is named."""

import os
import secrets
import signal
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from pytorch_lightning.loggers import WandbLogger

from eventlight.callbacks.resume import Interrupted
from eventlight.errors import EventlightError, first_line
from eventlight.files import write_text
from eventlight.formats import iter_jsonl
from eventlight.runs.error_table import COLUMNS, error_rows
from eventlight.runs.evaluation import Evaluation
from eventlight.runs.folder import RunFolder
from eventlight.runs.stopping import announce

MOST_ROWS = 1000
LONGEST_TAG = 64


@dataclass(frozen=True)
class Tracking:
    """Weights & Biases.

    Args:
        project: The project to log to. Without one, W&B is off.
        entity: The user or team that owns the project.
        tags: Tags for the run, of up to 64 characters. Empty ones are left out.
        group: The run's group. A study's runs get the name of its folder.
        name: The run's name. By default, that of its folder.
        offline: Write to the run folder only, for `wandb sync` to send later.
        log_model: Log the exported model as an artifact.
        log_text: Log tables of errors in context and of generated samples. Nothing else sends corpus text.
        variant: Logged as the config key `variant`, to group runs on. A study's runs get their variant's name.
    """

    project: str | None = None
    entity: str | None = None
    tags: list[str] = field(default_factory=list)
    group: str | None = None
    name: str | None = None
    offline: bool = False
    log_model: bool = False
    log_text: bool = False
    variant: str | None = None

    def __post_init__(self) -> None:
        if long := [tag for tag in self.tags if len(tag) > LONGEST_TAG]:
            raise EventlightError(f'W&B allows {LONGEST_TAG} characters in a tag. Shorten "{long[0]}" in --wandb.tags.')


def sweep_trial() -> str | None:
    """The id that a sweep's agent has given this process."""
    return os.environ.get("WANDB_RUN_ID") if os.environ.get("WANDB_SWEEP_ID") else None


@contextmanager
def wandb_logger(tracking: Tracking, folder: RunFolder, config: dict[str, Any]) -> Iterator[WandbLogger]:
    """A logger on this folder's own W&B run, which keeps its id across resumes."""
    import wandb

    id_file = folder.path / "wandb" / "run_id.txt"
    if not id_file.exists():
        write_text(id_file, sweep_trial() or secrets.token_hex(6))
    offline = tracking.offline or os.environ.get("WANDB_MODE") in ("offline", "dryrun")
    try:
        run = wandb.init(
            project=tracking.project,
            entity=tracking.entity,
            tags=[tag for tag in tracking.tags if tag.strip()],
            group=tracking.group,
            name=tracking.name or folder.path.resolve().name,
            id=id_file.read_text(encoding="utf-8").strip(),
            # Offline too: without it, each part of a resumed run would replace the one before on `wandb sync`.
            resume="allow",
            mode="offline" if offline else None,
            dir=folder.path,
            # Never a run that is already open in this process, which would merge folds.
            reinit="create_new",
            # The console and the working tree's diff could hold corpus text.
            settings=wandb.Settings(console="off", save_code=False, disable_git=True, quiet=True),
        )
    except wandb.Error as error:
        raise EventlightError(
            f"W&B could not start: {first_line(error)}. Run `wandb login`, or pass --wandb.offline true."
        ) from None
    except ValueError as error:
        cause = first_line(ValueError(" ".join(str(error).split())))
        raise EventlightError(f"W&B refuses a setting: {cause}. Check --wandb.* and the WANDB_* variables.") from None
    # Not `with run`, which prints a traceback and records a failure on any exception.
    status = 1
    try:
        run.config.update(config | {"variant": tracking.variant}, allow_val_change=True)
        run.define_metric("*", step_metric="trainer/global_step")
        run.summary["stopped_by"] = None
        yield _Logger(experiment=run)
        status = 0
    except Interrupted as stop:
        preempted = stop.signal == signal.SIGUSR1
        # W&B shows a run as pre-empted only if it also ends with a status that is not 0.
        status = 128 + stop.signal if preempted else 0
        with _unless_service_ended():
            run.summary["stopped_by"] = stop.signal.name
            if preempted:
                run.mark_preempting()
        announce(stop)
        raise
    finally:
        with _unless_service_ended():
            run.finish(exit_code=status)


class _Logger(WandbLogger):
    def log_metrics(self, metrics: Mapping[str, float], step: int | None = None) -> None:
        with _unless_service_ended():
            super().log_metrics(metrics, step)


@contextmanager
def _unless_service_ended() -> Iterator[None]:
    """SLURM's SIGTERM also ends W&B's own process, which saves what it has. The step must still end and be saved."""
    import wandb

    try:
        yield
    except ConnectionError:
        warnings.warn("W&B's background process has ended, so nothing more is logged to it.", stacklevel=1)
        # Otherwise the client tries this at exit, and prints a traceback.
        with suppress(ConnectionError):
            wandb.teardown()


@_unless_service_ended()
def log_results(run: Any, tracking: Tracking, folder: RunFolder, evaluations: dict[str, Evaluation]) -> None:
    import wandb

    for split, evaluation in evaluations.items():
        run.summary.update({f"{split}/{name}": value for name, value in evaluation.scores.items()})
        run.summary.update({f"{split}_floor/{name}": value for name, value in evaluation.floor.items()})
        labels = [[label, *scores.values()] for label, scores in evaluation.by_label.items()]
        tables = {f"{split}/by_label": wandb.Table(["label", "precision", "recall", "f1", "gold"], labels)}
        if tracking.log_text:
            tables[f"{split}/errors"] = wandb.Table(COLUMNS, _errors(evaluation))
        run.log(tables)
    if tracking.log_text and folder.generated.is_dir():
        columns = ["verdict", "score", "prototype", "text"]
        run.log({"generated/samples": wandb.Table(columns, list(_samples(folder)))})
    if tracking.log_model:
        run.log_artifact(str(folder.model), name=f"model-{run.id}", type="model")


def _samples(folder: RunFolder) -> Iterator[list[Any]]:
    for verdict in ("kept", "rejected"):
        samples = list(iter_jsonl(folder.generated / f"{verdict}.jsonl"))
        for sample in samples[:MOST_ROWS]:
            yield [verdict, sample.meta.get("score"), sample.meta.get("prototype"), sample.text]
        if len(samples) > MOST_ROWS:
            yield ["cut", None, None, f"Only the first {MOST_ROWS:,} of {len(samples):,} {verdict} samples are shown."]


def _errors(evaluation: Evaluation) -> list[list[str]]:
    metric, pairs = evaluation.metric, list(zip(evaluation.predicted, evaluation.gold, strict=True))
    rows = list(islice(chain.from_iterable(error_rows(metric, *pair) for pair in pairs), MOST_ROWS))
    if (total := sum(len(metric.mistakes(*pair)) for pair in pairs)) > len(rows):
        notice = {"error": "cut", "context": f"Only the first {len(rows):,} of {total:,} errors are shown."}
        rows.insert(0, [notice.get(column, "") for column in COLUMNS])
    return rows

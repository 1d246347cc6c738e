"""Logging a run to Weights & Biases. Nothing here imports `wandb` unless a project is named."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from pytorch_lightning.loggers import WandbLogger

from eventlight.document import Document, Span
from eventlight.errors import EventlightError, first_line
from eventlight.files import write_text
from eventlight.formats import iter_jsonl
from eventlight.runs.evaluation import Evaluation
from eventlight.runs.folder import RunFolder

__all__: list[str] = []

MOST_ROWS = 1000
CONTEXT = 60


@dataclass(frozen=True)
class Tracking:
    """Weights & Biases.

    Args:
        project: The project to log to. Without one, W&B is off.
        entity: The user or team that owns the project.
        tags: Tags for the run.
        group: The run's group. A study's runs get the name of its folder.
        name: The run's name. By default, that of its folder.
        offline: Write to the run folder only, for `wandb sync` to send later.
        log_model: Log the exported model as an artifact.
        log_text: Log tables of errors in context and of generated samples. Nothing else sends corpus text.
    """

    project: str | None = None
    entity: str | None = None
    tags: list[str] = field(default_factory=list)
    group: str | None = None
    name: str | None = None
    offline: bool = False
    log_model: bool = False
    log_text: bool = False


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
            tags=tracking.tags,
            group=tracking.group,
            name=tracking.name or folder.path.resolve().name,
            id=id_file.read_text(encoding="utf-8").strip(),
            resume=None if offline else "allow",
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
    with run:
        run.config.update(config, allow_val_change=True)
        run.define_metric("*", step_metric="trainer/global_step")
        yield WandbLogger(experiment=run)


def log_results(run: Any, tracking: Tracking, folder: RunFolder, evaluations: dict[str, Evaluation]) -> None:
    import wandb

    for split, evaluation in evaluations.items():
        run.summary.update({f"{split}/{name}": value for name, value in evaluation.scores.items()})
        run.summary.update({f"{split}_floor/{name}": value for name, value in evaluation.floor.items()})
        labels = [[label, *scores.values()] for label, scores in evaluation.by_label.items()]
        tables = {f"{split}/by_label": wandb.Table(["label", "precision", "recall", "f1", "gold"], labels)}
        if tracking.log_text:
            errors = list(islice(_errors(evaluation), MOST_ROWS))
            tables[f"{split}/errors"] = wandb.Table(["document", "error", "label", "context"], errors)
        run.log(tables)
    if tracking.log_text and folder.generated.is_dir():
        columns = ["verdict", "score", "prototype", "text"]
        run.log({"generated/samples": wandb.Table(columns, list(_samples(folder)))})
    if tracking.log_model:
        run.log_artifact(str(folder.model), name=f"model-{run.id}", type="model")


def _samples(folder: RunFolder) -> Iterator[list[Any]]:
    for verdict in ("kept", "rejected"):
        for sample in islice(iter_jsonl(folder.generated / f"{verdict}.jsonl"), MOST_ROWS):
            yield [verdict, sample.meta.get("score"), sample.meta.get("prototype"), sample.text]


def _errors(evaluation: Evaluation) -> Iterator[list[str]]:
    for predicted, gold in zip(evaluation.predicted, evaluation.gold, strict=True):
        for mistake in evaluation.metric.mistakes(predicted, gold):
            context = " ... ".join(_in_context(gold, span) for span in mistake.spans)
            yield [gold.id, mistake.outcome.name, mistake.label, context]


def _in_context(document: Document, span: Span) -> str:
    before, after = document.text[max(span[0] - CONTEXT, 0) : span[0]], document.text[span[1] : span[1] + CONTEXT]
    return " ".join(f"{before}[{document.slice(span)}]{after}".split())

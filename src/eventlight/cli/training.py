"""`prepare`, `fit`, `test` and `study`."""

import json
import logging
import warnings
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import Any

from pytorch_lightning.utilities.warnings import PossibleUserWarning

from eventlight import cluster
from eventlight.callbacks.resume import Interrupted
from eventlight.cli.terminal import show, show_protocol, show_table, tell
from eventlight.errors import EventlightError
from eventlight.experiments import find_recipe, find_variants
from eventlight.files import read_yaml, write_text
from eventlight.runs import fit as fitting
from eventlight.runs import study as studies
from eventlight.runs.advice import advice
from eventlight.runs.experiment import Experiment
from eventlight.runs.folder import RunFolder, stored_config
from eventlight.runs.model_card import drift_note, score_rows
from eventlight.runs.paper_table import paper_table
from eventlight.runs.retest import retest
from eventlight.runs.stopping import stopping_cleanly
from eventlight.runs.summary import summary_rows, summary_writer

Command = Callable[[Namespace], int | None]

# Advice about choices that Eventlight makes on purpose, and libraries' notes to each other.
NOISE = (
    ".*length of `(CombinedLoader|DataLoader)` across ranks is zero",
    "Using `DistributedSampler` with the dataloaders",
    ".*isinstance\\(treespec, LeafSpec\\)",
)


def trains(command: Command) -> Command:
    """What every command that runs a Trainer needs: quiet libraries, one voice for all ranks, and a clean stop."""

    @wraps(command)
    def run(options: Namespace) -> int | None:
        for library in ("pytorch_lightning", "lightning_fabric"):
            logging.getLogger(library).setLevel(logging.WARNING)
        for category in (PossibleUserWarning, DeprecationWarning):
            warnings.filterwarnings("ignore", category=category)
        for message in NOISE:
            warnings.filterwarnings("ignore", message)
        # Lightning kills the first rank when another has died, and only this log says so.
        logging.getLogger("lightning_fabric.strategies.launchers.subprocess_script").setLevel(logging.INFO)
        if not cluster.is_first_process():
            logging.getLogger("eventlight").setLevel(logging.ERROR)
        try:
            with cluster.explaining_lost_ranks(), stopping_cleanly():
                return command(options)
        except Interrupted as stop:
            return 128 + stop.signal

    return run


def recipe_flags(options: Namespace) -> list[str]:
    recipes = (("--config", _recipe(find_recipe(name))) for name in options.config or ())
    return [*chain.from_iterable(recipes), *_with_wandb_values(options.settings)]


def _recipe(file: Path) -> str:
    """Its path, or where a migration changes a run's config.yaml, its settings as text."""
    written = read_yaml(file)  # also for a message with the file and the line
    return str(file) if (config := stored_config(file)) in (None, written) else json.dumps(config)


def _with_wandb_values(flags: list[str]) -> Iterator[str]:
    """W&B's flags as people type them: a switch with no value, and tags with spaces or commas between them."""
    waiting = list(flags)
    while waiting:
        flag = waiting.pop(0)
        name, _, value = flag.partition("=")
        if name not in ("--wandb.tags", "--wandb.offline", "--wandb.log_model", "--wandb.log_text"):
            yield flag
            continue
        values = [value] if value else []
        while waiting and not waiting[0].startswith("--"):
            values.append(waiting.pop(0))
        written = ",".join(values)
        if name == "--wandb.tags" and not written.startswith("["):
            written = json.dumps([tag.strip() for tag in written.split(",") if tag.strip()])
        yield f"{name}={written or 'true'}"


def show_scores(scores: dict[str, Any], folder: Path) -> None:
    if cluster.is_first_process():
        show_table(*score_rows(scores))
        if drift := drift_note(scores):
            show(f"\n{drift.rstrip()}")
        show_protocol(scores["protocol"])
        show(f"\nScores and predictions are in {folder}.")


@trains
def prepare(options: Namespace) -> None:
    protocol = fitting.prepare(Experiment(recipe_flags(options)))
    show("The data and the encoder are cached.")
    show_protocol(protocol)


@trains
def fit(options: Namespace) -> None:
    experiment = Experiment(recipe_flags(options))
    if options.run_dir is None:
        raise EventlightError("name the run's folder with --run_dir.")
    scores = fitting.fit(experiment, RunFolder(options.run_dir), options.overwrite)
    show_scores(scores, options.run_dir)
    for note in advice(scores) if cluster.is_first_process() else ():
        tell(f"note: {note}")


@trains
def test(options: Namespace) -> None:
    output = RunFolder(options.output or options.run_dir)
    show_scores(retest(RunFolder(options.run_dir), output, recipe_flags(options), options.overwrite), output.path)


@trains
def study(options: Namespace) -> int:
    variants = studies.read_variants(find_variants(options.variants)) if options.variants else None
    folds, seeds = (numbers and list(chain(*numbers)) for numbers in (options.folds, options.seeds))
    summary = studies.study(
        recipe_flags(options), options.run_dir, folds, seeds, variants, options.jobs, options.overwrite, options.keep
    )
    if summary["variants"]:
        show_table(*summary_rows(summary), labels=2)
        show_protocol(next(iter(summary["variants"].values()))["protocol"])
        show(f"\nThe tables are in {options.run_dir}: summary.md, summary.tex, summary.json and table.tex.")
    for name, cause in summary["failed"].items():
        tell(f"error: {name} failed and is left out: {cause}")
    # Last, so that a misspelt metric loses nothing else.
    if summary["variants"]:
        with summary_writer(options.run_dir, options.overwrite).writing(table := options.run_dir / "table.tex"):
            write_text(table, paper_table(summary, options.metrics))
    return 1 if summary["failed"] else 0

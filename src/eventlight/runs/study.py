"""`eventlight study`: a run for each variant, fold and seed."""

import json
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from typing import Any

from eventlight.errors import EventlightError, located
from eventlight.files import read_yaml, sole_writer
from eventlight.runs import pruning
from eventlight.runs.advice import advice
from eventlight.runs.differences import flattened
from eventlight.runs.experiment import Experiment
from eventlight.runs.fit import NO_CHECKPOINT, check_folder, finished_scores
from eventlight.runs.folder import RunFolder
from eventlight.runs.jobs import Job, run_jobs
from eventlight.runs.summary import SUMMARY_FILES, summarise, summary_writer, write_summary

log = logging.getLogger(__name__)

ONLY_VARIANT = "base"


@dataclass(frozen=True)
class Trial:
    variant: str
    name: str
    folder: RunFolder
    flags: list[str]


def read_variants(path: Path) -> dict[str, list[str]]:
    """Each variant's flags, from a mapping such as `no-lstm: {model.lstm: false}`."""
    variants = {}
    for name, settings in read_yaml(path).items():
        if not re.fullmatch(r"\w[\w.+-]*", str(name)):
            raise EventlightError(f'{path}: "{name}" cannot name a folder. Use letters, digits, ".", "+", "-" and "_".')
        if not isinstance(settings or {}, dict):
            raise EventlightError(f'{path}: "{name}" must map flags to values, as in {{model.lstm: false}}.')
        variants[str(name)] = [
            f"--{flag.removeprefix('--')}={value if isinstance(value, str) else json.dumps(value)}"
            for flag, value in flattened(settings or {}).items()
        ]
    return variants


def study(
    flags: Sequence[str],
    path: Path,
    folds: Sequence[int] | None,
    seeds: Sequence[int] | None,
    variants: dict[str, list[str]] | None,
    jobs: int | None,
    overwrite: bool = False,
    keep: str | None = None,
) -> dict[str, Any]:
    """Do the runs that are not finished, and write and return the summary. It lists the runs that failed."""
    flags = [*flags, *_text_rules_so_far(path)]
    base = Experiment(flags)
    trials = _plan(base, flags, path, folds, seeds, variants or {ONLY_VARIANT: []})
    summary_writer(path, overwrite).check(*(path / name for name in SUMMARY_FILES))
    with sole_writer(path):
        failed, waiting = {}, []
        for trial in trials:
            _check_idle(trial.folder)
            try:
                if not finished_scores(Experiment(trial.flags), trial.folder):
                    waiting.append(trial)
            except EventlightError as error:
                # The tables would be written again without the run.
                if pruning.is_pruned(trial.folder) and NO_CHECKPOINT in str(error):
                    raise
                failed[trial.name] = str(error)
        for trial in waiting:
            check_folder(trial.folder, overwrite)
        log.info(f"{len(trials)} runs: {len(trials) - len(waiting) - len(failed)} finished, {len(waiting)} to do.")
        command = ["fit", *["--overwrite"] * overwrite]
        commands = [
            Job(trial.name, [*command, *trial.flags, f"--run_dir={trial.folder.path}"], path / f"{trial.name}.log")
            for trial in waiting
        ]
        folders = {trial.name: trial.folder for trial in trials}
        for trial in trials:
            if trial.name not in failed:
                pruning.note_start(trial.folder, keep)
                if trial not in waiting:
                    pruning.prune(trial.folder)
        failed |= run_jobs(commands, jobs, base.config.trainer, lambda job: pruning.prune(folders[job.name]))
        done: dict[str, list[RunFolder]] = {trial.variant: [] for trial in trials}
        for trial in trials:
            if trial.name not in failed:
                done[trial.variant].append(trial.folder)
        summary = summarise(done, "test" if base.config.test else "dev") | {"failed": failed}
        write_summary(path, summary, overwrite)
        for variant, own in done.items():
            _advise(variant, own)
        if any(map(pruning.is_pruned, folders.values())):
            log.info(
                "Finished runs lose their checkpoints, and once tested their weights. A study keeps the weights with "
                "--keep models, and with --keep all its runs can be trained further."
            )
        return summary


def _text_rules_so_far(path: Path) -> list[str]:
    """New runs split text as the study's earlier ones did, or their scores could not be averaged."""
    started = (RunFolder(config.parent).read_config() for config in sorted(path.glob("*/fold*-seed*/config.yaml")))
    return [f"--text_rules={config['text_rules']}" for config in islice(filter(None, started), 1)]


def _check_idle(folder: RunFolder) -> None:
    """A run that another command is still training would be tabulated as failed."""
    if folder.config.exists() and not folder.scores.exists():
        with sole_writer(folder.path):
            pass


def _advise(variant: str, folders: Sequence[RunFolder]) -> None:
    noted = [
        (folder, notes) for folder in folders if (notes := advice(folder.read_scores() or {}, folder.last.exists()))
    ]
    if noted:
        folder, notes = noted[0]
        log.info(
            f"note: {len(noted)} of the {len(folders)} runs of {variant} ended under the baseline or with dev still "
            f"rising. In {folder.path.name}:" + "".join(f"\n  {note}" for note in notes)
        )


def _plan(
    base: Experiment,
    flags: Sequence[str],
    path: Path,
    folds: Sequence[int] | None,
    seeds: Sequence[int] | None,
    variants: dict[str, list[str]],
) -> list[Trial]:
    if folds is None and any(flag.partition("=")[0] in ("--data.fold", "--data.init_args.fold") for flag in flags):
        folds = [base.config.data.init_args.fold]
    trials = []
    for variant, own_flags in variants.items():
        with located(f'variant "{variant}"'):
            data = Experiment([*flags, *own_flags]).datamodule
        count = data.folds
        if wrong := [fold for fold in folds or () if not 0 <= fold < count]:
            raise EventlightError(f"{data.corpus} has no fold {wrong[0]}. Its folds are {list(range(count))}.")
        for fold, seed in product(
            dict.fromkeys(folds or range(count)), dict.fromkeys(seeds or [base.config.seed_everything])
        ):
            name = f"{variant}/fold{fold}-seed{seed}"
            chosen = [f"--seed_everything={seed}", *([f"--data.fold={fold}"] if count > 1 else [])]
            if base.tracking.project:
                group = base.tracking.group or path.resolve().name
                own = {"group": group, "name": name, "variant": variant}
                chosen.append("--wandb=" + json.dumps(base.settings()["wandb"] | own))
            trials.append(Trial(variant, name, RunFolder(path / name), [*flags, *own_flags, *chosen]))
    return trials

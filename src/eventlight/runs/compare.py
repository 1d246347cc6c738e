"""`eventlight compare`: is the difference between two runs, studies or files of predictions more than chance?"""

import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from eventlight.document import Document
from eventlight.errors import EventlightError, unknown
from eventlight.runs.counts import Counts, pooled_scores, read_counts, topics_of
from eventlight.runs.differences import changed_settings, differences, listed
from eventlight.runs.folder import RunFolder
from eventlight.scoring import DocumentMetric
from eventlight.scoring.bootstrap import paired_bootstrap

FEW_UNITS = 10


@dataclass(frozen=True)
class System:
    """Finished runs: the same folds for each seed."""

    protocols: dict[int, dict[str, Any]]
    seeds: list[list[Counts]]
    headline: str

    @classmethod
    def read(cls, path: Path, split: str) -> "System":
        protocols: dict[int, dict[str, Any]] = {}
        by_seed: dict[int, dict[int, Counts]] = {}
        folders = _runs(path)
        _check_one_recipe(path, folders)
        for folder in folders:
            record = folder.read_scores()
            if record is None or not record[split]:
                way_out = "Finish it with the command that started it" if record is None else "Pass --split dev"
                raise EventlightError(f"{folder.path} has no {split} scores. {way_out}.")
            fold = record["protocol"].get("fold", 0)
            if changes := differences(protocols.setdefault(fold, record["protocol"]), record["protocol"]):
                raise EventlightError(f"the runs in {path} differ in protocol:{listed(changes, 'one has', 'another')}")
            by_seed.setdefault(record["training"]["seed"], {})[fold] = read_counts(folder.counts(split))
            headline = record["headline"]
        for seed, folds in by_seed.items():
            if missing := sorted(protocols.keys() - folds.keys()):
                raise EventlightError(f"{path} has no run of fold {missing[0]} with seed {seed}. Finish the study.")
        return cls(protocols, [[folds[fold] for fold in sorted(folds)] for folds in by_seed.values()], headline)

    @classmethod
    def of(cls, metric: DocumentMetric, predicted: Sequence[Document], gold: Sequence[Document]) -> "System":
        """One system's predictions, as a run without a baseline."""
        counts = np.stack(
            [metric.count(*pair).sum(axis=0, keepdims=True) for pair in zip(predicted, gold, strict=True)]
        )
        own = Counts(metric.scores, [each.id for each in gold], topics_of(gold), counts, np.zeros_like(counts[0]))
        return cls({}, [[own]], metric.headline)

    def by_unit(self, units: np.ndarray) -> np.ndarray:
        """Counts shaped (seeds, units, ...), given each document's unit."""
        documents = np.stack([np.concatenate([fold.by_document for fold in folds]) for folds in self.seeds], axis=1)
        sums = np.zeros((units.max() + 1, *documents.shape[1:]))
        np.add.at(sums, units, documents)
        return sums.swapaxes(0, 1)


def _runs(path: Path) -> list[RunFolder]:
    """The runs of a run's folder, a variant's folder, or a study with one variant."""
    if (path / "scores.json").exists() or (path / "config.yaml").exists():
        return [RunFolder(path)]
    found = sorted(file.parent for depth in ("", "*/") for file in path.glob(f"{depth}fold*-seed*/config.yaml"))
    if not found:
        raise EventlightError(f"{path} holds no run or study. Give the --run_dir of one.")
    if len(variants := sorted({str(folder.parent) for folder in found})) > 1:
        raise EventlightError(f"{path} holds several variants. Name one: {', '.join(variants)}.")
    return [RunFolder(folder) for folder in found]


def _check_one_recipe(path: Path, folders: list[RunFolder]) -> None:
    for folder in folders[1:]:
        changes = changed_settings(folders[0].read_config() or {}, folder.read_config() or {})
        if changes := {name: pair for name, pair in changes.items() if name not in ("seed_everything", "data.fold")}:
            raise EventlightError(
                f"the runs in {path} differ in more than fold and seed:{listed(changes, 'one has', 'another')}"
            )


def compare(
    first: Path,
    second: Path,
    metric: str | None = None,
    split: str = "test",
    unit: str | None = None,
    samples: int = 10_000,
) -> dict[str, Any]:
    """The second's score minus the first's. It resamples topics if every document has one, and else documents."""
    a, b = System.read(first, split), System.read(second, split)
    if a.protocols.keys() != b.protocols.keys():
        raise EventlightError(
            f"A has the folds {sorted(a.protocols)} and B {sorted(b.protocols)}: their test data differ."
        )
    for fold, protocol in a.protocols.items():
        # An ontology is part of a method, and whether it helps is a fair question.
        free = dict.fromkeys(("ontology", "given links of unseen types"))
        if changes := differences(protocol | free, b.protocols[fold] | free):
            raise EventlightError(
                f"the scores cannot be compared, as their protocols differ:{listed(changes, 'A has', 'B')}"
            )

    if min(len(a.seeds), len(b.seeds)) == 1:
        warnings.warn(
            "With one seed, the interval leaves out the chance in training. Use `study --seeds`.", stacklevel=1
        )
    result = compare_systems(a, b, metric, unit, samples)
    return result | {"split": split, "floor": pooled_scores(a.seeds[0])[1][result["metric"]]}


def compare_systems(a: System, b: System, metric: str | None, unit: str | None, samples: int) -> dict[str, Any]:
    """Both were scored on the same documents."""
    if samples < 100:
        raise EventlightError("--samples must be at least 100.")
    folds = a.seeds[0]
    scores, known = folds[0].scores, [pooled_scores(each)[0] for each in (*a.seeds, *b.seeds)]
    if (name := metric or a.headline) not in known[0] or any(name not in each for each in known):
        if name in folds[0].scores(np.zeros_like(folds[0].floor)):
            raise EventlightError(f"an earlier release did not count {name}. `eventlight test` scores its runs again.")
        raise unknown("metric", name, known[0])
    topics = [topic for fold in folds for topic in fold.topics]
    has_topics = None not in topics and len(set(topics)) > 1
    if unit == "topic" and not has_topics:
        raise EventlightError("resampling topics needs a meta.topic in every document, and at least two topics.")
    unit = unit or ("topic" if has_topics else "document")
    names = topics if unit == "topic" else [document for fold in folds for document in fold.documents]
    distinct, units = np.unique(np.array(names), return_inverse=True)

    if len(distinct) < FEW_UNITS:
        warnings.warn(f"With only {len(distinct)} {unit}s, the interval is likely too narrow.", stacklevel=1)
    difference = paired_bootstrap(a.by_unit(units), b.by_unit(units), lambda counts: scores(counts)[name], samples)
    about = {"metric": name, "unit": unit, "units": len(distinct), "samples": samples}
    return about | {"seeds": [len(a.seeds), len(b.seeds)]} | asdict(difference)

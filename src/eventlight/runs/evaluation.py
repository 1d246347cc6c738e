"""Scoring a model on dev and test, beside the floor, and writing `scores.json` and `predictions/`."""

import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any

import numpy as np
import pytorch_lightning as pl
import torch

from eventlight.callbacks.predictions import CollectPredictions
from eventlight.datamodules import DocumentDataModule
from eventlight.document import Document
from eventlight.files import FORMAT_VERSION, write_json, write_text
from eventlight.formats.jsonl import write_jsonl
from eventlight.lightning_modules import DocumentModule
from eventlight.outputs import Writer
from eventlight.runs.counts import dump_counts
from eventlight.runs.folder import RunFolder
from eventlight.scoring import DocumentMetric
from eventlight.tasks.base import Task
from eventlight.training.trainer_control import only_score


@dataclass
class Evaluation:
    """One split's predictions, and what the floor answered."""

    metric: DocumentMetric
    scores: dict[str, float]
    gold: Sequence[Document]
    predicted: Sequence[Document]
    floor_predicted: Sequence[Document]

    @cached_property
    def counts(self) -> np.ndarray:
        return np.stack(list(map(self.metric.count, self.predicted, self.gold)))

    @cached_property
    def floor_counts(self) -> np.ndarray:
        return np.sum(list(map(self.metric.count, self.floor_predicted, self.gold)), axis=0)

    @property
    def floor(self) -> dict[str, float]:
        return self.metric.scores(self.floor_counts)

    @property
    def by_label(self) -> dict[str, dict[str, float]]:
        return self.metric.by_label(self.counts.sum(axis=0))


@dataclass(frozen=True)
class Results:
    """Evaluations by split: of the task itself, and under each of its easier conditions."""

    splits: dict[str, Evaluation]
    conditions: dict[str, dict[str, Evaluation]]


def evaluate(trainer: pl.Trainer, model: DocumentModule, data: DocumentDataModule, test: bool) -> Results:
    """Score whole splits, shared out over the Trainer's ranks, whatever limits and callbacks it had for training."""
    collector, task = CollectPredictions(), model.task
    only_score(trainer, [collector])

    def score(scored_task: Task) -> dict[str, Evaluation]:
        model.set_task(scored_task)
        evaluations = {}
        floor = scored_task.floor(data.annotated(scored_task, "train"), data.annotated(scored_task, "dev"))
        for split, run in (("dev", trainer.validate), ("test", trainer.test))[: 1 + test]:
            run(model, datamodule=data, verbose=False)
            gold = data.annotated(scored_task, split)
            answers = [floor(scored_task.strip(document)) for document in gold]
            evaluations[split] = Evaluation(scored_task.metric(), model.scores, gold, collector.documents, answers)
        model.set_task(task)
        return evaluations

    return Results(score(task), {name: score(scored_task) for name, scored_task in task.conditions().items()})


def environment(trainer: pl.Trainer) -> dict[str, Any]:
    device = trainer.strategy.root_device
    packages = ("eventlight", "torch", "pytorch-lightning", "transformers", "torchmetrics")
    return {
        "python": platform.python_version(),
        **{name: version(name) for name in packages},
        "device": torch.cuda.get_device_name(device)
        if device.type == "cuda"
        else f"{device.type} {platform.machine()}",
        "processes": trainer.world_size,
        "threads": torch.get_num_threads(),
    }


def scores_record(results: Results, protocol: dict[str, Any], **about: Any) -> dict[str, Any]:
    """The content of `scores.json`."""
    own = _beside_floors(results.splits)
    conditions = {name: _beside_floors(splits) for name, splits in results.conditions.items()}
    # A score that only a condition has, as `type/accuracy` needs gold triggers, stands with the task's own too.
    for scores in conditions.values():
        own = {
            part: values | {name: value for name, value in scores[part].items() if name not in values}
            for part, values in own.items()
        }
    return {
        "format_version": FORMAT_VERSION,
        "headline": results.splits["dev"].metric.headline,
        "protocol": protocol,
        **about,
        **own,
        "conditions": conditions,
        "by_label": {split: evaluation.by_label for split, evaluation in results.splits.items()},
    }


def _beside_floors(splits: dict[str, Evaluation]) -> dict[str, dict[str, float]]:
    """`test` and `floor` are empty where the test split was not scored."""
    dev, test = splits["dev"], splits.get("test")
    return {
        "dev": dev.scores,
        "dev_floor": dev.floor,
        "test": test.scores if test else {},
        "floor": test.floor if test else {},
    }


def write_results(folder: RunFolder, results: Results, record: dict[str, Any], writer: Writer) -> None:
    """With the predictions behind every figure, so that `score` can give it again."""
    files = {}
    for condition, splits in {"": results.splits, **results.conditions}.items():
        for split, each in splits.items():
            name = ".".join(filter(None, (split, "-".join(re.findall(r"\w+", condition)))))
            files[folder.predictions / f"{name}.jsonl"] = each.predicted
            files[folder.predictions / f"{name}.baseline.jsonl"] = each.floor_predicted
    with writer.writing(*dict.fromkeys([*folder.results(), *files])):
        for file, documents in files.items():
            write_jsonl(documents, file)
        for split, each in results.splits.items():
            write_jsonl(each.gold, folder.predictions / f"{split}.gold.jsonl")
            write_text(folder.counts(split), dump_counts(each.metric, each.gold, each.counts, each.floor_counts))
        write_json(folder.scores, record)

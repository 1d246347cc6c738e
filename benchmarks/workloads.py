"""What the speed benchmarks run: each paper's laptop recipe, on a real corpus."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch

from eventlight import Document
from eventlight.datamodules import DocumentDataModule
from eventlight.experiments import find_recipe
from eventlight.lightning_modules import PLMEE, DocumentModule
from eventlight.runs.experiment import Experiment
from eventlight.tasks.words import Words

WORKLOADS = {
    "plmee": ("plmee/phee-cpu", "phee"),
    "ontoed": ("ontoed/jsonl-cpu", "maven-ontoevent"),
    "coreference": ("coreference/gvc-cpu", "gvc"),
    "sendir": ("sendir/matres-cpu", "matres"),
}


JOINT = {"joint": ("joint/phee-cpu", "phee")}


class Held(DocumentDataModule):
    corpus = "benchmark"

    def __init__(self, documents: Sequence[Document], batch_size: int) -> None:
        super().__init__(".", batch_size, num_workers=0)
        self.held = list(documents)

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        return {"train": self.held}

    def split_protocol(self) -> dict[str, Any]:
        return {}


def quiet() -> None:
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")


def built(paper: str, folder: Path | None, flags: Sequence[str]) -> tuple[DocumentModule, DocumentDataModule]:
    """Without a folder of corpora, the paper's recipe for the embedded sample."""
    recipe, corpus = (WORKLOADS | JOINT)[paper] if folder else (f"{paper}/sample", "")
    root = [f"--data.root={folder / corpus}"] if folder else []
    experiment = Experiment([f"--config={find_recipe(recipe)}", *root, *flags])
    experiment.model.build_for(experiment.datamodule)
    return experiment.model, experiment.datamodule


def fit(model: DocumentModule, data: DocumentDataModule, device: str, **settings: Any) -> None:
    off: dict[str, Any] = dict.fromkeys(("enable_checkpointing", "enable_progress_bar", "enable_model_summary"), False)
    trainer = pl.Trainer(
        accelerator=device, devices=1, gradient_clip_val=1.0, limit_val_batches=0, logger=False, **off, **settings
    )
    trainer.fit(model, datamodule=data)


@torch.no_grad()
def find_as_much_as_gold(model: DocumentModule, documents: Sequence[Document], times: float = 1.0) -> None:
    """An untrained PLMEE finds all words or none, and its work follows the triggers that it finds."""
    if isinstance(model, PLMEE):
        words = Words.of(list(model.task.rows(documents, targets=False)))
        share = times * sum(len(document.events or ()) for document in documents) / words.counts.sum()
        model.cpu().eval()
        logits, threshold = model(words), torch.tensor(model.thresholds["argument"])
        model.trigger_classifier.bias[0] += (logits[:, 1:].amax(dim=1) - logits[:, 0]).quantile(1 - share)
        model.boundary_classifier.bias += threshold.logit() - model.boundaries(words).quantile(0.98)

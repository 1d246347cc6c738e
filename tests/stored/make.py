"""Store a tiny file of each kind that this commit writes: `python -m tests.stored.make NAME`. Never remake one."""

import contextlib
import os
import re
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytorch_lightning as pl

import eventlight
from eventlight.cli import main
from eventlight.datamodules import JSONLDataModule
from eventlight.formats import read, write
from eventlight.training import Optimization
from tests import tiny
from tests.stored import documents
from tests.stored.collection import store_collection
from tests.stored.subclass import DeepHead

# Enough to learn the training stories, which are the test too, so that there are predictions to hold a model to.
EPOCHS = 40
SENDIR = ["--model.width=4", "--model.pair_width=4", "--model.loss=weighted", "--model.positive_weight=0.9"]
COREFERENCE = ["--model.width=2", "--model.channels=2", "--model.hidden=4", "--model.window=3"]
PLMEE = ["--model.threshold=0.2", "--model.argument_weight=1", "--model.optimization.frozen=[]"]
PLAIN = ["--trainer.callbacks=null"]
# Each run's recipe and flags.
RUNS = {
    "plmee": ["plmee", *PLMEE, "--trainer.callbacks.generator.language_model=encoder"],
    "plmee-typed": [
        *("plmee", *PLMEE, *PLAIN, "--model.knows_type=true", "--model.neighbours=1"),
        *("--model.shared_encoder=false", "--model.threshold=null"),
    ],
    "lora": ["plmee", *PLMEE, *PLAIN, "--model.encoder=plmee", "--model.optimization.lora.rank=2"],
    "ontoed": ["ontoed", "--model.width=4", "--model.truth_values=true"],
    "coreference": ["coreference", *COREFERENCE, *tiny.RELABELING[:-1]],
    "coreference-bilstm": [
        *("coreference", *COREFERENCE, *PLAIN, "--model.word_vectors=spacy", "--model.spacy_pipeline=pipeline"),
        *("--model.interaction=false", "--model.detector=false", "--model.optimization.frozen=[]"),
    ],
    "sendir": ["sendir", *SENDIR],
    "sendir-additions": [
        *("sendir", *SENDIR, "--model.memory=0.3", "--model.mask=random", "--model.threshold=null"),
        *(f"--model.{name}=true" for name in ("selective", "between", "similarity", "positions", "residual")),
        "--model.links_per_event=1.5",
    ],
    "sendir-masking": ["sendir", *SENDIR, "--model.task=temporal", "--model.trigger_masking=0.3"],
    "joint": ["joint", *(f"--model.sizes.{name}=6" for name in ("types", "arguments", "pairs"))],
    "unsplit": ["sendir", *SENDIR, "--data.root=unsplit-data"],
}
SHARED = [
    *("--model.encoder=encoder", "--data.root=data", "--trainer.accelerator=cpu", f"--trainer.max_epochs={EPOCHS}"),
    *("--model.optimization.learning_rate=0.01", "--model.optimization.head_learning_rate=0.03"),
    f"--trainer.check_val_every_n_epoch={EPOCHS}",
]


def run(*arguments):
    assert main([str(argument) for argument in arguments]) == 0


def store_runs():
    for name, (paper, *own) in RUNS.items():
        run("fit", f"--config={paper}/sample", *SHARED, *own, f"--run_dir={name}")
        # What one more epoch gives, for a resumed run to be held against.
        shutil.copytree(name, "longer")
        run("fit", "--config=longer/config.yaml", "--run_dir=longer", f"--trainer.max_epochs={EPOCHS + 1}")
        Path("resumed").mkdir(exist_ok=True)
        shutil.copy("longer/metrics.csv", f"resumed/{name}.csv")
        shutil.rmtree("longer")
    Path("variants.yaml").write_text("full: {}\nno-reasoning: {model.reasoning: false}\n")
    run("study", "--config=sendir/sample", *SHARED, *SENDIR, "--variants=variants.yaml", "--run_dir=study")


def store_models():
    """Exported models that no run holds, and a stock checkpoint, each with its predictions."""
    for paper in ("ontoed", "joint"):
        example = "--example=The [walkout] forced managers to shut down the canning line."
        run("add-type", f"--model={paper}", "--name=Stoppage", example, f"--output=added/{paper}")
    pl.seed_everything(1)
    optimization = Optimization(learning_rate=0.01, head_learning_rate=0.03)
    model = DeepHead(hidden=6, encoder="encoder", threshold=0.2, optimization=optimization)
    trainer = pl.Trainer(
        max_epochs=EPOCHS, accelerator="cpu", logger=False, enable_checkpointing=False, limit_val_batches=0
    )
    trainer.fit(model, datamodule=JSONLDataModule("data", batch_size=8))
    model.export("subclass/model")
    trainer.save_checkpoint("subclass/stock.ckpt")
    for folder in ("added/ontoed", "added/joint", "subclass/model"):
        (model,) = eventlight.load(folder, classes=[DeepHead]).models
        write(model.predict(read("data/test.jsonl").documents), f"{folder}.jsonl")


def store_documents():
    write(documents.EVERY_KEY, "documents/every-key.jsonl")
    run("extract", "data/test.jsonl", "--model=joint", "--output=documents/extracted.jsonl")
    run("convert", "data/test.jsonl", "--to=brat", "--output=documents/brat")
    run("convert", "data/test.jsonl", "--to=label-studio", "--output=documents/label-studio.json")


if __name__ == "__main__":
    folder = Path(__file__).with_name(sys.argv[1]).resolve()
    folder.mkdir()
    with contextlib.chdir(folder), tempfile.TemporaryDirectory() as os.environ["EVENTLIGHT_CACHE"]:
        tiny.save_encoder(Path("encoder"), width=8, positions=64)
        tiny.save_pipeline(Path("pipeline"))
        for split in tiny.SIZES:
            stories = list(map(documents.with_attributes, tiny.stories("train")[: 11 if split == "train" else 2]))
            write(stories, f"data/{split}.jsonl")
            unsplit = [*(replace(each, sentences=None) for each in stories[:5]), *documents.hard_to_split(split)]
            write(unsplit, f"unsplit-data/{split}.jsonl")
        shutil.copy(tiny.SAMPLE / "unlabeled.jsonl", "data")
        store_runs()
        store_models()
        store_documents()
        store_collection(Path("collection"))
        for config in Path().rglob("config.yaml"):
            config.write_text(re.sub(f"{re.escape(str(folder))}/", "", config.read_text()))
        for unneeded in (*Path().rglob(".lock"), *Path().rglob("*.log"), Path("data/unlabeled.jsonl")):
            unneeded.unlink()
        # The tests make it again with `tiny.save_pipeline`.
        shutil.rmtree("pipeline")
        shutil.rmtree("encoder")

"""What users stored with a release opens, predicts the same and resumes.

`release1` was written by commit 60db989, and `version1` holds older files that it opened.
"""

import csv
import json
import shutil
from pathlib import Path

import pytest
import pytorch_lightning as pl

import eventlight
from eventlight.datamodules import JSONLDataModule
from eventlight.formats import read, write
from eventlight.runs.experiment import Experiment
from eventlight.runs.folder import RunFolder, stored_config
from tests import results, tiny
from tests.stored import documents, make
from tests.stored.subclass import DeepHead

STORED = Path(__file__).parent
OLDEST = [f"version1/{paper}" for paper in ("sendir", "plmee", "ontoed", "coreference")]
RUNS = [*OLDEST, *(f"release1/{name}" for name in make.RUNS)]


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Copies a stored file or folder into the working folder, beside its release's data."""

    def copy(name):
        source = STORED / name
        for folder in (source, *source.parent.glob("*data")):
            shutil.copytree(folder, tmp_path / folder.name)
        if "bilstm" in name:
            tiny.save_pipeline(tmp_path / "pipeline")
        monkeypatch.chdir(tmp_path)
        return tmp_path / source.name

    return copy


@pytest.mark.parametrize("name", RUNS)
def test_a_stored_model_and_checkpoint_predict_what_they_did(stored, name):
    run = stored(name)
    gold, pipeline = read(run / "predictions" / "test.gold.jsonl").documents, eventlight.load(run / "model")
    (exported,) = pipeline.models
    for model in (exported, type(exported).load_from_checkpoint(run / "checkpoints" / "best.ckpt")):
        results.assert_same_documents(model.predict(gold), results.predictions(run))


@pytest.mark.parametrize("name", RUNS)
def test_a_stored_run_is_compared_tested_and_resumed(stored, name, cli):
    run = stored(name)
    before, same = RunFolder(run).read_scores(), ("fit", f"--config={run / 'config.yaml'}", f"--run_dir={run}")
    assert "is finished" in cli(*same).err
    cli("compare", run, run, "--samples=100")
    cli("test", f"--run_dir={run}", "--trainer.accelerator=cpu")
    assert {name: results.scores(run)["test"][name] for name in before["test"]} == pytest.approx(before["test"])
    resumed = cli(*same, f"--trainer.max_epochs={make.EPOCHS + 1 if name not in OLDEST else 9}")
    assert "Resuming" in resumed.err
    assert results.scores(run)["training"]["steps"] > before["training"]["steps"]
    if "masking" in name:
        assert "masked triggers in training" in resumed.err
    elif name not in OLDEST:
        with (STORED / "release1" / "resumed" / f"{run.name}.csv").open() as file:
            expected = [float(row["train/loss"]) for row in csv.DictReader(file) if row["train/loss"]]
        assert results.losses(run) == pytest.approx(expected, rel=1e-3)
    assert "is finished" in cli(*same).err


@pytest.mark.parametrize("name", ["added/ontoed", "added/joint", "subclass/model"])
def test_a_model_with_an_added_type_or_of_a_subclass_predicts_what_it_did(name):
    (model,) = eventlight.load(STORED / "release1" / name, classes=[DeepHead]).models
    found = model.predict(read(STORED / "release1" / "data" / "test.jsonl").documents)
    results.assert_same_documents(found, read(STORED / "release1" / f"{name}.jsonl").documents)


def test_a_stock_checkpoint_of_a_subclass_loads_and_resumes(stored):
    folder = stored("release1/subclass")
    model, data = DeepHead.load_from_checkpoint(folder / "stock.ckpt"), JSONLDataModule("data", batch_size=8)
    results.assert_same_documents(model.predict(data.documents("test")), read(folder / "model.jsonl").documents)
    quiet = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False, "limit_val_batches": 0}
    trainer = pl.Trainer(max_epochs=make.EPOCHS + 1, accelerator="cpu", **quiet)
    trainer.fit(model, datamodule=data, ckpt_path=folder / "stock.ckpt")
    assert trainer.global_step == (make.EPOCHS + 1) * 6


def test_a_stored_study_is_finished_and_compared(stored, cli):
    study = stored("release1/study")
    before = json.loads((study / "summary.json").read_text())["variants"]
    flags = [f"--config={study / 'full' / 'fold0-seed1' / 'config.yaml'}", f"--run_dir={study}"]
    flags += [f"--variants={STORED / 'release1' / 'variants.yaml'}", "--keep=scores"]
    held = set(study.glob("*/*/**/*"))
    assert "2 finished, 0 to do" in cli("study", *flags).err
    assert all(file.exists() for file in held)
    assert json.loads((study / "summary.json").read_text())["variants"] == before
    cli("compare", study / "full", study / "no-reasoning", "--samples=100")


def test_a_stored_joint_runs_overlap_scores_get_their_own_names(stored, cli):
    run = stored("release1/joint")
    then, new = results.scores(run)["test"]["trigger/f1"], shutil.copytree(run, run.with_name("new"))
    cli("fit", f"--config={new / 'config.yaml'}", f"--run_dir={new}", f"--trainer.max_epochs={make.EPOCHS + 1}")
    compared = cli("compare", run, new, "--metric=trigger/overlap_f1", "--samples=100", "--json").out
    assert json.loads(compared)["a"] == pytest.approx(then)
    assert "did not count trigger/f1" in cli("compare", run, new, "--metric=trigger/f1", status=1).err
    validations = [row for row in results.metrics(new) if row["dev/mean_f1"]]
    assert [(bool(row["dev/trigger/overlap_f1"]), bool(row["dev/trigger/f1"])) for row in validations] == [
        (True, False),
        (True, True),
    ]


def test_stored_documents_open_with_every_key(tmp_path):
    folder = STORED / "release1" / "documents"
    assert read(folder / "every-key.jsonl").documents == documents.EVERY_KEY
    for name in ("every-key.jsonl", "extracted.jsonl"):
        write(read(folder / name).documents, tmp_path / name)
        found, expected = ((each / name).read_text().splitlines() for each in (tmp_path, folder))
        assert list(map(json.loads, found)) == list(map(json.loads, expected))


def test_stored_files_for_annotators_open():
    def marked(documents):
        return [(each.text, [(event.type, event.trigger) for event in each.events]) for each in documents]

    folder, stories = STORED / "release1" / "documents", read(STORED / "release1" / "data" / "test.jsonl").documents
    assert marked(read(folder / "brat", "brat").documents) == marked(stories)
    # Nobody has annotated these tasks yet.
    tasks = read(folder / "label-studio.json", "label-studio").documents
    assert [(each.id, each.text, each.events) for each in tasks] == [(each.id, each.text, None) for each in stories]


@pytest.mark.parametrize("name", ["version1/plmee", "release1/plmee"])
def test_a_stored_run_generates_and_filters_as_it_did(name):
    config = json.dumps(stored_config(STORED / name / "config.yaml"))
    (callback,) = Experiment([f"--config={config}"]).config_init.trainer.callbacks
    assert (callback.generator.temperature, callback.scorer.standardize, callback.per_prototype) == (0, False, False)


def test_a_setting_that_a_stored_run_predates_cannot_be_changed_unnoticed(stored, cli):
    run = stored(OLDEST[0])
    same = "fit", f"--config={run / 'config.yaml'}", f"--run_dir={run}"
    assert "is finished" in cli(*same, "--model.similarity=false").err
    assert "model.similarity: was false, now true" in cli(*same, "--model.similarity=true", status=1).err


@pytest.mark.parametrize("name", ["scores.json", "model/eventlight.json", "config.yaml"])
def test_a_file_from_a_newer_release_is_refused(stored, name, cli):
    run = stored(OLDEST[0])
    text = (run / name).read_text()
    newer = (
        text.replace("version 1\n", "version 99\n")
        if name == "config.yaml"
        else json.dumps(json.loads(text) | {"format_version": 99})
    )
    (run / name).write_text(newer)
    assert "has format version 99" in cli("test", f"--run_dir={run}", status=1).err

"""What format version 1 stored keeps the rules by which it split and read text, and new runs get today's."""

import csv
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import torch

import eventlight
from eventlight import Document
from eventlight.datamodules import JSONLDataModule
from eventlight.document import Event, Relation
from eventlight.encoding.cache import digest
from eventlight.encoding.sentences import with_sentences
from eventlight.encoding.subwords import Subwords
from eventlight.formats import write
from eventlight.runs.experiment import Experiment
from eventlight.runs.folder import RunFolder
from eventlight.storage.migrations import FirstTextRules
from eventlight.tasks.words import encode_sentences
from tests import results, tiny
from tests.own_trainer import Rows, experiment_of, plain_trainer
from tests.stored import make

OLD_MODEL = Path(__file__).with_name("version1") / "sendir" / "model"
WIRE = Document(
    "wire",
    "A STORM HIT ST. ALBANS AND CLOSED SCHOOLS. MR. SMITH FLED.",
    events=[Event("a", "Storm", (2, 7)), Event("b", "Close", (27, 33))],
    relations=[Relation("a", "b", "CAUSE")],
)
ENDING = " Lt. Orme saw an ex\u00adplo\u00adsion.\u200b “It \ufb02ed,” he said."


def test_an_upper_case_corpus_is_split_as_new_text_is_unless_the_run_is_old(tmp_path):
    for split in ("train", "dev", "test"):
        write([WIRE] * (split == "train") or [Document(split, split)], tmp_path / f"{split}.jsonl")
    data = JSONLDataModule(tmp_path)
    assert data.documents("train")[0].sentences == with_sentences(WIRE).sentences == ((0, 42), (43, 58))
    data.use_text_rules(FirstTextRules())
    # As the first release computed it.
    assert digest(data.documents("train")) == "296b14d9ca4674c1"


def test_an_old_model_splits_new_text_as_it_did_until_its_description_names_other_rules(tmp_path):
    titled = replace(WIRE, text="A storm hit Lt. Orme's town and shut it.")
    assert eventlight.load(OLD_MODEL)(WIRE).sentences == ((0, 42), (43, 58))
    assert eventlight.load(OLD_MODEL)(titled).sentences == ((0, 15), (16, 40))
    file = shutil.copytree(OLD_MODEL, tmp_path / "model") / "eventlight.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"text_rules": 2}))
    assert eventlight.load(file.parent)(titled).sentences == ((0, 40),)


def test_the_old_rules_make_a_word_of_each_syllable_and_share_no_cached_rows():
    new = Subwords((OLD_MODEL / "tokenizer.json").read_text(), 40)
    old, document = new.with_rules(FirstTextRules()), Document("d", "ex\u00adplo\u00adsion", sentences=[(0, 11)])
    starts = [next(encode_sentences(each, document)).row["word_starts"].tolist() for each in (old, new)]
    assert starts == [[0, 3, 7], [0]]
    assert old.digest != new.digest


@pytest.fixture
def flags(encoder, tmp_path):
    for split in tiny.SIZES:
        bare = (replace(each, text=each.text + ENDING, sentences=None, tokens=None) for each in tiny.stories(split))
        write(list(bare), tmp_path / "data" / f"{split}.jsonl")
    return [*tiny.flags("joint", encoder, tmp_path / "data"), "--trainer.max_epochs=1"]


def as_version_1(made, run):
    """A copy of a run that was made with `--text_rules 1`, without the keys that say so or its files' marks."""
    shutil.copytree(made, run, copy_function=shutil.copyfile)
    config = run / "config.yaml"
    config.write_text(re.sub("text_rules: 1\n", "", config.read_text()).replace("version 2\n", "version 1\n"))
    description = json.loads((file := run / "model" / "eventlight.json").read_text())
    assert description.pop("text_rules") == 1
    file.write_text(json.dumps(description | {"format_version": 1}))
    for file in run.glob("checkpoints/*.ckpt"):
        checkpoint = torch.load(file, weights_only=True)
        del checkpoint["eventlight"]["text_rules"]
        checkpoint["eventlight"]["format_version"] = 1
        torch.save(checkpoint, file)
    return run


@pytest.mark.slow
def test_an_old_run_is_tested_and_goes_on_resuming(flags, cli, tmp_path):
    run, kept = tmp_path / "old", tmp_path / "kept"
    cli("fit", *flags, "--text_rules=1", f"--run_dir={kept}")
    stored = results.scores(as_version_1(kept, run))
    assert "is finished" in cli("fit", *flags, f"--run_dir={run}").err
    cli("test", f"--run_dir={run}", "--trainer.accelerator=cpu")
    assert results.scores(run)["test"] == pytest.approx(stored["test"])

    experiment = experiment_of(flags)
    trainer = plain_trainer(tmp_path, max_epochs=2, gradient_clip_val=experiment.config.trainer.gradient_clip_val)
    trainer.fit(experiment.model, datamodule=experiment.datamodule, ckpt_path=run / "checkpoints" / "last.ckpt")
    assert experiment.datamodule.protocol(experiment.model.task) == stored["protocol"]
    assert experiment.model.description()["text_rules"] == 1

    for epochs in (2, 3):
        assert "Resuming" in cli("fit", *flags, f"--trainer.max_epochs={epochs}", f"--run_dir={run}").err
        cli("fit", *flags, "--text_rules=1", f"--trainer.max_epochs={epochs}", f"--run_dir={kept}")
        # Not metrics.csv: the migration renames an old joint run's dev scores.
        assert results.losses(run) == results.losses(kept)
        for name in ("model/model.safetensors", "predictions/test.jsonl"):
            assert (run / name).read_bytes() == (kept / name).read_bytes(), name
        torch.testing.assert_close(*(results.checkpoint(each)["state_dict"] for each in (run, kept)), rtol=0, atol=0)
        if epochs == 2:
            torch.testing.assert_close(dict(experiment.model.state_dict()), dict(results.checkpoint(run)["state_dict"]))
    cli("fit", *flags, f"--run_dir={tmp_path / 'new'}")
    assert results.scores(tmp_path / "new")["protocol"]["digest"] != stored["protocol"]["digest"]


@pytest.mark.slow
def test_a_users_trainer_resumes_a_released_run_on_a_corpus_without_sentences(tmp_path, monkeypatch):
    monkeypatch.chdir(release := Path(__file__).with_name("release1"))
    run, logger = release / "unsplit", Rows()
    encoder = tiny.save_encoder(tmp_path / "encoder", width=8, positions=64)
    # A user's script builds a new model, which has today's rules until it meets the checkpoint.
    recipe = json.dumps(RunFolder(run).read_config() | {"text_rules": 2})
    experiment = Experiment([f"--config={recipe}", f"--model.encoder={encoder}"])
    same = {name: experiment.config.trainer[name] for name in ("gradient_clip_val", "log_every_n_steps")}
    trainer = plain_trainer(tmp_path, max_epochs=make.EPOCHS + 1, logger=logger, **same)
    trainer.fit(experiment.model, datamodule=experiment.datamodule, ckpt_path=run / "checkpoints" / "last.ckpt")
    with (release / "resumed" / "unsplit.csv").open() as file:
        expected = [float(row["train/loss"]) for row in csv.DictReader(file) if row["train/loss"]]
    assert logger.column("train/loss") == pytest.approx(expected[len(results.losses(run)) :], rel=1e-3)


@pytest.mark.slow
def test_an_old_study_gives_its_new_runs_the_old_rules(flags, cli, tmp_path):
    first, second = (tmp_path / "study" / "base" / f"fold0-seed{seed}" for seed in (1, 2))
    cli("fit", *flags, "--text_rules=1", f"--run_dir={tmp_path / 'made'}")
    as_version_1(tmp_path / "made", first)
    cli("study", *flags, "--seeds", "1", "2", f"--run_dir={tmp_path / 'study'}")
    assert results.scores(second)["protocol"] == results.scores(first)["protocol"]

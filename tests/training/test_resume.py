"""A stopped or killed fit goes on to the very same end, and one that cannot is refused."""

import os
import resource
import shutil
import signal
from dataclasses import replace
from pathlib import Path

import pytest
import pytorch_lightning as pl
import torch

from eventlight import EventlightError
from eventlight.datamodules import JSONLDataModule
from eventlight.formats import write
from eventlight.lightning_modules import SENDIR
from eventlight.runs.differences import check_settings
from tests import results, tiny
from tests.processes import BEST_COPY, CHECKPOINT, EXPORT, PREDICTION, TRAINING_STEP, Job, Signal


@pytest.fixture
def copied_run(sendir_run, tmp_path):
    return shutil.copytree(sendir_run, tmp_path / "run")


@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_kills_at_any_moment_change_no_byte(sendir, ranks, tmp_path):
    command = ["fit", *sendir, "--trainer.max_epochs=4", "--checkpoint_every=3"]
    command += ["--data.num_workers=1", "--trainer.accumulate_grad_batches=2"]
    Job(*command, f"--run_dir={tmp_path / 'unbroken'}", ranks=ranks).succeeds()
    kills = [
        Signal(TRAINING_STEP, 2),  # before any checkpoint
        Signal(BEST_COPY, 1),  # between last.ckpt and best.ckpt
        Signal(TRAINING_STEP, 6, rank=ranks - 1),  # in mid-epoch, between two slices of a step
        Signal(PREDICTION, 1),  # in validation
        Signal(CHECKPOINT, 2),  # in a checkpoint's file
        Signal(EXPORT, 1),  # after the last step
    ]
    for sabotage in kills if ranks < 3 else kills[2:3]:
        Job(*command, f"--run_dir={tmp_path / 'run'}", ranks=ranks, sabotage=sabotage).is_killed()
        assert not (tmp_path / "run" / "scores.json").exists()
    Job(*command, f"--run_dir={tmp_path / 'run'}", ranks=ranks).succeeds()
    results.assert_same_run(tmp_path / "run", tmp_path / "unbroken")


def test_dropout_is_on_and_follows_the_seed(sendir, sendir_run, cli, tmp_path):
    for name, flag in {"no dropout": "--model.dropout=0", "other seed": "--seed_everything=2"}.items():
        cli("fit", *sendir, flag, f"--run_dir={tmp_path / name}")
        assert results.metrics(tmp_path / name)[0] != results.metrics(sendir_run)[0]


@pytest.mark.parametrize(
    ("ranks", "sabotage", "step"),
    [
        (1, Signal(TRAINING_STEP, 2, signal.SIGINT, group=True), 2),
        (1, Signal(TRAINING_STEP, 6, signal.SIGTERM, group=True), 6),
        (1, Signal(PREDICTION, 1, signal.SIGTERM), 4),
        (2, Signal(TRAINING_STEP, 2, signal.SIGTERM, rank=0), 2),
        (2, Signal(TRAINING_STEP, 3, signal.SIGINT, rank=1), 3),
    ],
)
def test_a_stop_signal_saves_and_exits_non_zero(sendir, ranks, sabotage, step, tmp_path):
    command = ["fit", *sendir, "--data.num_workers=1"]
    Job(*command, f"--run_dir={tmp_path / 'unbroken'}", ranks=ranks).succeeds()
    stopped = Job(*command, f"--run_dir={tmp_path / 'run'}", ranks=ranks, sabotage=sabotage)
    assert stopped.wait() == [128 + sabotage.number] * ranks, stopped.output
    assert "Traceback" not in stopped.output
    assert results.checkpoint(tmp_path / "run")["global_step"] == step
    Job(*command, f"--run_dir={tmp_path / 'run'}", ranks=ranks).succeeds()
    results.assert_same_run(tmp_path / "run", tmp_path / "unbroken")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1])
def test_a_stop_signal_in_the_final_scoring_exits_non_zero(sendir, sendir_run, number, cli, tmp_path):
    stopped = Job("fit", *sendir, f"--run_dir={tmp_path}", sabotage=Signal(PREDICTION, 3, number))
    assert stopped.wait() == [128 + number], stopped.output
    assert f"Stopped by {number.name}" in stopped.output
    cli("fit", *sendir, f"--run_dir={tmp_path}")
    results.assert_same_run(tmp_path, sendir_run)


def test_early_stopping_and_the_best_score_carry_on(sendir, tmp_path):
    # With no learning, the first validation stays the best, and the third after it ends the run in mid-epoch.
    still = ["--model.optimization.learning_rate=0", "--model.optimization.head_learning_rate=0"]
    command = ["fit", *sendir, *still, "--model.optimization.patience=3", "--trainer.max_epochs=9"]
    command += ["--trainer.val_check_interval=3", "--checkpoint_every=1", f"--run_dir={tmp_path}"]
    Job(*command, sabotage=Signal(TRAINING_STEP, 9)).is_killed()
    Job(*command).succeeds()
    assert [row["step"] for row in results.metrics(tmp_path) if row["dev/best"]] == ["3", "7", "11", "15"]
    assert results.scores(tmp_path)["training"]["steps"] == 15
    assert (
        results.scores(tmp_path)["training"]["chosen_step"] == results.checkpoint(tmp_path, "best")["global_step"] == 3
    )


def test_the_exported_model_is_the_one_that_dev_chose(sendir, cli, tmp_path):
    cli("fit", *sendir, "--trainer.max_epochs=12", f"--run_dir={tmp_path}")
    by_step = {int(row["step"]): float(row["dev/relation/f1"]) for row in results.metrics(tmp_path) if row["dev/best"]}
    best, scores = max(by_step, key=by_step.get), results.scores(tmp_path)
    assert best < max(by_step), "the test needs a run whose last weights are not its best"
    assert (scores["training"]["chosen_step"], scores["dev"]["relation/f1"]) == (best, by_step[best])
    torch.testing.assert_close(results.weights(tmp_path), results.checkpoint(tmp_path, "best")["state_dict"])


def test_a_finished_run_trains_nothing_and_prints_its_scores(sendir, copied_run, cli):
    before = {file: file.stat().st_mtime_ns for file in copied_run.rglob("*") if file.is_file()}
    output = cli("fit", *sendir, "--data.num_workers=2", f"--run_dir={copied_run}")
    assert f"{results.scores(copied_run)['test']['relation/f1']:.4f}" in output.out
    assert {file: file.stat().st_mtime_ns for file in before} == before


def test_raising_max_epochs_extends_a_run_on_the_longer_schedule(sendir, sendir_run, copied_run, cli, tmp_path):
    cli("fit", *sendir, "--trainer.max_epochs=4", f"--run_dir={copied_run}")
    cli("fit", *sendir, "--trainer.max_epochs=4", f"--run_dir={tmp_path / 'long'}")
    rows, earlier = results.metrics(copied_run), results.metrics(sendir_run)
    assert rows[: len(earlier)] == earlier
    added, long = rows[len(earlier) :], results.metrics(tmp_path / "long")[len(earlier) :]
    assert [(row["step"], row["train/rate"]) for row in added] == [(row["step"], row["train/rate"]) for row in long]
    assert results.scores(copied_run)["training"]["steps"] == 16


@pytest.mark.parametrize("finished", [True, False])
def test_changed_settings_and_data_are_refused_with_the_difference(sendir, corpus, copied_run, finished, cli, tmp_path):
    if not finished:
        (copied_run / "scores.json").unlink()
    command, config = ["fit", *sendir, f"--run_dir={copied_run}"], (copied_run / "config.yaml").read_text()
    error = cli(*command, "--model.mask=banded", "--trainer.max_epochs=1", "--seed_everything=5", status=1).err
    assert 'model.mask: was "random", now "banded"' in error
    assert "trainer.max_epochs: was 2, now 1" in error
    assert "seed_everything: was 1, now 5" in error
    assert "use a new folder" in error

    moved = shutil.copytree(corpus, tmp_path / "moved")
    first, *rest = tiny.stories("train")
    write([replace(first, relations=first.relations[1:]), *rest], moved / "train.jsonl")
    assert "digest.train: was" in cli(*command, f"--data.root={moved}", status=1).err
    assert (copied_run / "config.yaml").read_text() == config
    write([first, *rest], moved / "train.jsonl")
    cli(*command, f"--data.root={moved}")


def test_changed_unlabeled_text_is_refused_and_a_copy_of_it_is_not(encoder, corpus, cli, tmp_path):
    news, run = Path(shutil.copy(tiny.SAMPLE / "unlabeled.jsonl", tmp_path)), tmp_path / "run"
    command = ["fit", *tiny.flags("coreference", encoder, corpus), f"--trainer.callbacks.source.unlabeled={news}"]
    command += ["--trainer.max_epochs=1", "--trainer.callbacks.rounds=1", f"--run_dir={run}"]
    cli(*command)
    lines = news.read_bytes().splitlines(keepends=True)
    news.write_bytes(b"".join(lines[1:]))
    assert "the unlabeled text is not what" in cli(*command, status=1).err
    (run / "scores.json").unlink()
    assert "the unlabeled text is not what" in cli(*command, status=1).err
    news.write_bytes(b"".join(lines))
    assert "Resuming" in cli(*command).err


def test_a_setting_that_was_null_cannot_be_given_later():
    with pytest.raises(EventlightError, match=r"optimization\.warmup"):
        check_settings({"model": {"optimization": None}}, {"model": {"optimization": {"warmup": 0.5}}})
    assert not check_settings({"model": {"width": 8}}, {"model": {"width": 8, "new_in_this_release": True}})


def test_an_extension_that_cannot_start_leaves_the_run_finished(sendir, copied_run, cli):
    cli("fit", *sendir, "--trainer.max_epochs=-1", f"--run_dir={copied_run}", status=1)
    assert "nothing to train" in cli("fit", *sendir, f"--run_dir={copied_run}").err


def test_the_best_checkpoint_is_checked_before_training_and_never_overwritten(sendir, copied_run, cli):
    (copied_run / "scores.json").unlink()
    command, best = ["fit", *sendir, f"--run_dir={copied_run}"], copied_run / "checkpoints" / "best.ckpt"
    best.write_bytes(b"damaged")
    assert f"{best} is damaged" in cli(*command, status=1).err
    best.with_name("last.ckpt").unlink()
    assert "copy best.ckpt to last.ckpt" in cli(*command, status=1).err
    assert best.read_bytes() == b"damaged"


class Payload:
    def __init__(self, marker):
        self.marker = marker

    def __reduce__(self):
        return os.mkdir, (str(self.marker),)


@pytest.mark.parametrize("damage", ["cut off", "a flipped bit", "empty", "code", "newer"])
def test_a_bad_checkpoint_gives_a_clear_error_and_is_kept(sendir, copied_run, damage, cli, tmp_path):
    (copied_run / "scores.json").unlink()
    last, stored = copied_run / "checkpoints" / "last.ckpt", results.checkpoint(copied_run)
    content = bytearray(last.read_bytes())
    if damage == "code":
        torch.save(stored | {"extra": Payload(tmp_path / "ran")}, last)
    elif damage == "newer":
        torch.save(stored | {"eventlight": stored["eventlight"] | {"format_version": 99}}, last)
    else:
        content[content.index(stored["state_dict"]["classifier.weight"].numpy().tobytes())] ^= 1
        last.write_bytes({"cut off": content[:5000], "a flipped bit": content, "empty": b""}[damage])
    damaged = last.read_bytes()
    error = cli("fit", *sendir, f"--run_dir={copied_run}", status=1).err
    assert f"{last} {'has format version 99' if damage == 'newer' else 'is damaged'}" in error
    assert last.read_bytes() == damaged
    assert not (tmp_path / "ran").exists()


def test_a_full_disk_loses_no_checkpoint(sendir, copied_run, cli):
    before = {file: file.read_bytes() for file in (copied_run / "checkpoints").iterdir()}
    command, limits = (
        ["fit", *sendir, "--trainer.max_epochs=3", f"--run_dir={copied_run}"],
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (min(map(len, before.values())) // 2, limits[1]))
    try:
        error = cli(*command, status=1).err
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "last.ckpt" in error.partition("error: cannot write")[2]
    assert {file: file.read_bytes() for file in (copied_run / "checkpoints").iterdir()} == before
    assert "after step 8" in cli(*command).err


def test_a_live_fit_holds_its_folder_and_a_dead_one_does_not(sendir, sendir_run, cli, tmp_path):
    command = ["fit", *sendir, "--checkpoint_every=1", f"--run_dir={tmp_path}"]
    paused = Job(*command, sabotage=Signal(TRAINING_STEP, 3, signal.SIGSTOP))
    try:
        paused.wait_for(tmp_path / "checkpoints" / "last.ckpt")
        assert "another eventlight command is running" in cli(*command, status=1).err
    finally:
        paused.processes[0].kill()
    paused.is_killed()
    cli(*command)
    results.assert_same_run(tmp_path, sendir_run)


def test_a_plain_trainer_resumes_exactly_from_a_stock_checkpoint(encoder, corpus, tmp_path):
    def fit(ckpt_path=None):
        model = SENDIR(str(encoder), width=16, pair_width=8)
        saver = pl.callbacks.ModelCheckpoint(tmp_path, "{step}", every_n_train_steps=2, save_top_k=-1)
        trainer = pl.Trainer(accelerator="cpu", max_epochs=2, logger=False, callbacks=[saver])
        trainer.fit(model, datamodule=JSONLDataModule(corpus, batch_size=3), ckpt_path=ckpt_path)
        assert (trainer.global_step, trainer.current_epoch, trainer.max_epochs) == (8, 2, 2)
        return model.state_dict()

    unbroken = fit()
    for step in (2, 4):
        torch.testing.assert_close(fit(tmp_path / f"step={step}.ckpt"), unbroken, rtol=0, atol=0)

"""The number of processes changes the speed and nothing else, however they are launched."""

import json
import os
import signal
from dataclasses import replace
from functools import partial

import pytest
import torch

from eventlight import Document
from eventlight.formats import write
from tests import results, tiny
from tests.pretend_gpu import report_waits, waits_in
from tests.processes import TRAINING_STEP, Job, Signal, finish, free_port, python

PLAIN_SGD = [
    *("--model.dropout=0", "--model.optimization.optimizer=sgd"),
    *("--model.optimization.learning_rate=0.3", "--model.optimization.head_learning_rate=0.3"),
]


@pytest.fixture(scope="module")
def sgd(sendir):
    return [*sendir, *PLAIN_SGD]


@pytest.fixture(scope="module")
def on_one(sgd, tmp_path_factory):
    run = tmp_path_factory.mktemp("one") / "run"
    Job("fit", *sgd, f"--run_dir={run}").succeeds()
    return run


def assert_same_experiment(run, on_one, processes):
    assert results.scores(run)["environment"]["processes"] == processes
    final, expected = (results.checkpoint(each)["state_dict"] for each in (run, on_one))
    torch.testing.assert_close(final, expected, rtol=0, atol=2e-6)
    assert results.losses(run) == pytest.approx(results.losses(on_one), abs=1e-5)
    assert results.scores(run)["test"] == results.scores(on_one)["test"]


@pytest.mark.parametrize(("ranks", "accumulation"), [(1, 2), (2, 1), (3, 1), (2, 3)])
def test_weights_agree_on_any_processes_and_accumulation(sgd, on_one, ranks, accumulation, tmp_path):
    Job(
        "fit", *sgd, f"--trainer.accumulate_grad_batches={accumulation}", f"--run_dir={tmp_path}", ranks=ranks
    ).succeeds()
    assert_same_experiment(tmp_path, on_one, ranks)


def test_another_batch_size_is_another_experiment(sgd, on_one, cli, tmp_path):
    cli("fit", *sgd, "--data.batch_size=4", f"--run_dir={tmp_path}")
    final, other = (results.checkpoint(each)["state_dict"]["classifier.bias"] for each in (tmp_path, on_one))
    assert (final - other).abs().max() > 1e-3


class Collectives:
    """For `Job`'s `sabotage`: reports each step's calls to other ranks. DDP makes its own without these functions."""

    rank = 0

    def arm(self):
        report_waits(calls := [])
        for name in ("barrier", "broadcast", "all_reduce", "all_gather_object"):
            setattr(torch.distributed, name, partial(self.note, calls, getattr(torch.distributed, name)))

    def note(self, calls, function, *arguments, **keywords):
        calls.append(function.__name__)
        return function(*arguments, **keywords)


@pytest.fixture(scope="module")
def single_documents(sgd, tmp_path_factory):
    """The command, folder and output of five steps of one document on two ranks."""
    command, run = ["fit", *sgd, "--data.batch_size=1", "--trainer.max_steps=5"], tmp_path_factory.mktemp("two") / "run"
    return command, run, Job(*command, f"--run_dir={run}", ranks=2, sabotage=Collectives()).succeeds().output


def test_a_batch_smaller_than_the_device_count_works_and_points_to_study(single_documents, cli, tmp_path):
    command, run, output = single_documents
    cli(*command, f"--run_dir={tmp_path}")
    assert output.count("warning:") == 1
    assert "eventlight study" in output
    assert_same_experiment(run, tmp_path, 2)


def test_apart_from_gradients_ranks_meet_only_in_the_steps_that_log(single_documents):
    assert waits_in(single_documents[2]) == [[], [], ["all_gather_object"], [], ["all_gather_object"]]


def test_a_loss_that_is_not_finite_stops_all_ranks_before_any_checkpoint_has_it(sgd, tmp_path):
    rates = ["--model.optimization.head_learning_rate=1e30", "--trainer.log_every_n_steps=50", "--checkpoint_every=3"]
    job = Job("fit", *sgd, *rates, f"--run_dir={tmp_path}", ranks=2)
    assert job.wait() == [1, 1], job.output
    assert "the loss at step 2 is" in job.output
    assert not list(tmp_path.rglob("*.ckpt"))


def test_resuming_on_other_devices_continues_the_same_experiment(sgd, on_one, tmp_path):
    command = ["fit", *sgd, "--checkpoint_every=1", f"--run_dir={tmp_path}"]
    Job(*command, ranks=2, sabotage=Signal(TRAINING_STEP, 3)).is_killed()
    Job(*command, "--trainer.accumulate_grad_batches=2", sabotage=Signal(TRAINING_STEP, 8)).is_killed()
    assert "after step 5" in Job(*command, ranks=3).succeeds().output
    assert_same_experiment(tmp_path, on_one, 3)


def test_each_document_is_scored_once_on_any_processes(sendir_run, tmp_path):
    """Dev is one batch, so some ranks have none. Test is many, and starts with a batch that has no event."""
    stories = list(tiny.iter_jsonl(tiny.SAMPLE / "train.jsonl"))
    nothing = [Document(f"empty{number}", "Calm.", events=(), relations=()) for number in range(4200)]
    lonely = replace(stories[0], id="lonely", events=stories[0].events[:1], relations=(), clusters=None)
    write(tiny.stories("train"), tmp_path / "data" / "train.jsonl")
    write([lonely], tmp_path / "data" / "dev.jsonl")
    write([*nothing, *stories], tmp_path / "data" / "test.jsonl")
    command = ["test", f"--run_dir={sendir_run}", f"--data.root={tmp_path / 'data'}", "--trainer.accelerator=cpu"]
    for ranks in (1, 2, 3):
        Job(*command, f"--output={tmp_path / str(ranks)}", ranks=ranks).succeeds()
        scores = results.scores(tmp_path / str(ranks))
        gold = sum(label["gold"] for label in scores["by_label"]["test"].values())
        assert gold == sum(link.type == "CAUSE" for story in stories for link in story.relations)
        assert scores["test"] == results.scores(tmp_path / "1")["test"]
        results.assert_same_documents(results.predictions(tmp_path / str(ranks)), results.predictions(tmp_path / "1"))


def slurm(tasks, rank=0):
    variables = {"JOB_ID": 4242, "JOB_NAME": "train", "NTASKS": tasks, "NTASKS_PER_NODE": tasks, "NNODES": 1}
    variables |= {"NODEID": 0, "PROCID": rank, "LOCALID": rank, "NODELIST": "127.0.0.1"}
    return {f"SLURM_{name}": str(value) for name, value in variables.items()}


def test_fit_starts_its_own_processes_even_in_a_one_task_allocation(sgd, on_one, tmp_path):
    command = ["-m", "eventlight", "fit", *sgd, "--trainer.devices=2", f"--run_dir={tmp_path}"]
    output = finish(python(*command, **slurm(tasks=1)))
    assert output.count("Protocol") == 1
    assert "warning" not in output.lower()
    assert_same_experiment(tmp_path, on_one, 2)


def test_torchrun_trains_on_two_nodes(sgd, on_one, tmp_path):
    meeting = ["--nnodes=2", "--nproc-per-node=1", "--master-addr=127.0.0.1", f"--master-port={free_port()}"]
    command = ["-m", "eventlight", "fit", *sgd, f"--run_dir={tmp_path}"]
    for node in [python("-m", "torch.distributed.run", *meeting, f"--node-rank={rank}", *command) for rank in (0, 1)]:
        finish(node)
    assert_same_experiment(tmp_path, on_one, 2)


def test_under_srun_a_requeue_signal_saves_requeues_once_and_resumes(sgd, on_one, tmp_path, monkeypatch):
    scontrol = tmp_path / "bin" / "scontrol"
    scontrol.parent.mkdir()
    scontrol.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\n')
    scontrol.chmod(0o755)
    monkeypatch.setenv("PATH", f"{scontrol.parent}:{os.environ['PATH']}")
    command, srun = (
        ["fit", *sgd, f"--run_dir={tmp_path / 'run'}"],
        {"ranks": 2, "variables": lambda rank: slurm(2, rank)},
    )
    stopped = Job(*command, **srun, sabotage=Signal(TRAINING_STEP, 2, signal.SIGUSR1, rank=1))
    assert stopped.wait() == [128 + signal.SIGUSR1] * 2, stopped.output
    assert (tmp_path / "calls").read_text() == "requeue 4242\n"
    assert "after step 2" in Job(*command, **srun).succeeds().output
    assert_same_experiment(tmp_path / "run", on_one, 2)


def test_a_batch_script_without_srun_is_one_process_whatever_its_task_count(sgd, tmp_path):
    script = {"SLURM_NTASKS": "4", "SLURM_PROCID": "0", "SLURM_JOB_ID": "4242", "ENVIRONMENT": "BATCH"}
    Job("fit", *sgd, f"--run_dir={tmp_path}", variables=lambda _: script).succeeds()
    assert results.scores(tmp_path)["environment"]["processes"] == 1


def test_study_runs_in_a_one_task_allocation(sgd, on_one, tmp_path):
    Job(
        "study", *sgd, "--trainer.devices=2", "--keep=all", f"--run_dir={tmp_path}", variables=lambda _: slurm(tasks=1)
    ).succeeds()
    assert json.loads((tmp_path / "summary.json").read_text())["failed"] == {}
    assert_same_experiment(tmp_path / "base" / "fold0-seed1", on_one, 2)


def test_a_users_own_ddp_trainer_needs_no_special_flags(encoder, corpus, on_one, tmp_path):
    script = tmp_path / "train.py"
    script.write_text(f"""
import pytorch_lightning as pl
from eventlight.datamodules import JSONLDataModule
from eventlight.lightning_modules import SENDIR
from eventlight.training import Optimization

pl.seed_everything(1)
sgd = Optimization(optimizer="sgd", learning_rate=0.3, head_learning_rate=0.3)
model = SENDIR({str(encoder)!r}, width=32, pair_width=16, mask="random", memory=0.2, dropout=0.0, optimization=sgd)
folder = {str(tmp_path)!r}
trainer = pl.Trainer(accelerator="cpu", devices=2, max_epochs=2, gradient_clip_val=1, default_root_dir=folder)
trainer.fit(model, datamodule=JSONLDataModule({str(corpus)!r}, batch_size=3))
""")
    finish(python(script))
    (saved,) = tmp_path.rglob("*.ckpt")
    final = torch.load(saved, weights_only=True)["state_dict"]
    torch.testing.assert_close(final, results.checkpoint(on_one)["state_dict"], rtol=0, atol=2e-6)

"""How a job ends when SLURM, a user or a crash stops it."""

import contextlib
import os
import signal
import time
from pathlib import Path

import pytest

from tests import results
from tests.commands.offline_wandb import sessions
from tests.commands.test_wandb import WANDB
from tests.generation.test_callback import callback
from tests.processes import TRAINING_STEP, Job, Signal
from tests.training.test_devices import slurm

SRUN = {"ranks": 2, "variables": lambda rank: slurm(2, rank)}

END_OF_SCORING = "eventlight.callbacks.predictions:CollectPredictions.on_validation_end"


@pytest.fixture
def scontrol(tmp_path, monkeypatch):
    """A stand-in that is slow to answer, and then sends its caller SIGTERM as SLURM does. Returns its log."""
    script = tmp_path / "bin" / "scontrol"
    script.parent.mkdir()
    script.write_text(f'#!/bin/sh\nsleep 0.5\nkill -TERM $PPID && echo "$@" >> "{tmp_path}/calls"\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{script.parent}:{os.environ['PATH']}")
    return tmp_path / "calls"


def test_no_rank_leaves_before_the_job_is_requeued_and_wandb_has_it_as_preempted(sendir, scontrol, tmp_path):
    run = tmp_path / "run"
    job = Job("fit", *sendir, *WANDB, f"--run_dir={run}", **SRUN, sabotage=Signal(TRAINING_STEP, 2, signal.SIGUSR1))
    assert 128 + signal.SIGUSR1 in job.wait(kill_on_bad_exit=True), job.output
    assert "back in the queue" in job.output
    assert "Traceback" not in job.output
    assert (scontrol.read_text(), results.checkpoint(run)["global_step"]) == ("requeue 4242\n", 2)
    (session,) = sessions(run)
    assert (len(session.of("preempting")), session.of("exit")[0].exit_code) == (1, 128 + signal.SIGUSR1)


def test_outside_training_the_rank_that_stops_first_requeues_the_job(sendir, scontrol, tmp_path):
    sabotage = Signal("eventlight.runs.fit:prepare", 1, signal.SIGUSR1, rank=1)
    job = Job("fit", *sendir, f"--run_dir={tmp_path / 'run'}", **SRUN, sabotage=sabotage)
    assert job.wait(kill_on_bad_exit=True) == [-signal.SIGKILL, 128 + signal.SIGUSR1], job.output
    assert scontrol.read_text() == "requeue 4242\n"


def test_a_requeue_that_fails_is_reported(sendir, scontrol, tmp_path):
    (tmp_path / "bin" / "scontrol").write_text("#!/bin/sh\nexit 1\n")
    sabotage = Signal(TRAINING_STEP, 1, signal.SIGUSR1)
    job = Job("fit", *sendir, f"--run_dir={tmp_path / 'run'}", variables=lambda _: slurm(1), sabotage=sabotage)
    assert job.wait() == [128 + signal.SIGUSR1], job.output
    assert "job 4242 could not be requeued" in job.output


@pytest.mark.parametrize("after", [0, 0.5])
def test_ctrl_c_during_generation_stops_at_once_and_loses_no_step(sendir, after, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("GENERATOR_LOG", str(tmp_path / "generated"))
    command, run = ["fit", *sendir, callback(after=after)], tmp_path / "run"
    sabotage = Signal("tests.generation.test_callback:Copies.generate", 1, signal.SIGINT)
    job = Job(*command, f"--run_dir={run}", sabotage=sabotage)
    assert job.wait() == [130], job.output
    assert "Stopped by SIGINT" in job.output
    assert not (tmp_path / "generated").exists()
    if after:
        assert "after step 4" in cli(*command, f"--run_dir={run}").err
        cli(*command, f"--run_dir={tmp_path / 'unbroken'}")
        results.assert_same_run(run, tmp_path / "unbroken")


@pytest.mark.parametrize(
    ("sabotage", "status"),
    [
        (Signal(TRAINING_STEP, 2, rank=1), -signal.SIGKILL),
        (Signal(END_OF_SCORING, 1, signal.SIGTERM, rank=1), 143),
    ],
    ids=["killed in training", "terminated in the final scoring"],
)
def test_a_dead_rank_gives_the_others_a_short_error(sendir, sabotage, status, tmp_path):
    job = Job("fit", *sendir, f"--run_dir={tmp_path}", ranks=2, sabotage=sabotage)
    assert job.wait() == [1, status], job.output
    assert "error: another process of this job has died" in job.output
    assert "Traceback" not in job.output


def test_sigterm_to_one_rank_before_the_first_step_hangs_no_other(sendir, tmp_path, monkeypatch):
    monkeypatch.setenv("GENERATOR_LOG", str(tmp_path / "generated"))
    sabotage = Signal("eventlight.datamodules:DocumentDataModule.set_training_data", 1, signal.SIGTERM, rank=1)
    job = Job("fit", *sendir, callback(), f"--run_dir={tmp_path / 'run'}", ranks=2, sabotage=sabotage)
    assert job.wait() == [1, 143], job.output
    assert "error: another process of this job has died" in job.output


def has_ended(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    return True


@pytest.mark.parametrize("command", [["study"], ["fit", "--trainer.devices=2"]], ids=["study", "rank"])
def test_a_child_that_is_still_importing_ends_with_its_killed_parent(sendir, command, tmp_path):
    job = Job(command[0], *sendir, *command[1:], f"--run_dir={tmp_path}")
    try:
        child = job.wait_for_child()
    finally:
        job.processes[0].kill()
    deadline = time.monotonic() + 120
    while not has_ended(child):
        if time.monotonic() > deadline:
            os.kill(child, signal.SIGKILL)
            pytest.fail("the child outlived its parent")
        time.sleep(0.05)
    assert not list(tmp_path.rglob("metrics.csv"))

"""Shared caches, file systems without locks, SLURM's shells, cuDNN's rounding and the CI script."""

import errno
import fcntl
import os
import shutil
import signal
import subprocess

import pytest
import pytorch_lightning as pl
import torch

import eventlight
from eventlight import EventlightError, cluster
from eventlight.files import sole_writer
from tests import tiny
from tests.commands.test_read_only_folders import read_only
from tests.paths import REPOSITORY

SHELL = {"NTASKS": 4, "STEP_NUM_TASKS": 4, "NTASKS_PER_NODE": 4, "PROCID": 0, "LOCALID": 0, "TASK_PID": 0}


def test_a_filled_read_only_cache_serves_a_fit_and_an_empty_one_says_what_to_do(sendir, cli, tmp_path, monkeypatch):
    (cache := tmp_path / "cache").mkdir()
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(cache))
    with read_only(cache):
        assert "set EVENTLIGHT_CACHE" in cli("prepare", *sendir, status=1).err
    cli("prepare", *sendir)
    with read_only(cache):
        assert "warning" not in cli("fit", *sendir, f"--run_dir={tmp_path / 'run'}").err


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_folder_that_cannot_be_locked_gives_a_warning(code, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "flock", refuse)
    with pytest.warns(UserWarning, match="cannot be locked.*one command"), sole_writer(tmp_path / "run"):
        pass
    assert not (tmp_path / "run").exists()


def test_a_lock_keeps_others_out_and_ends_with_its_process_though_a_forked_worker_lives(tmp_path):
    (held, tell_held), (wait, release) = os.pipe(), os.pipe()
    if not (trainer := os.fork()):
        try:
            os.close(release)
            with sole_writer(tmp_path):
                if not os.fork():
                    os.write(tell_held, b".")
                os.read(wait, 1)
        finally:
            os._exit(0)
    os.close(tell_held)
    try:
        os.read(held, 1)
        with pytest.raises(EventlightError, match="another eventlight command"), sole_writer(tmp_path):
            pass
        os.kill(trainer, signal.SIGKILL)
        os.waitpid(trainer, 0)
        with sole_writer(tmp_path):
            pass
    finally:
        for end in (held, wait, release):
            os.close(end)


@pytest.mark.parametrize("job", [{"JOB_NAME": "bash"}, {"JOB_NAME": "interactive"}, {"JOB_NAME": "zsh", "PTY_PORT": 1}])
def test_a_command_typed_in_sruns_shell_is_one_process_and_one_that_srun_starts_there_is_a_rank(job, monkeypatch):
    for name, value in (SHELL | job).items():
        monkeypatch.setenv(f"SLURM_{name}", str(value))
    assert cluster.layout() == {"devices": 1, "num_nodes": 1}
    monkeypatch.setenv("SLURM_TASK_PID", str(os.getpid()))
    assert cluster.layout() == {"devices": 4, "num_nodes": 1}


def cudnn_precisions():
    return torch.backends.cudnn.rnn.fp32_precision, torch.backends.cudnn.conv.fp32_precision


class SeePrecision(pl.Callback):
    seen = set()  # noqa: RUF012

    def on_after_backward(self, *_):
        self.seen.add((*cudnn_precisions(), torch.backends.cudnn.allow_tf32))


def test_cudnn_keeps_to_float32_in_training_and_in_prediction_and_is_left_as_it_was(sendir, cli, tmp_path):
    before, seen = cudnn_precisions(), set()
    cli("fit", *sendir, "--tf32=false", f"--trainer.callbacks={__name__}.SeePrecision", f"--run_dir={tmp_path}")
    assert SeePrecision.seen == {("ieee", "ieee", False)}
    pipeline = eventlight.load(tmp_path)
    with torch.nn.modules.module.register_module_forward_hook(lambda *_: seen.add(cudnn_precisions())):
        pipeline(tiny.stories("dev")[0])
    assert ("ieee", "ieee") in seen
    assert cudnn_precisions() == before


def test_ci_stops_before_the_tests_if_the_ready_model_does_not_load(tmp_path):
    shutil.copytree(REPOSITORY / ".ci", tmp_path / ".ci")
    (programs := tmp_path / ".venv" / "bin").mkdir(parents=True)
    scripts = {"python": 'case "$2" in *"load()"*) exit 3;; esac', "make": 'echo "make $*"', "chromium": ""}
    for name, script in scripts.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    variables = {"PATH": f"{programs}:{os.environ['PATH']}"}
    ended = subprocess.run([tmp_path / ".ci" / "run"], env=variables, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stdout) == (3, "make install\n")
    assert ".ci/run" in (REPOSITORY / ".github" / "workflows" / "test.yml").read_text()

import ctypes
import os
import shutil
from contextlib import contextmanager

import pytest

CAPABILITIES_VERSION, WRITES_ANYWHERE = 0x20080522, 1 << 1


@contextmanager
def read_only(folder):
    """Root writes whatever a file's mode, so as root this thread gives up that Linux capability for the while."""
    paths, header, held = (
        [folder, *folder.rglob("*")],
        (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION),
        (ctypes.c_uint32 * 6)(),
    )
    libc = ctypes.CDLL(None) if os.geteuid() == 0 else None
    for path in paths:
        path.chmod(0o555)
    if libc:
        assert libc.capget(header, held) == libc.capset(header, type(held)(held[0] & ~WRITES_ANYWHERE, *held[1:])) == 0
    try:
        yield
    finally:
        if libc:
            libc.capset(header, held)
        for path in paths:
            path.chmod(0o755)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("command", ["fit", "test", "extract", "convert", "view"])
def test_writing_to_a_read_only_folder_names_it_and_loses_nothing(command, sendir, sendir_run, corpus, cli, tmp_path):
    run = shutil.copytree(sendir_run, tmp_path / "run")
    earlier, before = run / "predictions" / "test.jsonl", contents(run)
    flags = {
        "fit": [*sendir, "--trainer.max_epochs=3", f"--run_dir={run}"],
        "test": [f"--run_dir={run}"],
        "extract": [corpus / "dev.jsonl", f"--model={run}", f"--output={earlier}"],
        "convert": [corpus / "dev.jsonl", f"--output={earlier}"],
        "view": [run, f"--html={earlier}"],
    }
    with read_only(run):
        message = cli(command, *flags[command], status=1).err
    assert f"cannot write in {run if command in ('fit', 'test') else earlier.parent}: it is read-only" in message
    assert contents(run) == before


def test_a_read_only_run_and_corpus_can_be_scored_elsewhere(sendir_run, corpus, cli, tmp_path):
    run = shutil.copytree(sendir_run, tmp_path / "shared" / "run")
    data = shutil.copytree(corpus, tmp_path / "shared" / "data")
    with read_only(tmp_path / "shared"):
        cli("test", f"--run_dir={run}", f"--data.root={data}", f"--output={tmp_path / 'mine'}")
    assert (tmp_path / "mine" / "scores.json").exists()

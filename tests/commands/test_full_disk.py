"""A limit on the size of files stands in for a full disk."""

import resource
from contextlib import contextmanager

import pytest

import eventlight
from eventlight.runs.metrics_file import MetricsFile


@contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("name", ["graphml", "jsonl"])
def test_a_command_names_the_file_and_its_folder_and_keeps_the_earlier_one(name, corpus, cli, tmp_path):
    (output := tmp_path / f"events.{name}").write_text("earlier")
    flags = f"--to={name}", f"--output={output}", "--overwrite"
    with room_for(500):
        error = cli("convert", corpus / "train.jsonl", *flags, status=1).err
    assert f"error: cannot write {output}" in error
    assert f"Make room on the disk that holds {tmp_path}," in error
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_the_cache_is_named_when_it_is_what_is_full(sendir, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path))
    with room_for(500):
        error = cli("prepare", *sendir, status=1).err
    assert f"Make room on the disk that holds {tmp_path / 'encoded'}," in error


def test_exported_weights_and_the_log_are_named_too(sendir_run, tmp_path):
    (model,), log = eventlight.load(sendir_run / "model").models, MetricsFile(tmp_path / "metrics.csv")
    with room_for(10_000), pytest.raises(OSError, match=f"too large: '{tmp_path / 'model'}'"):
        model.export(tmp_path / "model")
    log.log_metrics({"loss": 1.0}, 1)
    with room_for(1), pytest.raises(OSError, match=r"metrics\.csv"):
        log.log_metrics({"loss": 0.5}, 2)

"""Reading a run's folder back."""

import csv
import json
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from eventlight.formats import iter_jsonl


def scores(run):
    return json.loads((run / "scores.json").read_text())


def metrics(run):
    with (run / "metrics.csv").open() as file:
        return list(csv.DictReader(file))


def losses(run):
    return [float(row["train/loss"]) for row in metrics(run) if row["train/loss"]]


def weights(run):
    return load_file(run / "model" / "model.safetensors")


def checkpoint(run, name="last"):
    return torch.load(run / "checkpoints" / f"{name}.ckpt", weights_only=True)


def predictions(run):
    return list(iter_jsonl(run / "predictions" / "test.jsonl"))


def assert_same_run(run, unbroken):
    for name in ("model/model.safetensors", "metrics.csv", "predictions/test.jsonl"):
        assert (run / name).read_bytes() == (unbroken / name).read_bytes(), name
    # The exported weights are the best ones, which may be from before the last restart.
    torch.testing.assert_close(checkpoint(run)["state_dict"], checkpoint(unbroken)["state_dict"], rtol=0, atol=0)
    assert not list(run.rglob("*.partial"))


def _roughly(value):
    if isinstance(value, dict):
        return {
            key: pytest.approx(item, abs=1e-5) if key in ("score", "cluster_scores") else _roughly(item)
            for key, item in value.items()
        }
    return [_roughly(item) for item in value] if isinstance(value, list) else value


def assert_same_documents(found, expected):
    """The same spans and labels, with confidences within 1e-5. What a pipeline adds to a model's layers is left out."""

    def predicted(document):
        events = document.events and [replace(each, salience=None) for each in document.events]
        return replace(document, events=events, cluster_relations=None, made_by=None).to_dict()

    found, expected = (list(map(predicted, side)) for side in (found, expected))
    assert found == _roughly(expected)

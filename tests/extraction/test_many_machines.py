"""A pipeline in a pickle, ids that do not depend on the call, and batches that `collect` takes."""

import json
import pickle
import re
import shutil

import pandas as pd
import pytest

import eventlight
from eventlight import Document, EventlightError
from eventlight.collection import Collection, growth
from eventlight.extraction import pipeline as pipelines
from eventlight.extraction import travel
from eventlight.extraction.pipeline import Pipeline
from eventlight.formats import read, write
from tests import results, tiny
from tests.collection.articles import ToldLinker
from tests.paths import REPOSITORY
from tests.processes import finish, python

STORED = REPOSITORY / "tests" / "stored" / "release1"
MODEL = STORED / "joint" / "model"
TEXTS = [each.text for each in tiny.stories("test")]


@pytest.fixture(scope="module")
def model():
    return eventlight.load(MODEL)


@pytest.fixture(autouse=True)
def new_process(monkeypatch):
    monkeypatch.setattr(travel, "_kept", {})


@pytest.fixture
def loads(monkeypatch):
    """The folders from which models are loaded."""
    folders, load = [], pipelines.LoadedModel
    monkeypatch.setattr(pipelines, "LoadedModel", lambda source, *more: folders.append(source) or load(source, *more))
    return folders


def test_the_ready_model_travels_by_name_and_loads_once_from_the_workers_cache(loads, tmp_path, monkeypatch):
    driver, worker = (shutil.copytree(MODEL, tmp_path / name) for name in ("driver", "worker"))
    monkeypatch.setattr(pipelines, "ready_folder", lambda: driver)
    pipeline = eventlight.load()
    sent, expected = pickle.dumps(pipeline), pipeline(TEXTS[0])
    assert b"driver" not in sent
    shutil.rmtree(driver)
    monkeypatch.setattr(pipelines, "ready_folder", lambda: worker)
    assert [pickle.loads(sent)(TEXTS[0]) for _ in range(3)] == [expected] * 3
    assert loads == [str(driver), str(worker)]


def test_pipelines_that_differ_stay_apart_and_a_worker_keeps_only_a_few(model):
    cuts = [0.1 * step for step in range(1, travel.MOST_KEPT + 2)]
    sent = [eventlight.load(MODEL, thresholds={"trigger": cut}) for cut in cuts]
    sent += [model, eventlight.load(MODEL, text_field="body")]
    assert [pickle.loads(pickle.dumps(each)) for each in sent] == sent
    assert len(travel._kept) == travel.MOST_KEPT


def test_a_worker_with_other_weights_under_that_name_refuses(tmp_path):
    sent = pickle.dumps(eventlight.load(shutil.copytree(MODEL, tmp_path / "mine")))
    shutil.copytree(STORED / "plmee" / "model", tmp_path / "mine", dirs_exist_ok=True)
    with pytest.raises(EventlightError, match=r"mine\) has other files here"):
        pickle.loads(sent)(TEXTS[0])


def test_a_made_id_is_the_same_in_any_call_and_differs_between_documents(model):
    first, second = (model(text).id for text in TEXTS[:2])
    given = [TEXTS[1], {"text": TEXTS[0]}, TEXTS[1], {"text": TEXTS[0], "date": "2024-05-13"}, {"id": 0, "text": ""}]
    names = [each.id for each in model(given)]
    assert (names[:3], names[4], len(set(names))) == ([second, first, f"{second}-2"], "0", 5)
    assert [model.map_batch(pd.DataFrame({"text": [text]}))["id"][0] for text in TEXTS[:2]] == [first, second]


def test_a_batch_is_read_as_extract_reads_a_table(model, cli, tmp_path):
    dates = pd.to_datetime(["2024-05-13", None, "2024-05-15"])
    frame = pd.DataFrame(
        {"id": [3, 1, 2], "text": [f"<p>{TEXTS[0]}</p>", None, TEXTS[1]], "date": dates, "desk": "city"}
    )
    frame.to_parquet(tmp_path / "in.parquet")
    cli("extract", tmp_path / "in.parquet", f"--model={MODEL}", f"--output={tmp_path / 'out.jsonl'}")
    batch, lines = model.map_batch(frame), (tmp_path / "out.jsonl").read_text().splitlines()
    assert list(map(json.loads, batch["eventlight_json"])) == list(map(json.loads, lines))
    assert list(batch["id"]) == ["3", "1", "2"]
    assert list(model.map_batch(frame[:0]).dtypes) == list(batch.dtypes)
    with pytest.raises(EventlightError, match=r'row 0 of a batch \(document "a"\)'):
        model.map_batch(pd.DataFrame({"id": ["a"], "text": [5]}))


@pytest.mark.parametrize("suffix", ["parquet", "json", "csv"])
def test_collect_takes_written_batches_without_extracting_again(model, suffix, tmp_path, monkeypatch):
    batches = [model.map_batch(pd.DataFrame({"text": texts})) for texts in (TEXTS[:2], TEXTS[1:3])]
    (folder := tmp_path / "out").mkdir()
    table, file, expected = pd.concat(batches), folder / f"part-0.{suffix}", model(TEXTS[:3])
    options = {"orient": "records", "lines": True} if suffix == "json" else {"index": False}
    getattr(table, f"to_{suffix}")(file, **options)
    monkeypatch.setattr(growth, "ready_linker", ToldLinker)
    monkeypatch.delattr(Pipeline, "annotate")
    with Collection(tmp_path / "news.db", create=True) as news:
        added = news.add(folder)
        assert (added.added, added.known) == (3, 1)
        results.assert_same_documents([news.document(each.id) for each in expected], expected)
    batches[0].to_parquet(tmp_path / "one.parquet")
    results.assert_same_documents(read(tmp_path / "one.parquet").documents, expected[:2])


@pytest.mark.slow
def test_the_ray_example_gives_the_events_of_one_process(ready, tmp_path):
    write([Document(each.id, each.text, each.date) for each in tiny.stories("train")], tmp_path / "in.jsonl")
    output = finish(
        python(
            REPOSITORY / "benchmarks" / "many_machines.py",
            "ray",
            tmp_path / "in.jsonl",
            "--articles=6",
            "--batch_size=2",
        )
    )
    figures = json.loads(re.search(r'\{"Documents".*', output)[0])
    assert [figures[name] for name in ("Documents", "Equal to one process's", "Collected")] == [6, 6, 6]
    assert figures["Events"] > 0
    assert figures["Batches"] > figures["Loads"] == figures["Workers"] > 0
    # A task writes a file. Had Ray made one task of the table, the second worker could not have helped.
    assert figures["Files"] == 3

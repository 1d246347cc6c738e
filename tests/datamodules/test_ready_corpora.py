"""GUM, and the corpora that are converted from their public files."""

import csv
import hashlib
import json

import pytest

from eventlight import EventlightError
from eventlight.datamodules import sources
from eventlight.datamodules.conversions import maven_sentences
from eventlight.datamodules.name_labels import read_gum_names
from eventlight.formats import read
from tests.paths import FIXTURES, real_data


def test_gum_gives_nested_mentions_with_their_names_and_chains():
    (document,) = read(FIXTURES / "gum", "gum").splits["dev"]
    assert document.text == "Mayor Ada Lind sold two ferries to the Port of Varno.\nShe's its founder."
    assert [
        (document.slice(each.span), document.slice(each.head), each.name, each.chain) for each in document.entities
    ] == [
        ("Mayor Ada Lind", "Ada Lind", "Ada Lind", 1),
        ("two ferries", "ferries", None, 2),
        ("the Port of Varno", "Port of Varno", "Port of Varno", 4),
        ("Varno", "Varno", "Varno", 3),
        ("She", "She", None, 1),
        ("its", "its", None, 4),
        ("its founder", "founder", None, 5),
    ]


def test_gum_teaches_short_mentions_of_the_models_types():
    (document,) = read_gum_names(FIXTURES / "gum")["dev"]
    assert [(document.slice(each.span), each.type) for each in document.entities] == [
        ("Ada Lind", "person"),
        ("two", "number"),
        ("Port of Varno", "organisation"),
        ("She", "person"),
        ("its", "organisation"),
        ("founder", "person"),
    ]


def test_the_real_gum_has_its_published_counts():
    splits = read(real_data("gum"), "gum").splits
    counts = [
        (len(part), sum(len(d.tokens) for d in part), sum(len(d.entities) for d in part))
        for part in map(splits.get, ("train", "dev", "test"))
    ]
    assert counts == [(84, 76_760, 22_330), (12, 10_631, 2_993), (12, 10_972, 3_142)]


@pytest.mark.parametrize("name", ["gum", "meci", "qasrl-gs", "wikievents-test"])
def test_the_checksums_are_those_of_the_real_files(name):
    listed = sources.DOWNLOADS[name].checksums()
    assert listed
    assert listed == {file: hashlib.sha256((real_data(name) / file).read_bytes()).hexdigest() for file in listed}


def as_in_the_repository(document):
    starts, ends = zip(*document.tokens, strict=True)
    events = [
        {"start": starts.index(each.trigger[0]), "end": ends.index(each.trigger[1]) + 1, "event_type": each.type}
        for each in reversed(document.events)
    ]
    return {"tokens": list(map(document.slice, document.tokens)), "events": events}


def test_maven_is_converted_to_the_sentences_and_splits_that_the_model_had(tmp_path):
    real = {split: read(real_data("maven") / f"{split}.jsonl").documents[:40] for split in ("dev", "test")}
    for folder, documents in (("first", real["dev"]), ("second", real["test"] + real["dev"][:5])):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "dev.json").write_text(json.dumps(list(map(as_in_the_repository, documents))))
    with pytest.warns(UserWarning, match="gives 80 sentences"):
        assert maven_sentences(tmp_path) == real


def test_wikinews_is_converted_where_no_folder_has_it(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path))
    url, text = "https://en.wikinews.org//wiki/Ferry,_sunk", 'Friday \n\nA "ferry" sank.\n'
    # Both files are in the cache already, so nothing is fetched.
    for name in sources.DOWNLOADS["wikinews"].checksums():
        (file := tmp_path / "corpora" / "wikinews" / name).parent.mkdir(parents=True)
        with file.open("w", newline="") as lines:
            rows = [("url", "date", "title", "text"), (url, "2019-01-04", "Ferry", text), ("empty", "NA", "", "NA")]
            csv.writer(lines, lineterminator="\n").writerows(rows)
    (article,) = read(sources.corpus_folder("wikinews", tmp_path / "none"), "jsonl").documents
    assert (article.id, article.date, article.text) == (
        hashlib.sha256(url.encode()).hexdigest()[:12],
        "2019-01-04",
        text,
    )
    with pytest.raises(EventlightError, match='"gvc" has no download'):
        sources.corpus_folder("gvc", tmp_path)

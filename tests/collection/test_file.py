"""The file stays sound whatever happens to a writer, and the table leaves it in each format."""

import csv
import json
import multiprocessing
import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

import pandas as pd
import pytest

from eventlight import EventlightError
from eventlight.collection import Busy, Collection, Query, collect, growth
from tests.collection.articles import ARTICLES, FIRST, ToldLinker, article
from tests.commands.test_read_only_folders import read_only
from tests.paths import REPOSITORY

STORED = REPOSITORY / "tests" / "stored" / "collection1"
MANY = [
    article(f"d{number}", "2024-05-13", f"A [fire](Fire) killed [{number}](killed={number}).", story=f"s{number % 7}")
    for number in range(30)
]


def in_child(work):
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join(60)
    return child.exitcode


def killed_while_writing(path):
    link = ToldLinker.link

    def fatal(self, profile, memory, by_type):
        if len(memory) == 13:
            os.kill(os.getpid(), signal.SIGKILL)
        return link(self, profile, memory, by_type)

    ToldLinker.link = fatal
    collect(MANY, path)


def out_of_room(path):
    resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))
    with pytest.raises(EventlightError, match="Make room on the disk"):
        collect(MANY, path)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize(("mishap", "status"), [(killed_while_writing, -signal.SIGKILL), (out_of_room, 0)])
def test_a_stopped_run_leaves_a_sound_file_and_ends_as_an_unbroken_one(mishap, status, tmp_path, monkeypatch):
    monkeypatch.setattr("eventlight.extraction.pipeline.CHUNK_DOCUMENTS", 4)
    unbroken = collect(MANY, tmp_path / "unbroken.db")
    assert in_child(lambda: mishap(tmp_path / "news.db")) == status
    with closing(sqlite3.connect(tmp_path / "news.db")) as db:
        assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
        assert db.execute("select count(*) from documents").fetchone()[0] in range(4, 30, 4)
    pd.testing.assert_frame_equal(collect(MANY, tmp_path / "news.db").events(), unbroken.events())


def test_during_a_write_readers_work_and_a_second_writer_is_told(news, monkeypatch):
    seen, refresh = [], growth.refresh

    def meanwhile(db, events):
        refresh(db, events)
        with Collection(news.path, wait=0.05) as other:
            seen.append(other.about()["events"])
            with pytest.raises(Busy, match="another program is writing"):
                other.merge(1, 3)

    monkeypatch.setattr(growth, "refresh", meanwhile)
    news.add(MANY[0])
    assert (seen, news.about()["events"]) == ([3], 4)


def test_what_is_not_a_collection_is_refused_and_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("Mine.")
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("create table mine (a)")
    for name in ("notes.txt", "other.db"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(EventlightError, match="is not a collection"):
            collect(ARTICLES, tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    with pytest.raises(EventlightError, match="does not exist"):
        Collection(tmp_path / "missing.db")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["notes.txt", "other.db"]


def test_a_collection_in_a_read_only_folder_is_read_and_not_changed(tmp_path):
    collect(ARTICLES, tmp_path / "news.db")
    with read_only(tmp_path), Collection(tmp_path / "news.db") as news:
        assert len(news.events()) == 3
        with pytest.raises(EventlightError, match="Check its permissions"):
            news.merge(1, 3)


def test_a_stored_collection_gives_its_table_and_goes_on_growing(tmp_path):
    shutil.copy(STORED / "news.db", tmp_path)
    with Collection(tmp_path / "news.db") as news:
        news.write(tmp_path / "events.jsonl")
        found, expected = (pd.read_json(each / "events.jsonl", lines=True) for each in (tmp_path, STORED))
        pd.testing.assert_frame_equal(found[list(expected)], expected)
        assert news.document("second") == ARTICLES[1]
        assert news.events(search="toll", place="Lyon", entity="Ann Lee", since="2024-05").id.tolist() == [1]
        assert news.counts("month") == {"2024-05": 2, "2024-06": 2}
        late = article("late", "2024-07-01", "The [fire](Fire) killed [four](killed=4).", story="lyon")
        assert news.add([*ARTICLES, late]).known == 3
        news.remove("first")
        assert news.counts("type", Query(search="four")) == {"Fire": 1}
        row = news.event(4)["row"]
        assert (row["id"], row["killed"], row["injured"], row["documents"]) == (1, 4, 7, ["second", "merged", "late"])


def test_a_newer_format_is_refused(news):
    with news.database.writing() as db:
        db.execute("pragma user_version = 99")
    with pytest.raises(EventlightError, match=r"format version 99.*Upgrade"):
        Collection(news.path)


def test_every_format_holds_the_same_table(news, cli, tmp_path):
    for suffix in ("csv", "jsonl", "parquet", "geojson"):
        assert "Wrote 3 events" in cli("events", news.path, "--output", tmp_path / f"events.{suffix}").err
    lines = list(map(json.loads, (tmp_path / "events.jsonl").read_text().splitlines()))
    assert list(lines[0])[:14] == [
        *("id", "type", "summary", "documents", "sources", "when_start", "when_end", "place", "country"),
        *("latitude", "longitude", "place_precision", "score", "owner"),
    ]
    assert (lines[0]["documents"], lines[0]["effects"]) == (["first", "second"], [2])
    features = json.loads((tmp_path / "events.geojson").read_text())["features"]
    assert [each["properties"] for each in features] == lines
    assert features[0]["geometry"]["coordinates"] == pytest.approx([4.85, 45.75], abs=0.1)
    for frame in (pd.read_csv(tmp_path / "events.csv"), pd.read_parquet(tmp_path / "events.parquet"), news.events()):
        assert list(frame) == list(lines[0])
        assert (frame.killed.sum(), frame.damage.sum(), frame.place[0]) == (3, 1_000_000, "Lyon")


def test_an_output_replaces_neither_the_collection_nor_a_users_file(news, cli, tmp_path):
    (tmp_path / "mine.csv").write_text("a")
    (tmp_path / "link.csv").symlink_to(news.path)
    assert "pass --overwrite" in cli("events", news.path, "--output", tmp_path / "mine.csv", status=1).err
    assert (
        "is the collection" in cli("events", news.path, "--output", tmp_path / "link.csv", "--overwrite", status=1).err
    )
    assert ".geojson" in cli("events", news.path, "--output", tmp_path / "events.xlsx", status=1).err


def test_users_text_stays_text_in_a_table_and_on_the_terminal(empty, cli, tmp_path):
    empty.add(article("=id\x1b[2J", None, "=SUM(A1) a [fire](Fire) \x1b[31m[bold]spread."))
    cli("events", empty.path, "--output", tmp_path / "e.csv", "--evidence", tmp_path / "words.csv")
    for name, column in (("e.csv", "summary"), ("e.csv", "documents"), ("words.csv", "document")):
        with (tmp_path / name).open(encoding="utf-8-sig", newline="") as file:
            assert next(csv.DictReader(file))[column].startswith("'=")
    assert r"\x1b[31m[bold]spread" in (shown := cli("events", empty.path, "--id=1").out)
    assert "\x1b" not in shown


def test_the_commands_show_and_edit_events(news, cli):
    def run(command, *flags):
        return " ".join(cli(command, news.path, *flags).out.split())

    assert "killed: 3 (also 2)" in run("events", "--place=Lyon")
    assert 'killed: 2 from "two people" [45, 55] (not in the row)' in run("events", "--id=1")
    assert FIRST.text[45:55] == "two people"
    assert "Acme Corp. 2" in run("events", "--entities")
    assert "Ann Lee" not in run("events", "--entities", "--type=Strike")
    assert "killed: 5 (corrected) (also 3, 2)" in run("edit", "--correct", 1, "killed=5")
    run("edit", "--restore", 1)
    run("edit", "--merge", 1, 3)
    run("edit", "--split", 1, "first")
    run("edit", "--remove", "second")
    assert {row["id"]: row["documents"] for row in news.page().rows} == {1: ["other"], 4: ["first"]}

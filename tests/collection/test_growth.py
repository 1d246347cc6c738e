"""Adding, replacing and removing documents, and what a user's edits survive."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import eventlight
from eventlight import Document, EventlightError, formats
from eventlight.collection import NotFound, Query
from eventlight.schema import Schema
from tests.collection.articles import ARTICLES, FIRST, OTHER, SCHEMA, SECOND, ToldLinker, article
from tests.paths import REPOSITORY

MODELS = REPOSITORY / "tests" / "stored" / "version1"
STORM = "A storm hit the harbour of Porthaven on Monday, and the port was closed for two days."
STRIKE = "Dockers walked out after talks broke down, union leaders said."


@pytest.fixture(scope="module")
def model():
    return eventlight.load(MODELS / "plmee" / "model")


def sources(collection):
    return {row["id"]: row["documents"] for row in collection.page().rows}


def lyon(name, day, words, story="lyon"):
    return article(name, day, f"The [fire](Fire) in [Lyon](Place) {words}.", story=story)


def test_known_documents_are_skipped_and_a_changed_one_keeps_its_event(news):
    before = news.events()
    assert (added := news.add(ARTICLES)).known == 3
    assert (added.added, added.ids) == (0, ["first", "second", "other"])
    pd.testing.assert_frame_equal(news.events(), before)
    changed = article("other", OTHER.date, "A woman saw a [fire](Fire) do [two million euros](damage=2000000) of harm.")
    assert news.add(changed).replaced == 1
    assert (news.event(3)["row"]["damage"], news.about()["events"]) == (2_000_000, 3)
    assert news.page(Query(search="Muscat")).total == 0


def test_a_replacement_that_tells_of_something_else_gets_a_new_id(news):
    news.add(article("other", OTHER.date, "Lightning set off [flames](Fire) near [Sydney](Place)."))
    assert sources(news)[4] == ["other"]
    with pytest.raises(NotFound, match="no event 3"):
        news.event(3)


def test_removing_a_document_takes_back_what_it_said(news):
    with pytest.raises(NotFound, match='no document "nope"'):
        news.remove("second", "nope")
    news.remove("second")
    assert sources(news) == {1: ["first"], 3: ["other"]}
    event = news.event(1)
    assert (event["row"]["killed"], event["row"]["disputed"], event["effects"]) == (2, {}, [])
    assert news.entities().name.tolist() == ["Acme Corp.", "Lyon", "Muscat"]
    news.remove("first", "other")
    with news.database.reading() as db:
        tables = "fingerprints", "profile_keys", "profile_terms", "tallies", "indexed", "claims", "entities", "events"
        assert [name for name in tables if db.execute(f"select 1 from {name}").fetchone()] == []
    news.add(FIRST)
    assert sources(news) == {4: ["first"]}


def test_a_document_that_shows_two_events_to_be_one_merges_them_and_both_ids_last(empty):
    empty.add([lyon("a", None, "spread", "a"), lyon("b", None, "was put out", "b")])
    empty.add(lyon("c", None, "is out", "b a"))
    assert sources(empty) == {1: ["a", "b", "c"]}
    assert empty.event(2) == empty.event("1")


def test_a_merge_survives_additions_and_replacements(news):
    assert news.merge(3, 1) == 3
    moved = article("first", FIRST.date, "A [fire](Fire) at an Acme Corp. plant in [Paris](Place) killed two people.")
    news.add([lyon("late", "2024-07-01", "is remembered"), moved])
    assert sources(news)[3] == ["first", "second", "other", "late"]
    assert news.event(1)["row"]["id"] == 3
    assert [each["id"] for each in news.event(2)["causes"]] == [3]


def test_a_split_survives_a_document_that_joins_both_sides(empty):
    empty.add([lyon("a", None, "spread", "a"), lyon("b", None, "was put out", "b a")])
    assert empty.split(1, ["a"]) == 2
    empty.add([lyon("c", None, "is out", "c"), lyon("a", None, "spread fast", "a"), lyon("d", None, "died", "b a")])
    assert sources(empty) == {1: ["b", "d"], 2: ["a"], 3: ["c"]}


def test_a_correction_survives_and_the_sources_stay_visible(news):
    news.correct(1, killed="1,200", when="11 May 2024", place="Paris, France", Owner="Beta Works")
    news.add(lyon("late", "2024-07-01", "killed [four](killed=4)"))
    row = news.event(1)["row"]
    assert (row["killed"], row["when_end"], row["place"], round(row["latitude"])) == (1200, "2024-05-11", "Paris", 49)
    assert row["disputed"] == {"killed": [4, 2, 3], "when": ["2024-05-12"], "place": ["Lyon"], "owner": ["Acme Corp."]}
    assert news.events(entity="Beta Works", place="Paris", until="2024-05-11").id.tolist() == [1]
    news.restore(1, "place", "killed")
    row = news.event(1)["row"]
    assert (row["killed"], row["place"], row["corrected"]) == (4, "Lyon", ["owner", "when_end", "when_start"])


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda news: news.merge(1, 1), "at least two"),
        (lambda news: news.merge(1, 3, 99), "no event 99"),
        (lambda news: news.split(1, ["first", "second"]), "but not all"),
        (lambda news: news.split(1, "frist"), 'Did you mean "first"'),
        (lambda news: news.correct(1, kiled=2), 'Did you mean "killed"'),
        (lambda news: news.correct(1, owner="X", killed="1,5"), 'killed: "1,5" is not a number'),
        (lambda news: news.correct(1, latitude=91), "between -90 and 90"),
        (lambda news: news.correct(1, when="2024-05-13/2024-05-01"), "Swap them"),
        (lambda news: news.correct(1, type=None), "cannot be empty"),
    ],
)
def test_a_bad_edit_is_explained_and_changes_nothing(news, edit, message):
    before = news.page()
    with pytest.raises(EventlightError, match=message):
        edit(news)
    assert news.page() == before


def test_documents_without_ids_do_not_collide_across_runs(empty, model, tmp_path):
    table = tmp_path / "today.csv"
    for text in (STORM, STRIKE, STORM):
        table.write_text(f'text\n"{text}"\n')
        empty.add(table, pipeline=model)
    assert empty.about()["documents"] == 2
    for inputs in (["One."], model(["Two."]), pd.DataFrame({"text": ["Three."]}), {"id": 0, "text": "Four."}):
        assert empty.add(inputs, pipeline=model).added == 1


def test_files_that_each_count_from_one_lose_nothing(empty):
    first, second = (replace(each, id="1") for each in (FIRST, OTHER))
    assert [empty.add(each).added for each in (first, second, second, first)] == [1, 1, 0, 0]
    assert empty.add(replace(first, text=first.text.replace("two", "ten"))).replaced == 1


def test_an_edited_file_replaces_itself_and_another_article_under_its_name_does_not(empty, model, tmp_path):
    def add(folder, text):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "story.txt").write_text(text)
        return empty.add(tmp_path / folder, pipeline=model)

    assert add("monday", STORM).ids == ["story.txt"]
    assert add("monday", STORM.replace("two", "three")).replaced == 1
    assert add("tuesday", STORM).added == add("monday", STRIKE).added == 1
    assert "three days" in empty.document("story.txt").text
    with pytest.raises(EventlightError, match=r"give a pathlib\.Path"):
        empty.add(os.fspath(tmp_path / "monday"))


def test_a_document_made_in_python_is_checked_as_one_from_a_file_is(empty):
    added = empty.add([replace(FIRST, date="13 May 2024"), replace(SECOND, date="soon")], skip_bad=True)
    assert empty.document("first").date == "2024-05-13"
    assert added.bad == ['input 1: "soon" is not a date. Write it as YYYY-MM-DD.']


def test_extracted_files_in_a_folder_are_taken_as_they_are(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("eventlight.cli.collecting.pipeline_of", pytest.fail)
    formats.write(ARTICLES[:2], tmp_path / "part-0.jsonl")
    formats.write(ARTICLES[2:], tmp_path / "part-1.jsonl")
    assert "3 documents added." in cli("collect", tmp_path, "--into", tmp_path / "news.db").err
    cli("events", tmp_path / "news.db", "--output", tmp_path / "events.jsonl")
    assert "0 documents added, 3 already there." in cli("collect", tmp_path, "--into", tmp_path / "news.db").err
    first = json.loads((tmp_path / "events.jsonl").read_text().splitlines()[0])
    assert (first["killed"], first["injured"]) == (3, None)


def test_collecting_text_gives_the_table_that_collecting_its_extraction_does(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.jsonl").write_text("\n".join([json.dumps({"text": STORM}), "{", json.dumps({"text": STRIKE})]))
    flags = f"--model={MODELS / 'plmee' / 'model'}", "--threshold=trigger=0.05"
    assert "in.jsonl, line 2: not valid JSON" in cli("collect", "in.jsonl", "--into=a.db", *flags, status=1).err
    assert "skipped in.jsonl, line 2" in cli("collect", "in.jsonl", "--into=a.db", *flags, "--skip_bad").err
    cli("extract", "in.jsonl", "--output=out.jsonl", *flags, "--skip_bad")
    cli("collect", "out.jsonl", "--into=b.db")
    first, second = (json.loads(cli("events", name, "--json").out) for name in ("a.db", "b.db"))
    assert first == second != []
    assert "2 already there" in cli("collect", "out.jsonl", "--into=a.db").err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"inputs": article("x", None, "Calm.", model="m2")}, "input 0 was extracted with another model"),
        ({"inputs": "Calm.", "schema": {"Flood": None}}, "was made with another schema"),
        ({"inputs": replace(SECOND, made_by=replace(SECOND.made_by, schema=None))}, "with no schema"),
    ],
)
def test_another_model_or_schema_is_refused_with_the_way_out(news, options, message):
    with pytest.raises(EventlightError, match=f"(?s){message}.*--extract_again"):
        news.add(**options, skip_bad=True)
    assert (news.about()["documents"], news.schema) == (3, SCHEMA)


def test_another_linker_is_refused(news, monkeypatch):
    monkeypatch.setattr(ToldLinker, "digest", "newer")
    with pytest.raises(EventlightError, match="made with another linker"):
        news.add(lyon("late", None, "is out"))


class NextModel:
    """Finds what the articles were written with, under the name of a new model and a wider schema."""

    schema = Schema((*SCHEMA.types, *Schema.from_dict({"Flood": {"roles": {"river": "which"}}}).types))
    made_by = replace(FIRST.made_by, model="m2", schema=schema.digest, role_types=None)
    fields, keep_events, fails_at = eventlight.reading.rows.Fields(), False, None

    def annotate_placed(self, items):
        written = {each.text: each for each in ARTICLES}
        assert all(item.document == Document(**vars(item.document) | {"events": None}) for item in items)
        if self.fails_at in [item.document.id for item in items]:
            raise KeyboardInterrupt
        found = [written[item.text] for item in items]
        return [replace(each, made_by=replace(self.made_by, role_types=each.made_by.role_types)) for each in found]


def test_extracting_again_resumes_and_keeps_ids_and_edits(news, monkeypatch):
    monkeypatch.setattr("eventlight.collection.growth.chunks", lambda items: ([each] for each in items))
    news.merge(3, 1)
    news.correct(2, employer="Beta")
    before, pipeline = news.events(), NextModel()
    pipeline.fails_at = "other"
    with pytest.raises(KeyboardInterrupt):
        news.add(pipeline=pipeline, extract_again=True)
    with pytest.raises(EventlightError, match="stopped half way"):
        news.add(pipeline=NextModel())
    assert news.add(pipeline=NextModel(), extract_again=True).extracted_again == 1
    pd.testing.assert_frame_equal(news.events().drop(columns="river"), before)
    assert (news.about()["model"], news.schema.names[-1]) == ("m2", "Flood")

import io
import json
import os
import sys
from dataclasses import replace

import pytest

from eventlight import Document
from eventlight.document import Argument, Event, When
from eventlight.extraction import loading, pipeline
from eventlight.formats import iter_jsonl, write
from tests import results, tiny
from tests.paths import FIXTURES
from tests.processes import Job, Signal, free_port

ANNOTATE = "eventlight.extraction.pipeline:Pipeline.annotate"
TEXT = tiny.stories("train")[0].text


@pytest.fixture
def extract(runs, cli, tmp_path):
    def run(*arguments, model="ontoed", status=0):
        output = cli(
            "extract", *arguments, f"--model={runs[model]}", f"--output={tmp_path / 'out.jsonl'}", status=status
        )
        return output.err if status else list(iter_jsonl(tmp_path / "out.jsonl"))

    return run


def test_a_folder_gives_its_text_and_jsonl_exactly(extract, tmp_path):
    (tmp_path / "sub földer").mkdir()
    (tmp_path / "sub földer" / "a 10.TXT").write_text(f"{TEXT}\n\n", encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "empty.txt").touch()
    (tmp_path / ".DS_Store").write_bytes(b"\xff")
    write([Document("mine", TEXT)], tmp_path / "more.jsonl")
    found = extract(tmp_path, *(f"--{flag}={tmp_path / 'o'}.{kind}" for flag, kind in OUTPUTS.items()))
    texts = {"empty.txt": "", "mine": TEXT, "sub földer/a 10.TXT": f"{TEXT}\r\n\r\n"}
    assert [(each.id, each.text) for each in found] == list(texts.items())
    assert all(found[1].events[0].type in (tmp_path / f"o.{kind}").read_text() for kind in OUTPUTS.values())
    assert not list(tmp_path.glob(".out*"))


OUTPUTS = {"html": "html", "graphml": "graphml", "table": "csv"}


@pytest.mark.parametrize(("given", "name"), [(TEXT, "stdin"), (f'{{"id": "x", "text": "{TEXT}"}}\n', "x")])
def test_standard_input_is_text_or_jsonl(extract, given, name, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
    assert [(each.id, each.text) for each in extract("-")] == [(name, TEXT)]


def test_any_corpus_format_is_an_input(extract):
    assert len(extract(FIXTURES / "ecbplus", "--format=ecbplus", model="causal")) == 3


def test_a_bad_document_stops_the_run_with_its_place_or_is_listed(extract, tmp_path):
    first, second, third = (replace(each, relations=None) for each in tiny.stories("train")[:3])
    write([first, Document("bare", TEXT), second], tmp_path / "in.jsonl")
    (tmp_path / "out.jsonl").write_text("earlier")
    assert 'in.jsonl, line 2: document "bare" has no "events"' in extract(
        tmp_path / "in.jsonl", "--overwrite", model="causal", status=1
    )
    assert (tmp_path / "out.jsonl").read_text() == "earlier"
    write([first, third], tmp_path / "more.jsonl")
    with (tmp_path / "in.jsonl").open("ab") as file:
        file.write(b'{"id": "cut\n{"id": "x", "text": "\xff"}\n' + f'{{"id": "{first.id}", "text": ""}}'.encode())
    found = extract(tmp_path / "in.jsonl", tmp_path / "more.jsonl", "--skip_bad", "--overwrite", model="causal")
    assert [each.id for each in found] == [first.id, second.id, f"{tmp_path / 'more.jsonl'}:1", third.id]
    listed = (tmp_path / "out.jsonl.skipped.log").read_text().splitlines()
    causes = [
        'line 2: document "bare"',
        "line 4: not valid JSON",
        "line 5: not UTF-8",
        "line 6: an earlier document has",
    ]
    assert [cause in line for cause, line in zip(causes, listed, strict=True)] == [True] * 4


def test_an_output_never_replaces_an_input(extract, tmp_path):
    write([Document("d", TEXT)], tmp_path / "out.jsonl")
    for given in (tmp_path / "out.jsonl", tmp_path):
        assert "pass --overwrite" in extract(given, status=1)


def test_a_pipe_is_read_once_and_ids_dates_and_tags_come_back_as_written(extract, tmp_path):
    lines = [
        {"id": 17, "text": "", "date": "Jan 5, 2020 10:30"},
        {"id": "b", "text": "", "date": "03/04/2020", "tags": ["x"]},
    ]
    reading, writing = os.pipe()
    with open(writing, "w") as pipe:
        print(*map(json.dumps, lines), sep="\n", file=pipe)
    extract(f"/dev/fd/{reading}")
    os.close(reading)
    first, second = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert first.pop("made_by") == second["made_by"]
    assert (first, second["meta"]) == (lines[0] | {"events": []}, {"tags": ["x"], "date": "03/04/2020"})


def test_a_tables_columns_are_named_by_flags_and_the_output_is_strict_json(runs, cli, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.csv").write_text(f'Key;Body;Day\n007;"{TEXT}";01/02/2024\n')
    (tmp_path / "in" / "b.jsonl").write_text('{"key": 8, "body": "x", "day": "2024-02-01", "author": NaN}')
    for name in ("c.pdf", "d.pdf", "e.py"):
        (tmp_path / "in" / name).write_text("x")
    flags = ["--text_field=body", "--id_field=key", "--date_field=day", "--delimiter=;", f"--model={runs['plmee']}"]
    told = cli("extract", tmp_path / "in", *flags, f"--output={tmp_path / 'out.jsonl'}").err
    first, second = (
        json.loads(line, parse_constant=pytest.fail) for line in (tmp_path / "out.jsonl").read_text().splitlines()
    )
    assert (first["id"], first["text"], first["meta"]) == ("007", TEXT, {"Day": "01/02/2024"})
    assert (second["id"], second["date"], second["meta"]) == (8, "2024-02-01", {"author": None})
    for part in ("did not read 3 files", "c.pdf and 1 more like it: it is a PDF", "1 document had a date that is amb"):
        assert part in told


@pytest.mark.parametrize(("flags", "when"), [([], None), (["--dates"], When("2024-01-30", "2024-01-30"))])
def test_a_flag_works_out_days_for_a_model_without_tense(flags, when, cli, tmp_path):
    storm = Event("a", "Storm", (2, 7), [Argument("Time", (12, 21))])
    write([Document("d", "A storm hit yesterday.", "2024-01-31", events=[storm])], tmp_path / "in.jsonl")
    model = FIXTURES.with_name("stored") / "version1" / "sendir" / "model"
    cli("extract", tmp_path / "in.jsonl", f"--model={model}", f"--output={tmp_path / 'out.jsonl'}", *flags)
    assert next(iter_jsonl(tmp_path / "out.jsonl")).events[0].when == when


def test_the_list_of_skipped_documents_holds_no_control_character(extract, tmp_path):
    (tmp_path / "dup.jsonl").write_text(2 * (json.dumps({"id": "\x1b[31mred\x07\x9b\nerror: fake", "text": ""}) + "\n"))
    assert len(extract(tmp_path / "dup.jsonl", "--skip_bad")) == 1
    (line,) = (tmp_path / "out.jsonl.skipped.log").read_text().splitlines()
    assert line.isprintable()
    assert "[31mred" in line


def test_without_an_output_the_events_are_printed_and_other_files_still_written(runs, cli, tmp_path, monkeypatch):
    asked = []

    def load(*models, **settings):
        asked.append((models, settings["skip_reporting"], settings["language"]))
        return loading.load(runs["plmee"])

    monkeypatch.setattr("eventlight.cli.extraction.load", load)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(TEXT)
    printed = cli("extract", "a.txt", "--table=t.csv", "--html=p.html", "--skip_reporting", "--language=de").out
    events = loading.load(runs["plmee"])(TEXT).events
    assert printed.startswith(f"a.txt ({len(events)} events)")
    assert all(event.text in printed for event in events)
    assert (asked, sorted(os.listdir())) == ([((), True, "de")], ["a.txt", "p.html", "t.csv"])


@pytest.fixture(scope="module")
def many(runs, tmp_path_factory):
    """A command over four chunks, and what one unbroken process makes of it."""
    folder = tmp_path_factory.mktemp("many")
    texts = [TEXT if number % 100 == 0 else "" for number in range(3 * pipeline.CHUNK_DOCUMENTS + 50)]
    write((Document(f"d{number}", text) for number, text in enumerate(texts)), folder / "in.jsonl")
    command = [
        "extract",
        folder / "in.jsonl",
        f"--model={runs['plmee']}",
        f"--model={runs['causal']}",
        "--trainer.accelerator=cpu",
    ]
    Job(*command, f"--output={folder / 'out.jsonl'}").succeeds()
    return command, folder / "out.jsonl"


def test_after_kills_the_same_command_does_only_what_is_left(many, tmp_path):
    command = [*many[0], f"--output={tmp_path / 'out.jsonl'}"]
    Job(*command, sabotage=Signal(ANNOTATE, 3)).is_killed()
    Job(*command, sabotage=Signal("eventlight.extraction.parts:Parts.merge", 1)).is_killed()
    assert not (tmp_path / "out.jsonl").exists()
    Job(*command, "--skip_bad", sabotage=Signal(ANNOTATE, 1)).succeeds()
    assert (tmp_path / "out.jsonl").read_bytes() == many[1].read_bytes()


def test_finished_parts_that_were_cut_short_are_made_again(many, cli, tmp_path):
    command = [*many[0], f"--output={tmp_path / 'out.jsonl'}"]
    Job(*command, sabotage=Signal("eventlight.extraction.parts:Parts.merge", 1)).is_killed()
    for part, kept in zip(sorted(tmp_path.rglob("*.part")), (0, 1, -1), strict=False):
        part.write_bytes(b"".join(part.read_bytes().splitlines(keepends=True)[:kept]))
    assert cli(*command).err.count("is damaged") == 3
    assert (tmp_path / "out.jsonl").read_bytes() == many[1].read_bytes()


def test_parts_made_with_other_settings_are_not_reused(many, tmp_path):
    command = [*many[0], f"--output={tmp_path / 'out.jsonl'}"]
    Job(*command, "--threshold=trigger=0.999999", sabotage=Signal(ANNOTATE, 3)).is_killed()
    Job(*command).succeeds()
    assert (tmp_path / "out.jsonl").read_bytes() == many[1].read_bytes()


def test_its_own_processes_and_a_launchers_give_the_same_documents_in_order(many, cli, tmp_path):
    cli(*many[0], f"--output={tmp_path / 'own.jsonl'}", "--trainer.devices=2")
    meeting = {"TORCHELASTIC_RUN_ID": "x", "WORLD_SIZE": "3", "LOCAL_WORLD_SIZE": "1", "MASTER_PORT": str(free_port())}

    def node(rank):
        return meeting | {"RANK": str(rank), "GROUP_RANK": str(rank), "LOCAL_RANK": "0"}

    # With a third of the work each, none gets to a third chunk.
    Job(
        *many[0], f"--output={tmp_path / 'nodes.jsonl'}", ranks=3, variables=node, sabotage=Signal(ANNOTATE, 3)
    ).succeeds()
    for name in ("own", "nodes"):
        results.assert_same_documents(iter_jsonl(tmp_path / f"{name}.jsonl"), iter_jsonl(many[1]))

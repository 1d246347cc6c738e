"""With a tiny schema model that knows the sample's stories, and a tiny joint model in the ready model's place."""

import csv
import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

import eventlight
from eventlight import Document, Event, EventlightError
from eventlight.formats import read, write
from eventlight.schema import Example, Schema
from tests import tiny

pytestmark = pytest.mark.slow

JOINT = Path(__file__).parents[1] / "stored" / "release1" / "joint" / "model"
STRIKE, LAYOFF = "Business.Strike", "Business.Layoff"
SCHEMA = {
    STRIKE: {
        "roles": ["Agent", "Employer"],
        "examples": ["[Packers](Agent) went on [strike] on Monday.", "The [walkout] forced managers to shut down."],
        "not": ["Lorries full of peas are now waiting."],
    },
    LAYOFF: {"roles": {"Victim": "number", "Employer": None}},
}
STORY = tiny.stories("train")[0]
BARE = Document(STORY.id, STORY.text, STORY.date)


@pytest.fixture(scope="module")
def extract(schema_model):
    return eventlight.load(JOINT, schema_model, schema=SCHEMA)


@pytest.fixture
def flags(schema_model, tmp_path):
    (tmp_path / "s.yaml").write_text(yaml.safe_dump(SCHEMA))
    write([BARE, Document("none", "Lorries are waiting.")], tmp_path / "in.jsonl")
    return [tmp_path / "in.jsonl", f"--model={JOINT}", f"--model={schema_model}"]


def test_only_the_schemas_types_and_roles_are_given(extract):
    found = extract(BARE)
    assert {each.type for each in found.events} == {STRIKE, LAYOFF}
    for event in found.events:
        assert {each.role for each in event.arguments} <= {role.name for role in extract.schema[event.type].roles}
    strike, layoff = (next(each for each in found.events if each.text == word) for word in ("strike", "dismissal"))
    assert [each.text for each in strike.arguments if each.role == "Agent"] == ["Packers"]
    assert [each.value for each in layoff.arguments if each.role == "Victim"] == [20]
    types = {each.id: each.type for each in found.events}
    assert all(len(set(map(types.get, cluster))) == 1 for cluster in found.clusters)
    assert found.made_by.role_types[LAYOFF]["Victim"] == "number"
    assert extract("Lorries are waiting.").events == extract("").events == ()


def test_a_schema_is_an_option_of_the_call(extract):
    before, other = extract(BARE), replace(extract, schema=Schema.from_dict({LAYOFF: None}))
    assert {each.type for each in other(BARE).events} == {LAYOFF}
    assert replace(extract, schema=None)(BARE) == eventlight.load(JOINT)(BARE)
    assert extract(BARE) == pickle.loads(pickle.dumps(extract))(BARE) == before
    assert len({extract.digest, other.digest, replace(extract, schema=None).digest}) == 3
    assert extract.made_by.schema == extract.schema.digest


def test_filters_and_thresholds_are_the_schemas(extract, schema_model):
    assert {each.type for each in replace(extract, ignore_types=(STRIKE,))(BARE).events} == {LAYOFF}
    assert replace(extract, thresholds={"trigger": 1 - 1e-9})(BARE).events == ()
    with pytest.raises(EventlightError, match=r'unknown event type "Disaster\.Fire"'):
        eventlight.load(JOINT, schema_model, schema=SCHEMA, ignore_types=["Disaster.Fire"])


def test_given_events_keep_their_triggers_and_get_roles(extract):
    given = [Event("a", STRIKE.lower(), (35, 41)), Event("b", "Other", (70, 79))]
    (event,) = replace(extract, keep_events=True)(replace(BARE, events=given)).events
    assert (event.id, event.type, event.trigger) == ("a", STRIKE, (35, 41))
    assert "Packers" in [each.text for each in event.arguments]


def test_a_batch_of_columns_has_the_values(extract):
    events = extract({"text": [STORY.text]})["events"][0]
    assert next(each for each in events if each["trigger"] == "dismissal")["Victim_value"] == 20
    assert len({tuple(each) for each in events}) == 1


def test_every_output_has_the_values(extract, flags, cli, tmp_path):
    flags.append(f"--schema={tmp_path / 's.yaml'}")
    outputs = {"output": "e.jsonl", "table": "e.csv", "html": "e.html", "graphml": "e.graphml"}
    cli("extract", *flags, *(f"--{flag}={tmp_path / name}" for flag, name in outputs.items()), "--trainer.devices=2")
    assert read(tmp_path / "e.jsonl").documents[0].to_dict()["events"] == extract(BARE).to_dict()["events"]
    rows = csv.DictReader((tmp_path / "e.csv").read_text("utf-8-sig").splitlines())
    assert next(row for row in rows if row["trigger"] == "dismissal")["Victim_value"] == "20"
    assert {"=", "20"} <= set(cli("extract", *flags).out.split())
    assert "input" in cli("extract", *flags, f"--html={tmp_path / 's.yaml'}", status=1).err


def test_a_bad_schema_stops_the_command_with_its_line(cli, tmp_path):
    (tmp_path / "s.yaml").write_text("Layoff:\n  rolls: [a]\n")
    assert "s.yaml, line 2" in cli("extract", tmp_path / "s.yaml", f"--schema={tmp_path / 's.yaml'}", status=1).err


def test_an_example_is_scored_without_itself(flags, cli, tmp_path):
    odd = "[Lorries] full of peas are now waiting."
    (tmp_path / "s.yaml").write_text(
        yaml.safe_dump({STRIKE: SCHEMA[STRIKE] | {"not": "Peas are waiting."}, "Queue": {"examples": odd}})
    )
    report = json.loads(cli("check-schema", tmp_path / "s.yaml", *flags[1:], "--json").out)
    assert report["types"][STRIKE]["triggers"]["labelled"] == 2
    assert report["types"][STRIKE]["counter_examples"] == {"right": 1, "labelled": 1}
    assert ("missed", odd) in [(each["kind"], each["sentence"]) for each in report["mistakes"]]
    assert f"not found: {odd}" in cli("check-schema", tmp_path / "s.yaml", *flags[1:]).out


def test_a_labelled_file_is_scored_by_overlap(extract, flags, cli, tmp_path):
    first, *others = extract(BARE).events
    wider = replace(first, trigger=(first.trigger[0] - 3, first.trigger[1]), type=first.type.upper())
    extra = [Event("x", LAYOFF, (227, 234)), Event("y", "Other", (0, 7))]
    write([replace(BARE, events=[wider, *others[1:], *extra])], tmp_path / "gold.jsonl")
    check = ["check-schema", tmp_path / "s.yaml", *flags[1:], f"--gold={tmp_path / 'gold.jsonl'}"]
    report = json.loads(cli(*check, "--json").out)
    counts = [
        sum(each["triggers"][key] for each in report["types"].values()) for key in ("right", "predicted", "labelled")
    ]
    assert counts == [len(others), len(others) + 1, len(others) + 1]
    assert sorted(each["kind"] for each in report["mistakes"]) == ["false", "missed"]
    write([replace(BARE, events=extra[1:])], tmp_path / "other.jsonl")
    assert "Its types are: Other" in cli(*check, f"--gold={tmp_path / 'other.jsonl'}", status=1).err


def test_doubtful_sentences_can_be_pasted_into_the_schema(extract, flags, cli, tmp_path):
    event = extract(BARE).events[0]
    shown = cli("check-schema", tmp_path / "s.yaml", *flags, f"--threshold=trigger={event.score}").out
    pasted = yaml.safe_load(shown.partition('or "not".')[2])
    roles = [role.name for role in extract.schema[event.type].roles]
    assert all(Example.parse(each, roles).text in STORY.text for each in pasted[event.type])

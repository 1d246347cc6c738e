import json
from dataclasses import replace

import pytest

from eventlight import Argument, Document, Event
from eventlight.cli import main
from eventlight.cli.arguments import make_parser
from eventlight.formats import read, write
from tests import tiny

COMMANDS = next(action.choices for action in make_parser()._actions if action.dest == "command")


def test_split_is_seeded_by_document_and_keeps_copies_together(cli, tmp_path):
    stories = read(tiny.SAMPLE / "dev.jsonl").documents
    copies = [replace(each, id=f"copy of {each.id}") for each in stories]
    write([*stories, *copies, Document("unannotated", "Rain.")], tmp_path / "all.jsonl")
    found = []
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert (
            "1 unannotated" in cli("split", tmp_path / "all.jsonl", f"--output={tmp_path / name}", f"--seed={seed}").err
        )
        found.append(read(tmp_path / name).splits)
    assert found[0] == found[1] != found[2]
    assert {name: len(own) for name, own in found[0].items()} == {"train": 32, "dev": 4, "test": 4}
    assert "Nothing to report" in cli("inspect", tmp_path / "a").out


def test_a_null_doc_id_and_stray_spaces_around_ids_do_not_stop_a_split(cli, tmp_path):
    events = [{"id": name, "type": "Rain", "trigger": [0, 4]} for name in ("a ", "b")]
    records = (
        {"id": n, "doc_id": None, "text": f"Rain {n}", "events": events, "clusters": [["a", " b"]]} for n in range(10)
    )
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert "has 8 documents" in cli("split", tmp_path / "all.jsonl", f"--output={tmp_path / 'split'}").err


def test_inspect_audits_labels_shared_texts_and_spans(cli, tmp_path):
    text, sentences = "Gunfire hit. Ann fell.", [(0, 12), (13, 22)]
    write([Document("a", text, events=[Event("e", "Life Die", (17, 21))])], tmp_path / "train.jsonl")
    events = [
        Event("e", "life_die", (3, 7)),
        Event("f", "Hit", (8, 11), [Argument("Victim", (13, 16))]),
        Event("g", "Life Die", (8, 11)),
    ]
    write([Document("b", text.upper(), sentences=sentences, events=events)], tmp_path / "test.jsonl")
    assert json.loads(cli("inspect", tmp_path, "--json").out)["audit"] == [
        'These event types differ only in case or spaces: "Life Die", "life_die".',
        'test has event types that train lacks: "Hit", "life_die".',
        'test has roles that train lacks: "Victim".',
        'train shares 1 of its texts with test: "a".',
        'A word tagger must miss 1 spans that start or end inside a word or on a space, such as "FIRE" in "b".',
        'A word tagger must miss 1 spans that leave their trigger\'s sentence, such as "ANN" in "b".',
        'A word tagger must miss 1 triggers that overlap another, such as "HIT" in "b".',
    ]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_fits_two_screens_and_its_example_parses(name, monkeypatch):
    import shlex

    monkeypatch.setenv("COLUMNS", "100")
    lines = COMMANDS[name].format_help().splitlines()
    assert len(lines) <= 60
    assert make_parser().parse_args(shlex.split(lines[-1])[1:]).command == name


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(["extrct"], "extract"), (["inspect", "x", "--fromat=brat"], "--format"), (["view", "x", "--htm", "y"], "--html")],
)
def test_a_mistyped_command_or_flag_suggests_the_nearest(typed, meant, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(typed)
    assert f'Did you mean "{meant}"?' in capsys.readouterr().err

"""Scoring and comparing files of predictions, whose spans may be strings."""

import json

import pytest

from eventlight import Annotated, Argument, Document, Event
from eventlight.formats import write
from eventlight.scoring.string_spans import Aligner
from tests import results, tiny

TEXT = "A bus hit a van in Leeds. Then a white car hit a tram in Leeds."
GOLD = [
    Document(
        "d1",
        TEXT,
        events=[
            Event("e1", "Crash", (6, 9), [Argument("Place", (19, 24))]),
            Event("e2", "Crash", (43, 46), [Argument("Vehicle", (31, 42)), Argument("Place", (57, 62))]),
        ],
    ),
    Document("d2", "It rained.", events=[], annotated=Annotated(spans=[(0, 10)])),
]


def triggers(text, *events):
    return [each["trigger"] for each in Aligner(text).events(list(events))]


@pytest.mark.parametrize(
    ("text", "string", "span"),
    [
        ("The white van hit it", "hit", [14, 17]),
        ("Hit and hit", "hit", [8, 11]),
        ("A drug - induced rash", " Drug-induced ", [2, 16]),
        ("Stra\u00dfe: it didn\u2019t fall", "didn't\nfall", [11, 22]),
        ("\u516c\u53f8\u6536\u8d2d\u4e86", "\u6536\u8d2d", [2, 4]),
    ],
)
def test_a_string_is_found_as_whole_words_whatever_its_case_spaces_and_quotes(text, string, span):
    assert triggers(text, {"trigger": string}) == [span]


def test_a_repeated_trigger_goes_to_its_arguments_or_else_to_the_next_free_place():
    hit = {"type": "Crash", "trigger": "hit"}
    assert triggers(TEXT, hit, hit) == [[6, 9], [43, 46]]
    assert triggers(TEXT, hit | {"arguments": {"Vehicle": "a white car"}}, hit) == [[43, 46], [6, 9]]
    assert triggers(TEXT, hit, hit | {"type": "Harm"}) == [[6, 9], [6, 9]]


@pytest.fixture
def files(tmp_path):
    write(GOLD, tmp_path / "gold.jsonl")

    def save(name, *records):
        (tmp_path / name).write_text("\ufeff" + "".join(f"{json.dumps(each)}\r\n" for each in records))
        return tmp_path / name

    return save


@pytest.fixture
def score(files, cli, tmp_path):
    def run(*records, status=0):
        flags = ["--task=events", f"--gold={tmp_path / 'gold.jsonl'}", f"--predicted={files('llm.jsonl', *records)}"]
        return cli("score", *flags, "--json", status=status)

    return run


RIGHT = [
    {"type": "Crash", "trigger": "hit", "arguments": [{"role": "Place", "text": "Leeds"}]},
    {
        "Type": "Crash",
        "Trigger": {"text": "hit"},
        "arguments": {"Vehicle": ["a white car"], "Place": "leeds", "Time": None},
    },
]


def test_strings_score_as_their_offsets_do_by_id_or_by_text(score):
    output = score({"id": "d1", "events": RIGHT}, {"text": "It rained.", "events": []})
    scores = json.loads(output.out)
    assert (scores.pop("strings"), scores.pop("unaligned"), set(scores.values()), output.err) == (5, 0, {1}, "")


def test_a_string_that_is_not_in_the_text_is_counted_and_is_wrong(score):
    made_up = {"type": "Crash", "trigger": "collided", "arguments": [{"role": "Place", "span": "York"}]}
    output = score({"id": "d1", "events": RIGHT}, {"id": "d2", "events": [made_up]})
    scores = json.loads(output.out)
    assert (scores["unaligned"], scores["trigger/precision"], scores["argument/precision"]) == (2, 2 / 3, 3 / 4)
    assert (scores["trigger/recall"], scores["argument/recall"]) == (1, 1)
    assert '2 of 7 strings are not in their document\'s text, and count as wrong: "collided" (1)' in output.err


def test_labels_and_keys_that_the_gold_never_has_are_named(score):
    event = {"type": "crash", "trigger": "hit", "args": [], "arguments": [{"role": "Where", "text": "Leeds", "why": 1}]}
    error = score({"id": "d1", "events": [event]}, {"id": "d2", "answer": []}).err
    for named in ('"crash" (1; the gold has "Crash")', '"Where" (1)', '"args" (1), "answer" (1)', 'the key "why"'):
        assert named in error


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"events": RIGHT}, 'line 1: it has no "id"'),
        ({"id": "d1", "events": [{"trigger": "hit"}]}, 'has no "type"'),
        ({"id": "d1", "events": ["hit"]}, "events[0] must be an object"),
        ({"id": "d1", "events": [RIGHT[0] | {"arguments": {"Place": [19, 24]}}]}, "a string or a list of strings"),
    ],
)
def test_a_prediction_of_another_shape_is_refused(score, record, message):
    assert message in score(record, status=1).err


def test_compare_takes_two_files_with_the_gold(files, cli, tmp_path):
    a, b = files("a.jsonl", {"id": "d1", "events": RIGHT[:1]}), files("b.jsonl", {"id": "d1", "events": RIGHT})
    assert "--gold" in cli("compare", a, b, status=1).err
    flags = [f"--gold={tmp_path / 'gold.jsonl'}", "--samples=100"]
    result = json.loads(cli("compare", a, b, *flags, "--json").out)
    assert (result["metric"], result["a"], result["b"], result["units"]) == ("argument/f1", 0.5, 1, 2)
    assert "B - A = +0.3333" in cli("compare", a, b, *flags, "--task=joint", "--metric=trigger/overlap_f1").out


def test_compare_takes_a_run_and_a_file(sendir_run, cli):
    baseline, scores = sendir_run / "predictions" / "test.baseline.jsonl", results.scores(sendir_run)
    result = json.loads(cli("compare", baseline, sendir_run, "--task=causal", "--samples=100", "--json").out)
    assert (result["a"], result["b"]) == (scores["floor"]["relation/f1"], scores["test"]["relation/f1"])


@pytest.mark.parametrize(
    ("paper", "tasks"),
    [
        ("plmee", {"": "events", "gold triggers": "events"}),
        ("ontoed", {"": "events", "gold triggers": "types"}),
        ("joint", {"": "joint"}),
    ],
)
def test_score_gives_every_figure_of_a_run_from_its_files(paper, tasks, encoder, corpus, cli, tmp_path):
    flags = [flag for flag in tiny.flags(paper, encoder, corpus) if "callbacks" not in flag]
    cli("fit", *flags, "--trainer.callbacks=null", f"--run_dir={tmp_path}")
    record, folder, scored = results.scores(tmp_path), tmp_path / "predictions", {"test": {}, "floor": {}}
    assert record["conditions"].keys() == tasks.keys() - {""}
    for condition, task in reversed(tasks.items()):
        stem = f"test.{condition.replace(' ', '-')}".rstrip(".")
        for part, name in (("test", f"{stem}.jsonl"), ("floor", f"{stem}.baseline.jsonl")):
            files = f"--gold={folder / 'test.gold.jsonl'}", f"--predicted={folder / name}"
            scored[part] |= json.loads(cli("score", f"--task={task}", *files, "--json").out)
            expected = (record["conditions"][condition] if condition else record)[part]
            assert {name: scored[part][name] for name in expected} == pytest.approx(expected)

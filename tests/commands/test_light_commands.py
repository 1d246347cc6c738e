import json
from dataclasses import replace

import pytest

from eventlight import Document, Event
from eventlight.formats import iter_jsonl, read, write
from tests import tiny
from tests.paths import FIXTURES, real_data
from tests.processes import finish, python


def test_light_commands_do_not_import_torch(tmp_path):
    commands = [
        ["recipes"],
        ["inspect", str(tiny.SAMPLE)],
        ["convert", str(tiny.SAMPLE), f"--output={tmp_path}/all.jsonl"],
        ["fit", "--config=sendir/mistyped", f"--run_dir={tmp_path}/run"],
    ]
    script = (
        f"import sys; from eventlight.cli import main; print([main(c) for c in {commands}], 'torch' in sys.modules)"
    )
    output = finish(python("-c", script))
    assert "sendir/matres-cpu" in output
    assert "[0, 0, 0, 1] False" in output


def test_garbage_is_collected_once_a_command_has_loaded():
    script = "import gc; from eventlight.cli import main; print(main(['recipes']), gc.isenabled())"
    assert "0 True" in finish(python("-c", script))


@pytest.mark.parametrize(
    ("name", "documents", "relations"),
    [("eventstoryline", 258, 5625), ("causal-timebank", 183, 318), ("matres", 275, 13573)],
)
def test_inspect_and_convert_give_the_real_corporas_counts(name, documents, relations, cli, tmp_path):
    total = json.loads(cli("inspect", real_data(name), "--format", name, "--json").out)["total"]
    assert (total["documents"], total["relations"]) == (documents, relations)
    cli("convert", real_data(name), "--format", name, "--output", tmp_path / "all.jsonl")
    assert list(iter_jsonl(tmp_path / "all.jsonl")) == read(real_data(name), name).documents


def test_inspect_shows_splits_labels_and_what_was_dropped(cli):
    output = cli("inspect", FIXTURES / "matres", "--format", "MATRES").out
    for expected in ("platinum", "VAGUE", "rows whose instance number names no event"):
        assert expected in output


def test_labels_stay_text_in_the_terminal(cli, tmp_path):
    label, text = "[red]\x1b[2J</mark>", "<script>alert(1)</script>"
    document = Document("<b>", text, events=[Event("e", label, (0, 8))])
    write([document], tmp_path / "odd.jsonl")
    assert r"[red]\x1b[2J</mark>" in cli("inspect", tmp_path / "odd.jsonl").out


@pytest.mark.parametrize(
    ("path", "name", "message"),
    [
        ("nowhere", "jsonl", "nowhere does not exist"),
        ("matres", "matress", 'Did you mean "matres"?'),
        ("matres", "eventstoryline", "Expected the EventStoryLine folder"),
        ("matres/platinum.txt", "jsonl", "platinum.txt, line 1: not valid JSON"),
    ],
)
def test_a_failed_conversion_keeps_the_earlier_output(path, name, message, cli, tmp_path):
    (tmp_path / "out.jsonl").write_text("earlier")
    assert (
        message
        in cli(
            "convert", "--overwrite", FIXTURES / path, "--format", name, "--output", tmp_path / "out.jsonl", status=1
        ).err
    )
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


@pytest.fixture
def score(cli, tmp_path):
    def run(predicted, *flags, status=0):
        write(tiny.stories("test"), tmp_path / "gold.jsonl")
        write(predicted, tmp_path / "predicted.jsonl")
        files = [f"--gold={tmp_path / 'gold.jsonl'}", f"--predicted={tmp_path / 'predicted.jsonl'}"]
        return cli("score", *files, *flags, status=status)

    return run


@pytest.mark.parametrize("task", ["causal", "temporal"])
def test_gold_scores_one_against_itself_in_any_order(score, task):
    assert set(json.loads(score(tiny.stories("test")[::-1], f"--task={task}", "--json").out).values()) == {1}
    assert "1.0000" in score(tiny.stories("test"), f"--task={task}").out


def test_a_document_without_a_prediction_counts_as_missed(score):
    stories = tiny.stories("test")
    causes = [sum(link.type == "CAUSE" for link in story.relations) for story in stories]
    output = score(stories[1:], "--task=causal", "--json")
    assert json.loads(output.out)["relation/recall"] == pytest.approx(1 - causes[0] / sum(causes))
    assert "1 gold documents have no prediction" in output.err


def test_score_refuses_other_documents_other_text_and_an_unknown_task(score):
    first = tiny.stories("test")[0]
    assert '"new"' in score([replace(first, id="new")], "--task=causal", status=1).err
    assert "different texts" in score([replace(first, text=f" {first.text}")], "--task=causal", status=1).err
    assert "causal, temporal" in score([first], "--task=casual", status=1).err

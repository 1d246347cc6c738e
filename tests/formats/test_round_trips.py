"""Documents that go to brat or Label Studio, and come back corrected."""

import json
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given
from lxml import etree

from eventlight.document import Annotated, Argument, Document, Entity, Event, Relation, When
from eventlight.errors import EventlightError
from eventlight.formats import read, write
from eventlight.graph import cluster_relations
from tests.formats.samples import STORM, edit, frames
from tests.formats.test_properties import documents, quick

TOOLS = ["brat", "label-studio"]
DAY, DAYS = When("2024-01-30", "2024-01-30"), When("2024-01-01", "2024-01-31")
TEXT = "🌊🌊 A flood hit\r\nLeeds. The water may not close old\nschools."
FLOOD = Document(
    "../news/é 1",
    TEXT,
    "2024-01-31",
    entities=[Entity("Life.Flood", (16, 21), score=0.5)],
    events=[
        Event("a", "Life.Flood", (5, 10), [Argument("ARG1", (16, 21), score=0.6)], score=0.6, negated=False, when=DAY),
        Event("b", "洪水", (27, 32), score=0.9, meta={"by": "me"}, negated=False, tense="past", when=DAYS),
        Event(
            "c",
            "Life Flood",
            (41, 46),
            [Argument("ARG1", (47, 58)), Argument("ARG", (27, 32)), Argument("ARG1", (16, 21))],
            negated=True,
            modal=True,
        ),
    ],
    relations=[Relation("b", "c", "CAUSE", score=0.7), Relation("b", "c", "BEFORE"), Relation("a", "b", "SAME DAY")],
    clusters=[["a", "b"]],
    cluster_scores=[0.8],
    annotated=Annotated(pairs=[("a", "b"), ("b", "c")], event_types=["洪水"], roles=[]),
    meta={"text": ["kept"]},
)
FLOOD = replace(FLOOD, cluster_relations=cluster_relations(FLOOD))
SURE = Document("sure", "\ufeffA fire.", events=[Event("e1", "Fire", (3, 7), score=0.99)])
ALL = [Document("none", "Calm.", events=[]), SURE, FLOOD, STORM]


def mark_checked(file, text):
    at = next((at for at, letter in enumerate(text) if letter.isalnum()), None)
    if at is not None:
        file.write_bytes(file.read_bytes() + f"T999\tChecked {at} {at + 1}\t{text[at]}\n".encode())


def send(given, folder, tool):
    """The place of the tool's files, in which every prediction has been accepted."""
    write(given, path := folder / ("brat" if tool == "brat" else "tasks.json"), tool)
    if tool == "label-studio":
        tasks = json.loads(path.read_bytes())
        done = [{"id": 9, "data": task["data"], "annotations": task["predictions"]} for task in tasks]
        path.write_text(json.dumps(done))
    else:
        for file in path.glob("*.ann"):
            if text := file.with_suffix(".txt").read_bytes().decode():
                mark_checked(file, text)
    return path


@pytest.mark.parametrize("tool", TOOLS)
def test_nothing_is_lost(tool, tmp_path):
    corpus = read(send(ALL, tmp_path, tool), tool)
    assert (corpus.documents, corpus.dropped) == (ALL, {})


@pytest.mark.parametrize("tool", TOOLS)
@quick
@given(document=documents())
def test_any_document_comes_back(tool, document):
    assume(all(text.strip() for _, trigger, held in frames(document) for text in (trigger, *(own for _, own in held))))
    with tempfile.TemporaryDirectory() as folder:
        assert read(send([document], Path(folder), tool), tool).documents == [document]


def test_the_least_certain_documents_come_first(cli, tmp_path):
    write(ALL, tmp_path / "in.jsonl")
    cli("convert", tmp_path / "in.jsonl", "--to=brat", f"--output={tmp_path / 'brat'}")
    told = cli("convert", tmp_path / "in.jsonl", "--to=label-studio", f"--output={tmp_path / 'tasks.json'}").err
    assert sorted(file.stem for file in tmp_path.glob("brat/*.ann")) == ["1-d1", "2-news_1", "3-sure", "4-none"]
    tasks = json.loads((tmp_path / "tasks.json").read_bytes())
    assert [(task["data"]["document"], task["predictions"][0].get("score")) for task in tasks] == [
        ("d1", 0.5),
        (FLOOD.id, pytest.approx(0.7)),
        ("sure", 0.99),
        ("none", None),
    ]
    assert "tasks.config.xml" in told


def test_brats_configuration_declares_every_name_in_characters_that_brat_allows(tmp_path):
    folder = send([FLOOD], tmp_path, "brat")
    configuration = (folder / "annotation.conf").read_text()
    assert "[entities]\nArgument\nLife_Flood_3\n" in configuration
    assert "\nLife_Flood_2\tARG*:<ENTITY>, ARG1_*:<ENTITY>\n" in configuration
    used = {re.split("[ :]", line.split("\t")[1])[0] for line in (folder / "1-news_1.ann").read_text().splitlines()}
    assert used - set(re.findall(r"(?m)^[a-zA-Z0-9_-]+", configuration)) == {"AnnotatorNotes"}
    assert "Life_Flood_2 | Life.Flood\n" in (folder / "visual.conf").read_text()


def test_label_studios_configuration_declares_every_label(tmp_path):
    write(ALL, tmp_path / "tasks.json", "label-studio")
    controls = etree.parse(tmp_path / "tasks.config.xml").xpath("//Labels | //Choices | //Relations")
    declared = {(control.get("name"), each.get("value")) for control in controls for each in control}
    tasks = json.loads((tmp_path / "tasks.json").read_bytes())
    used = {
        (result.get("from_name"), name)
        for result in (result for task in tasks for result in task["predictions"][0]["result"])
        for name in result.get("labels") or result.get("value", {}).get(result["type"], ())
    }
    assert {("status", "modal"), (None, "Coreference"), ("argument", "ARG1")} <= used <= declared


def test_predictions_that_nobody_has_submitted_are_not_annotations(tmp_path):
    write([FLOOD], tmp_path / "tasks.json", "label-studio")
    (document,) = read(tmp_path / "tasks.json", "label-studio").documents
    assert (document.id, document.text, document.date, document.events) == (FLOOD.id, TEXT, FLOOD.date, None)


def test_a_text_without_annotations_has_no_events_only_once_it_is_submitted(tmp_path):
    calm = [Document("d", "Calm.")]
    assert [read(send(calm, tmp_path, tool), tool).documents[0].events for tool in TOOLS] == [(), ()]
    write(calm, tmp_path / "unseen", "brat")
    assert read(tmp_path / "unseen", "brat").documents[0].events is None


def test_brat_predictions_are_annotations_only_once_they_are_changed_or_marked_as_checked(cli, tmp_path):
    gold = replace(SURE, id="gold", events=[replace(SURE.events[0], score=None)])
    linked = replace(FLOOD, id="linked", cluster_relations=None, cluster_scores=None)
    linked = replace(linked, events=[replace(event, score=None, arguments=()) for event in linked.events])
    sent = [*ALL, gold, linked]
    write(sent, folder := tmp_path / "brat", "brat")
    corpus = read(folder, "brat")
    assert [each.id for each in corpus.documents if each.events is not None] == ["gold", "linked"]
    assert corpus.documents[-1].relations is None
    assert "Nobody has changed the predictions in 5 of the texts" in corpus.notes[0]
    assert read(folder, "brat", checked=True).documents == sent
    mark_checked(next(folder.glob("*none.ann")), "Calm.")
    next(folder.glob("*sure.ann")).write_text("")
    assert [each.events for each in read(folder, "brat").documents[:3]] == [(), (), None]
    cli("convert", folder, "--format=brat", "--checked", f"--output={tmp_path / 'all.jsonl'}")
    assert read(tmp_path / "all.jsonl").documents[2] == FLOOD


def test_a_task_that_was_submitted_without_its_predictions_is_pointed_out(tmp_path):
    (task,) = json.loads((file := send([SURE], tmp_path, "label-studio")).read_bytes())
    file.write_text(json.dumps([task | {"annotations": [{"result": []}]}]))
    corpus = read(file, "label-studio")
    assert corpus.documents[0].events == ()
    assert 'submitted with no region, such as "sure"' in corpus.notes[-1]


def assert_corrected(document):
    """The flood is deleted, "hit" is new and causes the closing, the water is retyped, and nothing is denied."""
    _, water, closing = FLOOD.events
    assert document == replace(
        FLOOD,
        events=[
            Event("e1", "洪水", (11, 14), [Argument("ARG1", (16, 21))], negated=False, modal=False),
            replace(water, type="Life.Flood", score=None, when=DAY),
            replace(closing, negated=False),
        ],
        relations=[*FLOOD.relations[:2], Relation("e1", "c", "CAUSE")],
        clusters=[],
        cluster_scores=None,
        cluster_relations=None,
        annotated=replace(FLOOD.annotated, pairs=[("b", "c"), ("e1", "c")]),
    )


def test_corrections_in_brat_come_back(tmp_path):
    file = send([FLOOD], tmp_path, "brat") / "1-news_1.ann"
    kept = [line for line in file.read_text().splitlines() if not re.search(r"\b(E1|T2|Negated)\b", line)]
    # brat hands out the freed ids again, and a browser counts each emoji as two.
    added = ["T2\tLabel 13 16\thit", "E1\tLabel:T2 ARG1_:T1", "R9\tCAUSE Arg1:E1 Arg2:E3"]
    file.write_text("\n".join([*kept, *added]))
    for old, new in {"Label 27": "Life_Flood_2 27", "Label:T3": "Life_Flood_2:T3", "01-01/2024-01-31": "01-30"}.items():
        edit(file, old, new)
    assert_corrected(*read(file.parent, "brat").documents)
    edit(file.with_suffix(".txt"), "schools.", "schools!")
    with pytest.raises(EventlightError, match="has changed since it was written"):
        read(file.parent, "brat")


def test_corrections_in_label_studio_come_back(tmp_path):
    (task,) = json.loads((file := send([FLOOD], tmp_path, "label-studio")).read_bytes())
    results = task["annotations"][0]["result"]
    results[:] = [each for each in results if "E1" not in (each.get("id"), each.get("from_id"))]
    value = {(each.get("id"), each.get("from_name")): each.get("value") for each in results}
    value["E2", "trigger"]["labels"] = ["Life.Flood"]
    value["E2", "when"]["text"] = ["2024-01-30"]
    value["E3", "status"]["choices"] = ["modal"]
    results += [
        {"id": "x", "type": "labels", "from_name": "trigger", "value": {"start": 11, "end": 14, "labels": ["洪水"]}},
        {"type": "relation", "from_id": "x", "to_id": "A1", "direction": "right"},
        {"type": "relation", "from_id": "E3", "to_id": "x", "direction": "left", "labels": ["CAUSE"]},
    ]
    file.write_text(json.dumps([task]))
    assert_corrected(*read(file, "label-studio").documents)


def test_a_span_of_white_space_is_left_out_with_a_warning(tmp_path):
    blank = Document(
        "d", "A fire.", events=[Event("a", "Fire", (2, 6), [Argument("R", (1, 2))]), Event("b", "X", (1, 2))]
    )
    with pytest.warns(UserWarning, match="white space alone"):
        assert frames(*read(send([blank], tmp_path, "brat"), "brat").documents) == [("Fire", "fire", [])]


def test_a_text_that_is_only_an_address_comes_back(tmp_path):
    posts = [Document("link", "https://example.org/storm", events=[])]
    assert read(send(posts, tmp_path, "label-studio"), "label-studio").documents == posts
    (tmp_path / "other.json").write_text(json.dumps([{"data": {"text": each.text}} for each in (*posts, STORM)]))
    assert [each.text for each in read(tmp_path / "other.json", "label-studio").documents] == [
        posts[0].text,
        STORM.text,
    ]


def test_an_added_relation_counts_as_annotated(tmp_path):
    annotated = Annotated(relation_types=["CAUSE", "SAME DAY"], pairs=[("a", "b"), ("b", "c")])
    (file,) = send([replace(FLOOD, annotated=annotated)], tmp_path, "brat").glob("*.ann")
    file.write_bytes(file.read_bytes() + b"R8\tBEFORE Arg1:E1 Arg2:E3\nR9\tCAUSE Arg1:E2 Arg2:E1\n")
    assert read(file.parent, "brat").documents[0].annotated == Annotated(
        relation_types=["CAUSE", "SAME DAY", "BEFORE"], pairs=[("a", "b"), ("b", "c"), ("a", "c")]
    )

import json
import shutil

import pytest

from eventlight import EventlightError
from eventlight.formats import read
from tests.formats.samples import frames
from tests.paths import FIXTURES


def links(document):
    triggers = {event.id: document.slice(event.trigger) for event in document.events}
    relations = [(triggers[link.source], link.type, triggers[link.target]) for link in document.relations]
    return relations, [[triggers[name] for name in cluster] for cluster in document.clusters]


def arguments(document):
    return [[(each.role, document.slice(each.span)) for each in event.arguments] for event in document.events]


def test_brat_gives_events_roles_relations_chains_and_attributes():
    corpus = read(FIXTURES / "brat", "brat")
    (document,) = corpus.documents
    assert arguments(document) == [
        [("Place", "Leeds")],
        [],
        [("Victim", "Ann"), ("Victim", "Bo"), ("Instrument", "collapse")],
    ]
    assert links(document) == ([("collapse", "Cause", "hurt")], [["knocked the mast down", "collapse"]])
    assert list(map(document.slice, document.events[0].parts)) == ["knocked", "down"]
    assert [event.meta for event in document.events] == [{"Tense": "Past"}, {}, {"Negated": True}]
    assert (len(document.entities), corpus.dropped.total()) == (3, 2)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("mast.txt", "\n", "\r\n", "mast.ann, line 2: .*converted to CRLF"),
        ("mast.txt", "Gales", "Gale", "mast.ann, line 1: .*it was edited"),
        ("mast.ann", "Place:T4", "Place:T9", "mast.ann, line 7: T9 is not the id"),
        ("mast.ann", "Negated E3", "Negated E9", "line 13: E9 is not the id"),
        ("mast.ann", "E2\t", "E1\t", "line 8: an earlier line has the id E1"),
    ],
)
def test_a_brat_mistake_is_named_with_its_line(name, old, new, message, tmp_path):
    file = shutil.copytree(FIXTURES / "brat", tmp_path / "brat") / name
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(EventlightError, match=message):
        read(file.parent, "brat")


def test_brat_without_event_lines_a_counted_bom_and_an_empty_file(tmp_path):
    for name, spans in {
        "a": "T1\tStorm 3 9\tstorm \nT2\tPlace 13 18\tLeeds\nR1\tAt Arg1:T2 Arg2:T1\n",
        "b": "\n",
    }.items():
        (tmp_path / f"{name}.txt").write_text("A storm hit Leeds.", encoding="utf-8-sig")
        (tmp_path / f"{name}.ann").write_text(spans)
    done, waiting = read(tmp_path, "brat", ["storm"]).documents
    assert (done.events[0].trigger, arguments(done), waiting.events) == ((2, 7), [[("At", "Leeds")]], None)


@pytest.mark.parametrize("tool", ["brat", "label-studio"])
def test_a_mistyped_event_type_is_refused(tool):
    with pytest.raises(EventlightError, match='Did you mean "Place"'):
        read(FIXTURES / tool, tool, "Plac")


def test_a_label_studio_region_of_white_space_is_counted_and_another_encoding_named(tmp_path):
    regions = [{"type": "labels", "value": {"start": a, "end": b, "labels": ["Rain"]}} for a, b in ((0, 4), (4, 5))]
    export = json.dumps(
        [{"data": {"text": "Rain in Málaga"}, "annotations": [{"result": regions}]}], ensure_ascii=False
    )
    (tmp_path / "a.json").write_text(export, encoding="utf-8")
    corpus = read(tmp_path, "label-studio")
    assert (len(corpus.documents[0].events), corpus.dropped) == (1, {"regions of white space alone": 1})
    (tmp_path / "a.json").write_text("\n" + export, encoding="cp1252")
    with pytest.raises(EventlightError, match="line 2: not UTF-8"):
        read(tmp_path, "label-studio")


def test_label_studio_is_told_which_labels_are_triggers():
    with pytest.raises(EventlightError, match="--event_types, from: Damage, Injure, Person, Place"):
        read(FIXTURES / "label-studio", "label-studio")
    corpus = read(FIXTURES / "label-studio", "label-studio", ["damage", "Injure"])
    done, waiting = corpus.documents
    assert [frame[:2] for frame in frames(done)] == [("Damage", "knocked"), ("Damage", "collapse"), ("Injure", "hurt")]
    assert arguments(done) == [[("Place", "Leeds")], [], [("Victim", "Ann")]]
    assert links(done) == ([("collapse", "Cause", "hurt")], [["knocked", "collapse"]])
    assert (done.id, done.meta, waiting.events) == ("7", {"source": "wire"}, None)
    assert corpus.notes == ["Read as event types: Damage, Injure."]


def test_in_label_studio_a_control_named_trigger_settles_it(tmp_path):
    export = (FIXTURES / "label-studio" / "project.json").read_text()
    (tmp_path / "a.json").write_text(
        export.replace('"c", "type": "labels", "from_name": "label"', '"c", "type": "labels", "from_name": "trigger"')
    )
    assert [event.type for event in read(tmp_path, "label-studio").documents[0].events] == ["Injure"]
    (tmp_path / "a.json").write_text(export.replace("Gales", "A gale"))
    with pytest.raises(EventlightError, match=r"a\.json, task 1: the text at"):
        read(tmp_path, "label-studio")

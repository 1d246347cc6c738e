import csv
import json
from dataclasses import replace

import networkx as nx
import pytest
from lxml import etree
from pyarrow import parquet

from eventlight import Argument, ClusterRelation, Document, Event, Relation
from eventlight.document import When
from eventlight.formats import read, write
from eventlight.graph import cluster_relations, reconciled
from eventlight.protocols.relation_types import RelationType

EVENTS = [Event(name, "E", (place, place + 1)) for place, name in enumerate("abcd")]


def between(*links):
    return cluster_relations(Document("d", "abcd", events=EVENTS, clusters=[["c", "a"]], relations=links))


def test_links_between_mentions_add_up_between_their_clusters():
    links = [("a", "b", "CAUSE", True, 0.9), ("b", "c", "CAUSEDBY", True, 0.6), ("b", "a", "CAUSE", True, 0.8)]
    assert between(*(Relation(*link) for link in links), Relation("b", "c", "AFTER")) == (
        ClusterRelation("a", "b", "CAUSE", True, pytest.approx(0.5), (("a", "b"), ("b", "c")), (("b", "a"),)),
        ClusterRelation("a", "b", "BEFORE", True, 1, (("b", "c"),)),
    )


def test_a_tie_a_link_inside_a_cluster_and_vague_give_no_relation():
    tie = Relation("a", "b", "BEFORE"), Relation("b", "c", "EQUAL")
    assert between(*tie, Relation("a", "c", "CAUSE"), Relation("b", "d", "VAGUE")) == ()


ODD = Document(
    "=cmd|<d>\x01", "=1+1 hit -2", clusters=[["a", "c"]], relations=[Relation("c", "b", "CAUSE", score=0.5)],
    events=[Event("a", "@E", (0, 4)), Event("b", "E", (5, 8), [Argument("R", (9, 11))], score=0.25),
            Event("c", "@E", (9, 11))],
)  # fmt: skip


def test_cluster_relations_survive_jsonl(tmp_path):
    document = replace(ODD, cluster_relations=cluster_relations(ODD), cluster_scores=[0.5])
    write([document], tmp_path / "d.jsonl")
    assert read(tmp_path / "d.jsonl").documents == [document]


def test_graphml_has_a_node_for_each_cluster(tmp_path):
    write([ODD], tmp_path / "g", "graphml")
    first, second, edge = etree.parse(tmp_path / "g").find("{*}graph")
    assert [each.text for each in first] == ["=cmd|<d>\ufffd", "a", "=1+1", "@E", "=1+1; -2"]
    assert (edge.get("source"), edge.get("target"), edge[3].text) == (first.get("id"), second.get("id"), "0.5")
    (shown,) = nx.read_graphml(tmp_path / "g").edges.values()
    assert shown["label"] == shown["type"] == ODD.relations[0].type


def test_graphml_has_the_date_and_the_denial_on_which_a_clusters_mentions_agree(tmp_path):
    may, june = When("2024-05-01", "2024-05-31"), When("2024-06-01", "2024-06-30")
    fields = [(may, True), (None, None), (may, True), (june, False)]
    events = [replace(event, when=when, negated=negated) for event, (when, negated) in zip(EVENTS, fields, strict=True)]
    write([Document("d", "abcd", events=events, clusters=[["a", "b"], ["c", "d"]])], tmp_path / "g", "graphml")
    nodes = nx.read_graphml(tmp_path / "g").nodes.values()
    assert [[node.get(key) for key in ("when_start", "when_end", "negated")] for node in nodes] == [
        ["2024-05-01", "2024-05-31", True],
        [None, None, None],
    ]


def test_a_csv_cell_is_never_a_formula_and_parquet_is_exact(tmp_path):
    write([ODD], tmp_path / "t.csv", "csv")
    write([ODD], tmp_path / "t.parquet", "parquet")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        cells, rows = list(csv.DictReader(file)), parquet.read_table(tmp_path / "t.parquet").to_pylist()
    assert [(row["trigger"], row["type"], row["cluster"]) for row in cells] == [
        ("'=1+1", "'@E", "a"),
        ("hit", "E", "b"),
        ("'-2", "'@E", "a"),
    ]
    assert [(row["trigger"], row["start"], row["score"]) for row in rows] == [
        ("=1+1", 0, None),
        ("hit", 5, 0.25),
        ("-2", 9, None),
    ]
    assert (
        json.loads(cells[1]["arguments"])
        == rows[1]["arguments"]
        == [{"role": "R", "text": "-2", "start": 9, "end": 11, "score": None, "name": None}]
    )


def test_causes_give_way_to_clusters_and_order_and_given_links_stay():
    kept = [("b", "a", "AFTER", True, 0.6), ("b", "d", "CAUSE", True, 0.2), ("c", "a", "CAUSE"), ("a", "c", "VAGUE")]
    inside = [("a", "c", "CAUSE", False, 0.9), ("a", "c", "BEFORE", True, 0.9)]
    backwards = [("b", "c", "CAUSE", True, 0.99), ("d", "a", "CAUSE", True, 0.1)]
    links = [Relation(*link) for link in (*backwards, *kept, *inside)]
    document = Document("d", "abcd", events=EVENTS, clusters=[["c", "a"]], relations=links)
    assert reconciled(document).relations == tuple(Relation(*link) for link in kept)


def test_a_declared_cause_gives_way_and_a_relation_that_implies_no_order_stays():
    links = [
        Relation("b", "a", "BEFORE", score=0.6),
        *(Relation("a", "b", name, score=0.9) for name in ("HAS", "LETS")),
    ]
    declared = [RelationType("LETS", "causal"), RelationType("HAS", "temporal")]
    assert reconciled(Document("d", "abcd", events=EVENTS, relations=links), declared).relations == tuple(links[:2])

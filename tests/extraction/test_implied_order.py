import random

import networkx as nx
import pytest

from eventlight import Document, Event, Relation
from eventlight.extraction.compact import finished
from eventlight.formats import read, write
from eventlight.graph import with_implied_order, with_omitted_order
from eventlight.implied_order import earlier_and_later, without_implied
from eventlight.scoring import RelationMetric

EVENTS = [Event(name, "E", (2 * place, 2 * place + 1)) for place, name in enumerate("abcd")]
LINKS = [
    Relation("a", "b", "BEFORE", score=0.91234),
    Relation("c", "b", "AFTER", score=0.6),
    Relation("a", "c", "BEFORE", score=0.99),
    Relation("a", "c", "CAUSE", score=0.5),
    Relation("c", "d", "BEFORE", score=0.8),
]
# Its sentences are "a b", "c" and "d".
STORY = Document("d", "a b c d", sentences=[(0, 3), (4, 5), (6, 7)], events=EVENTS, relations=LINKS, clusters=[])


def arcs(links):
    return set(filter(None, map(earlier_and_later, links)))


@pytest.mark.parametrize("seed", range(10))
def test_reduction_and_closure_agree_with_networkx(seed):
    draw = random.Random(seed)
    names = draw.sample("abcdefghijkl", 12)
    graph = nx.DiGraph((a, b) for at, a in enumerate(names) for b in names[at + 1 :] if draw.random() < 0.3)
    links = [draw.choice([Relation(a, b, "BEFORE", True, 1), Relation(b, a, "AFTER", True, 1)]) for a, b in graph.edges]
    kept = without_implied(links)
    assert arcs(kept) == set(nx.transitive_reduction(graph).edges)
    whole = with_implied_order(Document("d", "x", events=[Event(each, "E", (0, 1)) for each in names], relations=kept))
    assert sorted(map(earlier_and_later, whole.relations)) == sorted(nx.transitive_closure(graph).edges)


def test_a_compact_document_keeps_causes_and_rounds_scores():
    small = finished(STORY, (), compact=True)
    assert small.relations == (Relation("a", "b", "BEFORE", score=0.912), LINKS[1], *LINKS[3:])
    assert arcs(small.cluster_relations) == {("a", "b"), ("b", "c"), ("c", "d")}
    assert finished(STORY, (), compact=False).relations == STORY.relations


def test_an_implied_link_has_the_weakest_score_of_its_chain():
    whole = with_implied_order(finished(STORY, (), compact=True))
    assert {(each.source, each.target): each.score for each in whole.relations[4:]} == dict.fromkeys(
        [("a", "c"), ("a", "d"), ("b", "d")], 0.6
    )
    assert len(arcs(whole.cluster_relations)) == 6


def test_links_without_a_score_and_those_of_a_cycle_stay():
    given = [Relation("a", "b", "BEFORE"), Relation("b", "c", "BEFORE"), Relation("a", "c", "BEFORE")]
    cycle = [*LINKS, Relation("d", "a", "BEFORE", score=0.5)]
    assert [list(without_implied(each)) for each in (given, cycle)] == [given, cycle]


def test_scorers_see_the_links_that_were_left_out_and_no_others(tmp_path):
    write([finished(STORY, (), compact=True)], tmp_path / "small.jsonl")
    (small,) = read(tmp_path / "small.jsonl").documents
    assert arcs(with_omitted_order(small).relations) == arcs(LINKS)
    assert with_omitted_order(STORY) is STORY
    metric = RelationMetric("temporal", (), True)
    metric.update([small], [STORY])
    assert metric.compute_floats()["relation/f1"] == 1

import pytest

from eventlight import Annotated, Document, Event, EventlightError, Relation
from eventlight.protocols.relation_types import RelationType
from eventlight.scoring import RelationMetric

SPANS = {"a": (0, 1), "b": (2, 3), "c": (5, 6), "d": (7, 8)}


def document(*links, ids=str.lower, spans=SPANS, **layers):
    """Sentence one has a and b, sentence two c and d. A link is "source TYPE target", "?" if undirected."""
    relations = [
        Relation(ids(source), ids(target), kind.rstrip("?"), directed=not kind.endswith("?"))
        for source, kind, target in map(str.split, links)
    ]
    events = [Event(ids(name), "E", span) for name, span in spans.items()]
    return Document("d", "a b. c d.", sentences=[(0, 4), (5, 9)], events=events, relations=relations, **layers)


def score(task, predicted, gold, **settings):
    metric = RelationMetric(task, **settings)
    metric.update([predicted], [gold])
    return {name.removeprefix("relation/"): value for name, value in metric.compute_floats().items()}


def test_overall_intra_and_inter_on_a_worked_example():
    gold = document("a CAUSE b", "a CAUSE c", "d CAUSE b", "a BEFORE d")
    predicted = document("a CAUSE b", "c CAUSE d", "a CAUSE c", "a CAUSE c", "b CAUSE d", "a CAUSE d", ids=str.upper)
    assert score("causal", predicted, gold) == pytest.approx(
        {"precision": 2 / 5, "recall": 2 / 3, "f1": 1 / 2}
        | {"intra_precision": 1 / 2, "intra_recall": 1, "intra_f1": 2 / 3}
        | {"inter_precision": 1 / 3, "inter_recall": 1 / 2, "inter_f1": 2 / 5}
    )
    assert score("causal", predicted, gold, directed=False)["recall"] == 1


@pytest.mark.parametrize(
    ("task", "predicted", "gold", "f1"),
    [
        ("temporal", ["b AFTER a"], ["a BEFORE b"], 1),
        ("temporal", ["b BEFORE a"], ["a BEFORE b"], 0),
        ("temporal", ["b equal a"], ["a EQUAL b"], 1),
        ("temporal", ["a BEFORE b", "c BEFORE d"], ["a BEFORE b", "c VAGUE d"], 2 / 3),
        ("temporal", ["a BEFORE b", "c VAGUE d"], ["a BEFORE b", "c VAGUE d"], 1),
        ("causal", ["a CAUSE b", "d CAUSE c"], ["a PRECONDITION b", "c FALLING_ACTION d"], 1),
        ("causal", ["b CAUSE a"], ["a null? b"], 1),
        ("causal", ["b CAUSE a", "a CAUSE b"], ["a null? b"], 2 / 3),
        ("causal", ["a CAUSE? b"], ["a CAUSE b"], 0),
        ("causal", [], ["a CAUSE b"], 0),
    ],
)
def test_what_labels_and_directions_mean(task, predicted, gold, f1):
    assert score(task, document(*predicted), document(*gold))["f1"] == pytest.approx(f1)


def test_events_align_by_span_so_a_missed_events_relations_are_missed():
    predicted = document("a CAUSE b", "c CAUSE d", spans=SPANS | {"d": (7, 9)})
    scores = score("causal", predicted, document("a CAUSE b", "c CAUSE d"))
    assert (scores["precision"], scores["recall"]) == (0.5, 0.5)


@pytest.mark.parametrize("annotated", [Annotated(pairs=[("b", "a")]), Annotated(spans=[(0, 4)])])
def test_what_was_not_annotated_is_not_scored(annotated):
    assert score("causal", document("a CAUSE b", "a CAUSE d"), document("a CAUSE b", annotated=annotated))["f1"] == 1


def test_a_document_judged_for_other_types_adds_no_false_alarm():
    gold = document("a BEFORE b", annotated=Annotated(relation_types=["BEFORE"]))
    assert not RelationMetric("causal").count(document("a CAUSE b"), gold).any()


def test_an_unknown_type_is_an_error_until_it_is_declared():
    gold, predicted = document("a HOLDS b"), document("b PART_OF a")
    with pytest.raises(EventlightError, match='unknown relation type "HOLDS"'):
        score("causal", gold, gold)
    assert score("subevent", predicted, gold, relation_types=[RelationType("HOLDS", "subevent", "PART_OF")])["f1"] == 1


def test_scores_and_mistakes_by_label():
    metric, gold, predicted = (
        RelationMetric("temporal"),
        document("a BEFORE b", "c AFTER d"),
        document("a BEFORE b", "c BEFORE d"),
    )
    assert metric.by_label(metric.count(predicted, gold)) == {
        "BEFORE": {"precision": 0.5, "recall": 1, "f1": pytest.approx(2 / 3), "gold": 1},
        "AFTER": {"precision": 0, "recall": 0, "f1": 0, "gold": 1},
    }
    mistakes = [(each.outcome.name, each.label) for each in metric.mistakes(predicted, gold)]
    assert mistakes == [("missed", "AFTER"), ("spurious", "BEFORE")]

from dataclasses import replace

import pytest

from eventlight import Annotated, Document, Event
from eventlight.scoring import EventMetric, TriggerMetric, TypeMetric


def typed(labels):
    return Document(
        "d", "123456", events=[Event(str(n), name, (n, n + 1)) for n, name in enumerate(labels) if name != "-"]
    )


def scores(metric, predicted, gold):
    metric.update([typed(predicted)], [typed(gold)])
    return metric.compute_floats()


def test_accuracy_and_macro_scores_on_a_worked_example():
    # a: 2 of 3 found, 3 said. b: 1 of 1 found, 1 said. c: none of 1, none said. d has no gold instance.
    assert scores(TypeMetric("abcd"), "aadba", "aaabc") == pytest.approx(
        {"type/accuracy": 3 / 5, **{f"type/macro_{name}": (2 / 3 + 1) / 3 for name in ("precision", "recall", "f1")}}
    )


def test_triggers_outside_the_annotated_spans_are_not_scored():
    metric = TriggerMetric("ab")
    metric.update([typed("a-b")], [replace(typed("a--a"), annotated=Annotated(spans=[(0, 2)]))])
    assert metric.compute_floats()["trigger/f1"] == 1


def test_trigger_scores_are_those_of_event_extraction_even_for_unknown_types():
    own, events = (scores(metric, "ab-za-", "aab-zz") for metric in (TriggerMetric("ab"), EventMetric()))
    assert own["trigger/f1"] == pytest.approx(2 / 9)
    assert {name: events[name] for name in own if "macro" not in name}.items() < own.items()

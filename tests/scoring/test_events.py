from dataclasses import replace

import pytest

from eventlight import Annotated, Argument, Document, Event
from eventlight.scoring import EventMetric
from eventlight.tasks.lexicon import LexiconFloor


def document(*events, **layers):
    """An event is "Type@place Role@place ...". A place is a span of one character."""

    def parse(item):
        label, place = item.split("@")
        return label, (int(place), int(place) + 1)

    parsed = [list(map(parse, event.split())) for event in events]
    built = [Event(str(n), *trigger, [Argument(*each) for each in rest]) for n, (trigger, *rest) in enumerate(parsed)]
    return Document("d", "x" * 10, events=built, **layers)


def scores(predicted, gold):
    metric = EventMetric()
    metric.update([predicted], [gold])
    return metric.compute_floats()


def test_all_seven_measures_on_a_worked_example():
    gold = document("Hit@0 Agent@1 Victim@1 Place@2", "Die@3 Victim@4", "Hit@5 Agent@6")
    predicted = document("Hit@0 Agent@1 Time@2 Agent@6", "Hit@3 Victim@4", "Die@7 Victim@4")
    found = scores(predicted, gold)
    expected = {  # correct, predicted, gold
        "trigger/": (1, 3, 3),
        "trigger/identification_": (2, 3, 3),
        "argument/": (3, 5, 5),
        "argument/identification_": (4, 5, 4),
        "argument/attached_": (1, 5, 5),
        "argument/attached_identification_": (2, 5, 4),
        "argument/all_roles_": (2, 5, 4),
    }
    for prefix, (correct, guessed, answers) in expected.items():
        assert [found[prefix + name] for name in ("precision", "recall", "f1")] == pytest.approx(
            [correct / guessed, correct / answers, 2 * correct / (guessed + answers)]
        ), prefix


def test_repeats_count_once_and_sentences_without_events_count():
    assert set(scores(document("Hit@0 Agent@1 Agent@1", "Hit@0"), document("Hit@0 Agent@1")).values()) == {1}
    metric = EventMetric()
    metric.update([document("Hit@0")] * 2, [document("Hit@0"), document()])
    assert metric.compute_floats()["trigger/precision"] == 0.5


def test_events_outside_the_annotated_text_are_not_scored():
    assert scores(document("Hit@0", "Hit@7"), document("Hit@0", annotated=Annotated(spans=[(0, 5)])))["trigger/f1"] == 1


def test_labels_that_the_model_does_not_know_still_count():
    metric = EventMetric(["Hit"], ["Agent"])
    table = metric.by_label(metric.count(document("Hit@0 Agent@1"), document("Hit@0 Agent@2", "Die@3")))
    assert {label: (row["f1"], row["gold"]) for label, row in table.items()} == {
        **{"other": (0, 1), "type Hit": (1, 1), "role Agent": (0, 1)}
    }


def test_the_floor_looks_up_the_longest_phrase_and_dev_chooses_its_cut():
    shut = Event("a", "Close", (6, 15), [Argument("Place", (0, 5))])
    train = Document("t", "Roads shut down. A run, a run, a run.", events=[shut, Event("b", "Race", (19, 22))])
    asked = Document("q", "ROADS SHUT DOWN in a run")
    for dev, types in (
        (replace(train, events=[shut]), ["Close"]),
        (Document("d", "run", events=[Event("b", "Race", (0, 3))]), ["Close", "Race"]),
    ):
        answer = LexiconFloor([train], [dev]).answer(asked, given_triggers=False)
        assert [event.type for event in answer.events] == types
        assert (answer.events[0].trigger, answer.events[0].arguments) == (shut.trigger, shut.arguments)

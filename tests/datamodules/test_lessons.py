"""The schema model's lessons that FrameNet does not give."""

from itertools import islice
from random import Random

from eventlight.datamodules import plain_roles, question_lessons
from eventlight.datamodules.casualty_lessons import casualty_lessons
from eventlight.datamodules.pairing_lessons import pairing_lessons
from eventlight.models.schema.descriptions import DEFINED
from tests.paths import FIXTURES


def test_a_verb_is_inflected_as_if_it_were_regular():
    asked = [("try", "s"), ("push", "s"), ("rob", "er"), ("seize", "ed"), ("call off", "ed")]
    assert [plain_roles.inflected(*each) for each in asked] == ["tries", "pushes", "robber", "seized", "called off"]


def test_a_question_becomes_a_role_that_is_described_by_its_verb(monkeypatch):
    monkeypatch.setattr(question_lessons, "ASKED", (1, 1))
    folders = (FIXTURES / "qasrl" / name for name in ("qanom", "qasrl-gs"))
    lesson = next(question_lessons.question_lessons(*folders, Random(0)))
    (event,) = (each for each in lesson.events if each.type == "collapse")
    subject, time = event.arguments
    assert (lesson.slice(subject.span), time.role, lesson.slice(time.span)) == ("The mill", "Time", "May")
    assert "collapses" in lesson.meta[DEFINED]["collapse"]["roles"][subject.role]["description"]


def test_the_dead_and_the_hurt_keep_their_roles_whatever_those_are_called():
    seen = set()
    for lesson in islice(casualty_lessons(Random(0)), 30):
        for argument in (argument for event in lesson.events for argument in event.arguments):
            after = lesson.text[argument.span[1] :]
            seen |= {(verb, argument.role) for verb in (" were killed", " were injured") if after.startswith(verb)}
    assert {(" were killed", "killed"), (" were injured", "injured")} <= seen
    assert not {(" were killed", "injured"), (" were injured", "killed")} & seen


def test_a_pairing_leaves_the_same_verb_unmarked_where_it_has_another_object():
    near_misses = 0
    for lesson in islice(pairing_lessons(Random(0)), 10):
        assert "<" not in lesson.text
        marked, words = [lesson.slice(event.trigger) for event in lesson.events], lesson.text.split()
        near_misses += any(words.count(word) > marked.count(word) for word in marked)
    assert near_misses >= 5

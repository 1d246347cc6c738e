"""FrameNet's reader, and the lessons that are made from it."""

from random import Random

import pytest

from eventlight import EventlightError, formats
from eventlight.datamodules import FrameNetDataModule, frame_lessons, lessons
from eventlight.formats.corpora.framenet import read_frames
from eventlight.models.schema.descriptions import DEFINED
from eventlight.protocols.excerpts import excerpt
from tests import tiny
from tests.paths import FIXTURES

ROOT = FIXTURES / "framenet"


def marked(document):
    return [
        (event.type, document.slice(event.trigger), {each.role: document.slice(each.span) for each in event.arguments})
        for event in document.events
    ]


def test_sentences_have_their_frames_and_roles():
    corpus = formats.read(ROOT, "framenet")
    exemplars, (whole,) = {each.id: each for each in corpus.splits["exemplars"]}, corpus.splits["fulltext"]
    roles = {"Employer": "The mill", "Employee": "two clerks", "Time": "on Monday"}
    assert marked(exemplars["lu1-10"]) == [("Firing", "fired", roles)]
    assert marked(exemplars["lu3-32"]) == [("Shoot_projectiles", "fired", {"Projectile": "A rocket"})]
    assert list(map(exemplars["lu2-20"].slice, exemplars["lu2-20"].events[0].parts)) == ["laid", "off"]
    assert [(event.type, event.meta["unit"]) for event in whole.events] == [("Firing", "fire.v"), ("Baking", "bake.v")]
    assert (whole.annotated.has_type("Baking"), exemplars["lu1-10"].annotated.has_type("Baking")) == (True, False)
    assert corpus.dropped == {"annotations without a target, or outside their sentence": 1}


def test_definitions_lose_their_markup_and_examples():
    firing = {frame.name: frame for frame in read_frames(ROOT)}["Firing"]
    assert firing.definition == "In this frame, an Employer sends an Employee away for good. A reason is often given."
    assert (firing.core, [unit.name for unit in firing.units]) == (("Employer", "Employee"), ["fire.v", "lay off.v"])


def test_a_lesson_sets_a_frame_beside_another_sense_of_its_word(monkeypatch):
    monkeypatch.setattr(frame_lessons, "NAMED_BY_WORD", 0)
    monkeypatch.setattr(frame_lessons, "sometimes_bare", lambda kind, *_, **__: kind)
    monkeypatch.setattr(frame_lessons, "IN_PLAIN_WORDS", 0)
    lesson = next(frame_lessons.FrameLessons(ROOT).lessons(["Firing", "Shoot_projectiles"], Random(0)))
    firing = lesson.meta[DEFINED]["Firing"]
    assert firing["description"] == "an Employer sends an Employee away for good"
    assert {name: role["description"] for name, role in firing["roles"].items()} == {
        "Employee": "the person who loses the job",
        "Employer": "the one who ends the job",
        "Time": "when it happens",
        "Place": "where it happens",
    }
    assert ("Firing", "fired", {"Employee": "A cook", "Employer": "the inn"}) in marked(lesson)
    assert ("Shoot_projectiles", "fired", {"Agent": "The ship", "Projectile": "a flare"}) in marked(lesson)
    assert "shooter" not in lesson.text


def test_no_type_of_dev_or_test_is_trained_on(monkeypatch, tmp_path):
    monkeypatch.setattr(frame_lessons, "NAMED_BY_WORD", 0)
    formats.write([excerpt(story, [0]) for story in tiny.stories("train")], tmp_path / "maven" / "train.jsonl")
    (tmp_path / "propbank-ewt").symlink_to(FIXTURES / "propbank")
    data = FrameNetDataModule(ROOT, frames=4, written=3, maven=2, propbank=1, others=tmp_path, held_out=1)
    train, dev, test = ({name for each in part for name in each.meta[DEFINED]} for part in data.splits.values())
    assert all((train, dev, test))
    assert len(train | dev | test) == len(train) + len(dev) + len(test)
    sources = {each.id.split("-")[1]: each for each in data.documents("train")}
    assert sources.keys() == {"frames", "written", "maven", "propbank"}
    assert (sources["maven"].annotated.roles, sources["propbank"].annotated.event_types) == ((), ())
    assert any(event.arguments for event in sources["propbank"].events)


def test_without_a_folder_it_says_how_to_get_framenet():
    with pytest.raises(EventlightError, match=r"nltk\.downloader framenet_v17"):
        FrameNetDataModule().documents("train")


def test_every_written_type_has_its_own_name_examples_and_a_near_miss():
    kinds = lessons.written_types()
    assert len({kind.name for kind in kinds}) == len(kinds) > 100
    assert [kind.name for kind in kinds if not (kind.examples and kind.counter_examples)] == []

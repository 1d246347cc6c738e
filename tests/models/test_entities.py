"""The joint model's entities and names, a trigger's surroundings, and calibration."""

import re
from dataclasses import replace

import numpy as np
import pytest
import torch

from eventlight import Document, Entity, Event
from eventlight.datamodules.name_labels import written_reports
from eventlight.encoding.sentences import with_sentences
from eventlight.lightning_modules import Joint, calibration
from eventlight.lightning_modules.calibration import Answer
from eventlight.models.base import Options
from eventlight.models.joint.config import HeadSizes
from eventlight.models.joint.entity_chains import with_entities
from eventlight.models.joint.entity_head import EntityReading, mention_words
from eventlight.models.joint.entity_mentions import FORMS, KINDS, REACH, EntityMentions
from eventlight.models.joint.name_groups import fullest_names
from eventlight.scoring import JointMetric
from eventlight.tasks import parts
from tests import tiny

TEXT = "A boy fell. It hurt him. The victim is Tom Lee."
STORY = Document(
    "story",
    TEXT,
    sentences=[(0, 11), (12, 24), (25, 47)],
    entities=[
        Entity("person", (2, 5), chain=1),
        Entity("person", (20, 23), chain=1),
        Entity("person", (29, 35), chain=1),
        Entity("person", (39, 46), name="Tom Lee", chain=1),
    ],
    events=[Event("e1", "Fall", (6, 10), negated=False), Event("e2", "Harm", (15, 19), negated=True)],
    clusters=[["e1", "e2"]],
)
PLAIN = replace(STORY, id="plain", entities=None)


def batch_of(model, *documents):
    return model.task.collate(list(model.task.rows(documents, targets=True)))


@pytest.fixture(scope="module")
def model(encoder):
    model = Joint(str(encoder), dropout=0.0, sizes=HeadSizes(8, 8, 8, 16, 2))
    model.build([STORY])
    batch, optimizer = batch_of(model, STORY), torch.optim.Adam(model.heads.parameters(), 0.03)
    for _ in range(40):
        optimizer.zero_grad()
        sum(model.loss_sums(batch).values()).backward()
        optimizer.step()
    return model


def test_a_mention_learns_its_earlier_mentions_and_its_later_names(model):
    accepted = batch_of(model, PLAIN, STORY).targets.entities.accepted
    steps = [[np.flatnonzero(side).tolist() for side in mention] for mention in accepted.numpy()]
    # For boy, It, him, victim and Tom Lee: how many mentions back and ahead. 0 is none.
    assert steps == [[[0], [4]], [[0], [0]], [[2], [2]], [[1, 3], [1]], [[0], [0]]]


def test_only_chains_teach_names_and_a_batch_sums_its_documents(model, encoder):
    alone, together = (model.loss_sums(batch_of(model, *each))["name"] for each in ([STORY], [STORY, PLAIN, STORY]))
    assert together.item() == pytest.approx(2 * alone.item(), rel=1e-3, abs=1e-5)
    unchained = replace(STORY, entities=[Entity("PER", (2, 5))])
    assert "name" not in model.loss_sums(batch_of(model, unchained))
    (other := Joint(str(encoder))).build([unchained])
    assert "name" not in other.task.decisions


def test_it_names_what_it_learned_and_keeps_a_documents_own_entities(model):
    own = Entity("PER", (0, 5))
    (found,) = model.predict([replace(STORY, entities=[own, Entity("place", (6, 10), name="old", chain=9)])])
    assert found.entities[0] == own
    assert [(each.text, each.name, each.chain) for each in found.entities[1:]] == [
        (text, "Tom Lee", 1) for text in ("boy", "him", "victim", "Tom Lee")
    ]
    metric = JointMetric()
    assert metric.by_label(metric.count(found, STORY))["name"]["f1"] == 1
    assert model.network.predict([PLAIN], Options(skip_layers=("name",)))[0].entities is None


def test_a_text_without_mentions_or_without_words_has_no_entities(model):
    assert [each.entities or () for each in model.predict([Document("a", "."), Document("b", " ")])] == [(), ()]


def test_a_long_document_has_the_same_entities_when_it_is_read_in_parts(model, monkeypatch):
    long = Document("long", " ".join([TEXT] * 12))
    (whole,) = model.predict([long])
    monkeypatch.setattr(parts, "PART_TOKENS", 40)
    assert model.predict([long])[0].entities == whole.entities
    assert len(whole.entities) == 48


def test_a_mention_runs_on_only_within_its_sentence():
    outside, continues, begins = np.eye(3)
    tags = np.array([begins, continues, begins, outside, continues, continues, continues])
    assert mention_words(tags, np.array([6, 1])).tolist() == [[0, 1], [2, 2], [4, 5], [6, 6]]


@pytest.mark.parametrize(
    ("names", "fullest"),
    [
        ("p Pell; p Dorian Pell; p Ann Pell; p Ann", "Dorian Pell; Dorian Pell; Ann Pell; Ann Pell"),
        ("o WHO; o World Health Organization", "World Health Organization; World Health Organization"),
        ("l United States; l U.S.; l US", "United States; United States; United States"),
        ("o White House; o House of Lords; o House", "White House; House of Lords; House of Lords"),
        ("o Norvik Motors; p Norvik", "Norvik Motors; Norvik Motors"),
        ("p Mia Jordan; l Jordan; l New York; l York", "Mia Jordan; Jordan; New York; York"),
        ("p John F. Kennedy; p John Kennedy", "John F. Kennedy; John F. Kennedy"),
    ],
)
def test_short_names_join_the_full_one(names, fullest):
    types = [{"p": "person", "o": "organisation", "l": "place"}[each[0]] for each in names.split("; ")]
    found = fullest_names([each[2:] for each in names.split("; ")], types)
    assert [name for name, _ in found] == fullest.split("; ")


def named(words, links, threshold=0.4):
    """Each word outside brackets is a person's mention. `links` gives the probability that one refers to another."""
    found = list(re.finditer(r"\b\w+\b(?![\w ]*\))", words))
    forms = [each[0] if each[0] in FORMS else "name" if each[0].istitle() else "description" for each in found]
    spans, words = np.array([each.span() for each in found]), re.sub("[()]", " ", words)
    kinds = np.array([KINDS.index((form, "person")) if (form, "person") in KINDS else -1 for form in forms])
    mentions = EntityMentions(spans, spans, kinds, np.array(list(map(FORMS.index, forms))), np.zeros(len(forms)))
    table = np.zeros((len(forms), 2, 1 + REACH))
    for (mention, other), score in links.items():
        table[mention, int(other > mention), abs(other - mention)] = score
    document = with_entities(Document("d", words), EntityReading(mentions, torch.zeros(0), table), threshold)
    return [each.name for each in document.entities]


def test_a_later_name_reaches_back_along_a_chain():
    assert named("boy he victim Tom", {(1, 0): 0.9, (2, 1): 0.6, (2, 3): 0.9}) == ["Tom"] * 4


def test_the_likeliest_mention_gets_the_name_that_its_sentence_gives_outright():
    links = {(0, 2): 0.01, (1, 2): 0.2, (1, 3): 0.7}
    assert named("officer victim(identified as)Tom Bo", links) == [None, "Tom", "Tom", "Bo"]
    assert named("officer victim(was with)Tom Bo", links) == [None, "Bo", "Tom", "Bo"]


def test_the_mentions_of_one_chain_add_up_and_a_doubt_gives_no_name():
    links = {(3, 0): 0.3, (3, 1): 0.35, (3, 2): 0.3}
    assert named("Tom Bo Tom he", links) == ["Tom", "Bo", "Tom", "Tom"]
    assert named("Tom Bo Tom he", links, threshold=0.7)[-1] is None


def test_he_does_not_join_she_and_it_without_an_entity_is_left_out():
    assert named("Bo Ann she he it", {(2, 1): 0.9, (3, 2): 0.6, (3, 0): 0.3}) == ["Bo", "Ann", "Ann", "Bo"]


def test_a_model_that_gains_surroundings_starts_as_it_was(encoder, tmp_path):
    stories = [with_sentences(each) for each in tiny.stories("dev")[:3]]
    (old := Joint(str(encoder), dropout=0.0)).build(stories)
    old.export(tmp_path)
    (new := Joint(str(tmp_path), dropout=0.0, keep_old=False, sizes=HeadSizes(surroundings=4))).build(stories)
    assert new.heads.surroundings is not None
    torch.testing.assert_close(*(each.loss_sums(batch_of(each, *stories)) for each in (old, new)))


def test_the_scale_and_shift_of_known_answers_are_found():
    # It says 0.5 where a fifth are right, and 0.9 where half are: the odds are 1/4 for 1, and 1 for 9.
    answers = [Answer((0.5, 0.5), int(at < 20)) for at in range(100)]
    answers += [Answer((0.1, 0.9), int(at < 50)) for at in range(100)]
    assert calibration.scale_and_shift([answers]) == pytest.approx((np.log(4) / np.log(9), np.log(4)), abs=0.04)


def test_calibration_brings_a_layers_mean_score_to_its_precision(encoder):
    stories = [with_sentences(each) for each in tiny.stories("dev")[:8]]
    (model := Joint(str(encoder))).build(stories)
    with torch.no_grad():
        model.heads.trigger.bias.copy_(torch.tensor([-2.0, 0.0, -9.0]))

    def gap():
        guesses = model.network.predict(stories, Options({"trigger": 1e-6}, skip_layers=model.task.decisions))
        scored = [(event, gold) for each, gold in zip(guesses, stories, strict=True) for event in each.events]
        right = [any(one.trigger[0] == event.trigger[0] for one in gold.events) for event, gold in scored]
        return abs(np.mean([event.score for event, _ in scored]) - np.mean(right))

    before, fitted = gap(), calibration.calibrate(model, stories)
    assert gap() < 0.05 < 0.5 < before
    assert {"trigger", "causal"} <= fitted.keys()
    assert model.heads.types.rivalry == 1


def test_a_written_report_has_its_entities_and_events_where_they_are_marked():
    report = written_reports()[0]
    assert "/" not in "".join(each.text for each in written_reports())
    assert [report.slice(each.span) for each in report.entities if each.chain == 0] == [
        *("man", "him", "Marcus Dell", "He", "him")
    ]
    triggers = {event.id: report.slice(event.trigger) for event in report.events}
    assert [[triggers[name] for name in each] for each in report.clusters] == [
        ["died", "killing"],
        ["shooting", "shot"],
    ]

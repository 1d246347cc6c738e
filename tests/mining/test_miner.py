import gzip
from collections import Counter
from dataclasses import replace
from datetime import date
from types import SimpleNamespace

import pytest

from eventlight import Document, Entity, Event, EventlightError
from eventlight.datamodules import SampleDataModule
from eventlight.encoding.sentences import TEXT_RULES, with_sentences
from eventlight.formats import iter_jsonl, write
from eventlight.mining import Miner, shards
from eventlight.mining.copies import HeldOut
from eventlight.mining.matching import shallow_cues
from eventlight.mining.rules import Mention, against_compatible, against_incompatible, related_triggers
from tests import tiny

UNLABELED = list(iter_jsonl(tiny.SAMPLE / "unlabeled.jsonl"))


def mention(text, day="2020-01-01", **entities):
    found = [
        Entity(kind.rstrip("_"), (text.index(name), text.index(name) + len(name))) for kind, name in entities.items()
    ]
    document = with_sentences(Document("d", text, day, entities=found))
    return Mention.cut(document, (text.index("shot"), text.index("shot") + 4), 10)


def test_triggers_are_related_when_they_corefer_more_often_than_the_threshold():
    events = [Event(str(n), "E", (5 * n, 5 * n + 4)) for n in range(4)]
    documents = [Document("d", "Shot fire shot died", events=events, clusters=[["0", "1", "2"]])]
    assert related_triggers(documents, 0) == {"fire": ["shot"], "shot": ["fire", "shot"]}
    assert related_triggers(documents, 1) == {"fire": ["shot"], "shot": ["fire"]}
    assert related_triggers(documents, 2) == {}


FIRST = mention(
    "Ann Lee was shot twice in Leeds on Monday", PERSON="Ann Lee", CARDINAL="twice", GPE="Leeds", DATE="Monday"
)


@pytest.mark.parametrize(
    ("other", "rule"),
    [
        (mention("Neighbours say a gunman shot someone"), None),
        (mention("Neighbours say a tall gunman shot Lee", PERSON="Lee"), None),
        (mention("Bo said that a tall gunman shot Lee", PERSON="Bo", PERSON_="Lee"), None),  # the nearest counts
        (mention("A gunman shot Bo", PER="Bo"), "another PERSON"),
        (mention("A gunman shot him in 2005", DATE="2005"), "another DATE"),
        (mention("A gunman shot three", NUMBER="three"), "another NUMBER"),
        (mention("A gunman shot him in York", LOC="York"), "another LOCATION"),
        (mention("A tall gunman shot Lee", PERSON="Lee"), "over 30% overlap"),
    ],
)
def test_each_rule_for_compatible_pairs(other, rule):
    assert against_compatible(FIRST, other) == rule


@pytest.mark.parametrize(
    ("text", "day", "rule"),
    [
        ("A man was shot in Leeds", "2020-02-01T10:00:00", None),
        ("A man was shot in Leeds", "2020-01-31", "within a month"),
        ("A man was shot in York", "2021-01-01", None),
    ],
)
def test_each_rule_for_incompatible_pairs(text, day, rule):
    assert against_incompatible(FIRST, mention(text, day)) == rule


def test_a_retokenised_or_extended_copy_is_recognised():
    story = tiny.stories("test")[0].text
    held_out = HeldOut([story.replace(".", " .")])
    assert held_out.has_copy(story.upper())
    assert held_out.has_copy(" ".join(each.text for each in UNLABELED[:9]) + story)
    assert not any(held_out.has_copy(each.text) for each in UNLABELED)


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path / "cache"))

    def run(pipeline="not_installed", **settings):
        module = SimpleNamespace(
            task=SimpleNamespace(
                window=10, spacy_pipeline=pipeline, tagged=False, subwords=SimpleNamespace(rules=TEXT_RULES)
            )
        )
        return Miner(**{"related_above": 1} | settings).pairs(module, SampleDataModule())

    return run


def test_mined_pairs_keep_the_rules_and_a_cap_is_a_seeded_part_of_them(mine, caplog):
    caplog.set_level("INFO")
    pairs, sources = mine(), {each.id: each for each in UNLABELED}
    related = related_triggers(SampleDataModule().documents("train"), 1)
    for pair in pairs:
        first, second = (sources[name.partition("@")[0]] for name in pair.id.split())
        words = [pair.slice(event.trigger).lower() for event in pair.events]
        assert words[1] in related[words[0]]
        assert pair.slice(pair.sentences[1]) in second.text
        apart = abs(date.fromisoformat(first.date) - date.fromisoformat(second.date)).days
        assert first is second if pair.meta["compatible"] else apart > 30
    assert "pairs within a document removed: another LOCATION" in caplog.text
    capped = [{pair.id for pair in mine(max_pairs=2, seed=seed) if pair.meta["compatible"]} for seed in (0, 1)]
    assert len(capped[0]) == 2
    assert capped[0] != capped[1] < {pair.id for pair in pairs}


def test_no_shallow_cue_tells_the_two_kinds_of_pair_apart(mine, caplog):
    caplog.set_level("INFO")
    seen = {True: Counter(), False: Counter()}
    for pair in mine():
        first, second = (Mention.cut(pair, event.trigger, 10) for event in pair.events)
        seen[pair.meta["compatible"]][first.text, len(first.content_words & second.content_words)] += 1
    assert seen[True] == seen[False] != Counter()
    assert "50.0%  whether its mentions share a word" in caplog.text


def test_a_cue_is_scored_by_its_best_rule():
    near, far = mention("A man was shot in Leeds"), mention("A man was shot in York")
    cues = shallow_cues([(FIRST, near), (FIRST, far)], [(FIRST, near), (FIRST, near)])
    assert (cues["whether its mentions share a word"], cues["its two triggers"]) == (0.75, 0.5)


def test_copies_of_dev_and_test_give_no_pair(mine, tmp_path, caplog):
    caplog.set_level("INFO")
    write([*UNLABELED, *(replace(each, id=f"copy {each.id}") for each in tiny.stories("dev"))], tmp_path / "news.jsonl")
    assert mine(unlabeled=tmp_path / "news.jsonl") == mine()
    assert "5  documents removed: copies of dev or test" in caplog.text


def test_a_stopped_mining_goes_on_by_shard(mine, monkeypatch, tmp_path):
    whole, calls, original = mine(), [], shards._write_shard

    def stopping(*arguments):
        calls.append(None)
        if len(calls) == 3:
            raise KeyboardInterrupt
        original(*arguments)

    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path / "other"))
    monkeypatch.setattr(shards, "SHARD", 20)
    monkeypatch.setattr(shards, "_write_shard", stopping)
    with pytest.raises(KeyboardInterrupt):
        mine()
    assert (mine(), len(calls)) == (whole, 5)


def test_workers_change_nothing(mine, monkeypatch, tmp_path):
    whole = mine()
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path / "other"))
    monkeypatch.setattr(shards, "SHARD", 30)
    assert mine(workers=2) == whole


def test_gigaword_needs_a_spacy_pipeline_and_says_how_to_get_one(mine, pipeline, tmp_path):
    story = '<DOC id="AFP_ENG_{}.{}" type="story" >\n<TEXT>\n<P>\n{}\n</P>\n</TEXT>\n</DOC>\n'
    content = "".join(story.format(each.date.replace("-", ""), n, each.text) for n, each in enumerate(UNLABELED))
    (tmp_path / "news.gz").write_bytes(gzip.compress(content.encode()))
    with pytest.raises(EventlightError, match="make spacy-model"):
        mine(unlabeled=tmp_path / "news.gz")
    pairs = mine(str(pipeline), unlabeled=tmp_path / "news.gz")
    assert {pair.meta["compatible"] for pair in pairs} == {True, False}
    assert {pair.slice(entity.span) for pair in pairs for entity in pair.entities} & {"Monday", "Friday"}

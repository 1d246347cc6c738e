"""The model-labelled types of news, and their score."""

import json
import re
import runpy
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from eventlight.datamodules import news_types
from eventlight.datamodules.general_corpora import GENERAL_CORPORA
from eventlight.datamodules.news_types import sentence_hash, type_labels, with_news_types, written_sentences
from eventlight.document import OTHER, UNTYPED, Document, Event
from eventlight.protocols.excerpts import excerpt
from tests.paths import REPOSITORY, real_data

TEXT = "It rained. The mill burned, and trade fell."
STORY = Document(
    "story",
    TEXT,
    sentences=[(0, 10), (11, 43)],
    events=[Event(f"e{at}", UNTYPED, span) for at, span in enumerate([(3, 9), (20, 26), (32, 37), (38, 42)])],
)


@pytest.fixture
def types_of(tmp_path, monkeypatch):
    sentences = {sentence_hash(TEXT[11:]): [9, 15, 1, 21, 26, 0]}
    lines = [
        {"types": [OTHER, "Fire_burning"]},
        {"corpus": "news", "split": "dev", "id": "story", "sentences": sentences},
    ]
    (file := tmp_path / "types.jsonl").write_text("\n".join(map(json.dumps, lines)))
    monkeypatch.setattr(news_types, "type_labels", partial(type_labels, file))

    def types(document, corpus="news", split="dev"):
        return [event.type for event in with_news_types(corpus, {split: [document]})[split][0].events]

    return types


def test_only_labelled_triggers_get_a_type_in_the_whole_and_in_an_excerpt(types_of):
    assert types_of(STORY) == [UNTYPED, "Fire_burning", OTHER, UNTYPED]
    assert types_of(excerpt(STORY, [1])) == ["Fire_burning", OTHER, UNTYPED]


def test_labels_do_not_land_on_other_text_another_corpus_or_another_split(types_of):
    changed = replace(STORY, text=TEXT.replace("burned", "closed"))
    assert types_of(changed) == types_of(STORY, corpus="mine") == types_of(STORY, split="train") == [UNTYPED] * 4


def test_no_sentence_is_labelled_in_two_splits():
    places = {(name, labels.split) for labels in type_labels().values() for name in labels.sentences}
    assert max(Counter(name for name, _ in places).values()) == 1


def test_the_written_sentences_teach_the_types_of_their_marked_words_alone():
    first = (written := written_sentences())[0]
    assert [(first.slice(e.trigger), e.type) for e in first.events] == [("lay off", "Dismissal"), ("shut", "Openness")]
    assert all(each.events and each.annotated.event_types == () for each in written)
    assert not any(re.search(r"[][|]", each.text) for each in written)


def test_every_labelled_type_is_the_ready_models_or_is_defined_in_the_guide():
    guide = (REPOSITORY / "docs" / "types.md").read_text()
    added = set(re.findall(r"(?m)^\| `(\w+)` \|", guide.split("## Added types")[1].split("##")[0]))
    shipped = set(re.findall(r'"(\w+)"', (REPOSITORY / "src" / "eventlight" / "ready" / "eventlight.json").read_text()))
    used = {name for labels in type_labels().values() for own in labels.sentences.values() for *_, name in own}
    used |= {event.type for each in written_sentences() for event in each.events}
    assert added <= used <= added | shipped | {OTHER}


def test_every_training_label_of_wikinews_finds_its_trigger():
    train = with_news_types("wikinews", GENERAL_CORPORA["wikinews"].read(real_data("wikinews")))["train"]
    labelled = [
        labels for (corpus, _), labels in type_labels().items() if (corpus, labels.split) == ("wikinews", "train")
    ]
    expected = sum(len(own) for labels in labelled for own in labels.sentences.values())
    # A sentence that an article repeats is stored once.
    assert sum(event.type != UNTYPED for each in train for event in each.events) >= expected > 0


def test_precision_is_of_typed_events_on_labelled_triggers_and_other_is_of_all():
    measure = runpy.run_path(str(REPOSITORY / "benchmarks" / "type_precision.py"))["measure"]

    def typed(*kinds):
        return replace(
            STORY, events=[replace(e, type=kind) for e, kind in zip(STORY.events, kinds, strict=True) if kind]
        )

    news = {"train": [typed(None, "Fire_burning", None, None)], "dev": [typed(None, "Fire_burning", OTHER, "Motion")]}
    assert measure(news, "dev", [typed("Catastrophe", "Fire_burning", "Exchange", OTHER)]) == {
        "model": {"precision": 0.5, "other": 0.25, "judged": 2, "events": 4},
        "baseline": {"precision": 1.0, "other": 0.75, "judged": 1, "events": 4},
    }

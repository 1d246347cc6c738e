"""Seeded properties of offsets and scores."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventlight import Document, Event, Relation
from eventlight.encoding.sentences import with_sentences
from eventlight.nn.pretrained import load_pretrained
from eventlight.scoring import CoreferenceMetric, EventMetric, RelationMetric, TriggerMetric, TypeMetric
from eventlight.tasks.words import characters, covering_words, encode_sentences
from eventlight.words import word_spans
from tests import tiny
from tests.formats.test_properties import documents

quick = settings(max_examples=80, derandomize=True, database=None, deadline=None)
TEXTS = st.text(st.characters(codec="utf-8") | st.sampled_from("ab .\n\u0301地。"), max_size=60)


@pytest.fixture(scope="module", params=["bert", "roberta"])
def subwords(request, tmp_path_factory):
    return load_pretrained(str(tiny.save_encoder(tmp_path_factory.mktemp("encoder"), request.param)), 0.0)[1]


@quick
@given(text=TEXTS)
def test_a_words_offsets_survive_encoding_and_decoding(subwords, text):
    document = with_sentences(Document("d", f"{text} storm {text}"))
    found = []
    for _, row, _ in encode_sentences(subwords, document):
        for index in range(len(row["word_starts"])):
            found.append(characters(row, index, index))
            assert covering_words(row, found[-1]) == (index, index)
    assert set(found) <= {span for sentence in document.sentences for span in word_spans(document, sentence)}
    assert (len(text) + 1, len(text) + 6) in found


def test_text_without_spaces_is_split_into_sentences():
    document = with_sentences(Document("d", "「地震が起きた。」道が閉じた。"))
    assert list(map(document.slice, document.sentences)) == ["「地震が起きた。」", "道が閉じた。"]


@quick
@given(drawn=documents())
def test_gold_against_gold_scores_one(drawn):
    end = len(drawn.text)
    events = [*drawn.events, Event("x", "E", (end, end + 1)), Event("y", "E", (end + 1, end + 2))]
    links = [Relation(event.id, "y", "CAUSE") for event in events[:-1]]
    gold = Document(
        "d", f"{drawn.text}xy", events=events, relations=links, clusters=[[each.id for each in events[-2:]]]
    )
    for metric in (
        EventMetric(),
        TriggerMetric(["E"]),
        TypeMetric(["E"]),
        RelationMetric("causal"),
        CoreferenceMetric(),
    ):
        metric.update([gold], [gold])
        assert metric.compute_floats()[metric.headline] == pytest.approx(1)

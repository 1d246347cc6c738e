"""The schema model's own parts. test_every_model.py has what it shares with the others."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
import torch

from eventlight import Document, Event, EventlightError
from eventlight.document import Argument
from eventlight.encoding.sentences import with_sentences
from eventlight.extraction.schema_readers import load_reader
from eventlight.lightning_modules import SchemaModel
from eventlight.models.schema import decoding, sites
from eventlight.models.schema.descriptions import DEFINED, definitions
from eventlight.models.schema.inputs import Pass, Pieces, together
from eventlight.models.schema.reader import SchemaReader
from eventlight.models.schema.role_head import Search, role_loss
from eventlight.models.schema.role_scores import _lenient, may_share
from eventlight.models.schema.tuning import TUNING
from eventlight.models.schema.type_scores import _newton
from eventlight.schema import EventType, Role, Schema
from eventlight.tasks.triggers import NOT_JUDGED
from tests import tiny

STRIKE = {"Business.Strike": {"roles": ["Agent", "Employer"]}}
WAITING = {
    "Queue": {
        "roles": ["load"],
        "examples": ["Lorries full of [peas](load) are now [waiting] outside the gates."],
        "not": ["The night shift is [waiting] on Monday."],
    }
}


def documents(*texts):
    return [with_sentences(Document(str(number), text)) for number, text in enumerate(texts)]


def found(reader, text, **thresholds):
    (document,) = reader.find(documents(text), thresholds)
    return [(event.text, {each.role: each.text for each in event.arguments}) for event in document.events]


@pytest.fixture(scope="module")
def reader(schema_model):
    return load_reader(Schema.from_dict(STRIKE), schema_model)


def test_a_wrong_role_competes_and_a_word_may_have_two_right_ones():
    logits, labels = torch.tensor([[2.0, 1.0, -1.0, 0.5, 9.0]]), torch.tensor([[1, 1, 0, 0, NOT_JUDGED]])
    expected = math.log(1 + math.exp(-1) + math.exp(0.5)) + math.log(1 + math.exp(-2) + math.exp(-1))
    assert role_loss(logits, labels).item() == pytest.approx(expected)


def test_words_are_placed_by_their_distance_from_the_trigger_and_neighbours_by_their_side():
    assert Search(range(5, 7), range(3, 9), range(1, 10)).places.tolist() == [25, 25, 10, 11, 12, 12, 13, 14, 26]


def test_a_query_opens_every_window_of_its_text_and_is_marked_against_the_trigger(reader):
    subwords = reader.passes.subwords
    (opening,), (closing,), count = subwords.prefix, subwords.suffix, subwords.max_length - 4
    text, query = Pieces(np.full(count, 9), np.ones(count, int)), Pieces(np.array([7, 8]), np.array([2]))
    words = together(subwords, [Pass(text, query, range(count - 1, count))])
    assert words.windows.lengths.tolist() == [subwords.max_length, 6]
    assert words.windows.ids[-6:].tolist() == [opening, 7, 8, closing, 9, closing]
    assert words.windows.marks[-6:].tolist() == [0, -1, -1, 0, 1, 0]
    assert words.counts.tolist() == [1 + count]


def test_a_query_that_is_too_long_keeps_the_start_of_every_role():
    query = Pieces(np.arange(9), np.array([5, 1, 3]))
    assert [each.tolist() for each in query.within(5)] == [[0, 1, 5, 6, 7], [2, 1, 2]]
    with pytest.raises(EventlightError, match="room for 1 roles"):
        query.within(2)


def test_the_fit_of_a_type_is_the_minimum_that_gradient_descent_finds():
    draws = torch.Generator().manual_seed(0)
    features, priors = torch.randn(8, 3, generator=draws), torch.tensor([-9.0, 4, -3, 0, 2, -6, 1, -1])
    labels, counts = torch.arange(8) < 3, torch.rand(8, generator=draws) + 0.5
    weights = torch.zeros(3, requires_grad=True)
    for _ in range(400):
        losses = torch.nn.functional.softplus((priors + features @ weights) * (1 - 2 * labels.float()))
        weights.data -= 0.05 * torch.autograd.grad((counts * losses).sum() + weights.square().sum() / 2, weights)[0]
    dual = _newton(features @ features.T, priors, labels, counts)
    torch.testing.assert_close(features.T @ dual, weights.detach(), atol=2e-3, rtol=0)


def test_a_lesson_has_labels_for_its_own_types_and_searches_neighbours_only_where_they_are_marked(encoder):
    kinds = [EventType("Strike", "Work stops.", (Role("Agent"),)), EventType("Storm")]
    event = Event("e1", "Strike", (17, 23), (Argument("Agent", (0, 7)),))
    lesson = Document("d", "Packers met. The strike ended.", events=[event], meta={DEFINED: definitions(kinds)})
    lesson = replace(lesson, sentences=[(0, 12), (13, 30)])
    model = SchemaModel(str(encoder))
    model.build([lesson])
    (row,) = model.task.encode_with_targets(lesson)
    assert (row["sentence_sizes"].tolist(), row["role_counts"].tolist()) == ([3, 4], [3, 0])
    assert row["triggers"].tolist() == [4, 0]
    assert {(0, 0), (1, 0)} <= set(map(tuple, row["checks"].reshape(-1, 2).tolist()))
    assert row["searches"].reshape(-1, 6).tolist() == [[0, 4, 5, 1, 1, 2], [0, 4, 5, 1, 0, 2]]
    assert model.task.collate([row]).role_labels.nonzero().tolist() == [[4, 0]]
    (alone,) = model.task.encode_with_targets(replace(lesson, events=[replace(event, arguments=())]))
    assert alone["searches"].tolist() == [0, 4, 5, 1, 1, 2]

    with model.evaluating():
        both, *apart = (model.loss_sums(model.task.collate(rows)) for rows in ([row, alone], [row], [alone]))
    torch.testing.assert_close(both, {term: apart[0][term] + apart[1][term] for term in both})
    with pytest.raises(EventlightError, match="no event types of its own"):
        model.predict(documents("A strike."))


def test_an_argument_does_not_end_in_the_start_of_the_next_clause(reader):
    (sentence,) = reader.passes.sentences(["Ohio, where the mill stood."]).values()
    logits = np.array([[3.0]] * 4 + [[-5.0]] * 3)
    (pick,) = decoding.arguments(sentence, logits, np.zeros((1, 1), bool), least=0, second=1)
    assert sentence.text[slice(*sentence.span(pick.words))] == "Ohio"


def test_roles_share_a_span_only_if_one_counts_it_or_an_example_shows_both(reader):
    roles = {"victim": None, "shooter": None, "guard": None, "killed": "number", "injured": "number"}
    (kind,) = Schema.from_dict({"Shot": {"roles": roles, "examples": ["[He](guard, shooter) [fired]."]}}).types
    (sentence,) = reader.passes.sentences(["Packers, two managers fell."]).values()

    def picked(**columns):
        logits = np.array([columns.get(role.name, [-5] * 6) for role in kind.roles], dtype=float).T
        picks = decoding.arguments(sentence, logits, may_share(kind), least=0, second=1, edge=0.5)
        return {(kind.roles[each.label].name, sentence.text[slice(*sentence.span(each.words))]) for each in picks}

    likely, less = [-1, 1, 3, 3, -1, -1], [-1, -1, 2, 2, -1, -1]
    assert picked(victim=likely, shooter=less) == {("victim", "two managers")}
    assert picked(victim=less, killed=likely, injured=less) == {("victim", "two managers"), ("killed", "two managers")}
    assert picked(shooter=likely, guard=less) == {("shooter", "two managers"), ("guard", "two managers")}
    assert picked(victim=[0.5, -1, 3, 3, -1, -1]) == {("victim", "two managers")}
    assert picked(victim=[-0.2, -1, 3, -0.2, -1, -1]) == {("victim", "two managers")}
    assert picked(victim=[1.5, -1, 3, 3, -1, -1]) == {("victim", "Packers"), ("victim", "two managers")}


def test_an_argument_takes_whole_compounds_but_leaves_the_trigger(reader):
    (sentence,) = reader.passes.sentences(["A 19-year-old paid about $1,200.50, for drug-induced ills."]).values()

    def grown(text):
        words, trigger = (sentence.words_in(re.search(each, sentence.text).span()) for each in (text, "induced"))
        return sentence.text[slice(*sentence.span(decoding.whole_words(sentence, words, trigger)))]

    assert list(map(grown, ["A 19", "year", "200", "drug"])) == ["A 19-year-old", "19-year-old", "$1,200.50", "drug"]
    assert grown("about") == "about $1,200.50"


def test_only_the_schemas_types_are_found_and_only_likely_sentences_are_encoded(reader, monkeypatch):
    story, encoded = tiny.stories("train")[0], []
    assert {event.type for event in story.events} > set(STRIKE)
    sentences = reader.passes.sentences
    monkeypatch.setattr(
        reader.passes, "sentences", lambda texts: sentences(encoded.append(each) or each for each in texts)
    )
    (read,) = reader.find([story])
    assert [(event.type, event.text) for event in read.events] == [
        ("Business.Strike", "strike"),
        ("Business.Strike", "walkout"),
    ]
    assert story.slice(story.sentences[0]) in encoded
    assert story.slice(story.sentences[3]) not in encoded


def test_an_example_teaches_a_type_and_its_role_and_a_counter_example_takes_a_word_back(reader):
    shown, denied = "Lorries full of peas are now waiting outside the gates.", "The night shift is waiting on Monday."
    bare = reader.with_schema(Schema.from_dict({"Queue": {"roles": ["load"]}}))
    taught = reader.with_schema(Schema.from_dict({"Queue": WAITING["Queue"] | {"not": []}}))
    both = reader.with_schema(Schema.from_dict(WAITING))

    def score(one, text):
        (document,) = one.find(documents(text), {"trigger": 1e-9})
        return max((event.score for event in document.events if event.text == "waiting"), default=0)

    assert score(bare, shown) < 0.5 < score(taught, shown)
    assert dict(found(taught, shown))["waiting"]["load"] == "peas"
    assert score(both, denied) < score(taught, denied)
    assert score(both, denied) < score(both, shown)


def test_a_trigger_grows_to_an_examples_phrase(reader):
    taught = reader.with_schema(Schema.from_dict({"Queue": {"examples": ["Lorries are [waiting outside] the gates."]}}))
    assert "waiting outside" in dict(found(taught, "Lorries are waiting outside the gates."))


def test_a_particle_alone_is_a_trigger_only_if_an_example_says_so(reader):
    (sentence,) = reader.passes.sentences(["The line is down."]).values()
    for example, is_stray in (("It [shut down].", True), ("It is [down].", False)):
        types = reader.with_schema(Schema.from_dict({"Halt": {"examples": [example]}}))._types
        assert (types.is_stray(sentence, range(3, 4), 0), types.is_stray(sentence, range(2, 4), 0)) == (is_stray, False)


def test_the_rest_of_a_phrase_is_not_held_against_a_marked_head_word():
    labels, logits = np.array([[0, 1, 0, 0, 0]]).T, np.array([[3.0, -9, 3, -9, 3]]).T
    assert _lenient(labels, logits).ravel().tolist() == [NOT_JUDGED, 1, NOT_JUDGED, 0, 0]


def test_an_empty_role_is_filled_from_a_neighbouring_sentence(reader):
    example = "[Packers](Agent) are outside the gates. The [walkout] forced a vote."
    taught = reader.with_schema(Schema.from_dict({"Business.Strike": {"roles": ["Agent"], "examples": [example]}}))
    assert ("walkout", {"Agent": "Packers"}) in found(
        taught, "Packers are outside the gates. The walkout forced a vote.", argument=0.2
    )


def test_a_fit_is_the_same_each_time_is_cached_and_serves_without_its_examples(reader, schema_model, monkeypatch):
    schema, stories = Schema.from_dict(WAITING), tiny.stories("train")
    before = {name: weight.clone() for name, weight in reader.network.state_dict().items()}
    first, again = load_reader(schema, schema_model), SchemaReader(reader.network, schema)
    torch.testing.assert_close(first.fitted(), again.fitted(), rtol=0, atol=0)
    torch.testing.assert_close(reader.network.state_dict(), before, rtol=0, atol=0)
    monkeypatch.setattr(SchemaReader, "_fit", lambda *_: pytest.fail("fitted again"))
    bare = Schema(tuple(replace(kind, examples=(), counter_examples=()) for kind in schema.types))
    expected = first.find(stories)
    assert any(each.events for each in expected)
    assert load_reader(schema, schema_model).find(stories) == expected
    assert load_reader(bare, schema_model, fitted=first.fitted()).find(stories) == expected


def test_given_triggers_keep_their_ids_and_other_types_are_left_alone(reader):
    story = tiny.stories("train")[0]
    (filled,) = reader.fill([replace(story, events=[replace(story.events[0], arguments=()), *story.events[1:]])])
    assert [event.id for event in filled.events] == [event.id for event in story.events]
    assert ("Agent", "Packers") in [(each.role, each.text) for each in filled.events[0].arguments]
    assert filled.events[1] == story.events[1]


def test_odd_text_is_read(reader):
    every = SchemaReader(reader.network, reader.schema, tuning=replace(TUNING, least_guess=None))
    endless, control = "Packers went on strike " * 150, "\x00 \u200b. Packers went on strike on Monday.\n\n\x07"
    assert len(sites.sites_of(0, *documents(endless))) == 3
    assert found(every, "") == []
    assert "strike" in dict(found(every, control))
    assert len(found(every, endless)) > 3
    assert reader.with_schema(Schema.from_dict({"Odd": {"examples": ["A [\u200b] b."]}})).find([]) == []

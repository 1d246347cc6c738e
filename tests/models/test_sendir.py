import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy, layer_norm, silu

import eventlight
from eventlight import Annotated, Document, Event, EventlightError, Relation
from eventlight.encoding.sentences import with_sentences
from eventlight.experiments import find_variants
from eventlight.lightning_modules import SENDIR
from eventlight.models.sendir.similarity import Similarity
from eventlight.models.sendir.sparse_attention import SparseEvents, sparse_mask
from eventlight.models.sendir.support_attention import SupportAttention
from eventlight.nn.losses import focal_loss
from eventlight.nn.pairs import PairVectors, pooled_between
from eventlight.nn.recurrent import in_one_call
from eventlight.runs.study import read_variants
from tests import results, tiny


def built(encoder, documents=None, **settings):
    model = SENDIR(str(encoder), width=16, pair_width=8, **{"selective": False} | settings)
    model.build(documents or tiny.stories("train"))
    return model.eval()


def batch_of(model, documents, targets=False):
    return model.task.collate(list(model.task.rows([with_sentences(each) for each in documents], targets)))


def literal_attention_unit(unit, pairs, i, j):
    """Hua et al.'s unit, run on the whole support set of (i, j), of whose output the query's row is kept."""
    events = range(len(pairs))
    support = sorted({(i, k) for k in events if k != i} | {(k, j) for k in events if k != j})
    x = torch.stack([pairs[cell] for cell in support])
    u, v, z = silu(unit.to_u(x)), silu(unit.to_v(x)), silu(unit.to_z(x))
    q, k = z * unit.scale[0] + unit.shift[0], z * unit.scale[1] + unit.shift[1]
    a = torch.relu(q @ k.T / len(support) + unit.bias) ** 2
    return unit.out(u * (a @ v))[support.index((i, j))]


@pytest.mark.parametrize(
    ("count", "queries"),
    [(2, [(0, 1)]), (6, [(i, j) for i in range(6) for j in range(i + 1, 6)]), (7, [(4, 6), (0, 6), (4, 5)])],
)
def test_the_attention_unit_equals_a_literal_one_over_each_support_set(count, queries):
    torch.manual_seed(0)
    unit = SupportAttention(5, key_width=4).double()
    for weight in (unit.scale, unit.shift):
        torch.nn.init.normal_(weight)
    pairs = torch.randn(count, count, 5, dtype=torch.float64, requires_grad=True)
    fast = unit(pairs, *torch.tensor(queries).T)
    slow = torch.stack([literal_attention_unit(unit, pairs, i, j) for i, j in queries])
    torch.testing.assert_close(fast, slow)
    inputs = [pairs, *unit.parameters()]
    torch.testing.assert_close(*(torch.autograd.grad(output.square().sum(), inputs) for output in (fast, slow)))


# Five events, in sentences 0, 1, 1, 3 and 5 of six. A row is what one event sees.
@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("narrative", "11111 01111 00111 00011 00001"),
        ("flashback", "10000 11000 11100 11110 11111"),
        ("global_forward", "11111 11111 11111 00010 00001"),
        ("global_backward", "10000 01000 00100 00010 11111"),
        ("banded", "11100 11110 11110 01111 00011"),
        ("dense", "11111 11111 11111 11111 11111"),
    ],
)
def test_each_mask_on_a_worked_example(kind, rows):
    mask = sparse_mask(kind, torch.tensor([0, 1, 1, 3, 5]), sentence_count=6)
    assert " ".join("".join(map(str, row)) for row in mask.int().tolist()) == rows


def test_an_event_sees_itself_where_the_last_two_sentences_hold_none():
    assert sparse_mask("global_backward", torch.tensor([0, 1]), 4).tolist() == [[True, False], [False, True]]


def test_the_random_mask_closes_a_fifth_and_follows_its_draw_alone():
    sentences = torch.zeros(200, dtype=torch.long)
    mask = sparse_mask("random", sentences, 1, draw=3)
    torch.manual_seed(99)
    assert torch.equal(mask, sparse_mask("random", sentences, 1, draw=3))
    assert not torch.equal(mask, sparse_mask("random", sentences, 1, draw=4))
    assert mask.diagonal().all()
    assert (~mask).float().mean() == pytest.approx(0.2, abs=0.01)


def test_an_event_depends_on_its_sentence_and_on_the_events_that_it_sees():
    torch.manual_seed(0)
    layer = SparseEvents(4, 32, local_context=True, global_context=True, dropout=0)
    tokens = torch.randn(6, 4, requires_grad=True)
    token_sentences, event_sentences = torch.tensor([0, 0, 1, 1, 2, 2]), torch.tensor([0, 1, 2])
    sees = sparse_mask("narrative", event_sentences, 3)
    events = layer(tokens[::2], tokens, event_sentences[:, None] == token_sentences, sees)
    (gradient,) = torch.autograd.grad(events[1].sum(), tokens)
    assert gradient.any(dim=1).tolist() == [False, False, True, True, True, True]


def test_a_pair_vector_is_one_layer_over_both_events_and_their_product():
    pair, events = PairVectors(3, 4), torch.randn(2, 3)
    whole = torch.cat([pair.first.weight, pair.second.weight, pair.product.weight], dim=1)
    expected = (whole @ torch.cat([events[0], events[1], events[0] * events[1]]) + pair.first.bias).relu()
    torch.testing.assert_close(pair(events[:, None], events[None])[0, 1], expected)


@pytest.mark.parametrize(
    ("settings", "own_weights"),
    [({}, [0.8, 0.2, 0.2]), ({"beta3": 1}, [0.8, 0.8, 0.8]), ({"discrimination": False}, [0.5, 0.5, 0.5])],
)
def test_near_pairs_lean_on_their_own_vector_and_far_ones_on_reasoning(encoder, settings, own_weights):
    model = built(encoder, **settings)
    spans = [(0, 4), (11, 16), (18, 23)]
    document = Document("d", "Rain meant flood. Roads shut.", events=[Event(str(span), "E", span) for span in spans])
    (passage,) = batch_of(model, [document]).passages
    events = torch.randn(3, 16)
    matrix, weights = model.pair(events[:, None], events[None]), torch.tensor(own_weights)[:, None]
    own, reasoned = matrix[[0, 0, 1], [1, 2, 2]], model.reasoner(matrix, passage.first, passage.second)
    torch.testing.assert_close(model.pairs(events, None, passage), weights * own + (1 - weights) * reasoned)


def test_the_three_losses_on_a_worked_example():
    logits = torch.tensor([[0.5, 0.3, 0.2], [0.1, 0.6, 0.3]]).log()
    accepted = torch.tensor([[True, False, False], [False, True, False]])
    assert focal_loss(logits, accepted) == pytest.approx(cross_entropy(logits, torch.tensor([0, 1]), reduction="sum"))
    assert focal_loss(logits, accepted, 0, 0.75) == pytest.approx(-0.25 * math.log(0.5) - 0.75 * math.log(0.6))
    expected = -0.25 * 0.5**2 * math.log(0.5) - 0.75 * 0.4**2 * math.log(0.6)
    assert focal_loss(logits, accepted, 2, 0.75) == pytest.approx(expected)
    assert focal_loss(logits[1:], torch.tensor([[False, True, True]])) == pytest.approx(-math.log(0.9))


@pytest.mark.parametrize(("loss", "arguments"), [("plain", ()), ("weighted", (0, 0.75)), ("focal", (2, 0.75))])
def test_the_loss_setting_chooses_among_them(encoder, loss, arguments):
    model = built(encoder, loss=loss)
    batch = batch_of(model, tiny.stories("train")[:1], targets=True)
    assert model.loss_sums(batch)["relation"] == focal_loss(model(batch)[0], batch.passages[0].accepted, *arguments)


@pytest.mark.parametrize("name", ["sendir/ablations", "sendir/masks"])
def test_every_shipped_variant_trains_and_is_another_model(sendir, name, cli, tmp_path):
    variants, losses = read_variants(find_variants(name)), set()
    for variant, flags in variants.items():
        cli("fit", *sendir, "--trainer.max_steps=3", *flags, f"--run_dir={tmp_path / variant}")
        losses.add(results.metrics(tmp_path / variant)[0]["train/loss"])
    assert len(losses) == len(variants)


def test_positions_tell_a_pair_of_like_events_from_a_farther_one(encoder):
    def spread(**settings):
        model = built(encoder, lstm=False, mask=None, reasoning=False, **settings)
        events = [Event(str(n), "E", (6 * n, 6 * n + 4)) for n in range(3)]
        return model(batch_of(model, [Document("d", "Rain. Rain. Rain.", events=events)]))[0].std(dim=0).max()

    assert spread() < 1e-6 < 1e-3 < spread(positions=True)


def test_similarity_is_the_cosine_and_how_often_each_trigger_recurs():
    similarity = Similarity(4)
    similarity.project.weight.data = torch.eye(4)
    features = similarity(torch.tensor([[2.0, 0], [5, 0], [0, 1]]))
    assert features[0, 1].tolist() == pytest.approx([1, 1, math.log(2), math.log(2)])
    assert features[1, 2].tolist() == pytest.approx([0, 0, math.log(2), 0])


@pytest.mark.parametrize("reasoning", [True, False])
def test_similarity_reaches_the_logits(encoder, reasoning):
    model = built(encoder, similarity=True, reasoning=reasoning)
    model(batch_of(model, [three_events()]))[0].sum().backward()
    assert model.similarity.project.weight.grad.any()


@pytest.mark.parametrize(("threshold", "found"), [(0.5, 0), (0.45, 0), (0.35, 3)])
def test_the_threshold_is_a_relations_odds_against_none(encoder, threshold, found):
    model = built(encoder, threshold=threshold)
    model.classifier.weight.data.zero_()
    model.classifier.bias.data = torch.tensor([0.48, 0.32, 0.2]).log()
    assert len(model.predict([three_events()])[0].relations) == found


def test_a_document_keeps_its_best_links_for_each_event(encoder):
    every = built(encoder, threshold=0.001).predict([three_events()])[0].relations
    kept = built(encoder, threshold=0.001, links_per_event=0.5).predict([three_events()])[0].relations
    assert (len(every), set(kept)) == (3, set(sorted(every, key=lambda link: -link.score)[:2]))


def test_a_documents_windows_share_that_limit(encoder):
    document = Document("d", "Rain. " * 12, events=[Event(str(n), "E", (6 * n, 6 * n + 4)) for n in range(12)])
    model = built(encoder, threshold=0.001, links_per_event=0.5, max_events=6)
    assert len(model.predict([document])[0].relations) == 6


def test_dev_chooses_the_threshold_and_the_exported_model_keeps_it(sendir, cli, tmp_path):
    cli("fit", *sendir, "--model.threshold=null", f"--run_dir={tmp_path}")
    pipeline = eventlight.load(tmp_path / "model")
    assert pipeline.models[0].thresholds["causal"] == results.scores(tmp_path)["model"]["threshold"] < 0.5
    results.assert_same_documents(pipeline(tiny.stories("test")), results.predictions(tmp_path))


def test_with_residual_the_encoders_states_bypass_the_lstm(encoder):
    model = built(encoder, residual=True)
    tokens = torch.randn(7, model.encoder.width)
    for weight in model.lstm.parameters():
        weight.data.zero_()
    torch.testing.assert_close(model.in_document(tokens, np.array([7])), tokens)


def test_a_selective_unit_adds_a_weighted_mean_of_the_support_set_to_the_pair():
    torch.manual_seed(0)
    unit, pairs, (i, j) = SupportAttention(5, key_width=4, selective=True), torch.randn(6, 6, 5), (1, 4)
    support = sorted({(i, k) for k in range(6) if k != i} | {(k, j) for k in range(6) if k != j})
    x = layer_norm(pairs, [5])
    z = silu(unit.to_z(x))
    z = layer_norm(z - z.mean(dim=(0, 1)), [4])
    weights = torch.stack([torch.relu(z[i, j] @ z[cell] / 2 + unit.bias) ** 2 for cell in support])
    mean = weights @ torch.stack([silu(unit.to_v(x[cell])) for cell in support]) / (weights.sum() + 1e-3)
    assert 0 in weights
    expected = pairs[i, j] + unit.out(silu(unit.to_u(x[i, j])) * mean)
    torch.testing.assert_close(unit(pairs, torch.tensor([i]), torch.tensor([j]))[0], expected)


def test_between_pools_the_words_strictly_between_two_triggers():
    words, start, end = torch.eye(9), torch.tensor([0, 3, 2]), torch.tensor([8, 4, 5])
    pooled = pooled_between(words, start, end, reach=2)
    assert [row.nonzero().flatten().tolist() for row in pooled] == [[1, 2, 6, 7], [4], [3, 4]]


def test_an_lstm_reads_documents_in_one_call_as_it_reads_each_alone():
    lstm, values, lengths = torch.nn.LSTM(3, 2, bidirectional=True), torch.randn(12, 3), [2, 5, 1, 4]
    alone = torch.cat([lstm(each)[0] for each in values.split(lengths)])
    torch.testing.assert_close(in_one_call(lstm, values, np.array(lengths)), alone)


def test_the_module_gives_each_event_its_own_sentence_and_the_chosen_mask(encoder):
    model, seen = built(encoder, mask="flashback"), []
    model.sparse_events.register_forward_hook(lambda _, inputs, __: seen.append(inputs))
    model(batch := batch_of(model, [three_events()]))
    *_, own_sentence, sees = seen[0]
    assert [batch.passages[0].token_sentences[own].unique().tolist() for own in own_sentence] == [[0], [0], [1]]
    assert sees.tolist() == [[True, False, False], [True, True, False], [True, True, True]]


def three_events(**layers):
    events = [Event("c", "E", (18, 23)), Event("a", "E", (0, 4)), Event("b", "E", (11, 16))]
    return Document("d", "Rain meant flood. Roads shut.", events=events, **layers)


def test_targets_follow_text_order_whichever_way_a_relation_is_written(encoder):
    document = three_events(relations=[Relation("c", "a", "CAUSE"), Relation("b", "c", "cause", directed=False)])
    model = built(encoder, [document])
    (passage,) = batch_of(model, [document], targets=True).passages
    assert model.task.labels.names == ["no relation", "CAUSE", "CAUSE reversed"]
    assert (passage.first.tolist(), passage.second.tolist()) == ([0, 0, 1], [1, 2, 2])
    assert passage.accepted.int().tolist() == [[1, 0, 0], [0, 0, 1], [0, 1, 1]]
    (decoded,) = model.task.decode([model.task.strip(document)], [(passage, torch.eye(3)[[0, 2, 1]] * 99)])
    assert decoded.relations == (Relation("c", "a", "CAUSE", score=1.0), Relation("b", "c", "CAUSE", score=1.0))


@pytest.mark.parametrize(
    ("annotated", "settings", "pairs"),
    [
        (Annotated(pairs=[("c", "a")]), {}, [[0, 2]]),
        (Annotated(spans=[(5, 29)]), {}, [[1, 2]]),
        (Annotated(), {"max_sentence_distance": 0}, [[0, 1]]),
    ],
)
def test_only_annotated_pairs_within_reach_are_asked(encoder, annotated, settings, pairs):
    (passage,) = batch_of(built(encoder, **settings), [three_events(annotated=annotated)]).passages
    assert torch.stack([passage.first, passage.second], dim=1).tolist() == pairs


def test_a_model_trained_on_listed_pairs_keeps_to_their_distance(encoder):
    listed = three_events(relations=[Relation("a", "b", "BEFORE")], annotated=Annotated(pairs=[("a", "b")]))
    model = built(encoder, [with_sentences(listed)])
    assert (model.task.labels.task, model.task.max_sentence_distance) == ("temporal", 0)


def test_a_long_document_is_windowed_and_says_so(encoder):
    text = "Rain fell. " * 25
    document = Document("long", text, events=[Event(str(n), "E", (11 * n, 11 * n + 4)) for n in range(25)])
    model = built(encoder, max_events=8)
    passages = batch_of(model, [document]).passages
    asked = [
        (i + p.first_event, j + p.first_event)
        for p in passages
        for i, j in zip(p.first.tolist(), p.second.tolist(), strict=True)
    ]
    assert sorted(asked) == [(i, j) for i in range(25) for j in range(i + 1, min(i + 5, 25))]
    assert max(len(passage.event_sentences) for passage in passages) == 8
    assert model.predict([document])[0].meta == {"relations_within_events": 4}


def test_a_window_reads_only_its_part_of_a_text_without_full_stops(encoder):
    events = [Event(str(number), "E", (500 * number, 500 * number + 4)) for number in range(40)]
    rows = built(encoder, max_events=4).task.encode(with_sentences(Document("d", "rain " * 4000, events=events)))
    assert max(len(row["token_sentences"]) for row in rows) < len(rows[0]["token_sentences"]) * 2
    assert len(rows[0]["token_sentences"]) < 4000


def test_a_discontinuous_trigger_is_its_parts(encoder):
    events = [Event("a", "E", (0, 9), parts=[(0, 1), (8, 9)]), Event("b", "E", (4, 5))]
    (passage,) = batch_of(built(encoder), [Document("d", "a b c d e", events=events)]).passages
    assert passage.triggers.int().tolist() == [[1, 0, 0, 0, 1], [0, 0, 1, 0, 0]]


def test_skipping_eventless_sentences_keeps_sentence_numbers(encoder):
    document = Document("d", "A b. C d. E f.", events=[Event("a", "E", (0, 1)), Event("e", "E", (10, 11))])
    (passage,) = batch_of(
        built(encoder, eventless_sentences=False), [replace(document, sentences=[(0, 4), (5, 9), (10, 14)])]
    ).passages
    assert passage.token_sentences.tolist() == [0, 0, 0, 2, 2, 2]


def one_event_a_sentence(sentences):
    events = [Event(str(n), "E", (11 * n, 11 * n + 4)) for n in range(sentences)]
    return Document("d", "Rain fell. " * sentences, events=events)


def asked_in(passage):
    return (torch.stack([passage.first, passage.second], dim=1) + passage.first_event).tolist()


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("01 12 23 34", [[[0, 1], [1, 2]], [[2, 3], [3, 4]]]),
        ("12 56", [[[1, 2]], [[5, 6]]]),
        ("04 12 45", [[[0, 4], [1, 2]], [[4, 5]]]),
    ],
)
def test_a_window_of_sentences_is_one_input_that_holds_both_events_of_its_pairs(encoder, listed, expected):
    document = replace(one_event_a_sentence(8), annotated=Annotated(pairs=list(map(tuple, listed.split()))))
    batch = batch_of(built(encoder, window_sentences=3), [document])
    assert list(map(asked_in, batch.passages)) == expected
    assert len(batch.sentences.lengths) == len(expected)
    read = [passage.token_sentences.unique().tolist() for passage in batch.passages]
    assert read == [list(range(np.min(pairs), np.max(pairs) + 1)) for pairs in expected]


@pytest.mark.parametrize("settings", [{}, {"max_sentence_distance": 1}, {"max_events": 6}])
def test_windows_of_sentences_ask_the_same_pairs_as_the_whole_document(encoder, settings):
    def asked(**window):
        passages = batch_of(built(encoder, **settings, **window), [one_event_a_sentence(20)]).passages
        return sorted(pair for passage in passages for pair in asked_in(passage))

    assert asked(window_sentences=2) == asked()


@pytest.mark.parametrize(("window", "reaches"), [(None, False), (2, True)])
def test_in_a_window_the_encoder_sees_the_other_sentence(encoder, window, reaches):
    model, document = built(encoder, window_sentences=window), one_event_a_sentence(2)
    changed = replace(document, text="Rain fell. Rain shut. ")
    first, second = (model.network.encoder(batch_of(model, [each]).sentences)[1] for each in (document, changed))
    assert torch.allclose(first, second, atol=1e-6) != reaches


def test_another_tasks_relations_are_kept(encoder):
    story = tiny.stories("test")[0]
    (predicted,) = built(encoder, task="temporal").predict([story])
    assert [link for link in predicted.relations if link.score is None] == [
        link for link in story.relations if link.type == "CAUSE"
    ]


def test_events_must_be_given_and_lie_in_sentences(encoder):
    model = built(encoder)
    with pytest.raises(EventlightError, match='document "d": it has no "events"'):
        model.predict([Document("d", "Rain fell.")])
    with pytest.raises(EventlightError, match=r"event c's trigger .* lies in no sentence"):
        model.predict([three_events(sentences=[(0, 17)])])

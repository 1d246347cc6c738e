import json
import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import logsigmoid

import eventlight
from eventlight import Annotated, Argument, Document, Event, EventlightError
from eventlight.encoding.sentences import with_sentences
from eventlight.formats import iter_jsonl, write
from eventlight.lightning_modules import PLMEE
from eventlight.models.plmee.decoding import role_spans
from eventlight.models.plmee.role_weights import rf_ief
from eventlight.tasks.span_decoding import label_runs
from eventlight.tasks.words import Words
from eventlight.words import word_spans
from tests import results, tiny

#                      0         1         2         3
#                      0123456789012345678901234567890123456789
CRASH = Document("d", "A driver hurt himself. Police shut down roads.", events=[
    Event("a", "Injure", (9, 13), [Argument("Agent", (0, 8)), Argument("Victim", (0, 8)),
                                   Argument("Victim", (14, 21))]),
    Event("b", "Close", (30, 39), [Argument("Agent", (23, 29))]),
])  # fmt: skip


def built(encoder, documents=(CRASH,), **settings):
    model = PLMEE(str(encoder), **settings)
    model.build(documents)
    return model.eval()


def training_batch(model, document):
    return model.task.collate(list(model.task.rows([with_sentences(document)], targets=True)))


# A word is "s" and its probability of being a start in tenths, "e" and that of being an end, both, or "-".
@pytest.mark.parametrize(
    ("words", "spans"),
    [
        ("- -", []),
        ("e9 -", []),  # 1: an end is ignored
        ("e9 s6 e6", [(1, 2)]),  # 1: a start is held; 2: an end is held; a span held at the end is emitted
        ("s6 s9 e6", [(1, 2)]),  # 2: a likelier start replaces the held one
        ("s9 s6 e6", [(0, 2)]),  # 2: a less likely one does not
        ("s6 e6 e9", [(0, 2)]),  # 3: a likelier end replaces the held one
        ("s6 e9 e6", [(0, 1)]),  # 3: a less likely one does not
        ("s9 e9 s6 e6", [(0, 1), (2, 3)]),  # 3: a start emits the span, however unlikely it is
        ("s6 e6 s9", [(0, 1)]),  # a lone start is not emitted
        ("s6e6", [(0, 0)]),  # both, in state 1
        ("s6 s9e6", [(1, 1)]),  # both, in state 2, as the likelier start
        ("s9 s6e6", [(1, 1)]),  # both, in state 2, after a likelier start
        ("s6 e6 s6e9", [(0, 1), (2, 2)]),  # both, in state 3
        ("s4 e9 s9 e4", []),  # under the threshold
    ],
)
def test_every_transition_of_the_span_algorithm(words, spans):
    starts, ends = (
        np.array([int(word[word.index(kind) + 1]) / 10 if kind in word else 0 for word in words.split()])
        for kind in "se"
    )
    assert list(role_spans(starts, ends)) == spans


def test_a_run_of_one_label_is_one_trigger():
    assert list(label_runs(np.array([2, 2, 0, 1, 3, 3, 0, 0, 1]))) == [(0, 1), (3, 3), (4, 5), (8, 8)]


def test_rf_ief_on_a_worked_example():
    # Of three types, all have the first role, one the second and two the third. The last type has no argument.
    weights = rf_ief(torch.tensor([[2, 6, 0], [1, 0, 3], [1, 0, 1], [0, 0, 0]]))
    first = [math.exp(2 / 8 * math.log(4 / 3)), math.exp(6 / 8 * math.log(4 / 1)), 1]
    second = [math.exp(1 / 4 * math.log(4 / 3)), 1, math.exp(3 / 4 * math.log(4 / 2))]
    for row, powers in ((0, first), (1, second), (3, [1, 1, 1])):
        assert weights[row].tolist() == pytest.approx([power / sum(powers) for power in powers])


def test_rf_ief_is_equal_weights_where_all_types_have_the_same_roles():
    assert rf_ief(torch.tensor([[90, 9, 1, 5], [1, 2, 30, 4]])).tolist() == [[0.25] * 4] * 2


@pytest.mark.parametrize("role_weights", ["rf-ief", "equal"])
def test_the_argument_loss_is_the_papers(encoder, role_weights):
    model = built(encoder, role_weights=role_weights)
    batch = training_batch(model, CRASH)
    # Injure has Agent once and Victim twice, and Close only Agent: so Victim alone has an IEF, log 2.
    victim = math.exp(2 / 3 * math.log(2)) if role_weights == "rf-ief" else 1
    importance = [[1 / (1 + victim), victim / (1 + victim)], [0.5, 0.5]]
    gold = [{(0, 0, 0), (1, 0, 1), (0, 1, 0), (1, 1, 1), (3, 1, 0), (3, 1, 1)}, {(0, 0, 0), (0, 0, 1)}]
    expected = 0
    for event, logits in enumerate(model.boundaries(batch.arguments.words).split([5, 5])):
        for word, role, end in np.ndindex(5, 2, 2):
            sign = 1 if (word, role, end) in gold[event] else -1
            expected -= importance[event][role] / 5 * logsigmoid(sign * logits[word, role, end]) / 2
    torch.testing.assert_close(model.loss_sums(batch)["argument"], expected)


def test_the_trigger_loss_is_summed_over_judged_words_and_the_argument_loss_is_weighted(encoder):
    plain, weighted = built(encoder), built(encoder, argument_weight=3.0)
    batch = training_batch(plain, replace(CRASH, annotated=Annotated(spans=[(0, 13)])))
    sums, log_p = plain.loss_sums(batch), plain(batch.words).log_softmax(dim=1)
    torch.testing.assert_close(sums["trigger"], -(log_p[0, 0] + log_p[1, 0] + log_p[2, 2]))
    torch.testing.assert_close(weighted.loss_sums(batch)["argument"], 3 * sums["argument"])


def test_a_multi_word_trigger_is_labelled_and_marked_whole(encoder):
    model = built(encoder)
    batch = training_batch(model, CRASH)
    assert batch.labels.tolist() == [0, 0, 2, 0, 0, 0, 1, 1, 0, 0]
    windows = batch.arguments.words.windows
    assert model.task.subwords.tokenizer.decode(windows.ids[windows.marks.bool()].tolist()) == "hurt shut down"


@pytest.mark.parametrize(
    ("shape", "marker"),
    [("bert", "auto"), ("bert", "vector"), ("distilbert", "auto"), ("roberta", "auto"), ("deberta-v2", "auto")],
)
def test_the_argument_pass_knows_which_trigger_it_is_for(shape, marker, tmp_path):
    model = built(tiny.save_encoder(tmp_path, shape), marker=marker)
    row = training_batch(model, CRASH).rows[0]
    first, second = model.boundaries(Words.of([row, row], [(1, 1), (2, 2)])).chunk(2)
    assert (first - second).abs().max() > 0.01
    assert (model.argument_encoder.marker is None) == ((shape, marker) == ("bert", "auto"))


def test_asking_for_a_segment_that_the_encoder_lacks_is_an_error(tmp_path):
    with pytest.raises(EventlightError, match="no second segment"):
        built(tiny.save_encoder(tmp_path, "distilbert"), marker="segment")


@pytest.mark.parametrize("shared", [True, False])
def test_the_stages_share_an_encoder_only_on_request(encoder, shared):
    model = built(encoder, shared_encoder=shared)
    model.loss_sums(training_batch(model, CRASH))["argument"].backward()
    assert all((weight.grad is not None) == shared for weight in model.encoder.parameters())


def fit(cli, encoder, folder, documents, *flags):
    for split in tiny.SIZES:
        write(documents, folder / "data" / f"{split}.jsonl")
    steps = ["--trainer.max_epochs=80", "--trainer.check_val_every_n_epoch=80", "--model.dropout=0"]
    cli(
        "fit",
        *tiny.flags("plmee", encoder, folder / "data"),
        "--trainer.callbacks=null",
        *steps,
        *flags,
        f"--run_dir={folder / 'run'}",
    )
    return folder / "run"


def test_one_span_with_two_roles_from_reading_to_scoring(encoder, cli, tmp_path):
    run = fit(cli, encoder, tmp_path, [CRASH])
    hurt, shut = eventlight.load(run / "model")(CRASH.text).events
    assert (shut.type, shut.text) == ("Close", "shut down")
    assert [(each.role, each.text) for each in hurt.arguments] == [
        ("Agent", "A driver"),
        ("Victim", "A driver"),
        ("Victim", "himself"),
    ]
    files = [f"--gold={tmp_path / 'data' / 'test.jsonl'}", f"--predicted={run / 'predictions' / 'test.jsonl'}"]
    scores = results.scores(run)
    assert json.loads(cli("score", "--task=events", *files, "--json").out).items() >= scores["test"].items()
    assert set(scores["test"].values()) == set(scores["conditions"]["gold triggers"]["test"].values()) == {1}


@pytest.mark.parametrize(("units", "found", "f1"), [("word", "qzfire", 0), ("subword", "fire", 1)])
def test_a_span_inside_a_word_counts_as_missed_unless_units_are_subwords(encoder, units, found, f1, cli, tmp_path):
    run = fit(
        cli,
        encoder,
        tmp_path,
        [Document("d", "The qzfire spread.", events=[Event("e", "Fire", (6, 10))])],
        f"--model.units={units}",
    )
    assert [event.text for event in results.predictions(run)[0].events] == [found]
    assert (results.scores(run)["headline"], results.scores(run)["test"]["trigger/f1"]) == ("trigger/f1", f1)


def test_gold_triggers_are_reported_beside_predicted_ones(encoder, corpus, cli, tmp_path):
    output = cli("fit", *tiny.flags("plmee", encoder, corpus), "--trainer.callbacks=null", f"--run_dir={tmp_path}").out
    assert "argument/f1, gold triggers" in output
    scores = results.scores(tmp_path)
    assert scores["test"]["trigger/f1"] < scores["conditions"]["gold triggers"]["test"]["trigger/f1"] == 1
    assert json.loads((tmp_path / "model" / "eventlight.json").read_text())["task"]["given_triggers"] is False
    assert len(list(iter_jsonl(tmp_path / "predictions" / "test.jsonl"))) == 5


def test_roles_that_a_type_never_had_can_be_ruled_out(encoder):
    def roles(**settings):
        model = built(encoder, threshold=1e-9, **settings)
        model.task = model.task.conditions()["gold triggers"]
        return [{argument.role for argument in event.arguments} for event in model.predict([CRASH])[0].events]

    assert roles() == [{"Agent", "Victim"}] * 2
    assert roles(seen_roles_only=True) == roles(knows_type=True) == [{"Agent", "Victim"}, {"Agent"}]


def test_a_pass_that_knows_its_type_reads_its_names_and_is_weighted_on_its_roles_alone(encoder):
    model = built(encoder, knows_type=True, role_weights="equal")
    windows, tokenizer = training_batch(model, CRASH).arguments.words.windows, model.task.subwords.tokenizer
    expected = [("A driver hurt himself.", "injure: victim, agent"), ("Police shut down roads.", "close: agent")]
    for ids, texts in zip(windows.ids.split(windows.lengths.tolist()), expected, strict=True):
        assert ids.tolist() == tokenizer.encode(*texts).ids[: model.task.subwords.max_length]
    assert model.role_importance.tolist() == [[1, 0], [0.5, 0.5]]


#                      0         1         2         3
#                      012345678901234567890123456789012345678
APART = Document("d", "Police came. Roads shut. A driver hurt.", events=[
    Event("a", "Close", (19, 23), [Argument("Agent", (0, 6)), Argument("Place", (13, 18))]),
    Event("b", "Injure", (34, 38), [Argument("Agent", (0, 6)), Argument("Place", (13, 18))]),
])  # fmt: skip


@pytest.mark.parametrize(
    ("neighbours", "read", "found"),
    [
        (0, ["Roads shut.", "A driver hurt."], [["Roads"], []]),
        (1, [APART.text, "Roads shut. A driver hurt."], [["Police", "Roads"], ["Roads"]]),
        (10**9, [APART.text] * 2, [["Police", "Roads"]] * 2),
    ],
)
def test_the_argument_pass_reads_learns_and_decodes_neighbouring_sentences(encoder, neighbours, read, found):
    model = built(encoder, [APART], neighbours=neighbours)
    model.task.subwords.max_length = 64
    gold, tokenizer = training_batch(model, APART).arguments, model.task.subwords.tokenizer
    windows = gold.words.windows
    assert [ids.tolist() for ids in windows.ids.split(windows.lengths.tolist())] == [
        tokenizer.encode(text).ids for text in read
    ]
    assert windows.ids[windows.marks == 1].tolist() == tokenizer.encode("shut hurt", add_special_tokens=False).ids

    def knows_the_answer(words):
        assert words.windows.ids.equal(windows.ids)
        assert words.windows.marks.equal(windows.marks)
        return gold.boundaries * 20 - 10

    model.boundaries, model.task = knows_the_answer, model.task.on_given_events()
    assert [[each.text for each in event.arguments] for event in model.predict([APART])[0].events] == found


def test_an_argument_does_not_run_from_one_sentence_into_the_next(encoder):
    def roles(start, end):
        logits = torch.full_like(gold.boundaries, -10)
        logits[start, 0, 0] = logits[end, 0, 1] = 10
        model.boundaries = lambda _: logits
        return [each.text for each in model.predict([APART])[0].events[0].arguments]

    model = built(encoder, [APART], neighbours=1)
    gold, model.task = training_batch(model, APART).arguments, model.task.on_given_events()
    assert (roles(0, 1), roles(0, 3)) == (["Police came"], [])


def test_a_fit_learns_arguments_in_other_sentences_and_its_export_finds_them(encoder, cli, tmp_path):
    for split in tiny.SIZES:
        write([replace(APART, id=split)], tmp_path / f"{split}.jsonl")
    flags = [flag for flag in tiny.flags("plmee", encoder, tmp_path) if "callbacks" not in flag]
    flags += ["--trainer.callbacks=null", "--trainer.max_epochs=60", "--trainer.check_val_every_n_epoch=60"]
    cli("fit", *flags, "--model.neighbours=1", "--model.knows_type=true", f"--run_dir={tmp_path / 'run'}")
    found = eventlight.load(tmp_path / "run")([APART.text])[0].events
    assert [[each.text for each in event.arguments] for event in found] == [["Police", "Roads"], ["Roads"]]


def test_neighbours_are_refused_where_no_document_has_any(encoder):
    with pytest.raises(EventlightError, match="none has neighbours"):
        built(encoder, [replace(APART, sentences=((0, len(APART.text)),))], neighbours=1)


def test_neighbours_that_do_not_fit_the_encoder_are_left_out_the_later_one_first(encoder):
    model = built(encoder, [APART], neighbours=1)
    subwords = model.task.subwords
    fitting = subwords.tokenizer.encode("Police came. Roads shut.").ids
    subwords.max_length = len(fitting)
    windows = training_batch(model, APART).arguments.words.windows
    assert windows.ids[: windows.lengths[0]].tolist() == fitting
    assert windows.lengths.max() <= len(fitting)


def test_dev_chooses_the_arguments_threshold(encoder, cli, tmp_path):
    for split in tiny.SIZES:
        write(tiny.stories("train"), tmp_path / f"{split}.jsonl")
    flags = [flag for flag in tiny.flags("plmee", encoder, tmp_path) if "callbacks" not in flag]
    flags += ["--trainer.callbacks=null", "--trainer.max_epochs=16", "--trainer.check_val_every_n_epoch=16"]
    for name in ("null", "0.5"):
        cli("fit", *flags, f"--model.threshold={name}", f"--run_dir={tmp_path / name}")
    chosen, fixed = (results.scores(tmp_path / name) for name in ("null", "0.5"))
    assert chosen["model"]["threshold"] != 0.5
    assert chosen["dev"]["argument/f1"] > fixed["dev"]["argument/f1"]
    results.assert_same_documents(
        eventlight.load(tmp_path / "null")(tiny.stories("train")), results.predictions(tmp_path / "null")
    )


def test_text_that_was_not_annotated_is_not_trained_on(encoder):
    batch = training_batch(built(encoder), replace(CRASH, annotated=Annotated(spans=[(0, 13)])))
    assert batch.labels.tolist() == [0, 0, 2, -100, -100]


def test_an_argument_in_another_sentence_is_passed_over(encoder):
    far = replace(CRASH, events=[replace(CRASH.events[1], arguments=[Argument("Agent", (0, 8))])])
    assert not training_batch(built(encoder), far).arguments.boundaries.any()


def test_a_sentence_longer_than_the_encoder_has_every_word_labelled(encoder):
    text = "rain " * 300 + "hurt"
    batch = training_batch(model := built(encoder), Document("d", text, events=[Event("e", "Injure", (1500, 1504))]))
    assert batch.labels.nonzero().tolist() == [[300]]
    assert model.boundaries(batch.arguments.words).shape == (301, 2, 2)


def test_text_without_full_stops_costs_each_trigger_a_bounded_pass(encoder):
    document = Document("d", "rain " * 899 + "hurt", events=[Event("e", "Injure", (4495, 4499))])
    batch = training_batch(built(encoder), document)
    assert (batch.words.counts.tolist(), batch.labels.nonzero().tolist()) == ([300] * 3, [[899]])
    assert batch.arguments.words.counts.tolist() == [300]


def test_words_are_the_documents_tokens_or_else_found_by_rule():
    document = Document("d", "Cafe\u0301's anti-war 地震 👍🏽")
    words = word_spans(document, (0, len(document.text)))
    assert list(map(document.slice, words)) == ["Cafe\u0301", "'", "s", "anti", "-", "war", "地", "震", "👍🏽"]
    assert word_spans(replace(document, tokens=[(0, 7), (8, 16), (17, 19)]), (8, 18)) == [(8, 16), (17, 18)]

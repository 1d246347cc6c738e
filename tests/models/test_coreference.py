import json
from dataclasses import replace

import numpy as np
import pytest
import torch

import eventlight
from eventlight import Document, Event, EventlightError
from eventlight.encoding.sentences import with_sentences
from eventlight.lightning_modules import Coreference
from eventlight.models.coreference import network as coreference
from eventlight.models.coreference.mention_decoding import by_best_labels, likely_phrases
from eventlight.models.coreference.word_vectors import load_word_vectors
from eventlight.tasks.linking import average_link, best_first
from tests import results, tiny
from tests.paths import FIXTURES, REPOSITORY

#                                     0         1         2         3         4
#                                     01234567890123456789012345678901234567890123456
STORY = with_sentences(Document("d", "A storm hit the town. Police shut down the road. The storm left.", events=[
    Event("a", "Storm", (2, 7)), Event("b", "Close", (29, 38)), Event("c", "Storm", (53, 58)),
], clusters=[["a", "c"]]))  # fmt: skip


def built(encoder, **settings):
    model = Coreference(str(encoder), **{"width": 8, "channels": 4, "hidden": 8, "window": 2} | settings)
    model.build([STORY])
    return model.eval()


def batch_of(model, *documents):
    return model.task.collate(list(model.task.rows(documents or [STORY], targets=True)))


@pytest.fixture
def glove(tmp_path):
    lines = ["the 1 0 0", ". . . 9 9 9", "Storm 0 1 0", "storm 5 5 5", "town 0 0 1"]
    (tmp_path / "glove.txt").write_text("\r\n".join(lines), encoding="utf-8-sig")
    return str(tmp_path / "glove.txt")


def test_a_mention_is_its_marked_trigger_in_the_middle_of_a_window(encoder):
    model = built(encoder)
    batch = batch_of(model)
    decode, windows = model.task.subwords.tokenizer.decode, batch.mentions.words.windows
    assert decode(windows.ids.tolist()) == "a storm hit the police shut down the road the storm left."
    assert decode(windows.ids[windows.marks.bool()].tolist()) == "storm shut down storm"
    assert (batch.mentions.forms > 0).tolist() == [[False, True, True, True, True]] * 3
    assert (batch.pairs.tolist(), batch.distances.tolist()) == ([[0, 1], [1, 2], [0, 2]], [1, 1, 2])
    assert batch.labels.tolist() == [0, 0, 1]
    assert batch_of(built(encoder, same_type_only=True)).pairs.tolist() == [[0, 2]]


def test_the_interaction_tensor_is_the_product_of_every_two_words(encoder):
    model, seen = built(encoder), []
    model.interaction.reduce.register_forward_hook(lambda _, inputs, __: seen.append(inputs[0]))
    batch = batch_of(model)
    model(batch)
    states = model.mention_states(
        batch.mentions, batch.mentions.words.pool(model.encoder(batch.mentions.words.windows))
    )
    torch.testing.assert_close(seen[0][2, 1, 4], states[0, 1] * states[2, 4])


@pytest.mark.parametrize(("exact_match", "runs"), [(True, 6), (False, 3)])
def test_the_bilstm_runs_once_a_mention_unless_it_reads_the_exact_match_flag(
    encoder, glove, pipeline, exact_match, runs
):
    model, seen = built(encoder, word_vectors=glove, spacy_pipeline=str(pipeline), exact_match=exact_match), []
    model.lstm.register_forward_hook(lambda _, inputs, __: seen.append(inputs[0]))
    model(batch_of(model))
    (inputs,) = seen
    assert len(inputs) == runs
    assert inputs[0, :, -1 - exact_match].tolist() == [0, 0, 1, 0, 0]  # the trigger's flag
    if exact_match:  # "A storm hit the" against "The storm left ."
        assert inputs[[2, 5], :, -1].tolist() == [[0, 0, 1, 0, 1], [0, 1, 1, 0, 0]]


def test_an_empty_slot_adds_nothing_to_the_interaction(encoder, glove, pipeline):
    model, seen = built(encoder, word_vectors=glove, spacy_pipeline=str(pipeline)), []
    model.interaction.register_forward_hook(lambda _, inputs, __: seen.append(inputs[0]))
    model(batch_of(model))
    assert seen[0][0].any(dim=1).tolist() == [False, True, True, True, True]


def test_word_vectors_come_from_glove_or_from_spacy(glove, pipeline, tmp_path):
    def looked_up(source, most=9):
        vectors, subwords = load_word_vectors(source, str(pipeline), most)
        return vectors.get_input_embeddings()(subwords.tokenizer.encode("STORM town zebra").ids).sign().tolist()

    assert looked_up(glove) == [[0, 1, 0], [0, 0, 1], [0, 0, 0]]
    assert looked_up(glove, most=2) == [[0, 1, 0], [0, 0, 0], [0, 0, 0]]
    assert looked_up("spacy", most=1) == [[1, -1], [-1, 1], [0, 0]]
    (tmp_path / "bad.txt").write_text("a 1 2\nb 1\n")
    with pytest.raises(EventlightError, match="line 2: expected a word"):
        looked_up(str(tmp_path / "bad.txt"))


def test_each_head_learns_from_its_own_kind_of_pair(encoder):
    model = built(encoder)
    pair = replace(STORY, events=STORY.events[:2], clusters=[], meta={"compatible": True})
    batch = batch_of(model, STORY, pair)
    compatibility, linked = (logits.sigmoid() for logits in model(batch))
    sums = model.loss_sums(batch)
    torch.testing.assert_close(sums["compatibility"], -compatibility[3].log())
    torch.testing.assert_close(sums["coreference"], -((1 - linked[0]) * (1 - linked[1]) * linked[2]).log())
    torch.testing.assert_close(sums["detection"], -model.detect(batch.candidates).log_softmax(dim=1)[:, 2].sum())
    assert model.score_pairs([pair]) == pytest.approx([linked[3].item()], abs=1e-6)


def test_recomputing_a_large_step_changes_no_gradient(encoder, monkeypatch):
    def gradients():
        model = built(encoder)
        model.loss_sums(batch_of(model))["coreference"].backward()
        return [weight.grad for weight in model.parameters() if weight.grad is not None]

    kept = gradients()
    monkeypatch.setattr(coreference, "MOST_KEPT", 1)
    monkeypatch.setattr(coreference, "PAIRS_AT_ONCE", 2)
    torch.testing.assert_close(gradients(), kept)


def test_the_detectors_candidates_are_single_words_that_were_triggers(encoder):
    model = built(encoder)
    candidates = batch_of(model, replace(STORY, events=STORY.events[:2], clusters=[])).candidates
    assert (candidates.origins.tolist(), candidates.labels.tolist()) == ([[0, 2, 7], [0, 53, 58]], [2, 0])
    with pytest.raises(EventlightError, match="no mention detector"):
        built(encoder, detector=False).predict([Document("d", STORY.text)])


@pytest.mark.parametrize("lstm", [False, True])
def test_an_open_detector_learns_every_word_and_finds_a_phrase_with_an_encoder_of_its_own(encoder, lstm):
    model = built(encoder, detector="open", detector_lstm=lstm)
    assert any(isinstance(each, torch.nn.LSTM) for each in model.detector.modules()) == lstm
    batch = batch_of(model)
    assert batch.candidates.labels.tolist() == [0, 2, 0, 0, 0, 0, 0, 1, 3, 0, 0, 0, 0, 2, 0, 0]
    model.loss_sums(batch)["detection"].backward()
    trained = {name.partition(".")[0] for name, weight in model.named_parameters() if weight.grad is not None}
    assert trained == {"detector", "detector_encoder"}
    # The first word claims to continue a trigger, though none has begun.
    logits = 9 * torch.eye(4)[[3, *batch.candidates.labels[1:].tolist()]]
    for threshold in (None, 0.35):
        (found,) = model.task.with_mentions([Document("d", STORY.text)], batch, logits, threshold)
        assert [(each.type, each.trigger) for each in found.events] == [(e.type, e.trigger) for e in STORY.events]


def test_a_phrase_is_kept_by_the_probability_of_its_whole_span_and_type():
    # No event, two types, inside. Word 0 is likely enough though "no event" leads; word 2's end is in doubt.
    words = np.array([
        [0.55, 0.45, 0, 0], [1, 0, 0, 0], [0.4, 0.6, 0, 0], [0.5, 0, 0, 0.5], [0.1, 0, 0.9, 0], [0, 0.4, 0, 0.6],
    ])  # fmt: skip
    joins = np.ones(6, dtype=bool)
    assert by_best_labels(words, joins, 2) == [(2, 2, 0, 0.6), (4, 5, 1, 0.9)]
    assert likely_phrases(words, joins, 0.35) == [(0, 0, 0, 0.45), (4, 5, 1, pytest.approx(0.9 * 0.6))]
    joins[5] = False
    assert likely_phrases(words, joins, 0.35) == [(0, 0, 0, 0.45), (4, 4, 1, 0.9), (5, 5, 0, 0.4)]


def test_a_model_of_the_first_release_keeps_its_detector():
    model = eventlight.load(REPOSITORY / "tests/stored/release1/coreference/model").models[0]
    assert (model.network.settings.detector_lstm, model.network.settings.mention_threshold) == (True, None)


def test_both_ways_of_linking_on_a_worked_example():
    pairs = np.array([[0, 1], [1, 2], [0, 2], [2, 3], [1, 3], [0, 3]])
    scores = np.array([0.9, 0.1, 0.3, 0.6, 0.7, 0.1])
    assert best_first(5, pairs, scores, 0.5) == [[0, 1, 3], [2], [4]]
    assert average_link(5, pairs, scores, 0.5) == [[0, 1], [2, 3], [4]]
    assert best_first(4, pairs, scores, 0.9) == [[0], [1], [2], [3]]


def test_past_max_antecedents_the_output_says_so(encoder):
    assert built(encoder, max_antecedents=1).predict([STORY])[0].meta == {"coreference_within_events": 1}


@pytest.mark.parametrize("interaction", [True, False])
def test_the_papers_network_runs_from_bare_text_without_its_vectors_file(
    encoder, glove, pipeline, interaction, cli, tmp_path
):
    for split in tiny.SIZES:
        eventlight.formats.write([STORY], tmp_path / f"{split}.jsonl")
    flags = ["--config=coreference/jsonl", f"--data.root={tmp_path}", f"--model.word_vectors={glove}"]
    flags += [f"--model.spacy_pipeline={pipeline}", f"--model.interaction={interaction}", "--model.width=16"]
    flags += [
        "--trainer.max_epochs=30",
        "--trainer.check_val_every_n_epoch=30",
        "--model.optimization.head_learning_rate=0.01",
    ]
    cli("fit", *flags, "--trainer.accelerator=cpu", f"--run_dir={tmp_path / 'run'}")
    (tmp_path / "glove.txt").unlink()
    found = eventlight.load(tmp_path / "run" / "model")(STORY.text)
    assert ([(each.type, each.text) for each in found.events], found.clusters) == (
        [("Storm", "storm")] * 2,
        (("e1", "e2"),),
    )
    scores = results.scores(tmp_path / "run")
    assert scores["test"]["coreference/avg_f1"] == 1
    assert scores["conditions"]["predicted mentions"]["test"]["coreference/mention_recall"] == pytest.approx(2 / 3)


@pytest.mark.filterwarnings("ignore:.*documents of the usual split")
@pytest.mark.parametrize("name", ["kbp", "ecbplus", "ace2005"])
def test_it_trains_on_each_corpus_and_score_agrees(name, encoder, cli, tmp_path):
    flags = [flag for flag in tiny.flags("coreference", encoder, FIXTURES / name)[1:] if "callbacks" not in flag]
    cli("fit", f"--config=coreference/{name}-cpu", *flags, f"--run_dir={tmp_path}")
    files = [f"--gold={tmp_path / 'predictions/test.gold.jsonl'}", f"--predicted={tmp_path / 'predictions/test.jsonl'}"]
    assert json.loads(cli("score", "--task=coreference", *files, "--json").out) == results.scores(tmp_path)["test"]

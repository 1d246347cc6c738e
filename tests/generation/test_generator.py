import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch

from eventlight import Argument, Document, Event, EventlightError
from eventlight.encoding.sentences import with_sentences
from eventlight.generation import MaskedLMGenerator, Quality
from eventlight.generation.argument_pools import ArgumentPools
from eventlight.generation.language_model import Choices, LanguageModel
from eventlight.generation.sentences import Phrase, Word, prototypes
from tests import tiny

CPU = torch.device("cpu")


def sentence(text, *events):
    """An event is its trigger's text, then (role, text) for each argument."""

    def span(piece):
        return text.index(piece), text.index(piece) + len(piece)

    built = [
        Event(trigger, "E", span(trigger), [Argument(role, span(piece)) for role, piece in rest])
        for trigger, *rest in events
    ]
    (found,) = prototypes([with_sentences(Document("d", text, events=built))])
    return found


def labelled(document):
    return [
        (document.slice(event.trigger), [(a.role, document.slice(a.span)) for a in event.arguments])
        for event in document.events
    ]


def test_an_argument_moves_with_its_children_and_every_offset_follows():
    old = sentence("Aspirin caused a rash.", ("caused", ("Treatment", "Aspirin"), ("Effect", "a rash")))
    donor = sentence(
        "Pain followed high-dose insulin.", ("followed", ("Treatment", "high-dose insulin"), ("Drug", "insulin"))
    )
    document = old.with_phrase(old.phrases()[0], donor.phrases()[0]).to_document("new", {})
    assert document.text == "High-dose insulin caused a rash."
    assert labelled(document) == [
        ("caused", [("Treatment", "High-dose insulin"), ("Drug", "insulin"), ("Effect", "a rash")])
    ]
    assert document.meta == {"prototype": "d", "prototype_sentence": 0}


@pytest.mark.parametrize(
    ("usage", "expected"), [("acute acute Acute", "acute pain"), ("Acute", "Acute pain"), ("", "Acute pain")]
)
def test_a_phrase_loses_its_capital_where_the_corpus_shows_it_is_no_name(usage, expected):
    (phrase,) = sentence("Acute pain began.", ("began", ("Effect", "Acute pain"))).phrases()
    assert " ".join(word.text for word in phrase.mid_sentence(Counter(usage.split())).words) == expected


def test_arguments_that_cross_others_hold_a_trigger_or_serve_two_events_stay():
    first = ("hit", ("A", "b c"), ("B", "c d"), ("C", "hit e"), ("D", "f"), ("E", "g"))
    found = sentence("b c d hit e, f shut g", first, ("shut", ("D", "f")))
    assert [phrase.text for phrase in found.phrases()] == ["g"]
    assert [found.words[place].text for place in found.adjuncts()] == [","]


def test_part_of_a_written_word_is_neither_rewritten_nor_moved():
    found = sentence("A gunfight hurt nonsmokers.", ("fight", ("Victim", "smokers")))
    assert found.phrases() == []
    assert [found.words[place].text for place in found.adjuncts()] == ["A", "hurt", "."]


@pytest.mark.parametrize(("neighbours", "drawn"), [(2, {"b": 0.8, "c": 0.0}), (0.34, {"b": 0.8})])
def test_replacements_are_a_softmax_over_the_nearest_of_the_same_role(neighbours, drawn):
    def phrase(text, role="R"):
        return Phrase(0, (0, 1), (Word(text, True),), (Argument(role, (0, 1)),))

    vectors = {"a": [1, 0], "b": [0.8, 0.6], "c": [0, 1], "d": [-1, 0]}
    entries = [(phrase(text), np.array(vector)) for text, vector in vectors.items()]
    pools, random = (
        ArgumentPools([*entries, (phrase("other", "S"), np.array([1, 0]))], neighbours),
        np.random.default_rng(0),
    )
    seen = Counter(pools.draw(*entries[0], random).text for _ in range(2000))
    total = sum(map(math.exp, drawn.values()))
    expected = {text: math.exp(similarity) / total for text, similarity in drawn.items()}
    assert {text: count / 2000 for text, count in seen.items()} == pytest.approx(expected, abs=0.03)


def generate(encoder, times=1, seed=0, **settings):
    return MaskedLMGenerator(str(encoder), epochs=1, **settings).generate(tiny.stories("train"), times, seed, CPU)


def with_prototypes(samples):
    originals = {(each.source, each.number): each.to_document("p", {}) for each in prototypes(tiny.stories("train"))}
    return [(sample, originals[sample.meta["prototype"], sample.meta["prototype_sentence"]]) for sample in samples]


def test_samples_keep_their_triggers_and_take_arguments_from_training(encoder):
    def arguments(documents):
        return {(role, text.lower()) for each in documents for _, held in labelled(each) for role, text in held}

    samples = generate(encoder, times=2)
    assert len({sample.text for sample in samples}) == len(samples) > len(list(prototypes(tiny.stories("train"))))
    assert arguments(samples) <= arguments(tiny.stories("train"))
    pairs = with_prototypes(samples)
    assert all([each[0] for each in labelled(new)] == [each[0] for each in labelled(old)] for new, old in pairs)
    assert any(labelled(new) != labelled(old) for new, old in pairs)
    assert all(0 < sample.meta["ppl"] <= 1 and 0 <= sample.meta["dis"] <= 2 for sample in samples)


@pytest.mark.parametrize("share", [0.4, 1.0])
def test_a_share_m_of_the_adjunct_words_is_rewritten_and_no_other(encoder, share):
    changed = adjuncts = 0
    for new, old in with_prototypes(generate(encoder, rewrite=share, replace=0)):
        assert labelled(new) == labelled(old)
        words = [(new.slice(a), old.slice(b)) for a, b in zip(new.tokens, old.tokens, strict=True)]
        assert new.meta["rewritten"] >= new.meta["changed"] == sum(a != b for a, b in words)
        changed += new.meta["changed"]
        adjuncts += len(next(prototypes([old])).adjuncts())
    # A word may come back as itself.
    assert share - 0.15 < changed / adjuncts < share + 0.03


def test_rewriting_goes_in_rounds_of_15_percent_without_neighbours(encoder, monkeypatch):
    rounds, fill = [], LanguageModel.fill

    def spy(self, sentences, blanks, *rest):
        rounds.append([(len(words), len(own)) for words, own in zip(sentences, blanks, strict=True)])
        assert not any(place + 1 in own for own in blanks for place in own)
        return fill(self, sentences, blanks, *rest)

    monkeypatch.setattr(LanguageModel, "fill", spy)
    generate(encoder, rewrite=1.0, seed=7)
    assert len(rounds) > 3
    assert all(masked <= math.ceil(0.15 * words) for each in rounds for words, masked in each)


@pytest.mark.parametrize("shape", ["bert", "roberta", "distilbert", "deberta-v2"])
def test_only_whole_words_are_written_and_with_the_models_own_probability(shape, tmp_path):
    model = LanguageModel(str(tiny.save_encoder(tmp_path, shape)), CPU)
    choices, words = Choices(model), [Word("a", False), Word("b", False), Word(".", False)]
    allowed = [choices.words[piece] for piece in choices.like(words[1]).nonzero().flatten().tolist()]
    assert all(word.isalnum() for word in allowed)
    ((first, last),) = model.fill([words], [[2, 1]], choices, 0)
    assert (first[0].isalnum(), last[0].isalnum()) == (True, False)
    ids = [
        *model.subwords.prefix,
        *model.pieces(words)[0],
        *[model.tokenizer.mask_token_id] * 2,
        *model.subwords.suffix,
    ]
    probabilities = model.model(torch.tensor([ids])).logits[0, -3].softmax(dim=0)
    assert first[1] == pytest.approx(probabilities[choices.like(words[1])].max().item(), rel=1e-4)


@pytest.mark.parametrize("temperature", [1.0, 0.5])
def test_rewrites_are_drawn_from_the_models_whole_words(encoder, temperature):
    model, words = LanguageModel(str(encoder), CPU), [Word(text, True) for text in ("the", "storm")]
    shares, output = {"storm": 0.3, "the": 0.1, ".": 0.6}, model.model.get_output_embeddings()
    output.weight.data.zero_()
    output.bias.data.fill_(-50)
    for word, share in shares.items():
        output.bias.data[model.tokenizer.convert_tokens_to_ids(word)] = math.log(share)
    torch.manual_seed(0)
    drawn = [each for (each,) in model.fill([words] * 1000, [[1]] * 1000, Choices(model), temperature)]
    assert dict(drawn) == pytest.approx({"storm": 0.3, "the": 0.1}, rel=1e-4)
    assert sum(word == "the" for word, _ in drawn) / 1000 == pytest.approx(
        {1.0: 1 / 4, 0.5: 1 / 10}[temperature], abs=0.04
    )


def test_tuning_teaches_the_language_model_the_training_text(encoder):
    model, words = LanguageModel(str(encoder), CPU), [Word(text, True) for text in ("the", "storm", "closed")]
    torch.manual_seed(0)
    model.tune([model.subwords.encode("the storm closed", [(0, 16)]).ids.tolist()] * 16, epochs=60, rate=0.01)
    assert model.fill([words], [[1]], Choices(model), 0)[0][0][0] == "storm"


def test_dis_is_the_mean_cosine_distance_from_the_corpus(encoder):
    generator = MaskedLMGenerator(str(encoder), epochs=0)
    sample = generator.generate(tiny.stories("train"), 0.1, 0, CPU)[0]
    model = LanguageModel(str(encoder), CPU)

    def first_state(document):
        return model.model.base_model(**model.tokenizer(document.text, return_tensors="pt")).last_hidden_state[0, 0]

    corpus = [each.to_document("p", {}) for each in prototypes(tiny.stories("train")) if model.fits(each.words)]
    distances = [1 - torch.cosine_similarity(first_state(sample), first_state(each), dim=0).item() for each in corpus]
    assert sample.meta["dis"] == pytest.approx(np.mean(distances), abs=1e-6)


def test_samples_follow_the_seed_whether_or_not_they_are_cached(encoder, tmp_path, monkeypatch):
    first = generate(encoder)
    monkeypatch.setenv("EVENTLIGHT_CACHE", str(tmp_path))
    assert generate(encoder) == first != generate(encoder, seed=1)


def test_q_in_both_directions():
    sample = Document("d", "", meta={"ppl": 0.9, "dis": 0.2})
    assert Quality(0.25, "improbable", standardize=False).score([sample], None) == pytest.approx(
        [1 - (0.25 * 0.9 + 0.75 * 0.2)]
    )
    assert Quality(0.25, "probable", standardize=False).score([sample], None) == pytest.approx(
        [1 - (0.25 * 0.1 + 0.75 * 0.2)]
    )
    with pytest.raises(EventlightError, match='needs "ppl"'):
        Quality().score([replace(sample, meta={})], None)


def test_lambda_weighs_both_terms_of_q_however_little_one_varies():
    fluent, near = (Document("d", "", meta={"ppl": ppl, "dis": dis}) for ppl, dis in [(0.9, 0.11), (0.1, 0.10)])
    assert Quality(0.4).score([fluent, near], None) == pytest.approx([1 - 0.2, 1 + 0.2])
    assert Quality(0.6).score([fluent, near], None) == pytest.approx([1 + 0.2, 1 - 0.2])
    assert (Quality().score([near] * 3, None), Quality().score([], None)) == ([1, 1, 1], [])


def test_an_encoder_without_a_language_model_head_is_refused(encoder, tmp_path):
    from transformers import AutoModel, AutoTokenizer

    for part in (AutoModel, AutoTokenizer):
        part.from_pretrained(encoder).save_pretrained(tmp_path)
    with pytest.raises(EventlightError, match=r"cannot load the masked language model .* its weights lack"):
        generate(tmp_path)

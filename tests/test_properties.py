"""Seeded properties of offsets and scores."""

import struct
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from eventlight import Document, Event, Relation
from eventlight.encoding.sentences import with_sentences
from eventlight.encoding.subwords import Subwords
from eventlight.nn.pretrained import load_pretrained
from eventlight.scoring import CoreferenceMetric, EventMetric, RelationMetric, TriggerMetric, TypeMetric
from eventlight.tasks.words import characters, covering_words, encode_sentences
from eventlight.words import word_spans
from tests import tiny
from tests.formats.test_properties import documents

quick = settings(max_examples=80, derandomize=True, database=None, deadline=None)
TEXTS = st.text(st.characters(codec="utf-8") | st.sampled_from("ab .\n\u0301地。"), max_size=60)


CONTROLS = st.text("\x00\x01\x08\x0b\x1b\x1f\x7f\x8f\x9f \n\u200b\ufeff", max_size=8)
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def sentencepiece():
    """Built as XLM-R's is. Its character map, a double-array trie, deletes control characters."""
    units, root, leaf = [0] * 768, 256, 512
    units[0], units[leaf] = root << 10, 1 << 31
    for byte in (*range(1, 9), 0x0B, *range(0x0E, 0x20), 0x7F):
        units[root ^ byte] = byte | 1 << 8 | (root ^ byte ^ leaf) << 10
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in ("<unk>", "▁", "▁storm", "▁hit", *"ab.")], 0))
    tokenizer.normalizer = normalizers.Precompiled(struct.pack(f"<{1 + len(units)}I", 4 * len(units), *units) + b"\0")
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    assert tokenizer.normalizer.normalize_str("\x01a\x1b") == "a"
    return tokenizer.to_str()


@pytest.fixture(scope="module", params=["bert", "roberta", "deberta-v2", "sentencepiece", "multilingual"])
def subwords(request, tmp_path_factory):
    if request.param == "sentencepiece":
        return Subwords(sentencepiece(), 40)
    if request.param == "multilingual":
        if not isinstance(file := try_to_load_from_cache(MULTILINGUAL, "tokenizer.json"), str):
            pytest.skip(f"needs `hf download {MULTILINGUAL} tokenizer.json`")
        return Subwords(Path(file).read_text(encoding="utf-8"), 40)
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


@quick
@given(controls=CONTROLS, text=TEXTS)
def test_a_words_span_holds_its_own_subwords_whatever_starts_the_sentence(subwords, controls, text):
    sentence = f"{controls}{text} storm hit"
    encoded = subwords.encode(f"Before. {sentence}", [(8, end := 8 + len(sentence))])
    for word, span in {"storm": (end - 9, end - 4), "hit": (end - 3, end)}.items():
        ids = encoded.ids[encoded.positions[encoded.overlapping(span)]]
        assert "".join(map(subwords.tokenizer.id_to_token, ids)).replace("##", "").strip("▁Ġ") == word


@pytest.mark.parametrize("shown", ["\u00ad", "\u200b", "\u200d", "\u2060", "\ufeff", "\u200e", "\u202c"])
def test_typeset_text_has_the_clean_texts_words_and_subwords(subwords, shown):
    clean, typeset = (
        "A storm flooded the office.",
        f"{shown}A\u00a0st{shown}orm{shown} \ufb02ooded the o\ufb03ce.{shown}",
    )
    documents = [with_sentences(Document("d", text)) for text in (clean, typeset)]
    (expected,), (found,) = ([each.row for each in encode_sentences(subwords, document)] for document in documents)
    for name in ("ids", "piece_positions", "piece_words"):
        assert found[name].tolist() == expected[name].tolist()
    words = [typeset[start:end] for start, end in zip(found["word_starts"], found["word_ends"], strict=True)]
    assert words == ["A", f"st{shown}orm", "\ufb02ooded", "the", "o\ufb03ce", "."]


def test_other_text_is_encoded_as_the_tokenizer_has_it(subwords):
    text = "Caf\u00e9 \u00bd\u2122 \u0645\u06cc\u200c\u0631\u0648\u062f \U0001f469\u200d\U0001f692"
    wide = Subwords(subwords.tokenizer_json, 200)
    assert wide.encode(text, [(0, len(text))]).ids.tolist() == wide.tokenizer.encode(text).ids


def sentences(text, **settings):
    document = with_sentences(Document("d", text), **settings)
    return list(map(document.slice, document.sentences))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Leeds (Wire) - A storm hit Leeds on Monday. Mr. Smith of Acme Corp. said so. Gov. Jones fled St. Albans.", 3),
        ("He fell ill. In Peoria, Ill. it was Jan. 5, e.g. at 10 a.m. in the U.S. Senate. Prof. J. Doe left.", 3),
    ],
)
def test_upper_case_copy_splits_as_mixed_case_does(text, count):
    assert len(sentences(text)) == count
    assert sentences(text.upper()) == [each.upper() for each in sentences(text)]


def test_a_language_has_its_own_abbreviations():
    german = [
        "Die Polizei verhaftete am 3. Mai in Hamburg einen Lehrer.",
        "Laut Dr. Müller gab es ca. 20 Verletzte, u. a. Kinder, bzw. Schüler.",
        "Am 24. Dezember griff die Miliz das Dorf an.",
    ]
    assert sentences(" ".join(german), language="de") == sentences(" ".join(german), language="DE-at") == german
    assert sentences("股价涨了3.5%。公司停牌。", language="zh") == ["股价涨了3.5%。", "公司停牌。"]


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

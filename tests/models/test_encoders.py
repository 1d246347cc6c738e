import json
import shutil

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers

import eventlight
from eventlight import Document, EventlightError
from eventlight.encoding.grouping import group_by_length
from eventlight.encoding.sentences import with_sentences
from eventlight.encoding.subwords import Subwords, windows
from eventlight.models.loading import LoadedModel
from eventlight.nn.encoder import TextEncoder, Windows
from eventlight.nn.int8 import Int8Linear
from eventlight.nn.onednn import OneDNNLinear
from eventlight.nn.packed import dropped
from eventlight.nn.precision import use_precision
from eventlight.nn.pretrained import load_pretrained
from eventlight.tasks.words import encode_words
from tests import results, tiny

SHAPES = ["bert", "roberta", "distilbert", "deberta-v2"]
quick = settings(derandomize=True, max_examples=50, deadline=None, database=None)


@pytest.fixture(scope="module", params=SHAPES)
def folder(request, tmp_path_factory):
    return tiny.save_encoder(tmp_path_factory.mktemp(request.param), request.param)


@pytest.fixture(scope="module")
def loaded(folder):
    return load_pretrained(str(folder), dropout=0.2)


def test_each_shape_trains_exports_and_reloads(folder, corpus, cli, tmp_path):
    cli("fit", *tiny.flags("sendir", folder, corpus), f"--run_dir={tmp_path}")
    results.assert_same_documents(
        eventlight.load(tmp_path / "model")(tiny.stories("test")), results.predictions(tmp_path)
    )


def test_an_encoder_is_loaded_for_training_with_the_given_dropout(loaded):
    assert all(module.training for module in loaded[0].modules())
    assert {module.p for module in loaded[0].modules() if isinstance(module, torch.nn.Dropout)} == {0.2}


# The last is so small that it drops nothing, and takes the path of training.
@pytest.mark.parametrize("dropout", [0, 1e-9])
def test_sentences_together_get_the_states_and_gradients_that_the_library_gives_each_alone(
    folder, dropout, monkeypatch
):
    monkeypatch.setattr("eventlight.nn.encoder.LARGEST_CALL", 100)
    transformer, subwords = load_pretrained(str(folder), dropout)
    story = tiny.stories("train")[0]
    text = subwords.encode(story.text + " x", [*story.sentences, (len(story.text) + 1, len(story.text) + 2)] * 3)
    ids = torch.from_numpy(text.ids)
    alone = [transformer(window[None]).last_hidden_state[0] for window in ids.split(text.lengths.tolist())]
    grouped = TextEncoder(transformer)(Windows(ids, text.lengths))
    torch.testing.assert_close(grouped, torch.cat(alone), atol=1e-5, rtol=0)
    weights, direction = list(transformer.parameters()), torch.randn_like(grouped)
    gradients = [torch.autograd.grad(states, weights, direction) for states in (grouped, torch.cat(alone))]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("precision", ["bf16", "int8"])
def test_fewer_bits_give_nearly_the_same_states_whatever_the_neighbours(folder, precision):
    transformer, subwords = load_pretrained(str(folder), 0.1)
    encoder, story = TextEncoder(transformer).eval().requires_grad_(False), tiny.stories("train")[0]
    text = subwords.encode(story.text, story.sentences)
    windows = Windows(torch.from_numpy(text.ids), text.lengths)
    exact = encoder(windows)
    use_precision(encoder, precision)
    rough, first = encoder(windows), encoder(Windows(windows.ids[: text.lengths[0]], text.lengths[:1]))
    assert rough.dtype == torch.float32
    assert 1e-5 < (rough - exact).abs().max() < 0.1
    assert (first - rough[: len(first)]).abs().mean() < 0.3 * (rough - exact).abs().mean()


def test_an_encoder_that_overflows_in_bf16_is_refused(tmp_path):
    encoder = TextEncoder(load_pretrained(str(tiny.save_encoder(tmp_path, "deberta")), 0.1)[0])
    with pytest.raises(EventlightError, match="cannot run in bf16"):
        use_precision(encoder, "bf16")


@pytest.fixture(params=[8, 7])
def weight_bits(request, monkeypatch):
    """A processor with AVX2 alone rounds weights to 7 bits."""
    if request.param == 7 and not torch.cpu.get_capabilities().get("avx2"):
        pytest.skip("needs AVX2")
    monkeypatch.setattr("eventlight.nn.int8._has_avx2_alone", lambda: request.param == 7)
    return request.param


@pytest.mark.parametrize("width", [64, 52, 63])
def test_int8_products_are_close_for_rows_of_any_scale(width, weight_bits):
    torch.manual_seed(0)
    layer = torch.nn.Linear(width, 48).requires_grad_(False)
    rows = torch.randn(4, width) * torch.tensor([[0, 1, 30, 900]]).T
    exact = layer(rows)
    Int8Linear.take_over(layer)
    assert ((layer(rows) - exact).norm(dim=1) <= {8: 0.015, 7: 0.02}[weight_bits] * exact.norm(dim=1)).all()


def test_one_huge_channel_does_not_drown_the_others_in_int8(weight_bits):
    torch.manual_seed(0)
    layer, rows = torch.nn.Linear(384, 48).requires_grad_(False), torch.randn(8, 384)
    rows[:, 5], layer.weight[:, 5] = 40, 0
    exact = layer(rows)
    Int8Linear.take_over(layer)
    assert (layer(rows) - exact).norm() < {8: 0.04, 7: 0.045}[weight_bits] * exact.norm()


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs oneDNN")
@torch.no_grad()
def test_onednn_layers_give_the_librarys_states(encoder, monkeypatch):
    monkeypatch.setattr("eventlight.nn.onednn.SMALLEST_PRODUCT", 0)
    transformer, ids = load_pretrained(str(encoder), 0)[0], torch.arange(5, 25)
    for layer in transformer.encoder.layer:
        layer.intermediate.dense.weight *= 20
    expected = transformer(ids[None]).last_hidden_state[0]
    for layer in transformer.encoder.layer:
        layer.intermediate.dense.__class__ = OneDNNLinear
    torch.testing.assert_close(TextEncoder(transformer)(Windows(ids, np.array([20]))), expected, atol=1e-5, rtol=0)


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    values, dropout = torch.ones(301, 333), torch.nn.Dropout(0.2)
    assert dropped(values, dropout).unique().tolist() == [0, 1.25]
    assert dropped(values, dropout).mean().item() == pytest.approx(1, abs=0.01)
    assert torch.equal(dropped(values, dropout.eval()), values)


@pytest.mark.parametrize("place", ["embeddings", "attention.self", "attention.output", "0.output"])
def test_the_packed_encoder_uses_each_of_the_librarys_dropouts(encoder, place):
    transformer, _ = load_pretrained(str(encoder), dropout=0)
    (layer,) = (layer for name, layer in transformer.named_modules() if name.endswith(f"{place}.dropout"))
    layer.p, text, sentence = 0.5, TextEncoder(transformer), Windows(torch.arange(9), np.array([4, 5]))
    assert not torch.equal(text(sentence), text(sentence))
    assert torch.equal(text.eval()(sentence), text(sentence))


def test_a_sentence_longer_than_the_encoder_is_windowed_not_cut(loaded):
    transformer, subwords = loaded
    sentence = "the storm closed a road and " * 100
    text = subwords.encode(sentence, [(0, len(sentence))])
    assert text.ids[text.positions].tolist() == subwords.tokenizer.encode(sentence, add_special_tokens=False).ids
    assert len(TextEncoder(transformer)(Windows(torch.from_numpy(text.ids), text.lengths))) == len(text.ids)


@quick
@given(st.text(min_size=1, max_size=60))
def test_subwords_stay_in_order_inside_any_text(loaded, text):
    encoded = loaded[1].encode("ab " + text, [(3, 3 + len(text))], cuts=range(3, 60, 5) if len(text) % 2 else ())
    assert len(encoded.spans) == len(encoded.positions) > 0
    assert 3 <= encoded.spans.min() <= encoded.spans.max() <= 3 + len(text)
    assert (np.diff(encoded.spans, axis=0) >= 0).all()


@pytest.mark.parametrize("gap", [" ", "\r\n\r\n"])
def test_sentences_encoded_together_are_one_running_text(loaded, gap):
    subwords, text = loaded[1], f"Rain fell.{gap}a road shut."
    sentences = [(0, 10), (10 + len(gap), len(text))]
    together = subwords.encode(text, sentences, together=True)
    assert together.ids.tolist() == subwords.tokenizer.encode("Rain fell. a road shut.").ids
    assert together.lengths.tolist() == [len(together.ids)]
    for number, (start, end) in enumerate(sentences):
        own = together.spans[together.sentences == number]
        assert {at for span in own for at in range(*span)} == {at for at in range(start, end) if text[at] != " "}


def test_a_span_finds_its_subwords_and_special_tokens_in_text_are_text(loaded):
    subwords, text = loaded[1], "😀 the storm [SEP] </s>"
    encoded = subwords.encode(text, [(0, len(text))])
    found = encoded.overlapping((6, 11))
    assert text[encoded.spans[found[0], 0] : encoded.spans[found[-1], 1]] == "storm"
    assert subwords.suffix[0] not in encoded.ids[encoded.positions]


@pytest.mark.parametrize(
    ("tokens", "pieces"), [(None, ["在", "北", "京", "了"]), ([(0, 1), (1, 3), (3, 4)], ["在", "北京", "了"])]
)
def test_words_without_spaces_between_them_share_no_subword(tokens, pieces):
    known = ["<unk>", "▁", "在北京", "北京", "在", "北", "京", "了", "▁a"]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in known], unk_id=0))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    assert tokenizer.encode("在北京了").tokens == ["▁", "在北京", "了"]
    row = encode_words(Subwords(tokenizer.to_str(), 20), Document("d", "在北京了", tokens=tokens), (0, 4))
    assert [known[piece] for piece in row["ids"]] == ["▁", *pieces]
    assert row["piece_words"].tolist() == [0, *range(len(pieces))]


@quick
@given(st.integers(0, 200), st.integers(1, 40))
def test_windows_own_each_item_once(count, size):
    cut = windows(count, size)
    assert [item for _, owned in cut for item in owned] == list(range(count))
    assert all(len(window) <= size and set(owned) <= set(window) for window, owned in cut)


def test_grouping_trades_padding_against_calls():
    lengths = np.array([5, 50, 6, 48, 5])
    assert sorted(sorted(group.tolist()) for group in group_by_length(lengths, call_cost=10)) == [[0, 2, 4], [1, 3]]
    assert len(group_by_length(lengths, call_cost=1000)) == 1
    assert len(group_by_length(lengths, call_cost=0)) == 4


def test_a_folder_saved_in_float16_trains_in_float32(corpus, cli, tmp_path):
    half = tiny.save_encoder(tmp_path / "half", dtype=torch.float16)
    cli("fit", *tiny.flags("sendir", half, corpus), f"--run_dir={tmp_path / 'run'}")
    weights = results.weights(tmp_path / "run").values()
    assert {weight.dtype for weight in weights if weight.is_floating_point()} == {torch.float32}


@pytest.mark.parametrize("missing", ["config.json", "model.safetensors", "tokenizer*"])
def test_an_incomplete_encoder_folder_is_named(encoder, missing, tmp_path):
    broken = shutil.copytree(encoder, tmp_path / "broken", ignore=shutil.ignore_patterns(missing))
    with pytest.raises(EventlightError, match=f'cannot load the encoder "{broken}"'):
        load_pretrained(str(broken), 0.1)


def test_sentences_end_at_stops_blank_lines_and_given_breaks_but_not_inside_a_span():
    text = " Rain fell\nall day. Roads shut \r\n\r\nHEAD body. Then"
    document = Document("d", text, meta={"breaks": [text.index("body")]})
    split = with_sentences(document)
    assert list(map(split.slice, split.sentences)) == ["Rain fell\nall day.", "Roads shut", "HEAD", "body.", "Then"]
    kept = with_sentences(document, unbroken=[(text.index("body"), len(text))])
    assert kept.slice(kept.sentences[-1]) == "body. Then"


def edit(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


def test_a_model_folder_cannot_name_code_to_run(sendir_run, tmp_path, monkeypatch):
    model = shutil.copytree(sendir_run / "model", tmp_path / "model")
    (model / "planted.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Model: ...")
    monkeypatch.syspath_prepend(model)
    edit(model / "config.json", auto_map={"AutoModel": "planted.Model"}, attn_implementation="planted/kernel")
    results.assert_same_documents(eventlight.load(model)(tiny.stories("test")), results.predictions(sendir_run))
    edit(model / "eventlight.json", model="planted.Model")
    with pytest.raises(EventlightError, match="not one of Eventlight's"):
        eventlight.load(model)
    assert not (tmp_path / "ran").exists()


def test_a_newer_or_damaged_model_folder_is_refused(sendir_run, tmp_path):
    model = shutil.copytree(sendir_run / "model", tmp_path / "model")
    (model / "model.safetensors").write_bytes(b"cut")
    with pytest.raises(EventlightError, match=r"model\.safetensors is damaged"):
        eventlight.load(model)
    edit(model / "eventlight.json", format_version=99)
    with pytest.raises(EventlightError, match="format version 99"):
        eventlight.load(model)


def test_an_exported_encoder_with_causal_attention_gives_the_librarys_states(sendir_run, tmp_path):
    model = shutil.copytree(sendir_run / "model", tmp_path / "model")
    edit(model / "config.json", is_causal=True)
    window = Windows(torch.arange(5, 12), np.array([7]))
    library = LoadedModel(model).module.encoder.transformer(window.ids[None]).last_hidden_state[0]
    torch.testing.assert_close(LoadedModel(model).network.encoder(window), library)
    assert not torch.allclose(LoadedModel(sendir_run / "model").network.encoder(window), library)


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs a PyTorch built with oneDNN")
@pytest.mark.parametrize("bias", [True, False])
def test_a_onednn_linear_layer_has_the_outputs_and_gradients_of_the_stock_one(bias):
    layer, inputs = OneDNNLinear(256, 192, bias), torch.randn(256, 40, 3, requires_grad=True)
    fast = layer(inputs.permute(2, 1, 0))
    stock = torch.nn.functional.linear(inputs.permute(2, 1, 0), layer.weight, layer.bias)
    assert "_Linear" in fast.grad_fn.next_functions[0][0].name()
    torch.testing.assert_close(fast, stock)
    gradients = [torch.autograd.grad(output.square().sum(), [inputs, *layer.parameters()]) for output in (fast, stock)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-4)

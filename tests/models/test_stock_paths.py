"""Encoders run on torch's own kernels, and a fast path that a library has broken gives way to the stock one."""

import json
import shutil
from copy import deepcopy

import numpy as np
import pytest
import torch
import transformers

from eventlight import EventlightError
from eventlight.nn import int8, onednn, precision
from eventlight.nn.encoder import TextEncoder, Windows
from eventlight.nn.pretrained import load_masked_lm, load_pretrained
from tests import tiny

WINDOWS = Windows(torch.arange(5, 25), np.array([12, 8]))


def with_config(encoder, folder, **changes):
    file = shutil.copytree(encoder, folder) / "config.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))
    return str(folder)


def test_neither_the_library_nor_a_configuration_asks_for_a_hub_kernel(encoder, tmp_path):
    folder = with_config(encoder, tmp_path / "asking", attn_implementation="kernels-community/flash-attn2")
    for model in (load_pretrained(folder, 0.1)[0], load_masked_lm(folder)[0]):
        assert (model.train().eval().use_kernels, model.config._attn_implementation) == (False, "sdpa")


def test_an_architecture_that_downloads_its_own_kernel_is_refused_on_a_gpu(encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    with pytest.raises(EventlightError, match="would download code"):
        load_pretrained(with_config(encoder, tmp_path / "yoso", model_type="yoso"), 0.1)


@pytest.mark.parametrize(
    ("shape", "own"),
    [
        ("albert", {"embedding_size": 8, "hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}),
        (
            "modernbert",
            dict.fromkeys(("pad_token_id", "bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"), 0),
        ),
    ],
)
def test_dropout_applies_to_an_encoder_whose_rates_are_zero(shape, own, encoder, tmp_path):
    folder = shutil.copytree(encoder, tmp_path / shape)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    config = transformers.AutoConfig.for_model(shape, vocab_size=30, **sizes, **own)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    for rate in (0.0, 0.3):
        text = TextEncoder(load_pretrained(str(folder), rate)[0])
        assert torch.equal(text(WINDOWS), text(WINDOWS)) == (rate == 0)


def test_gradient_checkpointing_reaches_an_encoder_that_is_not_packed(tmp_path):
    text, kept = TextEncoder(load_pretrained(str(tiny.save_encoder(tmp_path, "distilbert")), 0.1)[0]), []
    for _ in range(2):
        kept.append([])
        with torch.autograd.graph.saved_tensors_hooks(lambda x: kept[-1].append(x.numel()) or x, lambda x: x):
            text(WINDOWS)
        text.checkpoint_gradients()
    assert sum(kept[1]) < 0.5 * sum(kept[0])


def missing(*arguments):
    raise AttributeError("no such operator")


@pytest.mark.parametrize("broken", [missing, lambda *arguments: torch.zeros(8, 32)], ids=["missing", "disagrees"])
def test_a_broken_packed_path_gives_way(encoder, broken, monkeypatch):
    transformer = load_pretrained(str(encoder), 0)[0]
    expected = TextEncoder(transformer)(WINDOWS)
    monkeypatch.setattr("eventlight.nn.encoder.packed_states", broken)
    with pytest.warns(UserWarning, match="packed BERT encoder does not work"):
        text = TextEncoder(transformer)
    assert all(module.training for module in text.modules())
    torch.testing.assert_close(text(WINDOWS), expected, atol=1e-5, rtol=0)


@pytest.mark.parametrize("shape", ["bert", "roberta"])
@pytest.mark.filterwarnings("error:The packed BERT")
def test_the_packed_path_passes_its_probe_without_using_a_random_number(shape, tmp_path):
    transformer, state = load_pretrained(str(tiny.save_encoder(tmp_path, shape)), 0.1)[0], torch.get_rng_state()
    assert TextEncoder(transformer)._packs
    assert torch.equal(torch.get_rng_state(), state)


@pytest.mark.parametrize("broken", [missing, lambda rows, *_: rows], ids=["missing", "disagrees"])
def test_a_broken_private_operator_gives_way(encoder, broken, monkeypatch):
    text = TextEncoder(load_pretrained(str(encoder), 0)[0])
    stock = deepcopy(text)
    monkeypatch.setattr(torch.backends.mkldnn, "is_available", lambda: True)
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: "AVX512")
    monkeypatch.setattr(onednn, "_linear", broken)
    monkeypatch.setattr(onednn, "_operator_works", onednn._operator_works.__wrapped__)
    monkeypatch.setattr(torch, "_int_mm", broken)
    monkeypatch.setattr(int8, "_has_avx2_alone", lambda: False)
    monkeypatch.setattr(int8, "_product_works", int8._product_works.__wrapped__)
    with pytest.warns(UserWarning, match="oneDNN's linear operator does not work"):
        onednn.use_onednn(text)
    with pytest.warns(UserWarning, match="int8 product does not work"):
        precision.use_precision(text, "int8")
    assert text.engine is None
    assert list(map(type, text.modules())) == list(map(type, stock.modules()))


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs oneDNN")
def test_the_installed_onednn_passes_its_probe():
    assert onednn._operator_works()


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs oneDNN")
def test_prediction_fills_rows_up_to_a_few_shapes_and_gives_the_same_products(monkeypatch):
    layer, shapes, linear = onednn.OneDNNLinear(256, 256), set(), onednn._linear
    monkeypatch.setattr(onednn, "_linear", lambda rows, *rest: shapes.add(len(rows)) or linear(rows, *rest))
    with torch.no_grad():
        for rows in map(torch.randn, ((count, 256) for count in range(250, 400, 10))):
            torch.testing.assert_close(layer(rows), rows @ layer.weight.T + layer.bias, atol=1e-4, rtol=0)
    assert shapes == {256, 320, 384, 448}

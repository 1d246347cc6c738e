import pickle

import numpy as np
import pytest
import torch

from eventlight.nn.encoder import TextEncoder, Windows
from eventlight.nn.int8_bert import Int8Bert
from eventlight.nn.precision import is_fast_on_cpu, try_int8, use_precision
from eventlight.nn.pretrained import load_pretrained

LENGTHS = np.random.default_rng(0).integers(3, 30, 80)
IDS = torch.arange(int(LENGTHS.sum())) % 50 + 5
WINDOWS = Windows(IDS, LENGTHS, IDS % 2)

pytestmark = pytest.mark.skipif(not is_fast_on_cpu("int8"), reason="needs AVX2 or VNNI")


@pytest.fixture
def text(encoder):
    return TextEncoder(load_pretrained(str(encoder), 0)[0]).eval()


@torch.no_grad()
def test_a_window_has_the_same_states_to_the_last_bit_in_any_batch(text):
    exact = text(WINDOWS)
    assert try_int8(text)
    each = zip(IDS.split(LENGTHS.tolist()), LENGTHS, strict=True)
    alone = [text(Windows(ids, np.array([length]), ids % 2)) for ids, length in each]
    assert torch.equal(torch.cat(alone), text(WINDOWS))
    assert 1e-5 < (text(WINDOWS) - exact).abs().max() < 0.1


def test_int8_is_not_chosen_where_neighbours_would_matter(text, monkeypatch):
    states = Int8Bert._states
    monkeypatch.setattr(Int8Bert, "_states", lambda self, windows: states(self, windows) + 1e-7 * len(windows.ids))
    assert not try_int8(text)
    assert text.engine is None


def test_it_still_learns_and_then_predicts_with_its_new_weights(text):
    use_precision(text, "int8")
    with torch.no_grad():
        before = text(WINDOWS)
    text(WINDOWS)[:, 0].sum().backward()
    for layer in text.transformer.encoder.layer:
        assert layer.output.dense.weight.grad.any()
        torch.nn.init.normal_(layer.output.dense.weight, std=1)
    with torch.no_grad():
        after, copied = text(WINDOWS), pickle.loads(pickle.dumps(text))(WINDOWS)
    assert torch.equal(after, copied)
    assert (after - text(WINDOWS)).abs().mean() < 0.1 * (after - before).abs().mean()

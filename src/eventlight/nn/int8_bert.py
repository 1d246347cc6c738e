"""BERT's prediction in 8 bits, in which a window's states are the same to the last bit in any batch.

Rounding turns a difference in a float's last bit into one of a hundredth, and padding makes such differences. So
nothing is padded here: windows are sorted by length, and attention runs over those of one length at a time.
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad, scaled_dot_product_attention

from eventlight.encoding.concatenation import start_offsets
from eventlight.nn.encoder import TextEncoder, Windows
from eventlight.nn.int8 import RoundedLinear
from eventlight.nn.onednn import OneDNNLinear
from eventlight.nn.packed import embedded

# So few ids in a call that a layer's values stay in the cache. A call is filled up to a multiple of `STEP`, since
# oneDNN compiles a kernel for each number of rows.
CALL, STEP = 1024, 16
# Once glibc has freed a block of this size, it reuses such blocks, instead of mapping new pages for each layer.
LARGE_BLOCK = 30 * 2**20


class _Layer(NamedTuple):
    heads: int
    query_key_value: RoundedLinear
    attention_output: RoundedLinear
    attention_norm: nn.Module
    intermediate: RoundedLinear
    output: RoundedLinear
    output_norm: nn.Module

    @classmethod
    def of(cls, layer: Any) -> "_Layer":
        attention, attended = layer.attention.self, layer.attention.output
        three = attention.query, attention.key, attention.value
        joined = RoundedLinear(torch.cat([each.weight for each in three]), torch.cat([each.bias for each in three]))
        mixing, widening, narrowing = (
            RoundedLinear(each.dense.weight, each.dense.bias) for each in (attended, layer.intermediate, layer.output)
        )
        norms = attended.LayerNorm, layer.output.LayerNorm
        return cls(attention.num_attention_heads, joined, mixing, norms[0], widening, narrowing, norms[1])

    def __call__(self, states: Tensor, shapes: list[tuple[int, int]]) -> Tensor:
        """`shapes` has the number and the length of each run of equally long windows."""
        runs = self.query_key_value(states).split([count * length for count, length in shapes])
        mixed = []
        for run, shape in zip(runs, shapes, strict=True):
            query, key, value = run.view(*shape, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
            mixed.append(scaled_dot_product_attention(query, key, value).transpose(1, 2).reshape(len(run), -1))
        states = self.attention_norm(self.attention_output(torch.cat(mixed)).add_(states))
        return self.output_norm(self.output(gelu(self.intermediate(states))).add_(states))


class Int8Bert:
    """An encoder's engine. It keeps a rounded copy of the weights, which it makes again when they have changed."""

    def __init__(self, encoder: TextEncoder) -> None:
        self.encoder = encoder
        self._layers: list[_Layer] = []
        self._versions: list[tuple[int, int]] = []
        torch.empty(LARGE_BLOCK, dtype=torch.uint8)

    def __getstate__(self) -> dict[str, Any]:
        # oneDNN's packed weights can be neither copied nor pickled.
        return vars(Int8Bert(self.encoder))

    @staticmethod
    def suits(encoder: TextEncoder) -> bool:
        """Whether it has BERT's layout, and no adapter in the place of a linear layer."""
        if not encoder.packs or encoder.transformer.config.hidden_act != "gelu":
            return False
        linear = ("query", "key", "value", "dense")
        layers = (each for name, each in encoder.transformer.encoder.named_modules() if name.endswith(linear))
        return all(type(each) in (nn.Linear, OneDNNLinear) for each in layers)

    @torch.no_grad()
    def __call__(self, windows: Windows) -> Tensor:
        self._follow_weights()
        order = np.argsort(windows.lengths, kind="stable")
        lengths = windows.lengths[order]
        shifts = np.repeat(start_offsets(windows.lengths)[order] - start_offsets(lengths), lengths)
        places = torch.from_numpy(shifts + np.arange(len(shifts)))
        by_length = Windows(windows.ids[places], lengths, None if windows.marks is None else windows.marks[places])
        states = torch.cat(list(map(self._states, by_length.split(CALL))))
        return torch.empty_like(states).index_copy_(0, places, states)

    def _follow_weights(self) -> None:
        layers = self.encoder.transformer.encoder.layer
        versions = [(each.data_ptr(), 0 if each.is_inference() else each._version) for each in layers.parameters()]
        if versions != self._versions:
            self._layers, self._versions = list(map(_Layer.of, layers)), versions

    def _states(self, windows: Windows) -> Tensor:
        lengths, counts = np.unique(windows.lengths, return_counts=True)
        shapes = list(zip(counts.tolist(), lengths.tolist(), strict=True))
        states = embedded(self.encoder.transformer, self.encoder.inputs(windows.ids, windows.marks), windows.lengths)
        if filling := -len(states) % STEP:
            states, shapes = pad(states, (0, 0, 0, filling)), [*shapes, (1, filling)]
        for layer in self._layers:
            states = layer(states, shapes)
        return states[: len(windows.ids)]

    def ignores_neighbours(self) -> bool:
        """Tried on this processor, since its kernels might add in an order that depends on the number of rows."""
        lengths = np.array([3, 11, 11, 38])
        ids = torch.arange(int(lengths.sum())) % self.encoder.transformer.config.vocab_size
        alone = [self(Windows(each, np.array([len(each)]))) for each in ids.split(lengths.tolist())]
        return torch.equal(torch.cat(alone), self(Windows(ids, lengths)))

"""Float32 linear layers through oneDNN.

On x86, PyTorch multiplies float32 matrices with MKL, which leaves AVX-512 unused on AMD's processors. The oneDNN that
it also ships uses it on any. Setting `torch.backends.mkldnn.enabled = False` turns this off.
"""

import os
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from eventlight.nn.probes import agrees

# Below this many multiplications, setting up a oneDNN kernel takes longer than it saves.
SMALLEST_PRODUCT = 2**22
# From this many rows on, a new kernel costs less than filling them up.
MANY_ROWS = 2048

# oneDNN compiles a kernel for each shape, and it and torch each keep the last 1,024. Documents keep bringing new
# shapes, so over a few hundred articles that took a gigabyte. Both read their setting when the first kernel is made.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "256")
os.environ.setdefault("LRU_CACHE_CAPACITY", "16")


def _linear(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


@cache
def _operator_works() -> bool:
    """In each way that it is called: with a bias, and on the transposed matrices of the backward pass."""
    rows, weight = torch.randn(2, 24, 24, generator=torch.Generator().manual_seed(0), dtype=torch.float32) / 2
    bias, stock = weight[0], nn.functional.linear
    return agrees(
        "oneDNN's linear operator",
        lambda: (_linear(rows, weight, bias), _linear(rows.T, weight.T)),
        lambda: (stock(rows, weight, bias), stock(rows.T, weight.T)),
        tolerance=5e-5,
    )


def narrow_product(rows: Tensor, weight: Tensor) -> Tensor:
    """rows @ weight.T for a weight of a few columns, which MKL takes half as long again for. It has no gradient."""
    return _linear(rows, weight) if _is_usable() and rows.dtype == torch.float32 else rows @ weight.T


def _is_usable() -> bool:
    return bool(torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled) and _operator_works()


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        context.save_for_backward(inputs, weight)
        return _linear(inputs, weight, bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        inputs, weight = context.saved_tensors
        for_inputs, for_weight, for_bias = context.needs_input_grad
        gradient = gradient.contiguous()
        return (
            _linear(gradient, weight.T) if for_inputs else None,
            _linear(gradient.T, inputs.T) if for_weight else None,
            gradient.sum(dim=0) if for_bias else None,
        )


class OneDNNLinear(nn.Linear):
    def suits(self, input: Tensor) -> bool:
        plain_cpu = input.is_cpu and input.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
        is_large = input.numel() * self.out_features >= SMALLEST_PRODUCT
        return plain_cpu and is_large and bool(torch.backends.mkldnn.enabled)

    def forward(self, input: Tensor) -> Tensor:
        if not self.suits(input):
            return super().forward(input)
        rows = input.reshape(-1, self.in_features).contiguous()
        product = _Linear.apply if torch.is_grad_enabled() else _in_common_shape
        return product(rows, self.weight, self.bias).view(*input.shape[:-1], self.out_features)


def _in_common_shape(rows: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """Rows are filled up to 4, 5, 6 or 7 times a power of two. A new kernel takes longer than a document's product."""
    filling = -len(rows) % max(2 ** (len(rows).bit_length() - 3), 32) if len(rows) < MANY_ROWS else 0
    return _linear(nn.functional.pad(rows, (0, 0, 0, filling)) if filling else rows, weight, bias)[: len(rows)]


def use_onednn(network: nn.Module) -> None:
    """Switch a network's linear layers over, on a processor with AVX-512. Their parameters stay as they are."""
    if (
        torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability() == "AVX512"
        and _operator_works()
    ):
        for layer in network.modules():
            if type(layer) is nn.Linear:
                layer.__class__ = OneDNNLinear

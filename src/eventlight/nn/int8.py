"""Linear layers that multiply in 8 bits. Each row is rounded by its own scale, so no token changes another's values."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from eventlight.nn.onednn import narrow_product
from eventlight.nn.probes import agrees

# How many channels are mixed before rounding. More take longer, and gain little.
MIXED_CHANNELS = 16


def _hadamard(size: int) -> Tensor:
    """A rotation of `size` channels, a power of two, that spreads each over all."""
    if size == 1:
        return torch.ones(1, 1, dtype=torch.float64)
    return torch.kron(torch.tensor([[1, 1], [1, -1]], dtype=torch.float64) / 2**0.5, _hadamard(size // 2))


def quantised(rows: Tensor, rotation: Tensor, largest: int = 127) -> tuple[Tensor, Tensor]:
    """Whole numbers up to `largest` in size, and each row's scale."""
    rows = narrow_product(rows.reshape(-1, len(rotation)), rotation).view(rows.shape)
    sizes = torch.maximum(rows.amax(dim=1, keepdim=True), rows.amin(dim=1, keepdim=True).neg_())
    scales = sizes.clamp_(min=torch.finfo(rows.dtype).tiny * largest).div_(largest)
    return rows.mul_(scales.reciprocal()).round_().to(torch.int8), scales


def _has_avx2_alone() -> bool:
    """There torch's own int8 product is thirty times slower than oneDNN's, whose sums overflow past 7-bit weights."""
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx2")) and not capabilities.get("avx512_vnni")


def _product_with(weight: Tensor, scales: Tensor, on_avx2: bool) -> Callable[[Tensor], Tensor]:
    """From int8 rows to rows @ (weight * scales).T in float32."""
    if not on_avx2:
        return lambda rows: torch._int_mm(rows, weight.T).float().mul_(scales.T)
    packed, zeros = torch.ops.onednn.qlinear_prepack(weight, None), torch.zeros(len(weight), dtype=torch.int64)
    settings: tuple[Any, ...] = (1.0, 128, packed, scales.flatten(), zeros, None, 1.0, 0, torch.float32, "none", [], "")
    # It takes unsigned rows, in which 128 stands for 0.
    return lambda rows: torch.ops.onednn.qlinear_pointwise(rows.view(torch.uint8) + 128, *settings)


@cache
def _product_works(on_avx2: bool) -> bool:
    """With the largest values too, whose sums overflow in some kernels."""
    rows, weight = torch.randint(-127, 128, (2, 32, 64), generator=torch.Generator().manual_seed(0), dtype=torch.int8)
    rows[0] = weight[0] = 127
    weight = weight // 2 if on_avx2 else weight
    return agrees(
        "torch's int8 product",
        lambda: _product_with(weight, torch.ones(32, 1), on_avx2)(rows),
        lambda: rows.float() @ weight.T.float(),
        tolerance=0,
    )


def int8_works() -> bool:
    return _product_works(_has_avx2_alone())


class RoundedLinear:
    """(x R)(W R)^T + b, rounded. A few huge channels would set each row's scale: the rotation R spreads them out."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        weight, on_avx2 = weight.detach(), _has_avx2_alone()
        self.rotation = _hadamard(math.gcd(weight.shape[1], MIXED_CHANNELS)).to(weight.dtype)
        self.product = _product_with(*quantised(weight, self.rotation, 63 if on_avx2 else 127), on_avx2)
        self.bias = weight.new_zeros(len(weight)) if bias is None else bias.detach()

    def __call__(self, rows: Tensor) -> Tensor:
        rounded, scales = quantised(rows.detach(), self.rotation)
        products = self.product(rounded)
        return torch.addcmul(self.bias, products, scales, out=products)


class Int8Linear(nn.Linear):
    """For an encoder that `int8_bert.py` cannot run."""

    rounded: RoundedLinear

    @classmethod
    def take_over(cls, layer: Any) -> None:
        layer.__class__, layer.rounded = cls, RoundedLinear(layer.weight, layer.bias)

    def forward(self, input: Tensor) -> Tensor:
        return self.rounded(input.reshape(-1, self.in_features)).view(*input.shape[:-1], -1)

"""Prediction with an encoder that multiplies in fewer bits. The layers above it stay in float32."""

import math
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, get_args

import torch
from torch import Tensor, nn

from eventlight.errors import EventlightError, unknown
from eventlight.nn.ctranslate2_engine import CTranslate2Engine
from eventlight.nn.encoder import text_encoders
from eventlight.nn.onednn import OneDNNLinear
from eventlight.nn.probes import agrees

Precision = Literal["float32", "bf16", "int8", "int8-ctranslate2"]

# Without one of these instruction sets, torch emulates the products, which is slower than float32.
FAST_WITH = {"bf16": ("avx512_bf16", "amx_bf16"), "int8": ("avx512_vnni", "avx2")}
# How many channels are mixed before rounding. More take longer, and gain little.
MIXED_CHANNELS = 16


def is_fast_on_cpu(precision: str) -> bool:
    return precision not in FAST_WITH or any(map(torch.cpu.get_capabilities().get, FAST_WITH[precision]))


def check_precision(precision: str, device: str) -> None:
    if precision not in get_args(Precision):
        raise unknown("precision", precision, get_args(Precision))
    if torch.device(device).type == "cpu":
        if not is_fast_on_cpu(precision):
            lacked = " or ".join(FAST_WITH[precision])
            warnings.warn(
                f"This processor lacks {lacked}, so float32 is probably faster than {precision}.", stacklevel=3
            )
    elif precision.startswith("int8"):
        raise EventlightError(f"int8 runs on the CPU only. On {device} use bf16, or pass --trainer.accelerator cpu.")


def quantised(rows: Tensor, rotation: Tensor, largest: int = 127) -> tuple[Tensor, Tensor]:
    """Whole numbers up to `largest` in size, and each row's scale. A token's values then depend on no other token."""
    rows = (rows.reshape(-1, len(rotation)) @ rotation).view(rows.shape)
    sizes = torch.maximum(rows.amax(dim=1, keepdim=True), -rows.amin(dim=1, keepdim=True))
    scales = sizes.clamp_(min=torch.finfo(rows.dtype).tiny * largest) / largest
    return rows.div_(scales).round_().to(torch.int8), scales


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
    return lambda rows: torch.ops.onednn.qlinear_pointwise(rows.view(torch.uint8) ^ 128, *settings)


@cache
def _int8_product_works(on_avx2: bool) -> bool:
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


class Int8Linear(nn.Linear):
    """(x R)(W R)^T, rounded. A few huge channels would set each row's scale: the rotation R spreads them out."""

    rotation: Tensor
    product: Callable[[Tensor], Tensor]

    @classmethod
    def take_over(cls, layer: Any) -> None:
        from scipy.linalg import hadamard

        layer.__class__, on_avx2 = cls, _has_avx2_alone()
        mixed = math.gcd(layer.in_features, MIXED_CHANNELS)
        layer.rotation = layer.weight.new_tensor(hadamard(mixed) / mixed**0.5)
        layer.product = _product_with(
            *quantised(layer.weight.detach(), layer.rotation, 63 if on_avx2 else 127), on_avx2
        )

    def forward(self, input: Tensor) -> Tensor:
        rows, scales = quantised(input.reshape(-1, self.in_features), self.rotation)
        products = self.product(rows).mul_(scales)
        return (products if self.bias is None else products.add_(self.bias)).view(*input.shape[:-1], -1)


def use_precision(network: nn.Module, precision: str) -> None:
    """Switch a float32 network's encoders over. With int8 that is for good, and they no longer train."""
    for encoder in text_encoders(network):
        # Its attention fills bfloat16 scores with float32's lowest number.
        if precision == "bf16" and getattr(encoder.transformer.config, "model_type", None) == "deberta":
            raise EventlightError("the first DeBERTa cannot run in bf16. Use float32, or int8 on a CPU.")
        encoder.in_bf16 = precision == "bf16"
        encoder.engine = CTranslate2Engine(encoder) if precision == "int8-ctranslate2" else None
        for layer in encoder.transformer.modules():
            if (
                precision == "int8"
                and type(layer) in (nn.Linear, OneDNNLinear)
                and _int8_product_works(_has_avx2_alone())
            ):
                Int8Linear.take_over(layer)

"""Prediction with an encoder that multiplies in fewer bits. The layers above it stay in float32."""

import warnings
from typing import Literal, get_args

import torch
from torch import nn

from eventlight.errors import EventlightError, unknown
from eventlight.nn.ctranslate2_engine import CTranslate2Engine
from eventlight.nn.encoder import TextEncoder, text_encoders
from eventlight.nn.int8 import Int8Linear, int8_works
from eventlight.nn.int8_bert import Int8Bert
from eventlight.nn.onednn import OneDNNLinear

Precision = Literal["float32", "bf16", "int8", "int8-ctranslate2"]

# Without one of these instruction sets, torch emulates the products, which is slower than float32.
FAST_WITH = {"bf16": ("avx512_bf16", "amx_bf16"), "int8": ("avx512_vnni", "avx2")}


def is_fast_on_cpu(precision: str) -> bool:
    return precision not in FAST_WITH or any(map(torch.cpu.get_capabilities().get, FAST_WITH[precision]))


def check_precision(precision: str | None, device: str) -> None:
    if precision is None:
        return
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


def try_int8(encoder: TextEncoder) -> bool:
    """Switch to int8 if that is faster here, and gives a document the same result in any batch."""
    is_fast = encoder.transformer.device.type == "cpu" and is_fast_on_cpu("int8")
    if is_fast and Int8Bert.suits(encoder) and int8_works() and (engine := Int8Bert(encoder)).ignores_neighbours():
        encoder.engine = engine
    return isinstance(encoder.engine, Int8Bert)


def use_precision(network: nn.Module, precision: str) -> None:
    """Switch a float32 network's encoders over. With int8, one that is not laid out as BERT no longer trains."""
    for encoder in text_encoders(network):
        # Its attention fills bfloat16 scores with float32's lowest number.
        if precision == "bf16" and getattr(encoder.transformer.config, "model_type", None) == "deberta":
            raise EventlightError("the first DeBERTa cannot run in bf16. Use float32, or int8 on a CPU.")
        encoder.in_bf16 = precision == "bf16"
        encoder.engine = CTranslate2Engine(encoder) if precision == "int8-ctranslate2" else None
        if precision == "int8" and int8_works():
            _use_int8(encoder)


def _use_int8(encoder: TextEncoder) -> None:
    if Int8Bert.suits(encoder):
        encoder.engine = Int8Bert(encoder)
        return
    for layer in encoder.transformer.modules():
        if type(layer) in (nn.Linear, OneDNNLinear):
            Int8Linear.take_over(layer)

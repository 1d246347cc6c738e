"""LoRA: y = W x + (alpha / rank) B A x, with W frozen. Training needs `peft`; the merged weights need nothing."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from eventlight.errors import EventlightError, SetupError, first_line
from eventlight.nn.encoder import text_encoders

ADAPTER = "default"


@dataclass(frozen=True)
class Lora:
    """Train low-rank adapters in the place of the encoder's own weights.

    Args:
        rank: The adapters' inner size.
        alpha: Their output is scaled by alpha / rank.
        dropout: The rate on their input.
        targets: The endings of the names of the layers to adapt, such as [query, value]. Null takes every linear one.
    """

    rank: int = 8
    alpha: float = 16.0
    dropout: float = 0.0
    targets: list[str] | None = None

    def __post_init__(self) -> None:
        if self.rank < 1 or self.alpha <= 0 or not 0 <= self.dropout < 1 or self.targets == []:
            raise EventlightError(
                "LoRA's rank is at least 1, alpha is above 0, dropout is from 0 to under 1, and targets is not empty."
            )


def add_adapters(network: nn.Module, lora: Lora) -> None:
    """Give each of a network's encoders adapters, and freeze the rest of it."""
    try:
        import peft
    except ImportError:
        raise SetupError("LoRA needs the peft package. Install it with `pip install peft`.") from None
    for encoder in text_encoders(network):
        layers = [name for name, each in encoder.transformer.named_modules() if isinstance(each, nn.Linear)]
        if not layers:
            raise EventlightError("this encoder has no linear layer for LoRA to adapt. Leave `lora` out.")
        for target in lora.targets or ():
            if not any(f".{name}".endswith(f".{target}") for name in layers):
                endings = ", ".join(dict.fromkeys(name.rpartition(".")[2] for name in layers))
                raise EventlightError(f'the LoRA target "{target}" is no linear layer. This encoder has: {endings}.')
        settings: dict[str, Any] = {"r": lora.rank, "lora_alpha": lora.alpha, "lora_dropout": lora.dropout}
        try:
            config = peft.LoraConfig(target_modules=lora.targets or layers, **settings)
            peft.inject_adapter_in_model(config, encoder.transformer, ADAPTER)
        except ValueError as error:
            raise EventlightError(f"LoRA cannot adapt this encoder: {first_line(error)}.") from None


@torch.no_grad()
def merged_weights(network: nn.Module) -> dict[str, Tensor]:
    """The state of the same network without adapters, which computes the same. The network itself is not changed."""
    from peft.tuners.lora import LoraLayer

    weights, layers = network.state_dict(), dict[str, Any](network.named_modules(remove_duplicate=False))
    for name, layer in layers.items():
        if isinstance(layer, LoraLayer):
            own = {key: weights.pop(key) for key in list(weights) if key.startswith(f"{name}.")}
            weights |= {key.replace(".base_layer.", "."): each for key, each in own.items() if ".base_layer." in key}
            weights[f"{name}.weight"] = weights[f"{name}.weight"] + layer.get_delta_weight(ADAPTER)
    return weights

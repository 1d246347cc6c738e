"""BERT's layers over sequences laid end to end. Only attention sees any padding.

It reads the weights of the library's own modules, and gives the same states as they do.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from torch.utils.checkpoint import checkpoint

from eventlight.encoding.concatenation import start_offsets
from eventlight.nn.transfer import sent

LAID_OUT_AS_BERT = ("bert", "roberta", "xlm-roberta")


def can_pack(transformer: Any) -> bool:
    config = transformer.config
    is_causal = getattr(config, "is_decoder", False) or getattr(config, "is_causal", False)
    is_bert = getattr(config, "model_type", None) in LAID_OUT_AS_BERT and not is_causal
    layers = getattr(getattr(transformer, "encoder", None), "layer", ()) if is_bert else ()
    # Checkpointing that was switched on through the library happens in the library's own forward pass.
    return is_bert and not any(getattr(layer, "gradient_checkpointing", False) for layer in layers)


class Padding:
    """Where the ids of sequences that lie end to end go, when each group of them is padded to its longest."""

    def __init__(self, lengths: np.ndarray, groups: Sequence[np.ndarray], device: torch.device) -> None:
        starts, masks, picks = start_offsets(lengths), [], []
        for group in groups:
            steps = np.arange(lengths[group].max())
            masks.append(steps < lengths[group, None])
            picks.append(np.where(masks[-1], starts[group, None] + steps, 0).ravel())
        sources, real = np.concatenate(picks), np.concatenate([mask.ravel() for mask in masks])
        places = np.empty(lengths.sum(), dtype=np.int64)
        places[sources[real]] = np.flatnonzero(real)
        self.masks = [sent(mask, device) for mask in masks]  # (sequences, longest), true where real
        self._sources, self._places = sent(sources, device), sent(places, device)

    def pad(self, values: Tensor) -> list[Tensor]:
        """From (ids, ...) to each group's (sequences, longest, ...). Padding repeats the first value."""
        parts = values.index_select(0, self._sources).split([mask.numel() for mask in self.masks])
        return [part.unflatten(0, mask.shape) for part, mask in zip(parts, self.masks, strict=True)]

    def unpad(self, groups: Sequence[Tensor]) -> Tensor:
        return torch.cat([group.flatten(0, 1) for group in groups]).index_select(0, self._places)


def packed_states(
    transformer: Any, inputs: dict[str, Tensor], lengths: np.ndarray, padding: Padding, recompute: bool = False
) -> Tensor:
    """The last layer's states, shaped (ids, width). Each of `inputs` has a row for each id.

    With `recompute`, only each layer's input is kept for the backward pass.
    """
    states = embedded(transformer, inputs, lengths)
    run = partial(checkpoint, _layer, use_reentrant=False) if recompute and torch.is_grad_enabled() else _layer
    for layer in transformer.encoder.layer:
        states = run(layer, states, padding)
    return states


def embedded(transformer: Any, inputs: dict[str, Tensor], lengths: np.ndarray) -> Tensor:
    """What the first layer reads."""
    embeddings, device = transformer.embeddings, transformer.device
    # RoBERTa's positions start after its padding index.
    first = getattr(embeddings, "padding_idx", -1) + 1
    positions = sent(first + np.arange(lengths.sum()) - np.repeat(start_offsets(lengths), lengths), device)
    inputs = {"position_ids": positions, "token_type_ids": torch.zeros_like(positions)} | inputs
    return embeddings(**{name: values[None] for name, values in inputs.items()})[0]


def _layer(layer: Any, states: Tensor, padding: Padding) -> Tensor:
    states = _add(layer.attention.output, _attend(layer.attention.self, states, padding), states)
    return _add(layer.output, layer.intermediate(states), states)


def _add(output: Any, values: Tensor, states: Tensor) -> Tensor:
    return output.LayerNorm(states + dropped(output.dense(values), output.dropout))


def _attend(attention: Any, states: Tensor, padding: Padding) -> Tensor:
    projections = (attention.query, attention.key, attention.value)
    padded = (padding.pad(project(states).unflatten(1, (attention.num_attention_heads, -1))) for project in projections)
    mixed = []
    for mask, *group in zip(padding.masks, *padded, strict=True):
        query, key, value = (part.transpose(1, 2) for part in group)  # (sequences, heads, longest, head width)
        sees, rate = mask[:, None, None], attention.dropout.p * attention.training
        # The fused kernel's backward pass in bfloat16 would take nearly half of a CPU's step.
        if states.is_cpu and (rate or (query.requires_grad and query.dtype == torch.bfloat16)):
            scores = (query * query.shape[-1] ** -0.5) @ key.mT + torch.where(sees, 0, -torch.inf)
            heads = dropped(scores.softmax(dim=-1), attention.dropout) @ value
        else:
            heads = scaled_dot_product_attention(query, key, value, sees, rate)
        mixed.append(heads.transpose(1, 2).flatten(2))
    return padding.unpad(mixed)


def dropped(values: Tensor, dropout: nn.Dropout) -> Tensor:
    """Dropout. On a CPU, torch spends 64 random bits on each value, and this 16."""
    if not (values.is_cpu and dropout.training and dropout.p >= 2**-16):
        return dropout(values)
    bits = torch.empty(values.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None).view(torch.int16)
    highest_dropped = int(dropout.p * 2**16) - 2**15 - 1
    # 0 or 1. By way of a boolean tensor, the mask takes three times as long.
    kept = bits[: values.numel()].view(values.shape).clamp_(highest_dropped, highest_dropped + 1).sub_(highest_dropped)
    return values * kept.to(values.dtype).div_(1 - dropout.p)

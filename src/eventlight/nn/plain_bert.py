"""BERT's weights under the library's names, for `packed.py` to run. Importing transformers takes longer than torch."""

from collections import OrderedDict
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn

SIZES = ("vocab_size", "hidden_size", "intermediate_size", "max_position_embeddings", "type_vocab_size")
SETTINGS = (*SIZES, "num_hidden_layers", "num_attention_heads", "layer_norm_eps")


def is_plain_bert(config: dict[str, Any]) -> bool:
    usual = (config.get("model_type"), config.get("hidden_act")) == ("bert", "gelu")
    looks_both_ways = not (config.get("is_decoder") or config.get("is_causal"))
    return usual and looks_both_ways and all(name in config for name in SETTINGS)


class PlainBert(nn.Module):
    """For prediction alone: it has no dropout, and no forward pass of its own."""

    def __init__(self, stored: dict[str, Any]) -> None:
        super().__init__()
        self.config = config = SimpleNamespace(**stored)
        self.embeddings = _Embeddings(config)
        self.encoder = _module_of(layer=nn.ModuleList(_layer(config) for _ in range(config.num_hidden_layers)))

    @property
    def device(self) -> torch.device:
        return self.embeddings.LayerNorm.weight.device

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings.word_embeddings


class _Embeddings(nn.Module):
    def __init__(self, config: Any) -> None:
        super().__init__()
        rows = config.vocab_size, config.max_position_embeddings, config.type_vocab_size
        # Not drawn at random, which would take longer than loading the stored ones.
        tables = (nn.Embedding.from_pretrained(torch.empty(each, config.hidden_size)) for each in rows)
        self.word_embeddings, self.position_embeddings, self.token_type_embeddings = tables
        self.LayerNorm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)

    def forward(self, position_ids: Tensor, token_type_ids: Tensor, **words: Tensor) -> Tensor:
        vectors = self.word_embeddings(words["input_ids"]) if "input_ids" in words else words["inputs_embeds"]
        summed = vectors + self.token_type_embeddings(token_type_ids)
        return self.LayerNorm(summed + self.position_embeddings(position_ids))


def _layer(config: Any) -> nn.Module:
    width, wide = config.hidden_size, config.intermediate_size

    def output(in_width: int) -> nn.Module:
        norm = nn.LayerNorm(width, config.layer_norm_eps)
        return _module_of(dense=nn.Linear(in_width, width), LayerNorm=norm, dropout=nn.Dropout(0))

    projections = {name: nn.Linear(width, width) for name in ("query", "key", "value")}
    attention = _module_of(**projections, dropout=nn.Dropout(0), num_attention_heads=config.num_attention_heads)
    return _module_of(
        attention=_module_of(self=attention, output=output(width)),
        intermediate=nn.Sequential(OrderedDict(dense=nn.Linear(width, wide), gelu=nn.GELU())),
        output=output(wide),
    )


def _module_of(**parts: Any) -> nn.Module:
    module = nn.Module()
    for name, part in parts.items():
        setattr(module, name, part)
    return module

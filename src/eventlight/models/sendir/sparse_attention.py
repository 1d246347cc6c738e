"""SENDIR's event representation: a local context, and a global one under a sparse mask."""

from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

from eventlight.nn.pairs import normalised
from eventlight.nn.transfer import sent

Mask = Literal["narrative", "flashback", "global_forward", "global_backward", "banded", "random", "dense"]

GLOBAL_SENTENCES = 2
BAND = 3
RANDOM_CLOSED = 0.2


def sparse_mask(kind: Mask, sentences: Tensor, sentence_count: int, draw: int = 0) -> Tensor:
    """Cell (i, j) is true where event i sees event j. Events are in text order, and each sees itself.

    `sentences` has each event's sentence number. `draw` seeds the random mask. "dense" is the ablation without a mask.
    """
    count, device = len(sentences), sentences.device
    everything = torch.ones(count, count, dtype=torch.bool, device=device)
    match kind:
        case "narrative":
            sees = everything.triu()
        case "flashback":
            sees = everything.tril()
        case "global_forward":
            sees = everything & (sentences < GLOBAL_SENTENCES)[:, None]
        case "global_backward":
            sees = everything & (sentences >= sentence_count - GLOBAL_SENTENCES)[:, None]
        case "banded":
            sees = (sentences[:, None] - sentences).abs() < BAND
        case "random":
            chance = torch.rand(count, count, generator=torch.Generator().manual_seed(draw))
            sees = sent(chance >= RANDOM_CLOSED, device)
        case "dense":
            sees = everything
    return sees | torch.eye(count, dtype=torch.bool, device=device)


class SparseEvents(nn.Module):
    """e'_i = ReLU(W [e_i; c_i; c'_i]), where

    c_i  = attention from e_i over the states of its own sentence (the local context), and
    c'_i = self-attention over all the c_j that a mask lets event i see (the global context).

    Without the local context, the global one attends over the e_j. A BiLSTM's states are so small that their products
    are all alike, and attention is a mean. If `selective`, states are normalised, and the local query is learnt.
    """

    def __init__(
        self,
        in_width: int,
        width: int,
        local_context: bool,
        global_context: bool,
        dropout: float,
        selective: bool = False,
    ) -> None:
        super().__init__()
        self.local_context, self.selective = local_context, selective
        self.query_key_value = nn.Linear(in_width, 3 * in_width, bias=False) if global_context else None
        self.merge = nn.Sequential(
            nn.Dropout(dropout), nn.Linear((1 + local_context + global_context) * in_width, width), nn.ReLU()
        )
        self.local_query = nn.Linear(in_width, in_width) if selective and local_context else None

    def forward(self, events: Tensor, tokens: Tensor, own_sentence: Tensor, sees: Tensor | None) -> Tensor:
        """From events (N, in), tokens (T, in) and the masks (N, T) and (N, N), to (N, width)."""
        if self.selective:
            events, tokens = normalised(events), normalised(tokens)
        parts = [events]
        if self.local_context:
            query = events if self.local_query is None else self.local_query(events)
            parts.append(_attend(query, tokens, tokens, own_sentence))
        if self.query_key_value is not None:
            inputs = normalised(parts[-1]) if self.selective else parts[-1]
            query, key, value = self.query_key_value(inputs).chunk(3, dim=-1)
            parts.append(_attend(query, key, value, sees))
        return self.merge(torch.cat(parts, dim=-1))


def _attend(query: Tensor, key: Tensor, value: Tensor, sees: Tensor | None) -> Tensor:
    """As a batch of one with one head, the shape that every device accepts. Fused kernels are for narrower heads."""
    with sdpa_kernel(SDPBackend.MATH):
        return scaled_dot_product_attention(query[None, None], key[None, None], value[None, None], sees)[0, 0]

"""A transformer over sequences of unequal length."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from eventlight.encoding.grouping import group_by_length

__all__ = ["TextEncoder", "Windows"]

# What one more call of the encoder costs, in padded positions. A GPU does far more in the time that a call takes.
CPU_CALL_COST, ACCELERATOR_CALL_COST = 48, 2048
# The most positions in one call, so that a book's sentences are not all in the layers at once.
LARGEST_CALL = 16_384


@dataclass
class Windows:
    """Sequences of subword ids, end to end. The lengths stay on the CPU. `marks` is 1 on ids to draw attention to."""

    ids: Tensor
    lengths: np.ndarray
    marks: Tensor | None = None

    @classmethod
    def of(cls, rows: Sequence[dict[str, np.ndarray]]) -> "Windows":
        """The `ids` and `lengths` of several rows."""
        ids, lengths = (np.concatenate([row[name] for row in rows]) for name in ("ids", "lengths"))
        return cls(torch.from_numpy(ids), lengths)


class TextEncoder(nn.Module):
    """h = transformer(window) for every window, run in groups of like length and returned without padding."""

    def __init__(self, transformer: Any) -> None:
        super().__init__()
        self.transformer = transformer
        self.width: int = transformer.config.hidden_size
        self.pad_id: int = getattr(transformer.config, "pad_token_id", None) or 0
        self.has_segments: bool = getattr(transformer.config, "type_vocab_size", 0) > 1
        self.marker: nn.Parameter | None = None

    def add_marker(self) -> None:
        """Mark ids by adding a learned vector to their embeddings, instead of by segment id 1."""
        embeddings = self.transformer.get_input_embeddings().weight.detach()
        self.marker = nn.Parameter(torch.randn(embeddings.shape[1]) * embeddings.std())

    def embed(self, ids: Tensor) -> Tensor:
        """The ids' vectors before any context."""
        return self.transformer.get_input_embeddings()(ids)

    def forward(self, windows: Windows) -> Tensor:
        """The state of every id, shaped (ids, width)."""
        device, lengths = windows.ids.device, windows.lengths
        starts = np.cumsum(lengths) - lengths
        states, done = [], 0
        source = np.empty(len(windows.ids), dtype=np.int64)
        groups = group_by_length(lengths, CPU_CALL_COST if device.type == "cpu" else ACCELERATOR_CALL_COST)
        parts = (np.array_split(group, -(-len(group) * lengths[group].max() // LARGEST_CALL)) for group in groups)
        for group in chain.from_iterable(parts):
            steps = np.arange(lengths[group].max())
            real = steps < lengths[group, None]  # (windows, longest)
            index = np.where(real, starts[group, None] + steps, 0)
            source[index[real]] = done + np.flatnonzero(real)
            done += real.size
            mask, picks = torch.from_numpy(real).to(device), torch.from_numpy(index).to(device)
            ids = windows.ids[picks].masked_fill(~mask, self.pad_id)
            inputs = self._inputs(ids, None if windows.marks is None else windows.marks[picks] * mask)
            states.append(self.transformer(**inputs, attention_mask=mask.long()).last_hidden_state.flatten(0, 1))
        return torch.cat(states).index_select(0, torch.from_numpy(source).to(device))

    def _inputs(self, ids: Tensor, marks: Tensor | None) -> dict[str, Tensor]:
        if marks is None:
            return {"input_ids": ids}
        if self.marker is None:
            return {"input_ids": ids, "token_type_ids": marks}
        return {"inputs_embeds": self.embed(ids) + marks[..., None] * self.marker}

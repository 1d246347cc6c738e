"""A transformer over sequences of unequal length."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from eventlight.encoding.grouping import group_by_length
from eventlight.errors import EventlightError
from eventlight.nn.packed import Padding, can_pack, packed_states
from eventlight.nn.plain_bert import PlainBert
from eventlight.nn.probes import agrees

# What one more call of the encoder costs, in padded positions. A GPU does far more in the time that a call takes.
CPU_CALL_COST, ACCELERATOR_CALL_COST = 48, 2048
# About the most ids in one call, so that a book's sentences are not all in the layers at once.
LARGEST_CALL = 16_384
# In prediction on a CPU, so few that a layer's values stay in the processor's cache.
CACHED_CALL = 1024


@dataclass
class Windows:
    """Sequences of subword ids, end to end. The lengths stay on the CPU. `marks` is 1 on ids to draw attention to."""

    ids: Tensor
    lengths: np.ndarray
    marks: Tensor | None = None

    @classmethod
    def of(cls, rows: Sequence[dict[Any, np.ndarray]]) -> "Windows":
        """The `ids` and `lengths` of several rows."""
        ids, lengths = (np.concatenate([row[name] for row in rows]) for name in ("ids", "lengths"))
        return cls(torch.from_numpy(ids), lengths)

    def split(self, size: int) -> list["Windows"]:
        """Runs of whole windows, with about equally many ids and not many more than `size`."""
        ends, count = np.cumsum(self.lengths), -(-len(self.ids) // size)
        runs = np.split(self.lengths, np.flatnonzero(np.diff((ends - 1) * count // ends[-1])) + 1)
        sizes = [int(run.sum()) for run in runs]
        marks = [None] * len(runs) if self.marks is None else self.marks.split(sizes)
        return list(map(Windows, self.ids.split(sizes), runs, marks))


class TextEncoder(nn.Module):
    """h = transformer(window) for every window, without padding. BERT's kin are packed, and others run by length."""

    def __init__(self, transformer: Any) -> None:
        super().__init__()
        # cuDNN's attention makes a plan for each new shape, and our batches seldom repeat one. This is for the whole
        # process, because a layer that is recomputed in the backward pass must get the kernel that it had.
        torch.backends.cuda.enable_cudnn_sdp(False)
        self.transformer = transformer
        self.width: int = transformer.config.hidden_size
        self.pad_id: int = getattr(transformer.config, "pad_token_id", None) or 0
        self.has_segments: bool = getattr(transformer.config, "type_vocab_size", 0) > 1
        self.marker: nn.Parameter | None = None
        self.in_bf16 = self._recomputes = False
        # A copy of the transformer in fewer bits, which then does the predicting on the CPU.
        self.engine: Callable[[Windows], Tensor] | None = None
        self._packs = isinstance(transformer, PlainBert) or (can_pack(transformer) and self._packing_agrees())

    @property
    def packs(self) -> bool:
        return self._packs and can_pack(self.transformer)

    def _packing_agrees(self) -> bool:
        """On two windows of unequal length, so that positions and padding both count."""
        ids = torch.arange(5, 13, device=self.transformer.device)
        windows = Windows(ids, np.array([5, 3]), ids % 2 if self.has_segments else None)
        padding = Padding(windows.lengths, [np.arange(2)], ids.device)
        modes = {module: module.training for module in self.modules()}
        self.eval()
        packed, padded = (partial(states, windows, padding) for states in (self._packed_states, self._padded_states))
        same = agrees("The packed BERT encoder", packed, padded, tolerance=1e-3)
        for module, mode in modes.items():
            module.training = mode
        return same

    def checkpoint_gradients(self) -> None:
        """Compute each layer again in the backward pass, instead of keeping its values. The gradients are the same."""
        transformer = self.transformer
        if self._packs:
            self._recomputes = True
        elif not getattr(transformer, "supports_gradient_checkpointing", False):
            raise EventlightError(f"a {transformer.config.model_type} encoder has no gradient checkpointing.")
        else:
            # transformers has renamed it within the versions that we admit.
            enable = getattr(transformer, "activation_checkpointing_enable", transformer.gradient_checkpointing_enable)
            enable({"use_reentrant": False})

    def add_marker(self) -> None:
        """Mark ids by adding a learned vector to their embeddings, instead of by segment id 1."""
        embeddings = self.transformer.get_input_embeddings().weight.detach()
        self.marker = nn.Parameter(torch.randn(embeddings.shape[1]) * embeddings.std())

    def embed(self, ids: Tensor) -> Tensor:
        """The ids' vectors before any context."""
        return self.transformer.get_input_embeddings()(ids)

    def forward(self, windows: Windows) -> Tensor:
        """The state of every id, shaped (ids, width)."""
        learns = torch.is_grad_enabled() and any(each.requires_grad for each in self.transformer.parameters())
        if self.engine is not None and windows.ids.is_cpu and not learns:
            return self.engine(windows)
        on_cpu_alone = windows.ids.is_cpu and not torch.is_grad_enabled()
        parts = windows.split(CACHED_CALL if on_cpu_alone else LARGEST_CALL)
        if not self.in_bf16:
            return torch.cat(list(map(self._states, parts)))
        with torch.autocast(windows.ids.device.type, torch.bfloat16):
            return torch.cat(list(map(self._states, parts))).float()

    def _states(self, windows: Windows) -> Tensor:
        groups = group_by_length(windows.lengths, CPU_CALL_COST if windows.ids.is_cpu else ACCELERATOR_CALL_COST)
        states = self._packed_states if self.packs else self._padded_states
        return states(windows, Padding(windows.lengths, groups, windows.ids.device))

    def _packed_states(self, windows: Windows, padding: Padding) -> Tensor:
        inputs = self.inputs(windows.ids, windows.marks)
        return packed_states(self.transformer, inputs, windows.lengths, padding, self._recomputes)

    def _padded_states(self, windows: Windows, padding: Padding) -> Tensor:
        ids, marks = windows.ids, windows.marks
        states, marked = [], [None] * len(padding.masks) if marks is None else padding.pad(marks)
        for mask, own_ids, own_marks in zip(padding.masks, padding.pad(ids), marked, strict=True):
            inputs = self.inputs(own_ids.masked_fill(~mask, self.pad_id), own_marks)
            states.append(self.transformer(**inputs, attention_mask=mask.long()).last_hidden_state)
        return padding.unpad(states)

    def inputs(self, ids: Tensor, marks: Tensor | None) -> dict[str, Tensor]:
        """What the transformer is called with."""
        if marks is None:
            return {"input_ids": ids}
        if self.marker is None:
            return {"input_ids": ids, "token_type_ids": marks}
        return {"inputs_embeds": self.embed(ids) + marks[..., None] * self.marker}


def text_encoders(network: nn.Module) -> list[TextEncoder]:
    return [module for module in network.modules() if isinstance(module, TextEncoder)]

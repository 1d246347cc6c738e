"""Copies to a device that the host does not wait for, so that it prepares the next work while a GPU computes."""

from typing import Any, Protocol, runtime_checkable

import numpy as np
import torch
from lightning_utilities.core.apply_func import apply_to_collection
from torch import Tensor


@runtime_checkable
class _Movable(Protocol):
    def to(self, device: torch.device) -> Any: ...


def sent(values: Tensor | np.ndarray, device: torch.device) -> Tensor:
    """The values as a tensor on the device. Only pinned memory goes to CUDA without a wait."""
    tensor = torch.from_numpy(values) if isinstance(values, np.ndarray) else values
    if device.type == "cuda" and tensor.is_cpu:
        return tensor.contiguous().pin_memory().to(device, non_blocking=True)
    return tensor.to(device)


def moved(batch: Any, device: torch.device | str) -> Any:
    """A copy of a batch with its tensors, and whatever else has a `to`, on the device. Arrays stay on the host."""
    place = torch.device(device)

    def move(part: Any) -> Any:
        if isinstance(part, Tensor):
            return sent(part, place)
        # A `to` that works in place may return nothing.
        return part if (result := part.to(place)) is None else result

    return apply_to_collection(batch, _Movable, move)

"""Trying a fast path before relying on it. Private operators and layouts can change in any release of a library."""

import warnings
from collections.abc import Callable
from typing import Any

import torch

from eventlight.errors import first_line


def agrees(what: str, fast: Callable[[], Any], stock: Callable[[], Any], tolerance: float) -> bool:
    """Whether `fast` runs and gives the tensors that `stock` does. If not, a warning says so."""
    try:
        with torch.no_grad(), torch.autocast("cpu", enabled=False):
            # Not torch.testing, whose first call takes most of a second.
            found, wanted = ((each,) if isinstance(each, torch.Tensor) else each for each in (fast(), stock()))
            for one, other in zip(found, wanted, strict=True):
                if one.shape != other.shape or not torch.allclose(one, other, atol=tolerance, rtol=tolerance):
                    raise ValueError("its values differ")
    except Exception as error:
        warnings.warn(
            f"{what} does not work with the installed libraries ({first_line(error)}). The slower stock path is used.",
            stacklevel=1,
        )
        return False
    return True

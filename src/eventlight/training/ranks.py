"""Putting together what the ranks have each worked out."""

from itertools import chain
from typing import TypeVar

import torch.distributed

__all__: list[str] = []

Item = TypeVar("Item")


def gathered(own: list[tuple[int, Item]], world_size: int) -> list[Item]:
    """On every rank, all ranks' items in the order of their places."""
    shares = [own] * world_size
    if world_size > 1:
        torch.distributed.all_gather_object(shares, own)
    return [item for _, item in sorted(chain(*shares), key=lambda placed: placed[0])]

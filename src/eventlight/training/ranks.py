"""What the ranks tell each other, apart from gradients."""

from itertools import chain
from typing import Any, TypeVar

import torch.distributed

Item = TypeVar("Item")


def gathered(own: list[tuple[int, Item]], world_size: int) -> list[Item]:
    """On every rank, all ranks' items in the order of their places."""
    shares = [own] * world_size
    if world_size > 1:
        torch.distributed.all_gather_object(shares, own)
    return [item for _, item in sorted(chain(*shares), key=lambda placed: placed[0])]


def call_meeting(step: int) -> None:
    """Ask all ranks to meet after this step. Call it before the step's backward pass.

    It leaves a note in the job's key-value store. No rank can end the step without this one's gradients, so all find
    the note, and the steps without one need no collective call.
    """
    _store().add(f"eventlight/meeting/{step}", 1)


def is_meeting_called(step: int, device: torch.device) -> bool:
    """After a step, the same answer on every rank. A note from an earlier fit only causes a needless meeting."""
    if device.type == "cuda":
        # The host may be ahead of the gradients, and so of the rank that leaves the note.
        torch.cuda.synchronize(device)
    return _store().check([f"eventlight/meeting/{step}"])


def _store() -> torch.distributed.Store:
    world: Any = torch.distributed.group.WORLD
    return world.get_group_store()

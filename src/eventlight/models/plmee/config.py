"""PLMEE's settings."""

from dataclasses import dataclass
from typing import Literal

from eventlight.errors import EventlightError
from eventlight.models.base import ThresholdSettings


@dataclass(frozen=True, kw_only=True)
class PLMEESettings(ThresholdSettings):
    """
    Args:
        threshold: The probability above which a word starts or ends an argument. With null, dev chooses it.
        shared_encoder: Whether the two stages use one encoder. The paper gives each its own.
        marker: How the trigger is marked in the argument pass: by "segment" id 1, or by adding a learned "vector" to
            its embeddings. "auto" uses the segment id if the encoder has one.
        role_weights: How roles are weighted in the loss: by "rf-ief" (role frequency times inverse event frequency),
            or "equal" for the paper's ablation PLMEE(-).
        argument_weight: The weight of the argument loss, relative to the trigger loss.
        units: What spans are made of. With "subword" they can start and end inside a word.
        seen_roles_only: Whether an event may only have roles that its type had in training. Not in the paper.
        knows_type: Whether the argument pass reads the names of the event's type and of its roles, and is trained on
            those roles alone. It implies `seen_roles_only`. Not in the paper.
        neighbours: How many sentences on each side of the trigger's the argument pass also reads, and finds arguments
            in. It reads fewer where they do not fit the encoder. Not in the paper.
    """

    shared_encoder: bool = False
    marker: Literal["auto", "segment", "vector"] = "auto"
    role_weights: Literal["rf-ief", "equal"] = "rf-ief"
    argument_weight: float = 1.0
    units: Literal["word", "subword"] = "word"
    seen_roles_only: bool = False
    knows_type: bool = False
    neighbours: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.argument_weight <= 0 or self.neighbours < 0:
            raise EventlightError("argument_weight must be above 0, and neighbours cannot be negative.")

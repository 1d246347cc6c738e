"""The schema model's settings."""

from dataclasses import dataclass

from eventlight.errors import EventlightError
from eventlight.models.base import Settings


@dataclass(frozen=True, kw_only=True)
class SchemaSettings(Settings):
    """
    Args:
        width: The width of the layers that find an event's arguments. It is even.
        argument_weight: The weight of the argument loss, relative to the trigger loss.
    """

    width: int = 256
    argument_weight: float = 0.3

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.width < 2 or self.width % 2 or self.argument_weight <= 0:
            raise EventlightError("width must be an even number from 2 up, and argument_weight above 0.")

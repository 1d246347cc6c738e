"""Eventlight reads events, and the relations between them, out of text."""

from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from eventlight.document import Annotated, Argument, Document, Entity, Event, Relation
from eventlight.errors import EventlightError

if TYPE_CHECKING:
    from eventlight.pipeline import load

__all__ = ["Annotated", "Argument", "Document", "Entity", "Event", "EventlightError", "Relation", "load"]

__version__ = version("eventlight")


def __getattr__(name: str) -> Any:
    # `load` brings in torch, which reading and converting files do without.
    if name == "load":
        from eventlight.pipeline import load

        return load
    raise AttributeError(f"module 'eventlight' has no attribute {name!r}")

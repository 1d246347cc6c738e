"""Eventlight reads events, and the relations between them, out of text."""

from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from eventlight.document import Annotated, Argument, Document, Entity, Event, Relation
from eventlight.errors import EventlightError

if TYPE_CHECKING:
    from eventlight.new_types import add_type
    from eventlight.pipeline import load

__all__ = ["Annotated", "Argument", "Document", "Entity", "Event", "EventlightError", "Relation", "add_type", "load"]

__version__ = version("eventlight")


def __getattr__(name: str) -> Any:
    # These bring in torch, which reading and converting files do without.
    if module := {"load": "pipeline", "add_type": "new_types"}.get(name):
        return getattr(import_module(f"eventlight.{module}"), name)
    raise AttributeError(f"module 'eventlight' has no attribute {name!r}")

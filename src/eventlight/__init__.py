"""Eventlight reads events, and the relations between them, out of text."""

from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from eventlight.document import Annotated, Argument, ClusterRelation, Document, Entity, Event, Relation, When
from eventlight.errors import EventlightError

if TYPE_CHECKING:
    from eventlight.collection import Collection, collect
    from eventlight.extraction.loading import load
    from eventlight.formats import to_dataframe
    from eventlight.new_types import add_type
    from eventlight.page import view

__all__ = [
    "Annotated",
    "Argument",
    "ClusterRelation",
    "Collection",
    "Document",
    "Entity",
    "Event",
    "EventlightError",
    "Relation",
    "When",
    "add_type",
    "collect",
    "load",
    "to_dataframe",
    "view",
]

__version__ = version("eventlight")


def __getattr__(name: str) -> Any:
    # These bring in torch or Jinja, which reading and converting files do without.
    homes = {"load": "extraction.loading", "view": "page", "add_type": "new_types", "to_dataframe": "formats"}
    homes |= dict.fromkeys(("Collection", "collect"), "collection")
    if module := homes.get(name):
        return getattr(import_module(f"eventlight.{module}"), name)
    raise AttributeError(f"module 'eventlight' has no attribute {name!r}")

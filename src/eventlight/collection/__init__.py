"""A growing file of documents, with one row for each real event that they tell of. Only adding needs torch."""

from eventlight.collection.collection import Collection, collect
from eventlight.collection.database import Busy, NotFound, is_collection
from eventlight.collection.listing import Page
from eventlight.collection.query import Query

__all__ = ["Busy", "Collection", "NotFound", "Page", "Query", "collect", "is_collection"]

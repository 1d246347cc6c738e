"""A collection's page: with its events in it, or asking a server for them."""

import json
import logging
from functools import cache
from typing import Any

from eventlight.collection import Collection
from eventlight.page.rendering import TEMPLATES, Page, rendered

log = logging.getLogger(__name__)

# One file holds this many events, and the whole text of this many of their documents.
MOST_EVENTS, MOST_TEXTS = 10_000, 2000
STYLES = ("collection", "event")
SCRIPTS = ("state", "loading", "sidebar", "timeline", "map", "table", "event", "sources", "edits", "main")


def collection_page(collection: Collection, note: str = "") -> Page:
    data = collection.snapshot(MOST_EVENTS, MOST_TEXTS)
    data["about"]["name"] = collection.path.name
    if (held := len(data["events"])) < data["about"]["events"]:
        cut = f"the {held:,} of {data['about']['events']:,} events that have the most sources"
        note = f"{note} This page holds {cut}. `eventlight serve` shows all.".strip()
        log.warning(f"The page holds {cut}. `eventlight serve {collection.path}` shows all.")
    return rendered("collection", STYLES, ("cells", "files", "embedded", *SCRIPTS), data | _outlines(), note)


@cache
def served_page() -> Page:
    """It holds nothing of any collection, and asks the address that it came from."""
    return rendered("collection", STYLES, ("cells", "served", *SCRIPTS), _outlines(), is_served=True)


def _outlines() -> dict[str, Any]:
    return {"outlines": json.loads((TEMPLATES / "collection" / "outlines.json").read_bytes())}

"""Annotated documents as one HTML page that needs no network."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from jinja2 import Environment, PackageLoader

from eventlight.document import Document, Event
from eventlight.files import write_text

__all__: list[str] = []


def write_page(documents: Sequence[Document], path: Path, note: str = "") -> None:
    template = Environment(loader=PackageLoader("eventlight"), autoescape=True).get_template("page.html")
    write_text(path, template.render(documents=documents, note=note, pieces=_pieces))


def _pieces(document: Document) -> list[tuple[str, list[Event]]]:
    """The text, cut at the ends of triggers, with the events that each piece belongs to."""
    events = document.events or ()
    cuts = sorted({0, len(document.text), *(end for event in events for end in event.trigger)})
    return [
        (document.text[start:end], [event for event in events if event.trigger[0] <= start < event.trigger[1]])
        for start, end in pairwise(cuts)
    ]

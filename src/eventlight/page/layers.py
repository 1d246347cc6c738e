"""A document's events and links, as the page's script reads them."""

from typing import Any

from eventlight.document import Document, Event
from eventlight.event_words import sure_mentions
from eventlight.formats.tables import other_name
from eventlight.graph import edges, nodes
from eventlight.page.date_scores import date_scores
from eventlight.salience import with_salience

WINDOW_NOTES = {
    "relations_within_events": "Relations were scored only between events at most {} apart.",
    "coreference_within_events": "Each mention was compared with the {} before it only.",
}


def in_text_order(document: Document) -> list[Event]:
    """The page names an event by its place in this list."""
    return sorted(document.events or (), key=lambda event: event.trigger)


def rounded(score: float | None) -> float | None:
    # NaN, which a user's file can hold, is not JSON.
    return round(score, 3) if score is not None and abs(score) < float("inf") else None


def layers(document: Document) -> dict[str, Any]:
    """A node is a cluster, named by the place of its first mention. Links join nodes."""
    events, dated = in_text_order(with_salience(document)), date_scores(document)
    sure = sure_mentions(document)
    place = {event.id: index for index, event in enumerate(events)}
    node = {event.id: place[name] for name, members in nodes(document).items() for event in members}
    # A cluster's link scores 1 where its mentions' links have no score, and the page should not show that.
    scored = any(link.score is not None for link in document.relations or document.cluster_relations or ())
    return {
        "events": [
            _given(
                type=event.type,
                span=event.trigger,
                score=rounded(event.score),
                node=node[event.id],
                salience=rounded(event.salience) or 0,
                sure=event.id in sure,
                arguments=[
                    _given(role=own.role, span=own.span, score=rounded(own.score), name=other_name(document, own))
                    for own in event.arguments
                ],
                negated=event.negated,
                modal=event.modal,
                when=event.when and _given(days=(event.when.start, event.when.end), score=rounded(dated.get(event.id))),
            )
            for event in events
        ],
        # Links outnumber events five to one, so they go without the names of their fields.
        "links": [
            (
                *(node[link.source], node[link.target], link.type, int(link.directed)),
                rounded(link.score) if scored or link.against else None,
                *((len(link.evidence), len(link.against)) if link.against else ()),
            )
            for link in edges(document)
        ],
        "notes": [note.format(document.meta[key]) for key, note in WINDOW_NOTES.items() if key in document.meta],
    }


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None and value is not False}

"""Annotated documents as one HTML page that needs no network."""

import html
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.files import write_text
from eventlight.graph import edges, nodes
from eventlight.protocols.relation_types import RelationType, meanings

__all__ = ["Page", "view"]

log = logging.getLogger(__name__)

MOST_DOCUMENTS = 2000
WINDOW_NOTES = {
    "relations_within_events": "Relations were scored only between events at most {} apart.",
    "coreference_within_events": "Each mention was compared with the {} before it only.",
}


@dataclass(frozen=True, repr=False)
class Page:
    """As the last value of a notebook's cell, it displays there."""

    html: str

    def save(self, path: str | Path) -> None:
        write_text(Path(path), self.html)

    def _repr_html_(self) -> str:
        style = "width:100%;height:720px;border:1px solid #ccc"
        page = html.escape(self.html)
        return f'<iframe sandbox="allow-scripts" title="Events" style="{style}" srcdoc="{page}"></iframe>'


def view(
    documents: Document | Iterable[Document],
    gold: Iterable[Document] | None = None,
    note: str = "",
    task: str | None = None,
) -> Page:
    """A page of the first 2,000 documents. With `gold` documents of the same ids, it shows the errors too.

    Errors are those of the layers that were predicted. `task` says which that is where nothing of it was found:
    "arguments", or a relation task.
    """
    shown = [documents] if isinstance(documents, Document) else list(islice(documents, MOST_DOCUMENTS + 1))
    if len(shown) > MOST_DOCUMENTS:
        shown, note = shown[:-1], f"{note} Only the first {MOST_DOCUMENTS:,} documents are on this page.".strip()
        log.warning(f"The page holds the first {MOST_DOCUMENTS:,} documents.")
    data: list[dict[str, Any]] = [
        {"id": each.id, "date": each.date, "text": each.text, "predicted": _layers(each)} for each in shown
    ]
    if gold is not None:
        answers = _answers(shown, gold)
        for entry, answer, errors in zip(data, answers, _errors(shown, answers, task), strict=True):
            entry |= {"gold": _layers(answer), "errors": errors}
    template = Environment(loader=PackageLoader("eventlight"), autoescape=True).get_template("page.html")
    return Page(template.render(documents=data, note=note))


def _rounded(score: float | None) -> float | None:
    # NaN, which a user's file can hold, is not JSON.
    return round(score, 3) if score is not None and abs(score) < float("inf") else None


def _layers(document: Document) -> dict[str, Any]:
    """Events in text order. A node and a link's ends are the places of first mentions among them."""
    events = sorted(document.events or (), key=lambda event: event.trigger)
    place = {event.id: index for index, event in enumerate(events)}
    node = {event.id: place[name] for name, members in nodes(document).items() for event in members}
    return {
        "events": [
            {
                "type": event.type,
                "span": event.trigger,
                "score": _rounded(event.score),
                "node": node[event.id],
                "arguments": [
                    {"role": each.role, "span": each.span, "score": _rounded(each.score)} for each in event.arguments
                ],
            }
            for event in events
        ],
        "links": [
            {
                "source": node[link.source],
                "target": node[link.target],
                "type": link.type,
                "directed": link.directed,
                "score": _rounded(link.score),
                "evidence": len(link.evidence),
                "against": len(link.against),
            }
            for link in edges(document)
        ],
        "notes": [note.format(document.meta[key]) for key, note in WINDOW_NOTES.items() if key in document.meta],
    }


def _answers(documents: Sequence[Document], gold: Iterable[Document]) -> list[Document]:
    wanted = {document.id for document in documents}
    by_id = {answer.id: answer for answer in gold if answer.id in wanted}
    if wrong := [each.id for each in documents if each.id not in by_id or by_id[each.id].text != each.text]:
        raise EventlightError(f'no gold document has the id "{wrong[0]}" and the same text. Give the same documents.')
    return [by_id[document.id] for document in documents]


def _errors(documents: Sequence[Document], gold: Sequence[Document], task: str | None) -> list[list[dict[str, Any]]]:
    """What the scorers count against each document, for the layers that any prediction has."""
    from eventlight.scoring import CoreferenceMetric, DocumentMetric, EventMetric, RelationMetric

    if not (task == "arguments" or any(event.arguments for each in documents for event in each.events or ())):
        gold = [
            replace(each, events=each.events and tuple(replace(e, arguments=()) for e in each.events)) for each in gold
        ]
    names = {link.type for each in (*documents, *gold) for link in each.relations or ()}
    declared = [RelationType(name, name) for name in sorted(names) if name.casefold() not in meanings(())]
    known, links = meanings(declared), [link for each in documents for link in each.relations or ()]
    if not links and any(each.relations is not None for each in documents):
        links = [link for each in gold for link in each.relations or ()]
    if task in {kind.task for kind, _ in known.values()}:
        links = [
            link
            for each in (*documents, *gold)
            for link in each.relations or ()
            if known[link.type.casefold()][0].task == task
        ]
    tasks = {known[link.type.casefold()][0].task for link in links}
    directed = {known[link.type.casefold()][0].task for link in links if link.directed}
    metrics: list[DocumentMetric] = [
        EventMetric(),
        *(RelationMetric(name, declared, name in directed) for name in sorted(tasks)),
    ]
    metrics += [CoreferenceMetric(typed=False)] if any(each.clusters is not None for each in documents) else []
    return [
        [
            {
                "outcome": mistake.outcome.name,
                "label": "coreference" if mistake.label == "link" else mistake.label,
                "spans": mistake.spans,
            }
            for metric in metrics
            for mistake in metric.mistakes(*pair)
            if mistake.label != "mention"
        ]
        for pair in zip(documents, gold, strict=True)
    ]

"""Annotated documents, or a collection, as one HTML page that needs no network."""

import logging
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from eventlight.collection import Collection
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.page.collected import collection_page, served_page
from eventlight.page.layers import layers
from eventlight.page.rendering import Page, rendered

__all__ = ["Page", "served_page", "view"]

log = logging.getLogger(__name__)

MOST_DOCUMENTS = 2000
STYLES = ("overview", "reader")
SCRIPTS = (
    *("graphs", "data", "state", "filters", "labels", "ranking", "sidebar", "timeline", "table"),
    *("text", "causes", "order", "errors", "details", "reader", "main"),
)


def view(
    documents: Document | Iterable[Document] | Collection,
    gold: Iterable[Document] | None = None,
    note: str = "",
    task: str | None = None,
) -> Page:
    """A page of a collection, or of the first 2,000 documents. With `gold` ones of the same ids, it shows errors too.

    Errors are those of the layers that were predicted. `task` says which that is where nothing of it was found:
    "arguments", or a relation task.
    """
    if isinstance(documents, Collection):
        if gold is not None:
            raise EventlightError("a collection's page shows no errors. Leave out the gold documents.")
        return collection_page(documents, note)
    shown = [documents] if isinstance(documents, Document) else list(islice(documents, MOST_DOCUMENTS + 1))
    if len(shown) > MOST_DOCUMENTS:
        shown, note = shown[:-1], f"{note} Only the first {MOST_DOCUMENTS:,} documents are on this page.".strip()
        log.warning(f"The page holds the first {MOST_DOCUMENTS:,} documents.")
    data = list(map(_entry, shown))
    if gold is not None:
        # The scorers import torch.
        from eventlight.page.mistakes import mistakes

        answers = _answers(shown, gold)
        for entry, answer, errors in zip(data, answers, mistakes(shown, answers, task), strict=True):
            entry |= {"gold": layers(answer), "errors": errors}
    return rendered("documents", STYLES, SCRIPTS, data, note)


def _entry(document: Document) -> dict[str, Any]:
    title = document.meta.get("title")
    return {
        "id": document.id,
        "title": title.strip() if isinstance(title, str) else "",
        "date": document.date,
        "text": document.text,
        "sentences": [start for start, _ in document.sentences] if document.sentences else None,
        "predicted": layers(document),
    }


def _answers(documents: Sequence[Document], gold: Iterable[Document]) -> list[Document]:
    wanted = {document.id for document in documents}
    by_id = {answer.id: answer for answer in gold if answer.id in wanted}
    if wrong := [each.id for each in documents if each.id not in by_id or by_id[each.id].text != each.text]:
        raise EventlightError(f'no gold document has the id "{wrong[0]}" and the same text. Give the same documents.')
    return [by_id[document.id] for document in documents]

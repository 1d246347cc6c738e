"""Annotated documents as one HTML page that needs no network."""

import html
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.files import write_text
from eventlight.outputs import Writer
from eventlight.page.layers import layers

__all__ = ["Page", "view"]

log = logging.getLogger(__name__)

MOST_DOCUMENTS = 2000


@dataclass(frozen=True, repr=False)
class Page:
    """As the last value of a notebook's cell, it displays there."""

    html: str

    def save(self, path: str | Path, overwrite: bool = False) -> None:
        """Without `overwrite`, it replaces only an empty file, or a page of `view`'s that has not changed since."""
        self.write(Path(path).expanduser(), Writer("view", overwrite))

    def write(self, path: Path, writer: Writer) -> None:
        with writer.writing(path):
            write_text(path, self.html)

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
        {"id": each.id, "title": _title(each), "date": each.date, "text": each.text, "predicted": layers(each)}
        for each in shown
    ]
    if gold is not None:
        # The scorers import torch.
        from eventlight.page.mistakes import mistakes

        answers = _answers(shown, gold)
        for entry, answer, errors in zip(data, answers, mistakes(shown, answers, task), strict=True):
            entry |= {"gold": layers(answer), "errors": errors}
    environment = Environment(loader=PackageLoader("eventlight.page"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return Page(environment.get_template("page.html").render(documents=data, note=note))


def _title(document: Document) -> str:
    title = document.meta.get("title")
    return title.strip() if isinstance(title, str) else ""


def _answers(documents: Sequence[Document], gold: Iterable[Document]) -> list[Document]:
    wanted = {document.id for document in documents}
    by_id = {answer.id: answer for answer in gold if answer.id in wanted}
    if wrong := [each.id for each in documents if each.id not in by_id or by_id[each.id].text != each.text]:
        raise EventlightError(f'no gold document has the id "{wrong[0]}" and the same text. Give the same documents.')
    return [by_id[document.id] for document in documents]

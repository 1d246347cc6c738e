"""The openings of Wikinews articles, model-labelled with every layer. The labels ship as offsets, without any text."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from eventlight.datamodules.offset_labels import was_labelled, with_links
from eventlight.document import UNTYPED, Annotated, Argument, Document, Event
from eventlight.errors import EventlightError
from eventlight.formats.corpora.record_files import line_records
from eventlight.formats.own_files import read_jsonl
from eventlight.protocols.excerpts import excerpt
from eventlight.protocols.general_roles import GENERAL_ROLES

LABELS = Path(__file__).with_name("labels") / "wikinews.jsonl"


def read_labelled_wikinews(folder: Path) -> dict[str, list[Document]]:
    """`folder` has the articles as JSONL. Each gives two documents, since only its first sentences have roles."""
    articles = {document.id: document for document in read_jsonl(folder).documents}
    splits: dict[str, list[Document]] = defaultdict(list)
    for _, labels in line_records(LABELS):
        article = articles.get(labels["id"])
        text = article.text[: labels["sentences"][-1][1]] if article else ""
        if not article or not was_labelled(text, labels):
            raise EventlightError(
                f'{folder} lacks the article "{labels["id"]}" as it was labelled. Set the weight of wikinews to 0.'
            )
        document = _labelled(Document(article.id, text, article.date, labels["sentences"]), labels)
        splits[labels["split"]] += [document, *_lead(document, labels)]
    return dict(splits)


def _labelled(document: Document, labels: dict[str, Any]) -> Document:
    events = [
        Event(f"e{number}", UNTYPED, span, negated=number in labels["negated"], modal=number in labels["modal"])
        for number, span in enumerate(labels["triggers"])
    ]
    return with_links(replace(document, events=tuple(events), annotated=Annotated(roles=())), labels, labels["causes"])


def _lead(document: Document, labels: dict[str, Any]) -> list[Document]:
    arguments = defaultdict(list)
    for number, role, *span in labels["arguments"]:
        arguments[f"e{number}"].append(Argument(role, (span[0], span[1])))
    events = tuple(Event(each.id, UNTYPED, each.trigger, tuple(arguments[each.id])) for each in document.events or ())
    # The whole article has taught these triggers already.
    annotated = Annotated(event_types=(), roles=tuple(GENERAL_ROLES))
    whole = Document(f"{document.id} lead", document.text, None, document.sentences, events=events, annotated=annotated)
    return [excerpt(whole, range(count))] if (count := labels["sentences_with_roles"]) else []

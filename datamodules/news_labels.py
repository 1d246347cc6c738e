"""The openings of ECB+'s and tdg's articles, model-labelled with triggers, roles, clusters, causes and order.

labels/news.md says what the labels mean. They teach no types and no attributes.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from eventlight.datamodules.offset_labels import Labels, near_mentions, was_labelled, with_links
from eventlight.document import UNTYPED, Annotated, Argument, Document, Event
from eventlight.errors import EventlightError
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpora.ecbplus import read_ecbplus
from eventlight.formats.corpora.record_files import line_records
from eventlight.formats.corpora.tdg import read_tdg
from eventlight.protocols.excerpts import excerpt
from eventlight.protocols.general_roles import GENERAL_ROLES

LABELS = Path(__file__).with_name("labels") / "news.jsonl"


def read_labelled_ecbplus(folder: Path) -> dict[str, list[Document]]:
    """Train and dev documents, from the topics of ECB+'s own train and dev parts."""
    return _read("ecbplus", folder, read_ecbplus(folder).documents)


def read_labelled_tdg(folder: Path) -> dict[str, list[Document]]:
    """Train and dev documents, from tdg's own train and dev parts."""
    return _read("tdg", folder, read_tdg(folder).documents)


def _read(corpus: str, folder: Path, documents: Iterable[Document]) -> dict[str, list[Document]]:
    articles = {document.id: document for document in documents}
    splits: dict[str, list[Document]] = defaultdict(list)
    for _, labels in line_records(LABELS):
        if labels["corpus"] != corpus:
            continue
        article = articles.get(labels["id"])
        opening = article and _opening(detokenised(article) if corpus == "ecbplus" else article, labels["sentences"])
        if not opening or not was_labelled(opening.text, labels):
            raise EventlightError(
                f'{folder} lacks the article "{labels["id"]}" as it was labelled. '
                "Remove the folder, so that the corpus is downloaded."
            )
        splits[labels["split"]].append(_labelled(opening, labels))
    return dict(splits)


def _opening(article: Document, numbers: list[int]) -> Document:
    """These of the article's sentences, without its corpus's own labels."""
    bare = Document(article.id, article.text, article.date, article.sentences)
    return excerpt(bare, (number for number in numbers if number < len(article.sentences or ())))


def _labelled(opening: Document, labels: Labels) -> Document:
    arguments = defaultdict(list)
    for number, role, start, end in labels["arguments"]:
        arguments[number].append(Argument(role, (start, end)))
    events = tuple(
        Event(f"e{number}", UNTYPED, span, tuple(arguments[number])) for number, span in enumerate(labels["triggers"])
    )
    document = Document(
        opening.id,
        opening.text,
        opening.date,
        opening.sentences,
        events=events,
        annotated=Annotated(roles=GENERAL_ROLES),
    )
    return with_links(document, labels, near_mentions(document, labels, labels["causes"]))

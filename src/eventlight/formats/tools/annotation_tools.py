"""What the readers of annotation tools share. In those tools, coreference is one more relation."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from eventlight.document import Document, Entity, Event, Relation, in_text_order
from eventlight.errors import unknown
from eventlight.formats.corpus import Corpus
from eventlight.protocols.excerpts import connected


@dataclass
class Markup:
    """What a tool's file says of one text. Events have the tool's ids, and `links` include coreference.

    It is not `whole` if a span had to be dropped.
    """

    entities: list[Entity] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    links: list[Relation] = field(default_factory=list)
    whole: bool = True


def is_coreference(label: str) -> bool:
    return label.lower().startswith(("coref", "equiv", "same"))


def check_event_types(event_types: Collection[str], labels: Collection[str]) -> None:
    if wrong := sorted(set(event_types) - set(map(str.casefold, labels))):
        raise unknown("label", wrong[0], sorted(labels))


def with_markup(
    document: Document, markup: Markup, dropped: Counter[str], corefers: Callable[[str], bool] = is_coreference
) -> Document:
    """Where a span was dropped, an unmarked word may be an event, and the document must not teach otherwise."""
    events, links = markup.events, list(dict.fromkeys(link for link in markup.links if link.source != link.target))
    dropped["relations that are repeated, or from an event to itself"] += len(markup.links) - len(links)
    if not (markup.whole or events):
        return replace(document, entities=tuple(markup.entities) or None)
    place = {event.id: index for index, event in enumerate(events)}
    same = ((place[link.source], place[link.target]) for link in links if corefers(link.type))
    return replace(
        document,
        entities=tuple(markup.entities),
        events=in_text_order(events),
        relations=tuple(link for link in links if not corefers(link.type)),
        clusters=tuple(tuple(events[at].id for at in group) for group in connected(len(events), same) if group[1:]),
        annotated=document.annotated if markup.whole else replace(document.annotated, event_types=(), roles=()),
    )


def fill(corpus: Corpus, read: Sequence[tuple[str, Document, int | None]]) -> Corpus:
    """Add documents to their splits. Those that were written from here have a place, and go back into that order.

    The tools do not say what was looked for, so among the others a layer that none uses counts as unannotated.
    """
    foreign = [document for _, document, place in read if place is None]
    layers = ("entities", "relations", "clusters")
    unused: dict[str, Any] = {name: None for name in layers if not any(getattr(each, name) for each in foreign)}
    corpus.splits = {split: [] for split in (*corpus.splits, *(split for split, _, _ in read))}
    for split, document, place in sorted(read, key=lambda item: (item[2] is None, item[2] or 0)):
        corpus.add(split, replace(document, **unused) if place is None else document)
    return corpus

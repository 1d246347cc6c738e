"""What the readers of annotation tools share. In those tools, coreference is one more relation."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from eventlight.document import Document, Event, Relation
from eventlight.errors import unknown
from eventlight.formats.corpus import Corpus
from eventlight.protocols.excerpts import connected

__all__: list[str] = []


def is_coreference(label: str) -> bool:
    return label.lower().startswith(("coref", "equiv", "same"))


def check_event_types(event_types: Collection[str], labels: Collection[str]) -> None:
    if wrong := sorted(set(event_types) - set(map(str.casefold, labels))):
        raise unknown("label", wrong[0], sorted(labels))


def with_links(document: Document, events: Sequence[Event], links: Sequence[Relation]) -> Document:
    place = {event.id: index for index, event in enumerate(events)}
    same = ((place[link.source], place[link.target]) for link in links if is_coreference(link.type))
    clusters = tuple(tuple(events[index].id for index in group) for group in connected(len(events), same) if group[1:])
    relations = tuple(
        dict.fromkeys(link for link in links if not is_coreference(link.type) and link.source != link.target)
    )
    return replace(
        document, events=tuple(sorted(events, key=lambda event: event.trigger)), relations=relations, clusters=clusters
    )


def without_unused_layers(corpus: Corpus) -> Corpus:
    """The tools do not say what was looked for, so a layer that no document uses counts as unannotated."""
    unused = [
        name
        for name in ("entities", "relations", "clusters")
        if not any(getattr(each, name) for each in corpus.documents)
    ]
    splits = {name: [replace(each, **dict.fromkeys(unused)) for each in own] for name, own in corpus.splits.items()}  # type: ignore[arg-type]
    return replace(corpus, splits=splits)

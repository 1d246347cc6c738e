"""Documents that go to an annotation tool and come back corrected.

A tool can show only part of a document, so the original travels with it. What the tool shows is taken from the tool,
and the rest from the original, for every item that is still there.
"""

import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from statistics import fmean
from typing import Any, TypeVar

from eventlight.document import UNTYPED, Annotated, Document, Event, Relation, Span, When
from eventlight.errors import EventlightError
from eventlight.formats.tokenised import checked, required
from eventlight.formats.tools.annotation_tools import Markup, with_markup
from eventlight.protocols.pairs import keep_events
from eventlight.reading.records import UniqueIds, from_record
from eventlight.words import trimmed

Item = TypeVar("Item")

COREFERENCE = "Coreference"
FLAGS = ("negated", "modal")


@dataclass(frozen=True)
class Labels:
    """All that an annotator can choose from."""

    event_types: list[str]
    roles: list[str]
    entity_types: list[str]
    relation_types: list[str]

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "Labels":
        events = [event for each in documents for event in each.events or ()]
        labels = cls(
            sorted({event.type for event in events}) or [UNTYPED],
            sorted({argument.role for event in events for argument in event.arguments}),
            sorted({entity.type for each in documents for entity in each.entities or ()}),
            sorted({link.type for each in documents for link in each.relations or ()}) or ["BEFORE", "CAUSE"],
        )
        if odd := [name for names in vars(labels).values() for name in names if not name.isprintable()]:
            raise EventlightError(f"the label {odd[0]!a} has a character that a tool cannot show. Rename it.")
        if COREFERENCE in labels.relation_types:
            raise EventlightError(f'"{COREFERENCE}" stands for clusters in the tools. Rename that relation type.')
        return labels


def certainty(document: Document) -> float | None:
    """The mean score of its events, arguments and relations."""
    events = document.events or ()
    items = (*events, *(argument for event in events for argument in event.arguments), *(document.relations or ()))
    scores = [item.score for item in items if item.score is not None]  # type: ignore[attr-defined]
    return fmean(scores) if scores else None


def is_predicted(document: Document) -> bool:
    """Only a model's annotations have scores."""
    return certainty(document) is not None or document.cluster_scores is not None


def unannotated(document: Document, layers: Iterable[str] = ("events", "relations", "clusters")) -> Document:
    """Without these layers, and what was derived from them."""
    cleared: dict[str, Any] = dict.fromkeys((*layers, "cluster_scores", "cluster_relations"))
    annotated = replace(document.annotated, pairs=None) if "relations" in cleared else document.annotated
    return replace(document, annotated=annotated, **cleared)


def without_predictions(document: Document) -> Document:
    """Without each layer that has a score. Given events stay, where a model only linked them."""
    if not document.events or certainty(replace(document, relations=None, cluster_relations=None)) is not None:
        return unannotated(document)
    has_scores = {
        "clusters": document.cluster_scores is not None,
        "relations": any(link.score is not None for link in document.relations or ()),
    }
    return unannotated(document, filter(has_scores.get, has_scores))


def least_certain_first(documents: Iterable[Document]) -> list[tuple[int, Document]]:
    """Each with its place among the given ones. Those without a score come last."""
    given = list(map(_without_blank_spans, documents))
    ids = UniqueIds()
    for number, document in enumerate(given, start=1):
        ids.add(document.id, f"document {number}")
    return sorted(enumerate(given), key=lambda item: ((score := certainty(item[1])) is None, score))


def _without_blank_spans(document: Document) -> Document:
    def shows(span: Span) -> bool:
        return bool(document.slice(span).strip())

    events, entities = document.events or (), document.entities or ()
    spans = [each.span for each in (*entities, *(own for event in events for own in event.arguments))]  # type: ignore[attr-defined]
    if all(map(shows, (*spans, *(event.trigger for event in events)))):
        return document
    warnings.warn(f'Document "{document.id}" has spans of white space alone, which are left out.', stacklevel=2)
    kept = keep_events(document, lambda event: shows(event.trigger)) if events else document
    return replace(
        kept,
        entities=kept.entities and tuple(each for each in entities if shows(each.span)),
        events=kept.events
        and tuple(replace(e, arguments=tuple(a for a in e.arguments if shows(a.span))) for e in kept.events),
    )


def event_id(index: int) -> str:
    """In the tools."""
    return f"E{index + 1}"


def spell_when(when: When) -> str:
    return when.start if when.start == when.end else f"{when.start}/{when.end}"


def parse_when(written: str, dropped: Counter[str]) -> When | None:
    start, _, end = map(str.strip, written.partition("/"))
    try:
        return When(start, end or start)
    except EventlightError:
        dropped["values of when that are not YYYY-MM-DD or YYYY-MM-DD/YYYY-MM-DD"] += 1
        return None


@dataclass(frozen=True)
class Original:
    """A document as it was sent to a tool, and its place among the others."""

    document: Document
    place: int

    def record(self) -> dict[str, Any]:
        return {"place": self.place, "document": self.document.to_dict()}

    @classmethod
    def of(cls, record: Any, text: str) -> "Original":
        """`text` stands in where the record has none."""
        document = required(checked(record, dict, "the original"), "document", dict)
        return cls(from_record({"text": text} | document), required(record, "place", int))

    def corrected(self, markup: Markup, dropped: Counter[str]) -> Document:
        old, sources = self.document, self._sources(markup.events)
        taken = {event.id for event in old.events or ()}
        free = (name for number in count(1) if (name := f"e{number}") not in taken)
        ids = {event.id: sources[event.id].id if event.id in sources else next(free) for event in markup.events}
        events = [self._event(replace(each, id=ids[each.id]), sources.get(each.id)) for each in markup.events]
        links = [replace(link, source=ids[link.source], target=ids[link.target]) for link in markup.links]
        kept, pairs = set(ids.values()), old.annotated.pairs
        annotated = replace(old.annotated, pairs=pairs and tuple(pair for pair in pairs if kept.issuperset(pair)))
        bare = replace(unannotated(old), entities=None)
        new = with_markup(bare, replace(markup, events=events, links=links), dropped, COREFERENCE.__eq__)
        entities = _merged(new.entities or (), old.entities, lambda each: (each.type, self._trimmed(each.span)))
        if new.events is None:
            return replace(new, entities=entities)
        same_events = kept == taken
        by_id = {event.id: event for event in new.events}
        same_clusters = _groups(new.clusters) == _groups(old.clusters)
        relations = _merged(new.relations or (), old.relations, _relation_key)
        annotated = _covering(annotated, [link for link in relations or () if link not in (old.relations or ())])
        same_graph = same_events and same_clusters and relations == old.relations
        return replace(
            new,
            entities=entities,
            events=tuple(by_id[each.id] for each in old.events or ()) if same_events else new.events,
            relations=relations,
            clusters=_among(old.clusters, kept) if same_clusters else new.clusters,
            cluster_scores=old.cluster_scores if same_clusters and _among(old.clusters, kept) == old.clusters else None,
            cluster_relations=old.cluster_relations if same_graph else None,
            annotated=annotated if markup.whole else replace(annotated, event_types=(), roles=()),
        )

    def _trimmed(self, span: Span) -> Span:
        return trimmed(self.document.text, span)

    def _sources(self, events: Sequence[Event]) -> dict[str, Event]:
        """The original of each event that has one. A tool may give a deleted event's id to a new one."""
        left = {event_id(index): event for index, event in enumerate(self.document.events or ())}
        found = {}
        for event in events:
            if (old := left.get(event.id)) and old.trigger[0] < event.trigger[1] and event.trigger[0] < old.trigger[1]:
                found[event.id] = left.pop(event.id)
        redrawn = {(old.type, self._trimmed(old.trigger)): old for old in left.values()}
        for event in events:
            if event.id not in found and (old := redrawn.pop((event.type, event.trigger), None)):
                found[event.id] = old
        return found

    def _event(self, new: Event, old: Event | None) -> Event:
        # A box that is not ticked means "no" only where the question was asked.
        peers = [old] if old else self.document.events or ()
        asked = (name for name in FLAGS if any(getattr(each, name) is not None for each in peers))
        new = replace(new, **{name: bool(getattr(new, name)) for name in asked})  # type: ignore[arg-type]
        arguments = _merged(
            new.arguments, old.arguments if old else (), lambda each: (each.role, self._trimmed(each.span))
        )
        new = replace(new, arguments=arguments or (), meta={**(old.meta if old else {}), **new.meta})
        if old is None or new.trigger != self._trimmed(old.trigger):
            return new
        parts = old.parts if new.parts in (None, tuple(map(self._trimmed, sorted(old.parts or ())))) else new.parts
        trigger = old.trigger if parts == old.parts else new.trigger
        return replace(
            new, trigger=trigger, parts=parts, text=old.text, score=old.score if new.type == old.type else None
        )


def _merged(
    new: Sequence[Item], old: Sequence[Item] | None, key: Callable[[Item], Hashable]
) -> tuple[Item, ...] | None:
    """The old items that are still there, and then the added ones. A layer that was None and is empty stays None."""
    now, before = {key(item): item for item in new}, set(map(key, old or ()))
    items = (*(item for item in old or () if key(item) in now), *(now[own] for own in now if own not in before))
    return items if items or old is not None else None


def _covering(annotated: Annotated, added: Sequence[Relation]) -> Annotated:
    """Training passes over a relation whose pair or type was not looked at, and an added one was."""
    pairs, types = annotated.pairs, annotated.relation_types
    if pairs is not None:
        listed = set(map(frozenset, pairs))
        ends = {frozenset((link.source, link.target)): (link.source, link.target) for link in added}
        pairs += tuple(pair for key, pair in ends.items() if key not in listed)
    if types is not None:
        types = tuple(dict.fromkeys((*types, *(link.type for link in added))))
    return replace(annotated, pairs=pairs, relation_types=types)


def _relation_key(link: Relation) -> Hashable:
    return link.type, (link.source, link.target) if link.directed else frozenset((link.source, link.target))


def _groups(clusters: Sequence[Sequence[str]] | None) -> set[frozenset[str]]:
    return {frozenset(cluster) for cluster in clusters or () if cluster[1:]}


def _among(clusters: tuple[tuple[str, ...], ...] | None, ids: set[str]) -> tuple[tuple[str, ...], ...] | None:
    return clusters and tuple(cluster for cluster in clusters if ids.issuperset(cluster))

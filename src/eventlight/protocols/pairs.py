"""Which pairs of events are asked about, and the edits to gold relations that a protocol makes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from eventlight.document import Document, Event
from eventlight.protocols.relation_types import text_order


def ordered_events(document: Document) -> list[Event]:
    return sorted(document.events or (), key=text_order)


def candidate_pairs(document: Document, max_sentence_distance: int | None, reach: int | None = None) -> np.ndarray:
    """Rows (i, j) with i < j, indexing `ordered_events`.

    They are the document's listed pairs if it has a list, else all pairs within the sentence distance and at most
    `reach` events apart. Events outside the annotated spans are in none.
    """
    events = ordered_events(document)
    if document.annotated.pairs is not None:
        index = {event.id: number for number, event in enumerate(events)}
        listed = {tuple(sorted((index[first], index[second]))) for first, second in document.annotated.pairs}
        pairs = np.array(sorted(listed), dtype=np.int64).reshape(-1, 2)
    else:
        gaps = np.arange(1, min(len(events), (reach or len(events)) + 1))
        first, gap = np.nonzero(np.arange(len(events))[:, None] + gaps < len(events))
        pairs = np.stack([first, first + gap + 1], axis=1)
        if max_sentence_distance is not None:
            pairs = pairs[sentence_distances(document, pairs) <= max_sentence_distance]
    judged = np.array([document.is_judged(event.trigger) for event in events], dtype=bool)
    return pairs[judged[pairs].all(axis=1)]


def sentence_distances(document: Document, pairs: np.ndarray) -> np.ndarray:
    sentences = np.array([document.sentence_index(event.trigger) for event in ordered_events(document)], dtype=np.int64)
    return sentences[pairs[:, 1]] - sentences[pairs[:, 0]]


def undirected(document: Document) -> Document:
    """The document with relations that say only that two events are linked."""
    relations = document.relations and tuple(replace(relation, directed=False) for relation in document.relations)
    return replace(document, relations=relations)


def within_sentences(document: Document) -> Document:
    """The document with only its same-sentence pairs annotated."""
    events = ordered_events(document)
    pairs = tuple((events[first].id, events[second].id) for first, second in candidate_pairs(document, 0))
    listed = set(map(frozenset, pairs))
    relations = tuple(link for link in document.relations or () if {link.source, link.target} in listed)
    return replace(document, relations=relations, annotated=replace(document.annotated, pairs=pairs))


def judged_only(document: Document) -> Document:
    """The document without the events outside its annotated spans."""
    return keep_events(document, lambda event: document.is_judged(event.trigger))


def keep_events(document: Document, wanted: Callable[[Event], bool]) -> Document:
    """The document without the other events, and without everything that refers to one of them."""
    if document.events is None:
        return document
    events = tuple(filter(wanted, document.events))
    ids = {event.id for event in events}
    relations, clusters, pairs = document.relations, document.clusters, document.annotated.pairs
    return replace(
        document,
        events=events,
        cluster_scores=None,
        cluster_relations=None,
        relations=relations and tuple(link for link in relations if {link.source, link.target} <= ids),
        clusters=clusters and tuple(filter(None, (tuple(filter(ids.__contains__, chain)) for chain in clusters))),
        annotated=replace(document.annotated, pairs=pairs and tuple(filter(ids.issuperset, pairs))),
    )

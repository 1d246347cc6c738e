"""The last step of extraction, which can leave out long scores and the order links that follow from others."""

from collections.abc import Sequence
from typing import Any

from eventlight.document import Document, changed
from eventlight.graph import cluster_relations, without_implied_order
from eventlight.implied_order import without_implied
from eventlight.protocols.relation_types import RelationType

DIGITS = 3


def finished(document: Document, declared: Sequence[RelationType], compact: bool) -> Document:
    """With the relations between its clusters."""
    document = without_implied_order(document) if compact else document
    if None not in (document.clusters, document.relations):
        edges = cluster_relations(document, declared)
        document = changed(document, cluster_relations=without_implied(edges) if compact else edges)
    return _with_rounded_scores(document) if compact else document


def _with_rounded_scores(document: Document) -> Document:
    def rounded(item: Any, **parts: Any) -> Any:
        return changed(item, score=item.score and round(item.score, DIGITS), **parts)

    events = document.events and tuple(
        rounded(event, arguments=tuple(map(rounded, event.arguments))) for event in document.events
    )
    layers: dict[str, Any] = {
        name: tuple(each if each.score is None else rounded(each) for each in items)
        for name in ("entities", "relations", "cluster_relations")
        if (items := getattr(document, name))
    }
    scores = document.cluster_scores and tuple(round(score, DIGITS) for score in document.cluster_scores)
    return changed(document, events=events, cluster_scores=scores, **layers)

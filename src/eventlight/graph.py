"""A document as a graph: its nodes are clusters of mentions, and its edges follow from the mentions' relations."""

from collections import defaultdict
from collections.abc import Sequence

from eventlight.document import ClusterRelation, Document, Event, Relation
from eventlight.protocols.relation_types import RelationType, meanings

__all__ = ["cluster_relations", "nodes"]


def nodes(document: Document) -> dict[str, list[Event]]:
    """Each cluster's mentions in text order, singletons too, under the id of its first."""
    leaders = document.cluster_leaders()
    members = defaultdict(list)
    for event in sorted(document.events or (), key=lambda event: event.trigger):
        members[leaders[event.id]].append(event)
    return {own[0].id: own for own in members.values()}


def cluster_relations(document: Document, declared: Sequence[RelationType] = ()) -> tuple[ClusterRelation, ...]:
    """At most one relation of each task between two clusters.

    Links inside a cluster are left out: an event neither causes nor precedes itself. An inverse is turned round, so
    AFTER becomes BEFORE. Where links disagree in direction or type, the side with the greater sum of scores wins, and
    a tie gives no relation. The score is that sum over the number of all the links. A link without one counts as 1.
    """
    home = {event.id: name for name, members in nodes(document).items() for event in members}
    known = meanings(declared)
    votes: dict[tuple[str, ...], dict[tuple[str, str, str, bool], list[Relation]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for link in document.relations or ():
        kind, inverted = known.get(link.type.casefold(), (RelationType(link.type, link.type), False))
        source, target = (home[link.target], home[link.source]) if inverted else (home[link.source], home[link.target])
        if source != target and not kind.no_relation:
            directed, pair = link.directed and not kind.symmetric, sorted((source, target))
            ends = (source, target) if directed else (pair[0], pair[1])
            votes[kind.task, *pair][*ends, kind.name, directed].append(link)
    found = []
    for sides in votes.values():
        sums = {side: sum(1 if link.score is None else link.score for link in links) for side, links in sides.items()}
        best, *others = sorted(sums, key=lambda side: -sums[side])
        if not others or sums[others[0]] < sums[best]:
            evidence = tuple((link.source, link.target) for link in sides[best])
            against = tuple((link.source, link.target) for side in others for link in sides[side])
            found.append(ClusterRelation(*best, sums[best] / (len(evidence) + len(against)), evidence, against))
    return tuple(found)


def edges(document: Document) -> tuple[ClusterRelation, ...]:
    """The document's own relations between clusters, or else those that follow from the built-in types."""
    return cluster_relations(document) if document.cluster_relations is None else document.cluster_relations

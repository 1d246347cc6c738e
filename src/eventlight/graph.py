"""A document as a graph: its nodes are clusters of mentions, and its edges follow from the mentions' relations."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from eventlight.document import ClusterRelation, Document, Event, Relation, changed, in_text_order
from eventlight.implied_order import earlier_and_later, implied, without_implied
from eventlight.protocols.relation_types import RelationType, meanings

# In sentences. Between near events, a chain of order links is not followed further, or a book would take hours.
LONGEST_DETOUR = 20


def nodes(document: Document) -> dict[str, list[Event]]:
    """Each cluster's mentions in text order, singletons too, under the id of its first."""
    leaders = document.cluster_leaders()
    members = defaultdict(list)
    for event in in_text_order(document.events):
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


def with_implied_order(document: Document, max_sentence_distance: int | None = None) -> Document:
    """With a BEFORE link for every two events whose order follows from its links, or for those that are this near.

    Their number grows with the square of the events'. Clusters imply nothing, since a wrong one would spread.
    """
    apart, most = _sentences_apart(document), math.inf if max_sentence_distance is None else max_sentence_distance
    found = implied(document.relations or (), lambda *pair: apart(*pair) <= most + LONGEST_DETOUR)
    added = [link for link in found if apart(link.source, link.target) <= most]
    relations = document.relations and (*document.relations, *added)
    whole = replace(document, relations=relations, order_within=None)
    if document.cluster_relations is None:
        return whole
    others = [edge for edge in document.cluster_relations if not earlier_and_later(edge)]
    return replace(whole, cluster_relations=(*others, *filter(earlier_and_later, cluster_relations(whole))))


def with_omitted_order(document: Document) -> Document:
    """What scoring and training read: the document with the implied links, if it says that they were left out."""
    return document if document.order_within is None else with_implied_order(document, document.order_within)


def without_implied_order(document: Document) -> Document:
    """Without the predicted order links that follow from others. `order_within` records how far the links reached."""
    links = document.relations or ()
    if len(kept := without_implied(links)) == len(links):
        return document
    apart = _sentences_apart(document)
    reach = max(apart(link.source, link.target) for link in links if earlier_and_later(link))
    return changed(document, relations=kept, order_within=reach)


def _sentences_apart(document: Document) -> Callable[[str, str], int]:
    sentences = {event.id: document.sentence_index(event.trigger) for event in document.events or ()}
    return lambda first, second: abs(sentences[first] - sentences[second])


def reconciled(document: Document, declared: Sequence[RelationType] = ()) -> Document:
    """Without the predicted links that its clusters or its order rule out, for layers that several models added.

    Their scores do not compare, so order goes before causes, which are the weaker output. Links without a score stay.
    """
    known, leaders = meanings(declared), document.cluster_leaders()
    kinds = {link: known[link.type.casefold()][0] for link in document.relations or () if link.type.casefold() in known}
    in_time = {link for link, kind in kinds.items() if kind.task == "causal" or kind.name == "BEFORE"}
    ordered = [link for link, kind in kinds.items() if link in in_time and link.directed and not kind.symmetric]
    ordered.sort(key=lambda link: (link.score is not None, kinds[link].task == "causal", -(link.score or 0)))
    wrong = set(ordered) - set(_fitting(document, ordered, declared))
    wrong |= {link for link in kinds if kinds[link].task == "causal" and leaders[link.source] == leaders[link.target]}
    kept = (link for link in document.relations or () if link.score is None or link not in wrong)
    return replace(document, relations=tuple(kept)) if wrong else document


def without_contradictions(document: Document, links: Sequence[Relation]) -> list[Relation]:
    """The CAUSE, BEFORE and AFTER links that fit one order of the document's clusters, in which causes come first.

    Links are taken from the best score down, and one that would close a cycle or stay inside a cluster is left out.
    """
    kept = set(map(id, _fitting(document, sorted(links, key=lambda link: -(link.score or 0)))))
    return [link for link in links if id(link) in kept]


def _fitting(
    document: Document, links: Sequence[Relation], declared: Sequence[RelationType] = ()
) -> Iterator[Relation]:
    leaders, known = document.cluster_leaders(), meanings(declared)
    order = _Order(list(dict.fromkeys(leaders.values())))
    for link in links:
        ends = leaders[link.source], leaders[link.target]
        if order.add(*(ends[::-1] if known[link.type.casefold()][1] else ends)):
            yield link


class _Order:
    """Nodes in an order that every edge follows. A new edge moves only the nodes between its ends."""

    def __init__(self, names: list[str]) -> None:
        self.names, self.places = names, {name: place for place, name in enumerate(names)}
        self.later: dict[str, set[str]] = defaultdict(set)

    def add(self, first: str, second: str) -> bool:
        """Add an edge, unless it would close a cycle."""
        start, end = self.places[second], self.places[first]
        if start <= end:
            reached, waiting = {second}, [second]
            while waiting and first not in reached:
                new = {name for name in self.later[waiting.pop()] - reached if self.places[name] <= end}
                reached |= new
                waiting += new
            if first in reached:
                return False
            self.names[start : end + 1] = sorted(self.names[start : end + 1], key=reached.__contains__)
            self.places.update(zip(self.names[start : end + 1], range(start, end + 1), strict=True))
        self.later[first].add(second)
        return True

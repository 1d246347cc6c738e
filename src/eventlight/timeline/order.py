"""Predicted order, corrected by dates and freed of cycles."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from eventlight.document import Document, Relation, When

ORDER = ("BEFORE", "AFTER", "EQUAL")

Arc = tuple[Hashable, Hashable]


def with_consistent_order(document: Document, cluster_dates: Mapping[str, When]) -> Document:
    """Predicted links that contradict their events' dates are turned round. Those that then close a cycle are dropped.

    `cluster_dates` has the date of each cluster whose mentions agree, under its leader's id.
    """
    if not any(map(_is_predicted_order, document.relations or ())):
        return document
    dates = {event.id: event.when for event in document.events or ()}
    links = [_corrected(link, dates[link.source], dates[link.target]) for link in document.relations or ()]
    dropped = _closing_cycles(links, document.cluster_leaders(), cluster_dates)
    relations = tuple(link for place, link in enumerate(links) if place not in dropped)
    if relations == document.relations:
        return document
    document = replace(document, relations=relations)
    if document.cluster_relations is None:
        return document
    from eventlight.graph import cluster_relations

    others = [link for link in document.cluster_relations if not _is_order(link)]
    return replace(document, cluster_relations=(*others, *filter(_is_order, cluster_relations(document))))


def _is_order(link: Relation) -> bool:
    return link.type.upper() in ORDER and (link.directed or link.type.upper() == "EQUAL")


def _is_predicted_order(link: Relation) -> bool:
    return link.score is not None and _is_order(link)


def _corrected(link: Relation, source: When | None, target: When | None) -> Relation:
    if source and target and _is_predicted_order(link):
        shown = "BEFORE" if source.end < target.start else "AFTER" if target.end < source.start else None
        if shown and shown != link.type.upper():
            return replace(link, type=shown, directed=True)
    return link


def _arcs(link: Relation, leaders: Mapping[str, str]) -> tuple[Arc, ...]:
    """From earlier to later, between clusters. A link inside a cluster joins its mentions."""
    ends: Arc = leaders[link.source], leaders[link.target]
    if ends[0] == ends[1]:
        ends = ("mention", link.source), ("mention", link.target)
    return {"BEFORE": (ends,), "AFTER": (ends[::-1],), "EQUAL": (ends, ends[::-1])}[link.type.upper()]


def _date_arcs(dates: Mapping[str, When]) -> Iterator[Arc]:
    """A path for each pair that dates put in order. It runs along the calendar, which takes far fewer arcs."""
    dawns, dusks = ({(when.start, 0) for when in dates.values()}, {(when.end, 1) for when in dates.values()})
    yield from pairwise(sorted(dawns | dusks))
    for name, when in dates.items():
        yield from (((when.start, 0), name), (name, (when.end, 1)))


def _has_cycle(arcs: Iterable[Arc]) -> bool:
    sorter = TopologicalSorter[Hashable]()
    for first, second in arcs:
        sorter.add(second, first)
    try:
        sorter.prepare()
    except CycleError:
        return True
    return False


def _closing_cycles(links: list[Relation], leaders: Mapping[str, str], dates: Mapping[str, When]) -> set[int]:
    """The places of the predicted links that contradict the dates, the given links or likelier predicted ones."""
    arcs = {place: _arcs(link, leaders) for place, link in enumerate(links) if _is_order(link)}
    if not _has_cycle({*_date_arcs(dates), *(arc for own in arcs.values() for arc in own)}):
        return set()
    import networkx as nx

    predicted = {place: score for place in arcs if (score := links[place].score) is not None}
    certain = [*_date_arcs(dates), *(arc for place in arcs if place not in predicted for arc in arcs[place])]
    # Only arcs inside a strongly connected part lie on a cycle, which keeps the searches below short.
    whole = nx.DiGraph([*certain, *(arc for place in predicted for arc in arcs[place])])
    part = {node: number for number, members in enumerate(nx.strongly_connected_components(whole)) for node in members}
    kept = nx.DiGraph([(first, second) for first, second in certain if part[first] == part[second]])
    kept.add_nodes_from(whole)
    support: Counter[tuple[Arc, ...]] = Counter()
    for place, score in predicted.items():
        support[arcs[place]] += score  # type: ignore[assignment]
    dropped = set()
    for place in sorted(predicted, key=lambda place: -support[arcs[place]]):
        (first, second), *both_ways = arcs[place]
        if part[first] == part[second]:
            # Two events may be simultaneous if neither precedes the other, or if they already are.
            if nx.has_path(kept, second, first) == (bool(both_ways) and nx.has_path(kept, first, second)):
                kept.add_edges_from(arcs[place])
            else:
                dropped.add(place)
    return dropped

"""Order links that follow from others: where A is before B and B before C, A is before C."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from eventlight.document import Relation

Link = TypeVar("Link", bound=Relation)


def earlier_and_later(link: Relation) -> tuple[str, str] | None:
    """None for a link that is neither BEFORE nor AFTER."""
    kind = link.type.upper() if link.directed else None
    return (link.source, link.target) if kind == "BEFORE" else (link.target, link.source) if kind == "AFTER" else None


def without_implied(links: Sequence[Link]) -> tuple[Link, ...]:
    """The transitive reduction of the order links. One without a score stays, and all do if they form a cycle."""
    arcs = list(map(earlier_and_later, links))
    later = defaultdict(set)
    for first, second in filter(None, arcs):
        later[first].add(second)
    try:
        last_to_first = list(TopologicalSorter(later).static_order())
    except CycleError:
        return tuple(links)
    # What follows an event is a set of bits, which is kept only until the last event before it has read it.
    places, follows, implied = {name: place for place, name in enumerate(last_to_first)}, dict[str, int](), set()
    readers = Counter(name for names in later.values() for name in names)
    for first in last_to_first:
        reached = 0
        for second in sorted(later[first], key=places.__getitem__, reverse=True):
            if reached >> places[second] & 1:
                implied.add((first, second))
            else:
                reached |= follows[second]
            readers[second] -= 1
            if not readers[second]:
                del follows[second]
        if readers[first]:
            follows[first] = reached | 1 << places[first]
    return tuple(link for link, arc in zip(links, arcs, strict=True) if arc not in implied or link.score is None)


def implied(links: Sequence[Relation], may_pass: Callable[[str, str], bool]) -> Iterator[Relation]:
    """The BEFORE links that follow from these and are not among them.

    A chain of links is as sure as its weakest, and an implied link has the score of its surest chain. `may_pass` says
    whether a chain from one event may go through another.
    """
    later: dict[str, dict[str, float]] = defaultdict(dict)
    for link in links:
        if arc := earlier_and_later(link):
            later[arc[0]][arc[1]] = 1.0 if link.score is None else link.score
    for first in list(later):
        waiting, reached = [(-1.0, first)], set()
        while waiting:
            doubt, name = heapq.heappop(waiting)
            if name in reached:
                continue
            reached.add(name)
            if name != first and name not in later[first]:
                yield Relation(first, name, "BEFORE", score=-doubt)
            for following, score in later[name].items():
                if may_pass(first, following):
                    heapq.heappush(waiting, (max(doubt, -score), following))

"""What our own label files share. They hold offsets and a hash but no text, and they name events by number."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import Any

from eventlight.document import Document, Relation

Labels = dict[str, Any]
Pair = Sequence[int]
MARK = re.compile(r"\[([^\]|]+)\|?(\w*)\]")


def was_labelled(text: str, labels: Labels) -> bool:
    """Whether this is the text that the offsets count in."""
    return hashlib.sha256(text.encode()).hexdigest().startswith(labels["sha256"])


def unmarked(line: str) -> tuple[str, list[tuple[int, int, str]]]:
    """A written sentence without its `[trigger|label]` marks, and each trigger's start, end and label."""
    starts = ((len(MARK.sub(r"\1", line[: mark.start()])), mark) for mark in MARK.finditer(line))
    return MARK.sub(r"\1", line), [(start, start + len(mark[1]), mark[2]) for start, mark in starts]


def near_mentions(document: Document, labels: Labels, pairs: Iterable[Pair]) -> Sequence[Pair]:
    """Links between events, as links between all their mentions that share a sentence or lie in neighbouring ones.

    A pair that would be linked both ways is left out.
    """
    same = {number: cluster for cluster in labels["clusters"] for number in cluster}
    linked = {pair for a, b in pairs for pair in product(same.get(a, [a]), same.get(b, [b]))}
    home = [document.sentence_index(span) for span in labels["triggers"]]
    return sorted((a, b) for a, b in linked if abs(home[a] - home[b]) <= 1 and (b, a) not in linked)


def with_links(document: Document, labels: Labels, causes: Iterable[Pair]) -> Document:
    """The document, whose events are e0, e1 and so on, with these causes and the labels' clusters and order."""
    steps = (pair for line in labels["timelines"] for pair in combinations(line, 2))
    before = near_mentions(document, labels, (pair for earlier, later in steps for pair in product(earlier, later)))
    links = {"CAUSE": causes, "BEFORE": before}
    return replace(
        document,
        relations=tuple(Relation(f"e{a}", f"e{b}", name) for name, pairs in links.items() for a, b in pairs),
        clusters=tuple(tuple(f"e{number}" for number in cluster) for cluster in labels["clusters"]),
    )

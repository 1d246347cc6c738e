"""Reading a long document with the joint model one part at a time, so that memory follows the part."""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from eventlight.document import Document, Event, Span
from eventlight.models.joint import mentions
from eventlight.models.joint.columns import JointRow
from eventlight.models.joint.decoding import Reading
from eventlight.tasks.parts import runs, subword_counts, word_range

# Where events are this sparse, one is not paired with those further back.
MOST_PARTS_BACK = 1


def sentence_runs(row: JointRow) -> list[slice]:
    return runs(subword_counts(row, row["sentence_sizes"]))


def read_in_parts(document: Document, row: JointRow, read: Callable[[JointRow], Reading]) -> Reading:
    """Each part starts with the sentences that hold its events' earlier partners, from up to MOST_PARTS_BACK."""
    edges, parts = np.cumsum([0, *row["sentence_sizes"]]), sentence_runs(row)
    ends = row["word_ends"][edges[1:] - 1]
    whole, starts = Reading(document, []), list[int]()
    attributes, pairs = list[np.ndarray](), dict[str, list[tuple[np.ndarray, np.ndarray]]]()
    for number, run in enumerate(parts):
        first = int(ends.searchsorted(starts[-mentions.MOST_EARLIER :][0], side="right")) if starts else run.start
        first = min(max(first, parts[max(number - MOST_PARTS_BACK, 0)].start), run.start)
        sizes, numbers = row["sentence_sizes"][first : run.stop], row["sentence_numbers"][first : run.stop]
        sentences: JointRow = {"sentence_sizes": sizes, "sentence_numbers": numbers}
        part = read(word_range(row, edges[first], edges[run.stop]) | sentences | {"document": np.array([0])})
        places = _places(whole, starts, part, boundary := ends[run.start - 1] if run.start else 0)
        if part.entities:
            whole.entities = whole.entities.followed_by(part.entities, boundary) if whole.entities else part.entities
        new = np.flatnonzero(places >= len(starts))
        for name, (own, probabilities) in part.pairs.items():
            own = places[own]
            kept = (own[:, 0] >= 0) & (own[:, 1] >= len(starts))
            pairs.setdefault(name, []).append((own[kept], probabilities[kept]))
        for name in ("events", "types", "arguments"):
            if values := getattr(part, name):
                getattr(whole, name).extend(values[place] for place in new)
        attributes += [] if part.attributes is None else [part.attributes[new]]
        starts += [part.events[place].trigger[0] for place in new]
    whole.attributes = np.concatenate(attributes) if attributes else None
    for name, found in pairs.items():
        whole.pairs[name] = np.concatenate([own for own, _ in found]), np.concatenate([own for _, own in found])
    return whole


def _places(whole: Reading, starts: list[int], part: Reading, boundary: int) -> np.ndarray:
    """Where a part's events stand among the document's, or -1 for one before the `boundary` that was not found then."""
    since = bisect_left(starts, part.events[0].trigger[0]) if part.events else len(starts)
    known = {_identity(event): place for place, event in enumerate(whole.events[since:], start=since)}
    earlier = [known.get(_identity(event), -1) for event in part.events if event.trigger[0] < boundary]
    return np.array([*earlier, *range(len(starts), len(starts) + len(part.events) - len(earlier))], dtype=np.int64)


def _identity(event: Event) -> tuple[str, str, Span]:
    return event.id, event.type, event.trigger

"""From the joint model's probabilities to a document. Thresholds enter here alone, so dev can try many of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from eventlight.document import OTHER, TENSES, UNTYPED, Argument, Document, Event, Relation, changed
from eventlight.encoding.concatenation import start_offsets
from eventlight.graph import without_contradictions
from eventlight.models.joint.argument_head import END, INSIDE, START
from eventlight.models.joint.entity_chains import with_entities
from eventlight.models.joint.entity_head import EntityReading
from eventlight.models.joint.labels import RELATIONS, JointLabels
from eventlight.models.joint.targets import CONTINUES, OUTSIDE
from eventlight.names import ORGANISATION, PLACE, chained, is_name
from eventlight.tasks.linking import average_link

# The score that a second span in one role must pass, whatever the threshold.
SECOND_SPAN = 0.7
# Added to each word's logit once a role is found. Without it, spans stop short: "on Tuesday" loses ", May 14".
INSIDE_BONUS = 1.0


@dataclass
class Reading:
    """A document's candidate events, and the probability of everything that could be said of them."""

    document: Document
    events: list[Event]  # with their scores, or else the document's own; a lesson's have its type, and may overlap
    types: list[tuple[str, float]] = field(default_factory=list)
    arguments: list[dict[int, list[Argument]]] = field(default_factory=list)  # by the number of their head
    attributes: np.ndarray | None = None  # (events, 5): negated, modal and each tense
    pairs: dict[str, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)  # (pairs, 2) and (pairs, classes)
    entities: EntityReading | None = None


def sigmoid(logits: np.ndarray) -> np.ndarray:
    """scipy has one, but takes a tenth of a cold start to import."""
    return np.exp(-np.logaddexp(0, -logits))


def trigger_spans(tags: np.ndarray, sentence_sizes: np.ndarray, least: float) -> tuple[np.ndarray, np.ndarray]:
    """The first and last word of each trigger whose score is above `least`, and those scores.

    `tags` has each word's probabilities. A word joins the trigger before it where that is likelier than not.
    """
    scores = 1 - tags[:, OUTSIDE]
    joins = (tags[:, CONTINUES] > 0.5) & (np.roll(scores, 1) > 0.25)
    joins[start_offsets(sentence_sizes)] = False
    starts = np.flatnonzero(~joins)
    spans, best = np.stack([starts, np.append(starts[1:], len(tags)) - 1], axis=1), np.maximum.reduceat(scores, starts)
    return spans[best > least], best[best > least]


def argument_spans(logits: np.ndarray, least: float) -> Iterator[tuple[int, int, float]]:
    """One role's spans with their scores, from each word's logits of start, end and inside.

    The word likeliest to be inside gives the score. Its span is the one around it with the greatest sum of logits.
    """
    inside = logits[:, INSIDE].copy()
    while (score := float(sigmoid(inside[peak := int(inside.argmax())]))) > least:
        first = peak - int((logits[peak::-1, START] + np.cumsum(inside[peak::-1] + INSIDE_BONUS)).argmax())
        last = peak + int((logits[peak:, END] + np.cumsum(inside[peak:] + INSIDE_BONUS)).argmax())
        yield first, last, score
        inside[first : last + 1], least = -np.inf, max(least, SECOND_SPAN)


def decode(reading: Reading, thresholds: Mapping[str, float], labels: JointLabels, given: bool) -> Document:
    """The document with the layers that have a threshold. `given` events all stay, with their types and attributes."""
    document = reading.document
    if reading.entities and "name" in thresholds:
        document = with_entities(document, reading.entities, thresholds["name"])
    kept = np.ones(len(reading.events), dtype=bool)
    if not given:
        kept = _kept(reading.events, thresholds, labels) & ~_ends_a_name(document, reading.events)
    events = [
        _described(reading, place, None if given else f"e{number}", thresholds, labels)
        for number, place in enumerate(np.flatnonzero(kept).tolist(), start=1)
    ]
    unread = {event.id: event for event in document.events or ()}
    document = replace(document, events=tuple((unread | {event.id: event for event in events}).values()))
    links: list[Relation] | None = None
    for name, (pairs, probabilities) in reading.pairs.items():
        if name not in thresholds:
            continue
        both = kept[pairs].all(axis=1)
        pairs, probabilities = (np.cumsum(kept) - 1)[pairs[both]], probabilities[both]
        if name == "coreference":
            document = _with_clusters(document, events, pairs, probabilities[:, 1], thresholds[name])
        else:
            links = [*(links or ()), *_links(name, events, pairs, probabilities, thresholds[name])]
    if links is None:
        return document
    return changed(document, relations=(*(document.relations or ()), *without_contradictions(document, links)))


def _kept(candidates: Sequence[Event], thresholds: Mapping[str, float], labels: JointLabels) -> np.ndarray:
    """Those above their threshold. Where two overlap, a lesson's beats an untyped one, and else the likelier stays."""
    kept = np.array([(each.score or 0) > thresholds[labels.type_threshold(each.type)] for each in candidates], bool)
    starts, ends = np.array([each.trigger for each in candidates]).reshape(-1, 2).T
    typed = [place for place, each in enumerate(candidates) if each.type != UNTYPED]
    for place in sorted(typed, key=lambda place: candidates[place].score or 0, reverse=True):
        if kept[place]:
            kept[(starts < ends[place]) & (starts[place] < ends)] = False
            kept[place] = True
    return kept


def _ends_a_name(document: Document, candidates: Sequence[Event]) -> np.ndarray:
    """The encoder may not see capitals, so it takes the last word of "Larkspur Drive" for an event."""
    names = (each for each in chained(document) if each.type in (ORGANISATION, PLACE) and is_name(document, each))
    starts = {each.span[1]: each.span[0] for each in names}
    triggers = (each.trigger for each in candidates)
    return np.array([starts.get(end, end) < start and document.text[start].isupper() for start, end in triggers], bool)


def _described(
    reading: Reading, place: int, name: str | None, thresholds: Mapping[str, float], labels: JointLabels
) -> Event:
    event = reading.events[place]
    kind = event.type
    if "type" in thresholds and kind == UNTYPED:
        likeliest, score = reading.types[place] if reading.types else (OTHER, 0)
        kind = likeliest if score > thresholds["type"] else OTHER
    said: dict[str, object] = {"id": name or event.id, "type": kind}
    if "argument" in thresholds:
        heads = labels.role_heads(kind)
        found = [
            each
            for head, own in reading.arguments[place].items()
            for each in own
            if heads.get(each.role) == head and (each.score or 0) > thresholds[labels.role_threshold(each.role, head)]
        ]
        others = (each for each in event.arguments if each.role not in heads)
        said["arguments"] = (*others, *sorted(found, key=lambda argument: argument.span))
    if reading.attributes is not None:
        negated, modal, *tenses = reading.attributes[place].tolist()
        tense = TENSES[tenses.index(max(tenses))]
        choices = {
            "negated": (negated, True, False),
            "modal": (modal, True, False),
            "tense": (max(tenses), tense, None),
        }
        for key, (score, above, below) in choices.items():
            if key in thresholds and getattr(event, key) is None:
                said[key] = above if score > thresholds[key] else below
    return changed(event, **said)


def _with_clusters(
    document: Document, events: Sequence[Event], pairs: np.ndarray, scores: np.ndarray, threshold: float
) -> Document:
    chains = [chain for chain in average_link(len(events), pairs, scores, threshold) if len(chain) > 1]
    chained = np.isin(pairs, [member for chain in chains for member in chain]).all(axis=1)
    known = dict(zip(map(tuple, pairs[chained].tolist()), scores[chained].tolist(), strict=True))
    means = (np.mean([known[pair] for pair in combinations(chain, 2) if pair in known]) for chain in chains)
    return changed(
        document,
        clusters=tuple(tuple(events[member].id for member in chain) for chain in chains),
        cluster_scores=tuple(map(float, means)),
    )


def _links(
    task: str, events: Sequence[Event], pairs: np.ndarray, probabilities: np.ndarray, threshold: float
) -> Iterator[Relation]:
    labels, scores = probabilities[:, 1:].argmax(axis=1) + 1, probabilities[:, 1:].max(axis=1)
    for place in np.flatnonzero(scores > threshold).tolist():
        first, second = (events[member] for member in pairs[place])
        yield RELATIONS[task].relation(first, second, int(labels[place]), float(scores[place]))

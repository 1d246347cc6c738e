"""What the scorers count against each document, with the events that each mistake is about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from eventlight.document import Document, Event, Span
from eventlight.graph import with_omitted_order
from eventlight.page.layers import in_text_order, rounded
from eventlight.protocols.relation_types import RelationType, meanings
from eventlight.scoring import CoreferenceMetric, DocumentMetric, EventMetric, RelationMetric


class Claim(NamedTuple):
    """Where a document states an item: its events' places, and the least score at which the page still shows it."""

    events: tuple[int, ...]
    score: float


def mistakes(documents: Sequence[Document], gold: Sequence[Document], task: str | None) -> list[list[dict[str, Any]]]:
    """Each document's missed and spurious items, for the layers that any prediction has.

    What was rightly found with a score under 1 is listed too, as "found": a higher least score makes it missed.
    """
    if not (task == "arguments" or any(event.arguments for each in documents for event in each.events or ())):
        gold = [
            replace(each, events=each.events and tuple(replace(e, arguments=()) for e in each.events)) for each in gold
        ]
    documents, gold = (list(map(with_omitted_order, side)) for side in (documents, gold))
    metrics = _metrics(documents, gold, task)
    return [
        sorted((row for metric in metrics for row in _rows(metric, *pair)), key=lambda row: row["spans"])
        for pair in zip(documents, gold, strict=True)
    ]


def _metrics(documents: Sequence[Document], gold: Sequence[Document], task: str | None) -> list[DocumentMetric]:
    every_link = [link for each in (*documents, *gold) for link in each.relations or ()]
    names = {link.type for link in every_link}
    declared = [RelationType(name, name) for name in sorted(names) if name.casefold() not in meanings(())]
    tasks = {name: kind.task for name, (kind, _) in meanings(declared).items()}
    links = [link for each in documents for link in each.relations or ()]
    if task in tasks.values():
        links = [link for link in every_link if tasks[link.type.casefold()] == task]
    elif not links and any(each.relations is not None for each in documents):
        links = every_link
    scored = sorted({tasks[link.type.casefold()] for link in links})
    directed = {tasks[link.type.casefold()] for link in links if link.directed}
    return [
        EventMetric(),
        *(RelationMetric(name, declared, name in directed) for name in scored),
        *([CoreferenceMetric(typed=False)] if any(each.clusters is not None for each in documents) else []),
    ]


def _rows(metric: DocumentMetric, predicted: Document, gold: Document) -> Iterator[dict[str, Any]]:
    """`events` are places among the predicted events for a spurious item, and otherwise among the gold ones."""
    nothing = Document(gold.id, gold.text, events=(), relations=(), clusters=())
    counted = {(each.outcome.name, each.label, each.spans) for each in metric.mistakes(predicted, gold)}
    items = {each[1:] for each in counted} | {(each.label, each.spans) for each in metric.mistakes(nothing, gold)}
    guesses, answers = _Claims(predicted, gold, metric), _Claims(gold, gold, metric)
    for label, spans in sorted(items):
        if label == "mention":
            continue
        guessed, right = guesses.of(label, spans), answers.of(label, spans)
        if isinstance(metric, EventMetric):
            # One role of one span is an item for each event type that has it.
            kind, _, name = label.partition(" ")
            outcomes = {
                key: "spurious" if key not in right else "found" if key in guessed else "missed"
                for key in guessed | right
            }
        else:
            kind, name = _kind_of_pair(metric), label
            outcomes = {"": next((each for each in ("missed", "spurious") if (each, label, spans) in counted), "found")}
        for key, outcome in outcomes.items():
            score = guessed[key].score if key in guessed and outcome != "missed" else 1
            if (outcome, label, spans) in counted or (outcome == "found" and score < 1):
                events = (guessed if outcome == "spurious" else right)[key].events
                yield {"outcome": outcome, "kind": kind, "name": name, "spans": spans, "events": events, "score": score}


def _kind_of_pair(metric: DocumentMetric) -> str:
    if isinstance(metric, RelationMetric):
        return "relation" if metric.labels.directed else "undirected"
    return "coreference"


class _Claims:
    """Finds where a document states the items of one metric."""

    def __init__(self, document: Document, gold: Document, metric: DocumentMetric) -> None:
        self.claims: dict[tuple[str, tuple[Span, ...]], dict[str, Claim]] = defaultdict(dict)
        self.has_labels = isinstance(metric, EventMetric)
        events = in_text_order(document)
        place = {event.id: index for index, event in enumerate(events)}

        def add(label: str, spans: tuple[Span, ...], key: str, places: tuple[int, ...], own: float | None) -> None:
            scores = map(rounded, (own, *(events[index].score for index in places)))
            claim = Claim(places, min((score for score in scores if score is not None), default=1))
            known = self.claims[label, spans]
            known[key] = max(known.get(key, claim), claim, key=lambda each: each.score)

        def named_by(event: Event) -> Span:
            return event.parts[0] if event.parts and isinstance(metric, CoreferenceMetric) else event.trigger

        def add_pair(first: str, second: str, score: float | None) -> None:
            places = tuple(sorted((place[first], place[second])))
            add("", tuple(sorted(named_by(events[index]) for index in places)), "", places, score)

        if self.has_labels:
            for index, event in enumerate(events):
                if not gold.is_judged(event.trigger):
                    continue
                add(f"type {event.type}", (event.trigger,), event.type, (index,), None)
                for argument in event.arguments:
                    add(f"role {argument.role}", (argument.span,), event.type, (index,), argument.score)
        elif isinstance(metric, RelationMetric):
            for link in document.relations or ():
                if metric.labels.covers(link.type):
                    add_pair(link.source, link.target, link.score)
        else:
            for cluster in document.clusters or ():
                for pair in combinations(cluster, 2):
                    add_pair(*pair, None)

    def of(self, label: str, spans: tuple[Span, ...]) -> dict[str, Claim]:
        """By event type for a trigger or an argument, and under "" for a pair."""
        return self.claims.get((label if self.has_labels else "", spans), {})

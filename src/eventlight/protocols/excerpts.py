"""Parts of a document: the sentences that belong together, and a document made of some of its sentences."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from eventlight.document import Document, Event, Span
from eventlight.protocols.pairs import keep_events


def connected(count: int, links: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The groups of the numbers under `count` that links join, each in order, and ordered by their first."""
    import networkx  # here, since the ready model starts without it

    graph = networkx.empty_graph(count)
    graph.add_edges_from(links)
    return sorted(map(sorted, networkx.connected_components(graph)))


def linked_sentences(document: Document) -> list[list[int]]:
    """The sentences' numbers, in groups that no relation leaves."""
    home = {event.id: document.sentence_index(event.trigger) for event in document.events or ()}
    links = ((home[link.source], home[link.target]) for link in document.relations or ())
    return connected(len(document.sentences), links) if document.sentences else []


def excerpt(document: Document, numbers: Iterable[int]) -> Document:
    """The document with only these sentences, a line each, and the annotations that lie within one of them."""
    sentences = document.sentences or ()
    shifts, length = {}, 0
    for number in sorted(numbers):
        shifts[number] = length - sentences[number][0]
        length += sentences[number][1] - sentences[number][0] + 1
    if len(shifts) == len(sentences):
        return document

    def inside(span: Span) -> bool:
        number = document.sentence_index(span)
        return number in shifts and sentences[number][0] <= span[0] and span[1] <= sentences[number][1]

    def moved(span: Span) -> Span:
        shift = shifts[document.sentence_index(span)]
        return span[0] + shift, span[1] + shift

    def mentions(items: Sequence[Any]) -> tuple[Any, ...]:
        kept = (item for item in items if inside(item.span))
        return tuple(
            replace(item, span=moved(item.span), head=moved(item.head) if item.head and inside(item.head) else None)
            for item in kept
        )

    def event(old: Event) -> Event:
        parts = old.parts and tuple(map(moved, old.parts))
        return replace(old, trigger=moved(old.trigger), parts=parts, arguments=mentions(old.arguments))

    # A trigger that crosses a sentence's end is lost, and its words must not become "no event".
    kept = unjudged(document, lambda each: _crosses(document, each.trigger))
    kept, judged = keep_events(kept, lambda each: inside(each.trigger)), kept.annotated.spans
    overlaps = ((max(a, sentences[n][0]), min(b, sentences[n][1])) for a, b in judged or () for n in shifts)
    tokens = [index for index, token in enumerate(document.tokens or ()) if inside(token)]
    return replace(
        kept,
        text="\n".join(document.slice(sentences[number]) for number in shifts),
        sentences=tuple(moved(sentences[number]) for number in shifts),
        tokens=document.tokens and tuple(moved(document.tokens[index]) for index in tokens),
        tags=document.tags and tuple(document.tags[index] for index in tokens),
        entities=document.entities and mentions(document.entities),
        events=kept.events and tuple(map(event, kept.events)),
        annotated=replace(
            kept.annotated, spans=judged and tuple(moved(span) for span in overlaps if span[0] < span[1])
        ),
        meta={name: value for name, value in document.meta.items() if name != "breaks"},
    )


def _crosses(document: Document, span: Span) -> bool:
    return span[1] > (document.sentences or ())[document.sentence_index(span)][1]


def unjudged(document: Document, unwanted: Callable[[Event], bool]) -> Document:
    """The document without some events, whose triggers are then neither an event nor "no event"."""
    kept = keep_events(document, lambda event: not unwanted(event))
    if kept.events == document.events:
        return document
    holes = sorted({event.trigger for event in document.events or ()} - {event.trigger for event in kept.events or ()})
    spans = list(document.annotated.spans or [(0, len(document.text))])
    for left, right in holes:
        pieces = (piece for start, end in spans for piece in ((start, min(end, left)), (max(start, right), end)))
        spans = [(start, end) for start, end in pieces if start < end]
    return replace(kept, annotated=replace(kept.annotated, spans=tuple(spans)))

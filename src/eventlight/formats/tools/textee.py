"""Writing TextEE's JSON Lines, so that other projects' scorers can check our output."""

import json
import logging
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from eventlight.compression import creating
from eventlight.document import Document, Span
from eventlight.errors import EventlightError
from eventlight.words import WORD

UNTYPED = "Entity"
log = logging.getLogger(__name__)


def write_textee(documents: Iterable[Document], path: Path) -> None:
    """Write a sentence a line, and log a warning for each kind of annotation that the format cannot hold.

    Lines never depend on the annotation, and tokens only where a span ends inside one. So the gold and the predicted
    version of a document line up, or a warning says that they may not.
    """
    lost: Counter[str] = Counter()
    seen, cuts, unsplit = set(), 0, 0
    with creating(path) as file:
        for document in documents:
            given = document.tokens or [word.span() for word in WORD.finditer(document.text)]
            words = _split(given, (edge for sentence in document.sentences or () for edge in sentence))
            tokens = _split(words, (edge for span in _spans(document) for edge in span))
            cuts += len(tokens) - len(words)
            unsplit += document.sentences is None
            lost += _inexpressible(document)
            for line in _lines(document, tokens, lost):
                if (name := line["wnd_id"]) in seen:
                    raise EventlightError(f'{path} would hold two lines with the wnd_id "{name}". Rename a document.')
                seen.add(name)
                file.write(f"{json.dumps(line, ensure_ascii=False)}\n".encode())
    for what, count in (+lost).items():
        log.warning(f"{path}: the textee format cannot hold {what} ({count:,} left out). JSONL keeps them.")
    if unsplit:
        log.warning(
            f"{path}: {unsplit:,} documents have no sentences, so each is one line, and predictions will not line up "
            "with them. A run's predictions/test.gold.jsonl has the gold documents with its sentences."
        )
    if cuts:
        log.warning(
            f"{path}: spans start or end inside a token, so tokens were split ({cuts:,} times), and a file with other "
            "spans over the same text will not line up with this one. To compare, write the gold file first and "
            "predict on its documents."
        )


def _spans(document: Document) -> Iterator[Span]:
    yield from (entity.span for entity in document.entities or ())
    for event in document.events or ():
        yield event.trigger
        yield from (argument.span for argument in event.arguments)


def _split(tokens: Iterable[Span], edges: Iterable[int]) -> list[Span]:
    cuts = sorted(set(edges))
    return [
        piece
        for start, end in tokens
        for piece in pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])
    ]


def _inexpressible(document: Document) -> Counter[str]:
    events = document.events or ()
    headed = [argument for event in events for argument in event.arguments if argument.head]
    return Counter(
        {
            "relations between events": len(document.relations or ()),
            "coreference clusters": len(document.clusters or ()),
            "heads of arguments and entities": len(headed) + sum(bool(one.head) for one in document.entities or ()),
            "gaps in triggers": sum(len(event.parts) - 1 for event in events if event.parts),
            "marks of text as unannotated": int(document.events is None or document.annotated.spans is not None),
        }
    )


class _Window:
    """One line of the file."""

    def __init__(self, document: Document, name: str, tokens: list[Span]) -> None:
        self.name = name
        self.starts, self.ends = [start for start, _ in tokens], [end for _, end in tokens]
        self.words = [document.slice(token) for token in tokens]
        self.entities: list[dict[str, Any]] = []
        self.events: list[dict[str, Any]] = []

    def mention(self, span: Span) -> dict[str, Any]:
        start, end = bisect_left(self.starts, span[0]), bisect_right(self.ends, span[1])
        return {"text": " ".join(self.words[start:end]), "start": start, "end": end}

    def add_entity(self, span: Span, entity_type: str) -> dict[str, Any]:
        name = f"{self.name}-E{len(self.entities)}"
        self.entities.append({"id": name, "entity_type": entity_type, **self.mention(span)})
        return self.entities[-1]

    def argument(self, span: Span, role: str) -> dict[str, Any]:
        mention = self.mention(span)
        entity = next((one for one in self.entities if mention.items() <= one.items()), None)
        return {"entity_id": (entity or self.add_entity(span, UNTYPED))["id"], "role": role, **mention}


def _lines(document: Document, tokens: list[Span], lost: Counter[str]) -> Iterator[dict[str, Any]]:
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]

    def indices(span: Span) -> range:
        return range(bisect_left(starts, span[0]), bisect_right(ends, span[1]))

    sentences = document.sentences or [(0, len(document.text))]
    windows: list[_Window] = []
    owner: dict[int, _Window] = {}
    for number, sentence in enumerate(sentences):
        name = document.id if len(sentences) == 1 else f"{document.id}-{number}"
        windows.append(_Window(document, name, [tokens[index] for index in indices(sentence)]))
        owner |= dict.fromkeys(indices(sentence), windows[-1])

    def window_of(span: Span) -> _Window | None:
        owners = {owner.get(index) for index in indices(span)}
        return owners.pop() if len(owners) == 1 else None

    lost["tokens outside every sentence"] += len(tokens) - len(owner)
    for entity in document.entities or ():
        if window := window_of(entity.span):
            window.add_entity(entity.span, entity.type)
        else:
            lost["entities that are not within one sentence"] += 1
    for event in document.events or ():
        if not (window := window_of(event.trigger)):
            lost["events whose trigger is not within one sentence"] += 1
            continue
        arguments = [window.argument(one.span, one.role) for one in event.arguments if window_of(one.span) is window]
        lost["arguments outside their trigger's sentence"] += len(event.arguments) - len(arguments)
        trigger = window.mention(event.trigger)
        window.events.append({"id": event.id, "event_type": event.type, "trigger": trigger, "arguments": arguments})
    for window in windows:
        yield {
            "doc_id": document.meta.get("doc_id", document.id),
            "wnd_id": window.name,
            "text": " ".join(window.words),
            "tokens": window.words,
            "entity_mentions": window.entities,
            "event_mentions": window.events,
        }

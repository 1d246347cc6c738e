"""Documents that teach entities and names: GUM, model-labelled Wikinews, and model-written reports."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from eventlight.datamodules.offset_labels import Labels
from eventlight.document import UNTYPED, Annotated, Document, Entity, Event, Span
from eventlight.formats.corpora.gum import read_gum
from eventlight.names import NUMBER, ORGANISATION, PERSON, PLACE
from eventlight.reading.lines import read_lines

REPORTS = Path(__file__).with_name("labels") / "written_reports.txt"
MARKED = re.compile(r"(?P<words>\w[\w,-]*)/(?P<letter>[PpOoLlnE])(?P<number>\d*)")
LETTERS = {"p": PERSON, "o": ORGANISATION, "l": PLACE, "n": NUMBER}
GUM_TYPES = {"person": PERSON, "organization": ORGANISATION, "place": PLACE}
# Academic writing has few people. The article is in the dev parts of QA-SRL and QANom.
GUM_LEFT_OUT = ("GUM_academic_", "GUM_news_warming")
NO_EVENTS = Annotated(event_types=(), roles=())


def read_gum_names(folder: Path) -> dict[str, list[Document]]:
    splits = read_gum(folder).splits
    return {
        name: [_gum(each) for each in part if not each.id.startswith(GUM_LEFT_OUT)] for name, part in splits.items()
    }


def _gum(document: Document) -> Document:
    """Its mentions as short as the model's. Of two that overlap the longer stays, or else the shorter phrase's."""
    mentions = sorted(document.entities or (), key=lambda each: each.span[1] - each.span[0])
    heads = [
        Entity(GUM_TYPES[each.type], each.head, name=each.name, chain=each.chain)
        for each in mentions
        if each.head and each.type in GUM_TYPES
    ]
    numbers = [Entity(NUMBER, span, chain=-place) for place, span in enumerate(_numbers(document), start=1)]
    kept, taken = [], set[int]()
    for entity in sorted([*numbers, *heads], key=lambda each: each.span[0] - each.span[1]):
        if taken.isdisjoint(range(*entity.span)):
            taken.update(range(*entity.span))
            kept.append(entity)
    entities = tuple(sorted(kept, key=lambda each: each.span))
    return Document(
        document.id, document.text, None, document.sentences, entities=entities, events=(), annotated=NO_EVENTS
    )


def _numbers(document: Document) -> Iterator[Span]:
    """Runs of numerals that are no part of a time, or of a footnote's mark."""
    times = {at for each in document.entities or () if each.type == "time" for at in range(*each.span)}
    for tag, run in groupby(zip(document.tokens or (), document.tags or (), strict=True), key=lambda pair: pair[1]):
        spans = [span for span, _ in run]
        if tag == "CD" and spans[0][0] not in times and not document.text.endswith("[", 0, spans[0][0]):
            yield spans[0][0], spans[-1][1]


def labelled_entities(text: str, labels: Labels) -> tuple[Entity, ...]:
    """Each of the labels' "entities" is a type, the offsets of its names, and those of its other mentions."""
    entities = [
        Entity(kind, (start, end), name=text[start:end] if offsets is names else None, chain=chain)
        for chain, (kind, names, others) in enumerate(labels["entities"], start=1)
        for offsets in (names, others)
        for start, end in zip(offsets[::2], offsets[1::2], strict=True)
    ]
    return tuple(sorted(entities, key=lambda entity: entity.span))


def written_reports() -> list[Document]:
    """They teach entities, and which of their marked events are one."""
    return [_report(f"report {number}", line) for number, line in read_lines(REPORTS) if not line.startswith("#")]


def _report(name: str, line: str) -> Document:
    entities, events, clusters, chains = [], list[Event](), defaultdict(list), dict[object, int]()
    for mark in MARKED.finditer(line):
        start, letter = len(MARKED.sub(r"\1", line[: mark.start()])), mark["letter"]
        span = start, start + len(mark["words"])
        key = (letter.lower(), mark["number"]) if mark["number"] else span
        if letter == "E":
            events.append(Event(f"e{len(events)}", UNTYPED, span))
            clusters[key].append(events[-1].id)
        else:
            own = mark["words"].replace("_", " ") if letter.isupper() else None
            entities.append(Entity(LETTERS[letter.lower()], span, name=own, chain=chains.setdefault(key, len(chains))))
    document = Document(name, MARKED.sub(r"\1", line).replace("_", " "), events=tuple(events), annotated=NO_EVENTS)
    joined = tuple(tuple(each) for each in clusters.values() if len(each) > 1)
    return replace(document, entities=tuple(entities), clusters=joined)

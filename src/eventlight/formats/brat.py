"""brat's standoff format: a .txt, and beside it an .ann with spans, events, relations and attributes."""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from eventlight.document import Argument, Document, Entity, Event, Relation, Span
from eventlight.errors import EventlightError, located
from eventlight.formats.annotation_tools import check_event_types, is_coreference, with_links, without_unused_layers
from eventlight.formats.corpus import Corpus
from eventlight.formats.sources import find_files, raw_text, read_lines
from eventlight.words import trimmed

__all__ = ["read_brat"]

SPAN_LINE = re.compile(r"(\S+)\s+(\d+ +\d+(?: *; *\d+ +\d+)*)(?:\s+(.*))?")


def read_brat(path: Path, event_types: Collection[str] = ()) -> Corpus:
    """Each folder is a split. Spans of the `event_types`, given in lower case, are triggers even without an E line."""
    corpus, labels = Corpus(), set[str]()
    files = find_files(path, ".ann", expected="brat's .ann files, each beside its .txt")
    texts = {
        file.with_suffix(""): file
        for folder in {file.parent for file in files}
        for file in folder.iterdir()
        if file.suffix.lower() == ".txt"
    }
    for file in files:
        name = file.relative_to(path if path.is_dir() else path.parent).with_suffix("")
        if (source := texts.get(file.with_suffix(""))) is None:
            raise EventlightError(f"{file} has no .txt of the same name beside it.")
        annotations = _Annotations(file, raw_text(source), source.read_bytes().startswith(BOM_UTF8), corpus.dropped)
        document = annotations.document(name.as_posix(), event_types)
        corpus.add(name.parent.as_posix() if name.parent.name else "all", document)
        labels.update(kind for kind, _ in annotations.spans.values())
    with located(path):
        check_event_types(event_types, labels)
    corpus.dropped["texts without an .ann"] += (
        len(texts.keys() - {file.with_suffix("") for file in files}) * path.is_dir()
    )
    if waiting := sum(document.events is None for document in corpus.documents):
        corpus.notes.append(f"{waiting:,} .ann files are empty, so their texts count as unannotated.")
    if not any(document.events for document in corpus.documents):
        corpus.notes.append(
            "There is no E line, so every span is an entity. Name the triggers' types with --event_types."
        )
    # brat numbers a role that an event has twice.
    roles = {each.role for document in corpus.documents for event in document.events or () for each in event.arguments}
    plain = {role: base for role in roles if (base := role.rstrip("0123456789")) in roles}
    corpus.splits = {name: [_with_roles(each, plain) for each in own] for name, own in corpus.splits.items()}
    return without_unused_layers(corpus)


def _with_roles(document: Document, names: dict[str, str]) -> Document:
    def renamed(event: Event) -> Event:
        return replace(
            event, arguments=tuple(replace(each, role=names.get(each.role, each.role)) for each in event.arguments)
        )

    return replace(document, events=document.events and tuple(map(renamed, document.events)))


class _Annotations:
    def __init__(self, file: Path, text: str, has_bom: bool, dropped: Counter[str]) -> None:
        self.file, self.text, self.dropped = file, text, dropped
        # Each line's place, id and the rest of it, by the first letter of the id.
        self.lines: dict[str, list[tuple[str, str, str]]] = {kind: [] for kind in "TERAM*"}
        seen = set()
        for number, line in read_lines(file):
            place, (name, *rest) = f"{file}, line {number}", line.split(maxsplit=1)
            if name[0] in "N#":
                dropped["notes and normalisations"] += 1
            elif name[0] not in self.lines or not rest:
                raise EventlightError(f"{place}: not a brat annotation. It starts with an id, such as T1 or E1.")
            elif name in seen and name != "*":
                raise EventlightError(f"{place}: an earlier line has the id {name}. Give each its own.")
            else:
                seen.add(name)
                self.lines[name[0]].append((place, name, rest[0]))
        try:
            self.spans = {name: self._span(place, rest, 0) for place, name, rest in self.lines["T"]}
        except EventlightError:
            if not has_bom:
                raise
            # If the text had its BOM when it was annotated, brat counted it.
            self.spans = {name: self._span(place, rest, 1) for place, name, rest in self.lines["T"]}
        self.triggers = {name: rest.split()[0].rpartition(":")[2] for _, name, rest in self.lines["E"]}

    def _span(self, place: str, rest: str, shift: int) -> tuple[str, list[Span]]:
        if not (match := SPAN_LINE.fullmatch(rest)):
            raise EventlightError(f"{place}: expected a type, a start, an end and the text.")
        numbers = [max(int(number) - shift, 0) for number in re.findall(r"\d+", match[2])]
        parts = list(zip(numbers[::2], numbers[1::2], strict=True))
        found = " ".join(self.text[start:end] for start, end in parts)
        if found.split() != (match[3] or "").split() or not all(start < end <= len(self.text) for start, end in parts):
            cause = (
                "its line ends were converted to CRLF"
                if "\r\n" in self.text
                else "it was edited, or had CRLF line ends"
            )
            raise EventlightError(
                f'{place}: the text at {match[2]} is "{found[:60]}", not "{match[3]}". '
                f"Probably {cause}. Put back the .txt that was annotated."
            )
        return match[1], sorted(trimmed(self.text, part) for part in parts)

    def _hull(self, name: str) -> Span:
        """Of a span, or of an event's trigger."""
        if (own := self.triggers.get(name, name)) not in self.spans:
            raise EventlightError(f"{own or 'its id'} is not the id of a span or an event in this file.")
        parts = self.spans[own][1]
        return parts[0][0], max(end for _, end in parts)

    def _event(self, name: str, rest: str) -> Event:
        (kind, _, trigger), *held = (each.rpartition(":") for each in rest.split())
        if not kind or not all(role for role, _, _ in held):
            raise EventlightError("expected TYPE:ID, and then ROLE:ID for each argument.")
        arguments = tuple(Argument(role, self._hull(own)) for role, _, own in held)
        span, parts = self._hull(trigger), self.spans.get(trigger, ("", []))[1]
        attributes = (each.split() for *_, each in (*self.lines["A"], *self.lines["M"]))
        meta = {words[0]: words[2] if words[2:] else True for words in attributes if words[1:2] == [name]}
        return Event(name, kind, span, arguments, tuple(parts) if parts[1:] else None, meta=meta)

    def document(self, document_id: str, event_types: Collection[str]) -> Document:
        if not self.spans and not any(self.lines.values()):
            return Document(document_id, self.text)
        for name, (kind, _) in self.spans.items():
            if kind.casefold() in event_types and name not in self.triggers.values():
                self.triggers[name] = name
                self.lines["E"].append((str(self.file), name, f"{kind}:{name}"))
        events, links = {}, []
        for place, name, rest in self.lines["E"]:
            with located(place):
                events[name] = self._event(name, rest)
        for place, _, rest in (*self.lines["A"], *self.lines["M"]):
            with located(place):
                self._hull(target := (*rest.split(), "")[1])
            self.dropped["attributes of entities"] += target not in events
        named = {trigger: name for name, trigger in self.triggers.items()} | {name: name for name in self.triggers}
        for place, name, rest in (*self.lines["R"], *self.lines["*"]):
            kind, *ends = (each.rpartition(":")[2] for each in rest.split())
            with located(place):
                spans = [self._hull(end) for end in ends if end not in named]
            inside = [named[end] for end in ends if end in named]
            if inside[1:] and not spans:
                links += [Relation(source, target, kind, name != "*") for source, target in pairwise(inside)]
            elif len(inside) == len(spans) == 1 and not is_coreference(kind):
                events[inside[0]] = replace(
                    events[inside[0]], arguments=(*events[inside[0]].arguments, Argument(kind, spans[0]))
                )
            else:
                self.dropped["relations between entities"] += 1
        entities = tuple(Entity(kind, self._hull(name)) for name, (kind, _) in self.spans.items() if name not in named)
        with located(self.file):
            return with_links(Document(document_id, self.text, entities=entities), list(events.values()), links)

"""brat's standoff format: a .txt, and beside it an .ann with spans, events, relations and attributes."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from eventlight.document import Argument, Document, Entity, Event, Relation, Span
from eventlight.errors import EventlightError, located
from eventlight.formats.annotation_tools import with_links, without_unused_layers
from eventlight.formats.corpus import Corpus
from eventlight.formats.sources import find_files, read_lines

__all__ = ["read_brat"]

SPAN_LINE = re.compile(r"(\S+)\s+(\d+ +\d+(?: *; *\d+ +\d+)*)(?:\s+(.*))?")


def read_brat(path: Path) -> Corpus:
    """Each folder is a split."""
    corpus = Corpus()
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
        try:
            text = source.read_bytes().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise EventlightError(f"{source} is not UTF-8. Save it as UTF-8.") from None
        document = _Annotations(file, text, corpus.dropped).document(name.as_posix())
        corpus.add(name.parent.as_posix() if name.parent.name else "all", document)
    if not any(document.events for document in corpus.documents):
        corpus.notes.append("There is no E line, so every span is an entity. In brat, list event types under [events].")
    return without_unused_layers(corpus)


class _Annotations:
    def __init__(self, file: Path, text: str, dropped: Counter[str]) -> None:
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
        self.spans = {name: self._span(place, rest) for place, name, rest in self.lines["T"]}
        self.triggers = {name: rest.split()[0].rpartition(":")[2] for _, name, rest in self.lines["E"]}

    def _span(self, place: str, rest: str) -> tuple[str, list[Span]]:
        if not (match := SPAN_LINE.fullmatch(rest)):
            raise EventlightError(f"{place}: expected a type, a start, an end and the text.")
        numbers = list(map(int, re.findall(r"\d+", match[2])))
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
        return match[1], sorted(parts)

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
        # brat numbers a role that is used twice.
        arguments = tuple(
            Argument(role.rstrip("0123456789") if _is_repeat(role, held) else role, self._hull(own))
            for role, _, own in held
        )
        span, parts = self._hull(trigger), self.spans.get(trigger, ("", []))[1]
        attributes = (each.split() for *_, each in (*self.lines["A"], *self.lines["M"]))
        meta = {words[0]: words[2] if words[2:] else True for words in attributes if words[1:2] == [name]}
        return Event(name, kind, span, arguments, tuple(parts) if parts[1:] else None, meta=meta)

    def document(self, document_id: str) -> Document:
        events, links = [], []
        for place, name, rest in self.lines["E"]:
            with located(place):
                events.append(self._event(name, rest))
        named = {trigger: name for name, trigger in self.triggers.items()} | {name: name for name in self.triggers}
        for place, name, rest in (*self.lines["R"], *self.lines["*"]):
            kind, *ends = (each.rpartition(":")[2] for each in rest.split())
            with located(place):
                list(map(self._hull, ends))
            if ends[1:] and all(end in named for end in ends):
                links += [
                    Relation(named[source], named[target], kind, name != "*") for source, target in pairwise(ends)
                ]
            else:
                self.dropped["relations that are not between events"] += 1
        entities = tuple(Entity(kind, self._hull(name)) for name, (kind, _) in self.spans.items() if name not in named)
        with located(self.file):
            return with_links(Document(document_id, self.text, entities=entities), events, links)


def _is_repeat(role: str, held: list[tuple[str, str, str]]) -> bool:
    return any(other == role.rstrip("0123456789") for other, _, _ in held)

"""The lines of brat's standoff format for one text: spans, events, relations, attributes and notes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from eventlight.document import Argument, Entity, Event, Relation, Span
from eventlight.errors import EventlightError, located
from eventlight.formats.tools.annotation_tools import Markup
from eventlight.formats.tools.offsets import Mark, bom_width, in_characters, utf16_width
from eventlight.reading.lines import read_lines
from eventlight.words import trimmed

SPAN_LINE = re.compile(r"(\S+)\s+(\d{1,12} +\d{1,12}(?: *; *\d{1,12} +\d{1,12})*)(?:\s+(.*))?")
# The key of an event's note among its attributes.
NOTE = "note"


class Annotations:
    """Events carry their attributes and their note in `meta`, and every label is as the files spell it."""

    def __init__(self, files: Sequence[Path], text: str, has_bom: bool, dropped: Counter[str]) -> None:
        self.text, self.dropped = text, dropped
        # Each line's place, id and the rest of it, by the first letter of the id.
        self.lines: dict[str, list[tuple[str, str, str]]] = {kind: [] for kind in "TERAM*N#"}
        seen = set()
        for place, line in ((f"{file}, line {number}", line) for file in files for number, line in read_lines(file)):
            name, *rest = line.split(maxsplit=1)
            if name[0] not in self.lines or not (rest or name[0] in "N#"):
                raise EventlightError(f"{place}: not a brat annotation. It starts with an id, such as T1 or E1.")
            if name in seen and name[0] not in "*N#":
                raise EventlightError(f"{place}: an earlier line has the id {name}. Give each its own.")
            seen.add(name)
            self.lines[name[0]].append((place, name, "".join(rest)))
        # Each one's type and parts. An empty span has no part.
        self.spans = dict(zip((name for _, name, _ in self.lines["T"]), self._spans(has_bom), strict=True))
        self.triggers = {name: rest.split()[0].rpartition(":")[2] for _, name, rest in self.lines["E"]}

    def _spans(self, has_bom: bool) -> list[tuple[str, list[Span]]]:
        matches, marks = [], []
        for place, _, rest in self.lines["T"]:
            if not (match := SPAN_LINE.fullmatch(rest)):
                raise EventlightError(f"{place}: expected a type, a start, an end and the text.")
            matches.append(match)
            marks.append(_mark(match[2], match[3] or ""))
        # If the text had its BOM when it was annotated, brat counted it.
        countings = [[utf16_width], *([[bom_width], [bom_width, utf16_width]] if has_bom else [])]
        spans = []
        for (place, *_), match, (given, _), parts in zip(
            self.lines["T"], matches, marks, in_characters(self.text, marks, countings), strict=True
        ):
            if parts is None:
                found = " ".join(self.text[start:end] for start, end in given)
                is_crlf = "\r\n" in self.text
                cause = "its line ends were converted to CRLF" if is_crlf else "it was edited, or had CRLF line ends"
                raise EventlightError(
                    f'{place}: the text at {match[2]} is "{found[:60]}", not "{match[3] or ""}". '
                    f"Probably {cause}. Put back the .txt that was annotated."
                )
            spans.append((match[1], self._joined(parts)))
        return spans

    def _joined(self, parts: list[Span]) -> list[Span]:
        """brat cuts a span at each line's end, which leaves no gap."""
        joined: list[Span] = []
        for start, end in sorted(own for part in parts if (own := trimmed(self.text, part))[0] < own[1]):
            gap = self.text[joined[-1][1] : start] if joined else ""
            joined.append((joined.pop()[0] if gap.isspace() and gap.splitlines() != [gap] else start, end))
        return joined

    def _parts(self, name: str) -> list[Span]:
        """Of a span, or of an event's trigger."""
        if (own := self.triggers.get(name, name)) not in self.spans:
            raise EventlightError(f"{own or 'its id'} is not the id of a span or an event in this file.")
        return self.spans[own][1]

    def _widened(self, name: str, what: str) -> Span:
        self.dropped[f"gaps in {what}, which are widened to run from their first part to their last"] += bool(
            self._parts(name)[1:]
        )
        return _hull(self._parts(name))

    def _arguments(self, held: Sequence[tuple[str, str]]) -> tuple[Argument, ...]:
        kept = [(role, name) for role, name in held if self._parts(name)]
        self.dropped["arguments and relations of empty spans"] += len(held) - len(kept)
        return tuple(Argument(role, self._widened(name, "arguments")) for role, name in kept)

    def _event(self, name: str, rest: str, meta: dict[str, Any]) -> Event | None:
        (kind, _, trigger), *held = (each.rpartition(":") for each in rest.split())
        if not kind or not all(role for role, _, _ in held):
            raise EventlightError("expected TYPE:ID, and then ROLE:ID for each argument.")
        if not (parts := self._parts(trigger)):
            self.dropped["events whose trigger is empty"] += 1
            return None
        arguments = self._arguments([(role, own) for role, _, own in held])
        return Event(name, kind, _hull(parts), arguments, tuple(parts) if parts[1:] else None, meta=meta)

    def _attributes(self) -> dict[str, dict[str, Any]]:
        """Each event's."""
        found: dict[str, dict[str, Any]] = defaultdict(dict)
        for place, _, rest in (*self.lines["A"], *self.lines["M"]):
            name, target, *value = (*rest.split(), "")
            with located(place):
                self._parts(target)
            self.dropped["attributes of entities"] += target not in self.triggers
            found[target][name] = value[0] or True
        for _, name, rest in (*self.lines["#"], *self.lines["N"]):
            words = rest.split(maxsplit=2)
            if name[0] == "#" and words[2:] and words[1] in self.triggers:
                found[words[1]][NOTE] = " ".join(filter(None, (found[words[1]].get(NOTE), words[2])))
            else:
                self.dropped["notes and normalisations"] += 1
        return found

    def nested(self) -> int:
        """How many arguments are events."""
        return sum(
            each.rpartition(":")[2] in self.triggers for *_, rest in self.lines["E"] for each in rest.split()[1:]
        )

    def markup(self, event_types: Collection[str], corefers: Callable[[str], bool]) -> Markup:
        """Spans of the `event_types` are triggers even without an E line."""
        used = set(self.triggers.values())
        for place, name, _ in self.lines["T"]:
            if (kind := self.spans[name][0]).casefold() in event_types and name not in used:
                self.triggers[name] = name
                self.lines["E"].append((place, name, f"{kind}:{name}"))
        attributes, events, links = self._attributes(), {}, []
        for place, name, rest in self.lines["E"]:
            with located(place):
                if event := self._event(name, rest, attributes[name]):
                    events[name] = event
        named = {trigger: name for name, trigger in self.triggers.items()} | {name: name for name in self.triggers}
        for place, name, rest in (*self.lines["R"], *self.lines["*"]):
            kind, *ends = (each.rpartition(":")[2] for each in rest.split())
            with located(place):
                has_spans = all(list(map(self._parts, ends)))
            inside, others = [named[end] for end in ends if end in named], [end for end in ends if end not in named]
            if not has_spans:
                self.dropped["arguments and relations of empty spans"] += 1
            elif inside[1:] and not others:
                links += [Relation(source, target, kind, name != "*") for source, target in pairwise(inside)]
            elif len(inside) == len(others) == 1 and not corefers(kind):
                owner = events[inside[0]]
                events[owner.id] = replace(owner, arguments=owner.arguments + self._arguments([(kind, others[0])]))
            else:
                self.dropped["relations between entities"] += 1
        others = [name for name in self.spans if name not in named]
        self.dropped["empty spans"] += sum(not self._parts(name) for name in others)
        entities = [
            Entity(self.spans[name][0], self._widened(name, "entities")) for name in others if self._parts(name)
        ]
        return Markup(entities, list(events.values()), links, whole=len(events) == len(self.triggers))


def _mark(offsets: str, written: str) -> Mark:
    numbers = list(map(int, re.findall(r"\d+", offsets)))
    return list(zip(numbers[::2], numbers[1::2], strict=True)), lambda found: found.split() == written.split()


def _hull(parts: Sequence[Span]) -> Span:
    return parts[0][0], max(end for _, end in parts)

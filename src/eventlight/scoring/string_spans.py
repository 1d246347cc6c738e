"""Predictions whose triggers and arguments are strings, as a language model writes them, placed in their text."""

from collections import defaultdict
from typing import Any

from eventlight.document import Span
from eventlight.errors import EventlightError
from eventlight.words import UNSPACED

PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class Aligner:
    """Gives one document's strings their offsets. It knows the text, and nothing of the gold events.

    A string that is not in the text is added after its end, so that it counts as a wrong answer.
    """

    def __init__(self, text: str) -> None:
        self.text, self.strings, self.unaligned = text, 0, list[str]()
        self._length = len(text)
        letters = [(place, letter) for place, character in enumerate(text) for letter in _plain(character)]
        self._places, self._plain = [place for place, _ in letters], "".join(letter for _, letter in letters)
        self._taken: dict[str, set[Span]] = defaultdict(set)

    def events(self, written: list[Any]) -> list[Any]:
        """The events' records with offsets and ids. What has another shape is left for the parser to refuse."""
        records = [_lower(each) for each in written]
        ids = {str(each.get("id")) for each in records if isinstance(each, dict)}
        free = (name for number in range(1, 2 * len(records) + 2) if (name := f"e{number}") not in ids)
        return [
            self._event(each | {"id": next(free)} if each.get("id") is None else each)
            if isinstance(each, dict)
            else each
            for each in records
        ]

    def _event(self, event: dict[str, Any]) -> dict[str, Any]:
        arguments = _listed_arguments(event.get("arguments"))
        strings = [_string(each, "span") for each in arguments] if isinstance(arguments, list) else []
        if (string := _string(event, "trigger")) is not None:
            event = event | {"trigger": self._trigger(string, str(event.get("type")), list(filter(None, strings)))}
        if not strings:
            return event | {"arguments": arguments}
        start = trigger[0] if isinstance(trigger := event.get("trigger"), list) and trigger else 0
        near = start if isinstance(start, int) else 0
        placed = [
            each if string is None else each | {"span": self._nearest(string, near)}
            for each, string in zip(arguments, strings, strict=True)
            # An empty string says that the role has no argument.
            if string is None or string.strip()
        ]
        return event | {"arguments": placed}

    def _trigger(self, string: str, kind: str, arguments: list[str]) -> list[int]:
        """Of its occurrences that no earlier event of the type took, the nearest to its arguments, or the first."""
        found = self._occurrences(string)
        free = [span for span in found if span not in self._taken[kind]] or found
        anchors = list(filter(None, map(self._occurrences, arguments))) if len(free) > 1 else []
        span = min(free, key=lambda span: sum(_distance(span[0], each) for each in anchors), default=None)
        self._taken[kind].update([span] if span else [])
        return self._placed(string, span)

    def _nearest(self, string: str, trigger: int) -> list[int]:
        return self._placed(string, min(self._occurrences(string), key=lambda s: _distance(trigger, [s]), default=None))

    def _placed(self, string: str, span: Span | None) -> list[int]:
        self.strings += 1
        if span:
            return list(span)
        self.unaligned.append(string)
        self.text += "\n" + (added := string.strip() or "?")
        return [len(self.text) - len(added), len(self.text)]

    def _occurrences(self, string: str) -> list[Span]:
        """Whole words, whatever their case, spaces and quotation marks. Those that are written the same come alone."""
        wanted, found = _plain(string), []
        start = self._plain.find(wanted) if wanted else -1
        while start >= 0:
            span = self._places[start], self._places[start + len(wanted) - 1] + 1
            found += [span] * all(map(self._is_boundary, span))
            start = self._plain.find(wanted, start + 1)
        return [span for span in found if self.text[slice(*span)] == string.strip()] or found

    def _is_boundary(self, place: int) -> bool:
        pair = self.text[place - 1 : place + 1] if 0 < place < self._length else ""
        return not pair.isalnum() or bool(UNSPACED.search(pair))


def _plain(text: str) -> str:
    return "".join(text.casefold().translate(PLAIN_QUOTES).split())


def _distance(place: int, spans: list[Span]) -> int:
    return min(max(start - place, place - end, 0) for start, end in spans)


def _lower(record: Any) -> Any:
    """With the keys that are read here in one spelling."""
    if not isinstance(record, dict):
        return record
    ours = ("id", "type", "trigger", "arguments", "span", "text")
    return {key.strip().lower() if key.strip().lower() in ours else key: value for key, value in record.items()}


def _string(record: Any, key: str) -> str | None:
    """What stands in the place of offsets: a string under `key`, in an object there, or else under "text"."""
    if not isinstance(record, dict):
        return None
    value = record.get("text") if record.get(key) is None else record[key]
    value = _lower(value).get("text") if isinstance(value, dict) else value
    return value if isinstance(value, str) else None


def _listed_arguments(written: Any) -> Any:
    """An object that gives each role a string, several or null becomes a list of arguments."""
    if not isinstance(written, dict):
        return list(map(_lower, written)) if isinstance(written, list) else written
    listed = []
    for role, value in written.items():
        for each in value if isinstance(value, list) else [value]:
            if not isinstance(each, str | dict | None) and isinstance(value, list):
                raise EventlightError(f'the role "{role}" must have a string or a list of strings, not {value}.')
            # A count may come as a number.
            listed += [{"role": role, "span": each if isinstance(each, dict) else str(each)}] * (each is not None)
    return listed

"""What the tokenised formats share: checked access to their records, and token offsets turned into a document."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from eventlight.document import Argument, Document, Entity, Event, Span
from eventlight.errors import EventlightError
from eventlight.reading.records import wrong

T = TypeVar("T")
KINDS: dict[type, str] = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


def checked(value: Any, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise EventlightError(f"{wrong(what, KINDS[kind], value)} For another kind of file, change --format.")
    return value


def required(record: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in record:
        keys = ", ".join(list(record)[:8]) or "none"
        raise EventlightError(f'"{key}" is missing (keys here: {keys}). For another kind of file, change --format.')
    return checked(record[key], kind, f'"{key}"')


def list_of(record: dict[str, Any], key: str, kind: type[T], optional: bool = False) -> list[T]:
    if optional and record.get(key) is None:
        return []
    return [checked(item, kind, f'each item of "{key}"') for item in required(record, key, list)]


def first_name(record: dict[str, Any], *keys: str) -> str | None:
    """The value of the first of `keys` that the record has, as an id."""
    for key in keys:
        if record.get(key) not in (None, ""):
            return str(record[key]) if type(record[key]) is int else required(record, key, str)
    return None


def label(value: Any, what: str) -> str:
    if not (name := checked(value, str, what).strip()):
        raise EventlightError(f"{what} is empty. Give it a name.")
    return name


class TokenDocument:
    """Builds a document from sentences of tokens, with a space between tokens and a line break between sentences.

    Every token keeps its index, white space included, so that what is written back lines up with the source.
    """

    def __init__(self, sentences: Iterable[Sequence[str]], dropped: Counter[str]) -> None:
        self.dropped = dropped
        self.tokens: list[Span] = []
        self.sentences: list[Span] = []
        self.entities: list[Entity] = []
        self.events: dict[str, Event] = {}
        lines, position = [], 0
        for sentence in sentences:
            if not (words := [word or " " for word in sentence]):
                dropped["empty sentences"] += 1
                continue
            lines.append(" ".join(words))
            self.sentences.append((position, position + len(lines[-1])))
            for word in words:
                self.tokens.append((position, position + len(word)))
                position += len(word) + 1
        self.text = "\n".join(lines)

    def span(self, start: int, end: int, what: str, inclusive: bool = False, first_token: int = 0) -> Span:
        """The characters of a range of tokens, which the file numbers from `first_token`."""
        first, last = start - first_token, end - first_token - (not inclusive)
        if not 0 <= first <= last < len(self.tokens):
            cause = "is empty or runs backwards" if last < first else f"lies outside the {len(self.tokens)} tokens"
            raise EventlightError(
                f"{what} [{start}, {end}] {cause}.\n"
                f"In this format offsets count tokens from {first_token}, end {'in' if inclusive else 'ex'}clusive."
            )
        return self.tokens[first][0], self.tokens[last][1]

    def span_of(self, mention: dict[str, Any], what: str) -> Span:
        """The characters of an object with a `start` and an exclusive `end`."""
        return self.span(required(mention, "start", int), required(mention, "end", int), what)

    def add_event(self, event_type: str, trigger: Span, arguments: Sequence[Argument], name: str | None = None) -> None:
        distinct = tuple(dict.fromkeys(arguments))
        self.dropped["duplicate arguments"] += len(arguments) - len(distinct)
        name = name or f"e{len(self.events) + 1}"
        # Nothing in these formats refers to an event, so a repeated id can safely be changed.
        while name in self.events:
            name += "'"
        self.events[name] = Event(name, event_type, trigger, distinct)

    def build(self, document_id: str, source_id: str | None = None, **fields: Any) -> Document:
        """`source_id` names the longer text that this one was cut from. `fields` replace what was added."""
        entities = tuple(dict.fromkeys(self.entities))
        self.dropped["duplicate entities"] += len(self.entities) - len(entities)
        meta = {"doc_id": source_id} if source_id not in (None, document_id) else {}
        fields = {"entities": entities or None, "events": tuple(self.events.values()), "meta": meta} | fields
        return Document(document_id, self.text, sentences=tuple(self.sentences), tokens=tuple(self.tokens), **fields)

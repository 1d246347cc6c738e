"""Documents from the plain objects that a line of JSONL holds."""

import difflib
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import MISSING
from functools import lru_cache
from typing import Any

from eventlight.document import (
    TENSES,
    Annotated,
    Argument,
    ClusterRelation,
    Document,
    Entity,
    Event,
    MadeBy,
    Relation,
    Span,
    When,
    field_defaults,
)
from eventlight.errors import EventlightError
from eventlight.reading.dates import iso_date

Parser = Callable[[Any, str], Any]

# Users' files have keys of these names with meanings of their own, so a value that is not ours moves into `meta`.
SHARED_NAMES: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys(("negated", "modal"), lambda value: type(value) is bool),
    "tense": lambda value: value in TENSES,
    "when": lambda value: _is_when(value),
    "salience": lambda value: type(value) in (int, float) and 0 <= value <= 1,
    "order_within": lambda value: type(value) is int and value >= 0,
    "name": lambda value: type(value) is str,
    "chain": lambda value: type(value) is int,
    "value": lambda value: type(value) in (int, float, dict),
}


def from_record(record: dict[str, Any], dropped: Counter[str] | None = None) -> Document:
    """Validate a JSON object as a document.

    Unknown keys of the document or of an event move into its `meta`. Others are counted in `dropped`.
    """
    return _RecordParser(Counter() if dropped is None else dropped).parse(Document, record, "")


class UniqueIds:
    """Refuses an id that has been seen before, and says where."""

    def __init__(self) -> None:
        self._places: dict[str, object] = {}

    def add(self, name: str, place: object) -> None:
        """`place` is how a later error names this one, such as "line 3"."""
        if name in self._places:
            raise EventlightError(f'{self._places[name]} has the same id, "{name}". Give each its own.')
        self._places[name] = place


def wrong(place: str, expected: str, value: Any) -> EventlightError:
    return EventlightError(f"{place} must be {expected}, not {json.dumps(value, default=str)[:60]}.")


def _typed(expected: str, *kinds: type) -> Parser:
    def parse(value: Any, place: str) -> Any:
        if type(value) not in kinds:
            raise wrong(place, expected, value)
        return value

    return parse


def _name(value: Any, place: str) -> str:
    if type(value) not in (str, int) or not str(value).strip():
        raise wrong(place, "a string that is not empty", value)
    return str(value).strip()


def _span(value: Any, place: str) -> Span:
    whole = isinstance(value, list) and all(type(end) in (int, float) and end % 1 == 0 for end in value)
    if not whole or len(value) != 2:
        raise wrong(place, "[start, end], two whole numbers", value)
    return int(value[0]), int(value[1])


def _date(value: Any, place: str) -> str | None:
    return None if value == "" else iso_date(_name(value, place))


def _list_of(item: Parser) -> Parser:
    def parse(value: Any, place: str) -> tuple[Any, ...]:
        if not isinstance(value, list):
            raise wrong(place, "a list", value)
        return tuple(item(entry, f"{place}[{index}]") for index, entry in enumerate(value))

    return parse


def _mapping_of(item: Parser) -> Parser:
    def parse(value: Any, place: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise wrong(place, "an object", value)
        return {name: item(entry, f"{place}.{name}") for name, entry in value.items() if entry is not None}

    return parse


def _pair(value: Any, place: str) -> tuple[str, ...]:
    if not isinstance(value, list) or len(value) != 2:
        raise wrong(place, "two event ids", value)
    return _list_of(_name)(value, place)


def _is_foreign(key: str, value: Any) -> bool:
    return not SHARED_NAMES[key](value) if key in SHARED_NAMES else key.strip().lower() in SHARED_NAMES


def _is_when(value: Any) -> bool:
    try:
        When(**value)
    except (TypeError, EventlightError):
        return False
    return True


@lru_cache(maxsize=1024)
def near_names(key: str, names: tuple[str, ...]) -> list[str]:
    return difflib.get_close_matches(key, [name for name in names if name not in SHARED_NAMES], cutoff=0.9)


class _RecordParser:
    def __init__(self, dropped: Counter[str]) -> None:
        self.dropped = dropped
        # A key means the same wherever it stands, so one table serves every kind of object.
        self.parsers: dict[str, Parser] = {
            **dict.fromkeys(("id", "source", "target", "type", "role"), _name),
            **dict.fromkeys(("span", "head", "trigger"), _span),
            **dict.fromkeys(("sentences", "tokens", "parts", "spans"), _list_of(_span)),
            **dict.fromkeys(("tags", "relation_types", "event_types", "roles"), _list_of(_name)),
            "text": _typed("a string", str),
            "date": _date,
            "score": _typed("a number", int, float),
            **dict.fromkeys(("directed", "made_id"), _typed("true or false", bool)),
            **dict.fromkeys(SHARED_NAMES, lambda value, place: value),
            "when": lambda value, place: When(**value),
            "meta": _typed("an object", dict),
            "clusters": _list_of(_list_of(_name)),
            **dict.fromkeys(("pairs", "evidence", "against"), _list_of(_pair)),
            "cluster_scores": _list_of(_typed("a number", int, float)),
            "cluster_relations": _list_of(self._object(ClusterRelation)),
            "annotated": self._object(Annotated),
            "role_types": _mapping_of(_mapping_of(_name)),
            "made_by": self._object(MadeBy),
            **dict.fromkeys(("model", "schema"), _name),
            "entities": _list_of(self._object(Entity)),
            "events": _list_of(self._object(Event)),
            "arguments": _list_of(self._object(Argument)),
            "relations": _list_of(self._object(Relation)),
        }

    def _object(self, kind: type) -> Parser:
        return lambda value, place: self.parse(kind, value, place)

    def parse(self, kind: Any, record: Any, place: str) -> Any:
        if not isinstance(record, dict):
            raise wrong(place, "an object", record)
        defaults, owner = field_defaults(kind), place or "the document"
        values, extra = {}, {}
        for written, value in record.items():
            key = written.strip().lower()
            if key in defaults and not _is_foreign(written, value):
                if value is not None:
                    values[key] = self.parsers[key](value, f"{place}.{key}".lstrip("."))
            elif near := [name for name in near_names(key, tuple(defaults)) if name not in record]:
                raise EventlightError(
                    f'{owner} has the key "{written}". Did you mean "{near[0]}"? Your own keys belong under "meta".'
                )
            elif "meta" in defaults:
                extra[written] = value
            else:
                self.dropped[f'the key "{written}" of {kind.__name__.lower()} objects'] += 1
        required = [name for name, default in defaults.items() if default is MISSING]
        if missing := [name for name in required if name not in values]:
            raise EventlightError(
                f'{owner} has no "{missing[0]}". It needs {", ".join(required)}. '
                "For another kind of file, change --format."
            )
        if extra:
            values["meta"] = extra | values.get("meta", {})
        return kind(**values)

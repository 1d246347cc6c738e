"""Which keys of a JSON object hold a document's layers. Other tools use the same names for other things."""

from collections.abc import Callable
from typing import Any

from eventlight.document import MadeBy, field_defaults
from eventlight.reading.records import SHARED_NAMES, near_names
from eventlight.reading.values import Record


def _is_span(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(end) in (int, float) for end in value)


def _list_of(is_item: Callable[[Any], bool]) -> Callable[[Any], bool]:
    """One item of our shape is enough, so that a fault in another is an error."""
    return lambda value: isinstance(value, list) and (not value or any(map(is_item, value)))


def _with_span(name: str) -> Callable[[Any], bool]:
    return lambda item: isinstance(item, dict) and any(key.lower() == name and _is_span(item[key]) for key in item)


_is_links = _list_of(lambda item: isinstance(item, dict) and "source" in map(str.lower, item))

MADE_BY = field_defaults(MadeBy).keys()
SHAPES: dict[str, Callable[[Any], bool]] = {
    "sentences": _list_of(_is_span),
    "tokens": _list_of(_is_span),
    "tags": _list_of(lambda item: isinstance(item, str | int)),
    "entities": _list_of(_with_span("span")),
    "events": _list_of(_with_span("trigger")),
    "relations": _is_links,
    "clusters": _list_of(lambda item: isinstance(item, list) and not any(isinstance(one, list | dict) for one in item)),
    "cluster_scores": _list_of(lambda item: isinstance(item, int | float)),
    "cluster_relations": _is_links,
    "order_within": SHARED_NAMES["order_within"],
    "annotated": lambda value: isinstance(value, dict),
    "made_by": lambda value: isinstance(value, dict) and "model" in value and value.keys() <= MADE_BY,
    "meta": lambda value: isinstance(value, dict),
}
# A layer that means nothing without another.
NEEDS = {"tags": "tokens", "relations": "events", "clusters": "events", "cluster_relations": "events"}
# In a file of annotations, these are ours whatever they hold. A fault in one must not pass for "unannotated".
ANNOTATIONS = ("events", "relations", "clusters")


def sort_keys(record: Record, is_annotated: bool) -> tuple[Record, Record]:
    """The keys that are to be checked as layers, and the others.

    A layer under a misspelt name is among the first, so that it is refused.
    """
    names = {key: key.strip().lower() for key in record}
    present = {name for key, name in names.items() if name in SHAPES and record[key] and SHAPES[name](record[key])}
    has_events = "events" in names.values()

    def is_ours(name: str, value: Any) -> bool:
        if name not in SHAPES:
            meant = next(iter(near_names(name, (*ANNOTATIONS, "entities", "sentences", "tokens"))), None)
            return bool(meant and meant not in names.values() and (value or is_annotated) and SHAPES[meant](value))
        if value is None or (is_annotated and has_events and name in ANNOTATIONS):
            return True
        stands_alone = not value or name not in NEEDS or (is_annotated and name in ANNOTATIONS)
        return SHAPES[name](value) and (stands_alone or NEEDS[name] in present)

    ours = {key: value for key, value in record.items() if is_ours(names[key], value)}
    return ours, {key: value for key, value in record.items() if key not in ours}

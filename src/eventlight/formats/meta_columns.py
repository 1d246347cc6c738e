"""The input's other columns, such as `url`, which a document holds in `meta` and a table repeats in each row."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa

from eventlight.document import Document
from eventlight.reading.values import json_value, strict_json

# What Eventlight itself notes there.
OWN_KEYS = ("breaks", "relations_within_events", "coreference_within_events")
# A float holds every whole number up to this one, and a column of whole numbers with a gap becomes floats in pandas.
LARGEST_EXACT = 2**53
ARROW_TYPES = {frozenset([bool]): pa.bool_(), frozenset([int]): pa.int64()} | dict.fromkeys(
    (frozenset([float]), frozenset([int, float])), pa.float64()
)


class MetaColumns:
    """A column has numbers or booleans if all its values are such, and otherwise text."""

    def __init__(self) -> None:
        self._kinds: dict[str, set[type]] = defaultdict(set)
        self._names: dict[str, str] = {}

    def values_of(self, document: Document) -> dict[str, Any]:
        values = {key: value for key, value in json_value(document.meta).items() if key not in OWN_KEYS}
        for key, value in values.items():
            kind = str if isinstance(value, int) and abs(value) > LARGEST_EXACT else type(value)
            self._kinds[key] |= {kind} - {type(None)}
        return values

    def columns(self, others: Iterable[str]) -> dict[str, Any]:
        """Their Arrow types, once all documents are seen. A name that is taken, in any letter case, gets a prefix."""
        taken = set(map(str.lower, others))
        for key in self._kinds:
            name = key
            while not name or name.lower() in taken:
                name = f"meta_{name}"
            taken.add(name.lower())
            self._names[key] = name
        return {name: self._type(key) for key, name in self._names.items()}

    def cells(self, values: Mapping[str, Any]) -> dict[str, Any]:
        def cell(key: str, value: Any) -> Any:
            is_ready = value is None or isinstance(value, str) or self._type(key) != pa.string()
            return value if is_ready else strict_json(value)

        return {self._names[key]: cell(key, value) for key, value in values.items()}

    def _type(self, key: str) -> Any:
        return ARROW_TYPES.get(frozenset(self._kinds[key]), pa.string())

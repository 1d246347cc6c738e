"""The typed columns of a table's roles: `jobs_value`, `price_amount`, `deadline_end`, `Place_latitude` and so on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import pyarrow as pa

from eventlight.document import Argument, Document, Event, in_text_order
from eventlight.schema import Schema

# By the role's type: each part of its value, which ends its column's name.
PARTS = {
    "number": {"value": pa.float64()},
    "money": {"amount": pa.float64(), "currency": pa.string()},
    "date": {"start": pa.date32(), "end": pa.date32()},
    "place": dict.fromkeys(("name", "country"), pa.string())
    | dict.fromkeys(("latitude", "longitude"), pa.float64())
    | {"precision": pa.string()},
}
AND = re.compile(r",?\s+and\s+|,\s+")


def role_types(document: Document, event: Event) -> Mapping[str, str]:
    """The roles that a schema gave an event's type, with the type of each one's values."""
    return ((document.made_by and document.made_by.role_types) or {}).get(event.type, {})


def with_value_columns(
    roles: Sequence[str], typed: Mapping[tuple[str, str], Any], others: Sequence[str]
) -> tuple[dict[str, Any], dict[tuple[str, str], str]]:
    """The Arrow type of each role's column and of its values' after it, and the name of each role's part."""
    columns, names, taken = {}, {}, {name.lower() for name in (*others, *roles)}
    for role in roles:
        columns[role] = pa.string()
        for part in (part for owner, part in typed if owner == role):
            name = f"{role}_{part}"
            while name.lower() in taken:
                name = f"role_{name}"
            taken.add(name.lower())
            columns[name], names[role, part] = typed[role, part], name
    return columns, names


class ValueFields:
    """Every typed column that a schema can fill, for rows that must all have the same fields. Days stay strings."""

    def __init__(self, schema: Schema | None, others: Sequence[str]) -> None:
        roles = [role for kind in (schema.types if schema else ()) for role in kind.roles]
        typed = {(role.name, part): column for role in roles for part, column in PARTS.get(role.type, {}).items()}
        _, self._names = with_value_columns(sorted({role.name for role in roles}), typed, others)
        self.types = {self._names[key]: pa.string() if each == pa.date32() else each for key, each in typed.items()}

    def of(self, document: Document) -> list[dict[str, Any]]:
        """For each event in text order."""
        cells = (value_cells(document, event) if self.types else () for event in in_text_order(document.events))
        return [
            dict.fromkeys(self.types) | {self._names[role, part]: cell for role, _, part, cell in own} for own in cells
        ]


def value_cells(document: Document, event: Event) -> Iterator[tuple[str, str, str, Any]]:
    """The role, its type, the part and the cell, for each typed role of an event's type. An empty cell is None."""
    for role, kind in role_types(document, event).items():
        valued = [each for each in event.arguments if each.role == role and each.value is not None]
        value = (_number(document, valued) if kind == "number" else _surest(valued).value) if valued else None
        parts = value if isinstance(value, Mapping) else {"value": value}
        for part, column in PARTS.get(kind, {}).items():
            yield role, kind, part, _checked(parts.get(part), column)


def _surest(arguments: Sequence[Argument]) -> Argument:
    return max(arguments, key=lambda each: (_is_town(each), each.score or 0))


def _is_town(argument: Argument) -> bool:
    return isinstance(argument.value, Mapping) and argument.value.get("precision") == "city"


def _number(document: Document, arguments: Sequence[Argument]) -> object:
    """Spans that "and" joins add up. Others may count the same people twice, so the surest stands for them."""
    spans = sorted(each.span for each in arguments)
    numbers = [each.value for each in arguments if isinstance(each.value, int | float)]
    gaps = [document.text[first[1] : second[0]] for first, second in pairwise(spans)]
    # With commas alone, they describe one subject: "a nurse, Ann Lee".
    if numbers and all(map(AND.fullmatch, gaps)) and any("and" in gap for gap in gaps):
        return sum(numbers)
    return _surest(arguments).value


def _checked(cell: object, column: Any) -> object:
    """A file that was edited by hand may hold anything as a value."""
    try:
        pa.scalar(cell, pa.string() if column == pa.date32() else column).cast(column)
    except (pa.ArrowException, TypeError, OverflowError):
        return None
    return cell

"""A row's cells from its claims and its user's corrections, and which claims stand behind a cell."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from eventlight.collection.casualties import DEAD, HURT, fate_of
from eventlight.collection.columns import (
    FIRST,
    PLACE,
    PLACE_COLUMNS,
    PLACE_KEYS,
    PLACE_WORDS,
    SEPARATOR,
    WHEN,
    currency_column,
)
from eventlight.collection.entities import is_part_of
from eventlight.collection.facts import (
    LEAST_TOLD,
    Said,
    are_apart,
    latest_number,
    merged_date,
    merged_names,
    merged_place,
    merged_role,
    overlaps,
)


def merged_cells(
    claims: Sequence[Said], sources: int, first_reported: str | None
) -> tuple[dict[str, Any], dict[str, list[Any]]]:
    by_column = defaultdict(list)
    for claim in claims:
        by_column[claim.column].append(claim)
    cells: dict[str, Any] = {}
    disputed = {}
    for column, own in by_column.items():
        # Events of two types can be merged, and a role's name may mean another kind of value in each.
        kind = own[0].kind
        own = [each for each in own if each.kind == kind]
        if kind == "date":
            value, others = merged_date(own, first_reported if column == WHEN else None)
        elif column == PLACE_WORDS:
            value, others = merged_names(own, sources)
        elif kind == "text":
            rivals = [each for each in claims if each.name and each.column not in (column, PLACE_WORDS)]
            value, others = merged_role(own, rivals, sources)
        elif kind == "place":
            value, others = merged_place(own, sources)
            if value is None:
                disputed[column] = [each["name"] for each in others]
                continue
        else:
            value, others = latest_number(own)
        if column == WHEN and _is_doubtful(value, others, own, sources):
            others = [value, *others]
        elif column == WHEN:
            cells.update(when_start=value["start"], when_end=value["end"])
        elif column == PLACE:
            cells.update(place_cells(value))
        elif kind == "money":
            cells.update({column: value["amount"], currency_column(column): value.get("currency")})
        else:
            cells[column] = SEPARATOR.join(value) or None if kind == "text" else as_cell(kind, value)
        if others and column != PLACE_WORDS:
            disputed[column] = [
                _other_place(each, value) if kind == "place" else as_cell(kind, each) for each in others
            ]
    _count_once(cells, disputed, by_column)
    return cells, disputed


def _is_doubtful(value: Mapping[str, str], others: Sequence[Any], claims: Sequence[Said], sources: int) -> bool:
    """A vague or disputed date that few of many sources give is mostly that of an old event which they recall."""
    telling = {each.source for each in claims if overlaps(each.value, value)}
    return len(telling) < LEAST_TOLD * sources and (bool(others) or value["start"] != value["end"])


def _count_once(cells: dict[str, Any], disputed: dict[str, list[Any]], claims: Mapping[str, Sequence[Said]]) -> None:
    """Those whom one source calls hurt and another dead are the same people, unless some source has both."""
    columns = {fate_of(column): column for column, own in claims.items() if own[0].kind == "number"}
    if DEAD in columns and HURT in columns and 0 < cells[columns[HURT]] <= cells[columns[DEAD]]:
        dead, hurt = ({each.number for each in claims[columns[fate]] if each.value} for fate in (DEAD, HURT))
        if dead.isdisjoint(hurt):
            disputed.setdefault(columns[HURT], []).insert(0, cells.pop(columns[HURT]))


def _other_place(place: Mapping[str, Any], chosen: Mapping[str, Any]) -> str:
    """With enough to tell it from the chosen one."""
    if place["country"] != chosen["country"]:
        return ", ".join(dict.fromkeys((place["name"], place["country"])))
    return place["name"] + f" ({place['latitude']:.2f}, {place['longitude']:.2f})" * (place["name"] == chosen["name"])


def place_cells(place: Mapping[str, Any]) -> dict[str, Any]:
    return {column: place.get(key) for column, key in zip(PLACE_COLUMNS, PLACE_KEYS, strict=True)}


def as_cell(kind: str, value: Any) -> Any:
    """A value as one number or one text."""
    match kind:
        case "date":
            return value["start"] if value["start"] == value["end"] else f"{value['start']}/{value['end']}"
        case "place":
            return value["name"]
        case "money":
            return f"{value['amount']} {value.get('currency') or ''}".strip()
    return value


def apply_corrections(cells: dict[str, Any], disputed: dict[str, list[Any]], corrected: Mapping[str, Any]) -> None:
    """What the sources say stays visible, as a disagreement."""

    def shown() -> dict[str, Any]:
        when = cells.get("when_start") and as_cell("date", {"start": cells["when_start"], "end": cells["when_end"]})
        return {name: value for name, value in cells.items() if name == PLACE or name not in FIRST} | {WHEN: when}

    before = shown()
    cells.update(corrected)
    for column, value in shown().items():
        if before.get(column) != value:
            others = [each for each in (before.get(column), *disputed.pop(column, ())) if each not in (None, value)]
            disputed.update({column: others} if others else {})


def agrees(column: str, kind: str, value: Any, cells: Mapping[str, Any]) -> bool:
    """Whether a claim is among the words behind its cell."""
    if (cell := cells.get("when_start" if column == WHEN else column)) is None:
        return False
    if column == WHEN:
        return overlaps(value, {"start": cell, "end": cells["when_end"]})
    if column == PLACE and all(cells.get(name) is not None for name in PLACE_COLUMNS):
        return not are_apart(value, dict(zip(PLACE_KEYS, map(cells.get, PLACE_COLUMNS), strict=True)))
    if kind == "text":
        return any(is_part_of(value, each) for each in (str(cell), *str(cell).split(SEPARATOR)))
    if kind == "date":
        return overlaps(value, {"start": str(cell)[:10], "end": str(cell)[-10:]})
    return cell == (value["amount"] if kind == "money" else as_cell(kind, value))

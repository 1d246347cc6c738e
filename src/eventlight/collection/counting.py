"""How many of the wanted events each period, type, place and name has. Every count is exact."""

import json
from collections import Counter
from sqlite3 import Connection
from typing import Any

import numpy as np

from eventlight.collection.arrays import Arrays, matching_ids
from eventlight.collection.columns import PLACE_COLUMNS
from eventlight.collection.entities import name_key
from eventlight.collection.index import NOT_TEXT, UNDATED
from eventlight.collection.listing import LARGEST
from eventlight.collection.query import LONGEST_SEARCH, Query
from eventlight.errors import unknown

PERIODS = {"month": f"coalesce(substr(day, 1, 7), '{UNDATED}')", "day": f"coalesce(day, '{UNDATED}')"}
GROUPS = PERIODS | {"type": "type", "country": "country"}


def counts(db: Connection, arrays: Arrays, by: str, query: Query) -> dict[str, int]:
    """Months and days come in their order, and the others from the commonest down."""
    if by not in GROUPS:
        raise unknown("thing to count by", by, GROUPS)
    found = [(name, number) for (name,), number in _counted(db, arrays, GROUPS[by], query).items() if name]
    return dict(sorted(found, key=lambda item: (0 if by in PERIODS else -item[1], item[0])))


def places(db: Connection, arrays: Arrays, query: Query) -> list[dict[str, Any]]:
    counted = _counted(db, arrays, ", ".join(PLACE_COLUMNS), query)
    found = [dict(zip(PLACE_COLUMNS, cells, strict=True), events=number) for cells, number in counted.items()]
    found = [each for each in found if each["latitude"] is not None and each["longitude"] is not None]
    return sorted(found, key=lambda each: (-each["events"], each["place"] or "", each["latitude"], each["longitude"]))


def _counted(db: Connection, arrays: Arrays, cells: str, query: Query) -> Counter[tuple[Any, ...]]:
    return arrays.column(db, cells).counts(arrays.passing(db, query))


def entities(
    db: Connection, arrays: Arrays, search: str | None, offset: int, limit: int | None, among: Query
) -> list[dict[str, Any]]:
    """From the one with the most of these events down."""
    events, entity = arrays.participants(db)
    numbers = np.bincount(entity.compress(arrays.passing(db, among)[events]))
    ids = np.flatnonzero(numbers)
    if search and search.strip():
        words = name_key(NOT_TEXT.sub(" ", search[:LONGEST_SEARCH])).split()
        ids = ids[np.isin(ids, matching_ids(db, "entity_names", " ".join(f'"{word}"' for word in words) or '""'))]
    if limit is not None and 0 < (last := offset + limit) < len(ids):
        # Those that tie with the last one stay, since their names decide.
        ids = ids[numbers[ids] >= np.partition(numbers[ids], -last)[-last]]
    sql = (
        "select name, entities.type, own.value as events from json_each(?) as own "
        "cross join entities on entities.id = own.key order by own.value desc, entities.key limit ? offset ?"
    )
    counted = json.dumps(dict(zip(ids.tolist(), numbers[ids].tolist(), strict=True)))
    ends = [-1 if limit is None else min(limit, LARGEST), min(offset, LARGEST)]
    return list(map(dict, db.execute(sql, [counted, *ends])))

"""Reading the table: its rows, and a page of them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from sqlite3 import Connection, Row
from typing import Any

import numpy as np

from eventlight.collection.arrays import AMONG, Arrays
from eventlight.collection.columns import FIRST, all_columns, role_columns
from eventlight.collection.database import first_column, one
from eventlight.collection.doubts import with_doubts
from eventlight.collection.index import ANY, ID_MASK, ORDERS, UNDATED
from eventlight.collection.query import Query, period
from eventlight.errors import EventlightError, unknown

MOST_COUNTED, LARGEST = 1000, 2**62


@dataclass(frozen=True)
class Page:
    """Unless `is_exact`, counting stopped early, and there are more than `total`."""

    rows: list[dict[str, Any]]
    total: int
    is_exact: bool = True


def as_row(stored: Row, roles: dict[str, str]) -> dict[str, Any]:
    row, cells = {name: stored[name] for name in FIRST}, json.loads(stored["roles"])
    row["documents"] = json.loads(row["documents"])
    row.update({name: cells.get(name) for name in roles}, salience=stored["salience"], day=stored["day"])
    return row | {name: json.loads(stored[name]) for name in ("disputed", "corrected")}


def _expression(db: Connection, query: Query) -> str:
    # The months are digits, so they sort between the two special ones.
    first, last = (
        one(db, f"select {end}(month) from tallies where month > ? and month < ?", ANY, UNDATED)
        for end in ("min", "max")
    )
    known = (period(first[:4])[0], period(last[:4])[1]) if first else (date.max, date.min)
    return query.expression(known)


def _check_range(offset: int, limit: int | None) -> None:
    if offset < 0 or (limit or 0) < 0:
        raise EventlightError("an offset or a limit cannot be negative.")


def _sorted_cell(db: Connection, name: str) -> tuple[str, ...]:
    """The SQL for a column's cell, and then its parameters."""
    sortable = [each for each, kind in all_columns(db).items() if kind in ("text", "number", "whole")]
    if name not in sortable:
        raise unknown("column to sort by", name, ["date", *sortable])
    return (
        ("(select value from json_each(roles) where key = ?)", name)
        if name in role_columns(db)
        else (f"events.{name}",)
    )


def rows(db: Connection, query: Query, offset: int = 0, limit: int | None = None) -> Iterator[dict[str, Any]]:
    _check_range(offset, limit)
    roles, direction = role_columns(db), "asc" if query.ascending else "desc"
    values: list[Any] = []
    if table := ORDERS.get(query.sort):
        order = f"{table}.rowid {direction}"
    else:
        cell, *values = _sorted_cell(db, query.sort)
        table, order = "by_sources", f"{cell} collate nocase {direction} nulls last, by_sources.rowid desc"
    matches = f"from {table} cross join events on events.id = {table}.rowid & {ID_MASK} where {table} match ?"
    values = [_expression(db, query), *values, -1 if limit is None else min(limit, LARGEST), min(offset, LARGEST)]
    for stored in db.execute(f"select events.* {matches} order by {order} limit ? offset ?", values):
        yield as_row(stored, roles)


def page(db: Connection, query: Query, offset: int, limit: int) -> Page:
    found = [with_doubts(db, row) for row in rows(db, query, offset, limit)]
    if len(found) < limit and (found or not offset):
        return Page(found, offset + len(found))
    if (tallied := _tallied(db, query)) is not None:
        return Page(found, tallied)
    most = min(max(MOST_COUNTED, offset + limit), LARGEST)
    sql = "select count(*) from (select 1 from by_score where by_score match ? limit ?)"
    total = one(db, sql, _expression(db, query), most + 1)
    return Page(found, min(total, most), total <= most)


def _tallied(db: Connection, query: Query) -> int | None:
    """The total that is kept up to date, if the query asks for no more than types and whole months."""
    first, last = query.days()
    is_plain = replace(query, types=(), since=None, until=None, sort="", ascending=False, exact=False) == Query(sort="")
    if not is_plain or first.day != 1 or last != period(last.isoformat()[:7])[1]:
        return None
    months = [first.isoformat()[:7], last.isoformat()[:7]] if query.since or query.until else [ANY, ANY]
    wanted = {name.casefold() for name in query.types}
    known = first_column(db, "select type from tallies where month = ? and type != ?", ANY, ANY)
    types = [name for name in known if name.casefold() in wanted] if wanted else [ANY]
    sql = f"select sum(events) from tallies where month between ? and ? and type {AMONG}"
    return one(db, sql, *months, json.dumps(types)) or 0


def page_by_column(db: Connection, arrays: Arrays, query: Query, offset: int, limit: int) -> Page:
    """As `page`, for an order that no index has. All events are sorted once, and a page is cut from that."""
    _check_range(offset, limit)
    if (key := (query.sort, query.ascending)) not in arrays.derived:
        cells = arrays.column(db, *_sorted_cell(db, query.sort))
        ranks = cells.ranks(_sorting_key) * (1 if query.ascending else -1)
        standing = arrays.column(db, "sources, salience").ranks(lambda *both: both)
        is_empty = cells.where(lambda cell: cell is None)
        arrays.derived[key] = np.lexsort((-np.arange(len(ranks)), -standing, ranks, is_empty))
    ids = arrays.derived[key].compress(arrays.passing(db, query)[arrays.derived[key]])
    sql = "select events.* from json_each(?) as own cross join events on events.id = own.value order by own.key"
    roles, shown = role_columns(db), ids[offset : offset + limit].tolist()
    return Page([with_doubts(db, as_row(stored, roles)) for stored in db.execute(sql, [json.dumps(shown)])], len(ids))


def _sorting_key(cell: str | float | None) -> tuple[bool, bytes | float]:
    """SQLite's `nocase`, so that a download has the page's order."""
    return (True, cell.encode().lower()) if isinstance(cell, str) else (False, cell or 0)

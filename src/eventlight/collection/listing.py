"""Reading the table: its rows, a page of them, counts, and the entities."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from sqlite3 import Connection, Row
from typing import Any

from eventlight.collection.columns import FIRST, all_columns, role_columns
from eventlight.collection.database import one
from eventlight.collection.entities import name_key
from eventlight.collection.index import ANY, ID_MASK, NOT_TEXT, ORDERS, UNDATED
from eventlight.collection.query import LONGEST_SEARCH, Query, period
from eventlight.errors import EventlightError, unknown

MOST_COUNTED, LARGEST = 1000, 2**62
PERIODS = {"month": f"coalesce(substr(day, 1, 7), '{UNDATED}')", "day": f"coalesce(day, '{UNDATED}')"}
GROUPS = PERIODS | {"type": "type", "country": "country"}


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


def _matches(table: str) -> str:
    return f"from {table} cross join events on events.id = {table}.rowid & {ID_MASK} where {table} match ?"


def rows(db: Connection, query: Query, offset: int = 0, limit: int | None = None) -> Iterator[dict[str, Any]]:
    if offset < 0 or (limit or 0) < 0:
        raise EventlightError("an offset or a limit cannot be negative.")
    roles, direction = role_columns(db), "asc" if query.ascending else "desc"
    values: list[Any] = [_expression(db, query)]
    if table := ORDERS.get(query.sort):
        order = f"{table}.rowid {direction}"
    else:
        sortable = [name for name, kind in all_columns(db).items() if kind in ("text", "number", "whole")]
        if query.sort not in sortable:
            raise unknown("column to sort by", query.sort, ["date", *sortable])
        values += [query.sort] * (query.sort in roles)
        cell = "(select value from json_each(roles) where key = ?)" if query.sort in roles else f"events.{query.sort}"
        table, order = "by_sources", f"{cell} collate nocase {direction} nulls last, by_sources.rowid desc"
    values += [-1 if limit is None else min(limit, LARGEST), min(offset, LARGEST)]
    for stored in db.execute(f"select events.* {_matches(table)} order by {order} limit ? offset ?", values):
        yield as_row(stored, roles)


def page(db: Connection, query: Query, offset: int, limit: int) -> Page:
    found = list(rows(db, query, offset, limit))
    if len(found) < limit and (found or not offset):
        return Page(found, offset + len(found))
    if (tallied := _tallied(db, query, None)) is not None:
        return Page(found, tallied.total())
    most = min(max(MOST_COUNTED, offset + limit), LARGEST)
    total = count(db, query, most + 1)
    return Page(found, min(total, most), total <= most)


def count(db: Connection, query: Query, most: int = -1) -> int:
    sql = "select count(*) from (select 1 from by_score where by_score match ? limit ?)"
    return one(db, sql, _expression(db, query), most)


def counts(db: Connection, by: str, query: Query) -> dict[str, int]:
    """Months and days come in their order, and the others from the commonest down."""
    if by not in GROUPS:
        raise unknown("thing to count by", by, GROUPS)
    found = _tallied(db, query, by) if by in ("month", "type") else None
    if found is None:
        sql = f"select {GROUPS[by]}, count(*) {_matches('by_date')} group by 1"
        found = Counter({name: number for name, number in db.execute(sql, [_expression(db, query)]) if name})
    return dict(sorted(found.items(), key=lambda item: (0 if by in PERIODS else -item[1], item[0])))


def _tallied(db: Connection, query: Query, by: str | None) -> Counter[str] | None:
    """The counts that are kept up to date, if the query asks for no more than types and whole months."""
    first, last = query.days()
    is_plain = replace(query, types=(), since=None, until=None, sort="", ascending=False, exact=False) == Query(sort="")
    if not is_plain or first.day != 1 or last != period(last.isoformat()[:7])[1]:
        return None
    if query.since or query.until:
        months, values = "month between ? and ?", [first.isoformat()[:7], last.isoformat()[:7]]
    else:
        months, values = f"month {'>' if by == 'month' else '='} ?", [ANY]
    if query.types:
        wanted = {name.casefold() for name in query.types}
        known = [name for (name,) in db.execute("select type from tallies where month = ? and type != ?", [ANY, ANY])]
        types, kinds = (
            "type in (select value from json_each(?))",
            json.dumps([n for n in known if n.casefold() in wanted]),
        )
    else:
        types, kinds = f"type {'!=' if by == 'type' else '='} ?", ANY
    sql = f"select {by or 'type'}, sum(events) from tallies where {months} and {types} group by 1"
    return Counter(dict(db.execute(sql, [*values, kinds]).fetchall()))


def places(db: Connection, query: Query) -> list[dict[str, Any]]:
    sql = (
        f"select place, country, latitude, longitude, place_precision, count(*) as events {_matches('by_date')} "
        "and latitude is not null and longitude is not null group by 1, 2, 3, 4, 5 order by events desc, place"
    )
    return list(map(dict, db.execute(sql, [_expression(db, query)])))


def entities(db: Connection, search: str | None, offset: int, limit: int | None, among: Query) -> list[dict[str, Any]]:
    """From the one with the most of these events down."""
    where, values = "", []
    if search and search.strip():
        words = name_key(NOT_TEXT.sub(" ", search[:LONGEST_SEARCH])).split()
        where = "where id in (select rowid from entity_names where entity_names match ?)"
        values = [" ".join(f'"{word}"' for word in words) or '""']
    sql = f"select name, type, events from entities {where} order by events desc, key limit ? offset ?"
    if replace(among, sort="", ascending=False, exact=False) != Query(sort=""):
        taking_part = f"from participants where event in (select rowid & {ID_MASK} from by_date where by_date match ?)"
        counted = f"(select entity, count(distinct event) as own {taking_part} group by 1) join entities on id = entity"
        sql = f"select name, type, own as events from {counted} {where} order by own desc, key limit ? offset ?"
        values.insert(0, _expression(db, among))
    ends = [-1 if limit is None else min(limit, LARGEST), min(offset, LARGEST)]
    return list(map(dict, db.execute(sql, [*values, *ends])))

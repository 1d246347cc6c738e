"""A user's merges, splits and corrections. Each returns the events whose rows must be refreshed."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from eventlight.collection.cells import place_cells
from eventlight.collection.columns import PLACE, PLACE_COLUMNS, WHEN, role_columns
from eventlight.collection.database import NotFound, insert, one
from eventlight.collection.facts import PRECISIONS
from eventlight.collection.index import NOT_TEXT
from eventlight.collection.query import period
from eventlight.document import Document
from eventlight.errors import EventlightError, located, unknown
from eventlight.places import place_of
from eventlight.reading.values import strict_json

DAYS = ("when_start", "when_end")
CORRECTABLE = ("type", "summary", WHEN, *DAYS, *PLACE_COLUMNS)
LONGEST_CELL, LARGEST_NUMBER = 10_000, 1e18
DEGREES = {"latitude": 90, "longitude": 180}


def current_id(db: Connection, given: int | str) -> int:
    """An event's id, or the id of the event that it was merged into."""
    if re.fullmatch(r"[0-9]{1,18}", text := str(given).strip()):
        sql = "select id from events where id = :id union all select event from merged_events where id = :id"
        if event := db.execute(sql, {"id": int(text)}).fetchone():
            return event[0]
    raise NotFound(f"the collection has no event {text[:80]}. `eventlight events` lists the ids.")


def join_events(db: Connection, kept: int, other: int) -> None:
    """Where both have a correction of one cell, that of `kept` stays."""
    for table in ("reports", "merged_events", "corrections"):
        db.execute(f"update or ignore {table} set event = ? where event = ?", [kept, other])
    db.execute("insert into merged_events values (?, ?)", [other, kept])
    db.execute("delete from events where id = ?", [other])


def merge(db: Connection, given: Sequence[int | str]) -> list[int]:
    """The first event takes in the others."""
    if len(set(map(str, given))) < 2:
        raise EventlightError("name at least two events to merge.")
    kept, *others = dict.fromkeys(current_id(db, each) for each in given)
    for other in others:
        join_events(db, kept, other)
    _mark(db, kept)
    return [kept, *others]


def split(db: Connection, given: int | str, documents: Sequence[str], reports: Sequence[int]) -> list[int]:
    """The new event comes first."""
    event = current_id(db, given)
    sql = "select reports.id, documents.id from reports join documents on number = document where event = ?"
    own = dict(db.execute(sql, [event]).fetchall())
    for name in documents:
        if name not in own.values():
            with located(f"event {event}"):
                raise unknown("document", name, dict.fromkeys(own.values()))
    if foreign := [report for report in reports if report not in own]:
        raise EventlightError(f"event {event} has no report {foreign[0]}.")
    moved = [report for report, name in own.items() if name in documents or report in reports]
    if not 0 < len(moved) < len(own):
        raise EventlightError(f"name some of event {event}'s sources, but not all: they become an event of their own.")
    new = insert(db, "events", {"is_edited": 1})
    db.executemany("update reports set event = ? where id = ?", [(new, report) for report in moved])
    _mark(db, event)
    return [new, event]


def correct(db: Connection, given: int | str, values: Mapping[str, Any]) -> list[int]:
    event, roles = current_id(db, given), role_columns(db)
    cells: dict[str, Any] = {}
    named = {_column(name, roles): value for name, value in values.items()}
    # A place and a date fill several cells, which the user may also give one by one.
    for column in sorted(named, key=lambda name: name not in (PLACE, WHEN)):
        with located(column):
            cells.update(_cells(column, named[column], roles.get(column), named))
    if cells.keys() & DAYS:
        cells.update(_both_days(db, event, cells))
    rows = [(event, column, strict_json(value)) for column, value in cells.items()]
    db.executemany("insert or replace into corrections values (?, ?, ?)", rows)
    _mark(db, event)
    return [event]


def restore(db: Connection, given: int | str, columns: Sequence[str]) -> list[int]:
    """Drop the corrections of these columns, or of all."""
    event, roles = current_id(db, given), role_columns(db)
    together = {PLACE: PLACE_COLUMNS, **dict.fromkeys((WHEN, *DAYS), DAYS)}
    named = [_column(name, roles) for name in columns]
    cells = [cell for column in named for cell in together.get(column, [column])]
    sql = 'delete from corrections where event = ? and (? or "column" in (select value from json_each(?)))'
    db.execute(sql, [event, not columns, strict_json(cells)])
    return [event]


def _mark(db: Connection, event: int) -> None:
    db.execute("update events set is_edited = 1 where id = ?", [event])


def _column(name: str, roles: Mapping[str, str]) -> str:
    known = [*CORRECTABLE, *roles]
    alike = [each for each in known if each.casefold() == name.strip().casefold()]
    if not alike:
        raise unknown("column to correct", name, known)
    return name if name in alike else alike[0]


def _cells(column: str, value: Any, kind: str | None, named: Mapping[str, Any]) -> dict[str, Any]:
    text = "" if value is None or value != value else str(value).strip()
    if isinstance(value, bool | list | dict) or len(text) > LONGEST_CELL or NOT_TEXT.search(text):
        raise EventlightError(f"give a number, or a plain text of at most {LONGEST_CELL:,} characters.")
    if not text:
        if column in ("type", "summary"):
            raise EventlightError("it cannot be empty.")
        return dict.fromkeys({PLACE: PLACE_COLUMNS, WHEN: DAYS}.get(column, [column]))
    if column == WHEN:
        ends = re.split(r"(?<=\d\d-\d\d)/(?=\d{4}-)| to ", text, maxsplit=1)
        return {"when_start": period(ends[0])[0].isoformat(), "when_end": period(ends[-1])[1].isoformat()}
    if column in DAYS:
        return {column: period(text)[DAYS.index(column)].isoformat()}
    if column == PLACE:
        found = (
            None if named.keys() >= DEGREES.keys() else place_of(Document("place", f"In {text}."), (3, 3 + len(text)))
        )
        return place_cells(found or {"name": text})
    if column == "place_precision" and text.lower() not in PRECISIONS:
        raise unknown("precision", text, PRECISIONS)
    if kind == "number" or column in DEGREES:
        return {column: _number(text, DEGREES.get(column, LARGEST_NUMBER))}
    return {column: text.lower() if column == "place_precision" else text}


def _number(text: str, largest: float) -> float:
    with suppress(ValueError):
        number = float(text.replace(",", "") if re.fullmatch(r"-?\d{1,3}(,\d{3})+(\.\d+)?", text) else text)
        if math.isfinite(number) and abs(number) <= largest:
            return int(number) if number.is_integer() else number
    raise EventlightError(
        f'"{text[:80]}" is not a number between -{largest:g} and {largest:g}. Write it as 1200 or 3.5.'
    )


def _both_days(db: Connection, event: int, cells: Mapping[str, Any]) -> dict[str, Any]:
    """Both ends are fixed together, so that no later source can make the range run backwards."""
    if any(cells.get(name, "") is None for name in DAYS):
        return dict.fromkeys(DAYS)
    start, end = (cells.get(name) or one(db, f"select {name} from events where id = ?", event) for name in DAYS)
    if start and end and start > end and cells.keys() >= set(DAYS):
        raise EventlightError(f"the event cannot start on {start} and end on {end}. Swap them.")
    if not (start and end) or start > end:
        start = end = cells.get("when_start") or cells["when_end"]
    return {"when_start": start, "when_end": end}

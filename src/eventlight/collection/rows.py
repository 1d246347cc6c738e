"""An event's row, worked out from its reports and then corrected by its user."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Any

from eventlight.collection.cells import agrees, apply_corrections, merged_cells
from eventlight.collection.columns import FIRST, PLACE, SEPARATOR
from eventlight.collection.entities import Participant, name_key, set_participants
from eventlight.collection.facts import Said
from eventlight.collection.index import index_entry, reindex
from eventlight.document import OTHER
from eventlight.reading.values import strict_json

FROM_REPORTS = "from reports cross join documents on documents.number = reports.document"
IN_ORDER = "where event = ? order by date is null, date, number"
# A summary of this many characters is neither a scrap nor a run-on.
SHORTEST_SUMMARY, LONGEST_SUMMARY = 40, 300


def refresh(db: Connection, events: Iterable[int]) -> None:
    """Bring these events' rows, entities and index entries up to date. One that has no report left is deleted."""
    entries: dict[int, dict[str, Any] | None] = {}
    for event in sorted(events):
        sql = f"select reports.*, documents.id as name, date, source {FROM_REPORTS} {IN_ORDER}, reports.id"
        if reports := db.execute(sql, [event]).fetchall():
            entries[event] = _write_row(db, event, reports)
        else:
            set_participants(db, event, [])
            db.execute("delete from events where id = ?", [event])
            entries[event] = None
    reindex(db, entries)


def parts_of(db: Connection, table: str, event: int) -> list[Row]:
    """An event's mentions or claims, from the earliest document on."""
    sql = f"select {table}.*, source, number, date {FROM_REPORTS} cross join {table} on report = reports.id"
    return db.execute(f"{sql} {IN_ORDER}, start", [event]).fetchall()


def _write_row(db: Connection, event: int, reports: Sequence[Row]) -> dict[str, Any]:
    stored, mentions = parts_of(db, "claims", event), parts_of(db, "mentions", event)
    claims = list(map(_said, stored))
    first_reported = reports[0]["date"] and reports[0]["date"][:10]
    sources = len({each["source"] for each in reports})
    cells, disputed = merged_cells(claims, sources, first_reported)
    types = Counter(kind for kind, _ in dict.fromkeys((each["type"], each["source"]) for each in reports))
    cells["type"] = max(types, key=lambda name: (name != OTHER, types[name]))
    corrections = db.execute('select "column", value from corrections where event = ?', [event]).fetchall()
    corrected = {column: json.loads(value) for column, value in corrections}
    apply_corrections(cells, disputed, corrected)
    cells.setdefault("summary", _summary(mentions, stored, cells))
    row: dict[str, Any] = {name: cells.pop(name, None) for name in FIRST} | {
        "id": event,
        "documents": list(dict.fromkeys(each["name"] for each in reports)),
        "sources": sources,
        "score": round(max(each["score"] for each in reports), 2),
        "salience": round(max(each["salience"] for each in reports), 2),
        "roles": {name: value for name, value in cells.items() if value is not None},
        "disputed": disputed,
        "corrected": sorted(corrected),
    }
    row["day"] = row["when_start"] or first_reported
    values = {name: strict_json(value) if isinstance(value, list | dict) else value for name, value in row.items()}
    changes = ", ".join(f"{name} = :{name}" for name in values if name != "id")
    db.execute(f"update events set {changes} where id = :id", values)
    participants = _participants(claims, row["roles"], corrected)
    participants += [Participant(PLACE, row[PLACE], "place")] if row[PLACE] else []
    set_participants(db, event, participants)
    return index_entry(row, (each["sentence"] for each in mentions), [each.name for each in participants])


def _said(claim: Row) -> Said:
    own = claim["column"], claim["kind"], json.loads(claim["value"]), claim["score"], claim["name"]
    written = datetime.fromisoformat(claim["date"]) if claim["date"] else None
    moment = (
        (claim["date"][:10], written.replace(tzinfo=written.tzinfo or UTC).timestamp()) if written else (None, None)
    )
    return Said(*own, claim["entity_type"], claim["source"], claim["number"], *moment)


def _summary(mentions: Sequence[Row], claims: Sequence[Row], cells: Mapping[str, Any]) -> str:
    """The sentence that holds the most of the row, and none of what the row has since replaced."""
    by_report = defaultdict(list)
    for claim in claims:
        is_right = agrees(claim["column"], claim["kind"], json.loads(claim["value"]), cells)
        worth = claim["score"] * (1 if is_right else 0 if claim["kind"] == "text" else -2)
        by_report[claim["report"]].append((claim["start"], claim["column"], worth))

    def merit(mention: Row) -> float:
        start, length = mention["sentence_start"], len(mention["sentence"])
        held = {column: worth for place, column, worth in by_report[mention["report"]] if 0 <= place - start < length}
        return (
            mention["score"]
            + sum(held.values()) / 2
            + (SHORTEST_SUMMARY <= length <= LONGEST_SUMMARY)
            + 1 / (1 + start / 300)
        )

    return " ".join(max(mentions, key=merit)["sentence"].split())


def _participants(claims: Sequence[Said], roles: Mapping[str, Any], corrected: Mapping[str, Any]) -> list[Participant]:
    """The names in the row. A description such as "the driver" is nobody's name."""
    named = {name_key(each.name): each.entity_type for each in claims if each.name and each.kind == "text"}
    with_values = {each.column for each in claims if each.kind != "text"}
    return [
        Participant(column, name, named.get(name_key(name)))
        for column, cell in roles.items()
        if isinstance(cell, str) and column not in with_values
        for name in cell.split(SEPARATOR)
        if name_key(name) in named or (column in corrected and name.istitle())
    ]

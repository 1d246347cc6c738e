"""The full-text indexes, which also hold every filter as a made-up word.

There is one for each order of the table. An event's row number in it is its place in that order, followed by its id.
So a page is the first few matches, and nothing is sorted or scanned, however many events match.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any

from eventlight.collection.database import first_column, insert, one
from eventlight.collection.entities import name_key

ORDERS = {"sources": "by_sources", "date": "by_date", "score": "by_score"}
ID_BITS = 36
ID_MASK = (1 << ID_BITS) - 1
MOST_RANKED = 9_999
TEXTS = ("words", "names", "places", "facets")
EVERY_EVENT = "all"
# In `tallies`: every month or every type, and the month of events with no date.
ANY, UNDATED = "", "undated"
# A private-use character is a word to the index. It stands between sentences, so that no phrase spans two.
BREAK = "\ue000"
NOT_TEXT = re.compile(f"[\0\ud800-\udfff{BREAK}]")
# Each event's latest change, for readers that hold the table in memory. A file gets it with its first change.
CHANGES = "create table if not exists changes (number integer primary key autoincrement, event integer unique)"


def facet(kind: str, value: str) -> str:
    return kind + hashlib.blake2s(value.casefold().encode(errors="replace"), digest_size=8).hexdigest()


def point_facet(latitude: float, longitude: float) -> str:
    return facet("c", f"{latitude:.5f} {longitude:.5f}")


def day_facets(day: date) -> tuple[str, str, str]:
    """Of its year, its month and itself."""
    return f"y{day.year}", f"m{day.year}x{day.month}", f"d{day.toordinal()}"


def index_entry(row: Mapping[str, Any], sentences: Iterable[str], names: Sequence[str]) -> dict[str, Any]:
    day, hundredths = row["day"] and date.fromisoformat(row["day"]), round(row["score"] * 100)
    places = [name for name in (row["place"], row["country"]) if name]
    point = row["latitude"], row["longitude"]
    facets = [
        EVERY_EVENT,
        facet("t", row["type"]),
        *(day_facets(day) if day else [UNDATED]),
        f"s{hundredths}",
        *(f"over{tenths}" for tenths in range(1, hundredths // 10 + 1)),
        *(f"n{count}" for count in range(2, row["sources"] + 1)),
        *(facet("e", name_key(name)) for name in names),
        *(facet("p", name_key(name)) for name in places),
        *([] if None in point else [point_facet(*point)]),
    ]
    sources = min(row["sources"], MOST_RANKED)
    ranks = {
        "by_sources": sources * 1000 + round(row["salience"] * 999),
        "by_date": (day.toordinal() if day else 0) * 32 + min(sources, 31),
        "by_score": hundredths * (MOST_RANKED + 1) + sources,
    }
    role_words = [value for value in row["roles"].values() if isinstance(value, str)]
    return {
        "month": row["day"][:7] if day else UNDATED,
        "type": row["type"],
        **{table: rank << ID_BITS | row["id"] for table, rank in ranks.items()},
        "words": _apart([row["summary"], *sentences, row["type"], *places, *role_words]),
        "names": _apart(map(name_key, names)),
        "places": _apart(map(name_key, [*places, row["roles"].get("place_words") or ""])),
        "facets": " ".join(facets),
    }


def _apart(texts: Iterable[str]) -> str:
    return f" {BREAK} ".join(NOT_TEXT.sub(" ", text) for text in dict.fromkeys(texts) if text)


def reindex(db: Connection, entries: Mapping[int, dict[str, Any] | None]) -> None:
    """Give each event its new entry, or none. Rows go in rising order, or FTS5 would start a segment for each."""
    old, new, tallies = [], [], Counter[tuple[str, str]]()
    for event, entry in entries.items():
        if stored := db.execute("select * from indexed where event = ?", [event]).fetchone():
            db.execute("delete from indexed where event = ?", [event])
            old.append(stored)
            tallies.subtract(_tallied(stored))
        if entry:
            insert(db, "indexed", {"event": event, **entry})
            new.append(entry)
            tallies.update(_tallied(entry))
    for table in ORDERS.values():
        removed, added = (sorted([each[name] for name in (table, *TEXTS)] for each in side) for side in (old, new))
        columns = f"rowid, {', '.join(TEXTS)}"
        db.executemany(f"insert into {table} ({table}, {columns}) values ('delete', ?, ?, ?, ?, ?)", removed)
        db.executemany(f"insert into {table} ({columns}) values (?, ?, ?, ?, ?)", added)
    db.executemany(
        "insert into tallies values (?, ?, ?) on conflict do update set events = events + excluded.events",
        [(*key, change) for key, change in tallies.items() if change],
    )
    db.executemany("delete from tallies where month = ? and type = ? and events = 0", tallies)
    db.execute(CHANGES)
    db.executemany("insert or replace into changes (event) values (?)", [[event] for event in entries])


def last_change(db: Connection) -> int:
    return one(db, "select seq from sqlite_sequence where name = 'changes'") or 0


def changes_since(db: Connection, number: int) -> list[int]:
    """The events that have been added, changed or deleted."""
    return first_column(db, "select event from changes where number > ?", number)


def _tallied(entry: Any) -> list[tuple[str, str]]:
    return [(month, kind) for month in (entry["month"], ANY) for kind in (entry["type"], ANY)]

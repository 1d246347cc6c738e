"""The events' cells as arrays in memory, with a place for each id. A filter is then a mask, and a count one pass.

A column is read from the file when it is first wanted. After that, only the events that have changed are read again.
"""

import json
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any

import numpy as np

from eventlight.collection.database import Database, first_column
from eventlight.collection.index import ID_MASK, changes_since, last_change
from eventlight.collection.query import Query

# The page asks five questions about one search, and the full-text index is read once for them all.
KEPT_MATCHES = 8
AMONG = "in (select value from json_each(?))"


class Column:
    """The distinct rows that `select {cells} from events` gives, and for each id the number of its row."""

    def __init__(self, cells: str, values: Sequence[str]) -> None:
        self.sql, self.values = f"select id, {cells} from events", values
        self.distinct: dict[tuple[Any, ...], int] = {}
        self.codes = np.zeros(0, np.intp)

    def read(self, db: Connection, size: int, changed: list[int] | None = None) -> None:
        self.codes = np.pad(self.codes, (0, size - len(self.codes)))
        among = [] if changed is None else [json.dumps(changed)]
        ids, codes = [], []
        for row in db.execute(self.sql + f" where id {AMONG}" * len(among), [*self.values, *among]):
            ids.append(row[0])
            codes.append(self.distinct.setdefault(row[1:], len(self.distinct)))
        self.codes[ids] = codes

    def where(self, test: Callable[..., object]) -> np.ndarray:
        # Ids without an event have the code 0, even while there is no row.
        return np.array([bool(test(*row)) for row in self.distinct] or [False])[self.codes]

    def counts(self, kept: np.ndarray) -> Counter[tuple[Any, ...]]:
        numbers = np.bincount(self.codes.compress(kept)).tolist()
        return Counter({row: number for row, number in zip(self.distinct, numbers, strict=False) if number})

    def ranks(self, key: Callable[..., Any]) -> np.ndarray:
        """Rows with equal keys share a rank."""
        keys = [key(*row) for row in self.distinct]
        places = {each: place for place, each in enumerate(sorted(set(keys)))}
        return np.array([places[each] for each in keys] or [0])[self.codes]


class Arrays:
    """Its other methods are for use inside a block of `reading`."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._change: int | None = None
        self._exists = np.zeros(0, bool)
        self._columns: dict[tuple[str, ...], Column] = {}
        self._participants: np.ndarray | None = None
        self._matches: dict[str, np.ndarray] = {}
        # What others have worked out from the arrays. It is emptied when they change.
        self.derived: dict[object, np.ndarray] = {}

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """The lock comes before the transaction, so the arrays and the connection are of one moment."""
        with self._lock, self._database.reading() as db:
            if (change := last_change(db)) != self._change:
                self._catch_up(db)
                self._change = change
            yield db

    def _catch_up(self, db: Connection) -> None:
        self._matches.clear()
        self.derived.clear()
        if self._change is None:
            changed = present = first_column(db, "select id from events")
        else:
            changed = changes_since(db, self._change)
            present = first_column(db, f"select id from events where id {AMONG}", json.dumps(changed))
        self._exists = np.pad(self._exists, (0, max(max(changed, default=0) + 1 - len(self._exists), 0)))
        self._exists[changed] = False
        self._exists[present] = True
        for column in self._columns.values():
            column.read(db, len(self._exists), changed)
        if (pairs := self._participants) is not None:
            anew = _pairs(db, f"where event {AMONG}", json.dumps(changed))
            self._participants = np.hstack([pairs.compress(~np.isin(pairs[0], changed), axis=1), anew])

    def column(self, db: Connection, cells: str, *values: str) -> Column:
        """`cells` is our own SQL, and a user's name for a role goes in `values`."""
        if (key := (cells, *values)) not in self._columns:
            (column := Column(cells, values)).read(db, len(self._exists))
            self._columns[key] = column
        return self._columns[key]

    def participants(self, db: Connection) -> np.ndarray:
        """Two rows: events, and their entities."""
        if self._participants is None:
            self._participants = _pairs(db, "")
        return self._participants

    def passing(self, db: Connection, query: Query) -> np.ndarray:
        """For each id, whether it is that of an event that the query keeps."""
        kept = self._exists.copy()
        for expression in query.text_expressions():
            kept &= self._matching(db, expression)
        if types := {name.casefold() for name in query.types}:
            kept &= self.column(db, "type").where(lambda name: name.casefold() in types)
        if query.since or query.until:
            first, last = (day.isoformat() for day in query.days())
            kept &= self.column(db, "day").where(lambda day: day and first <= day <= last)
        if query.undated:
            kept &= self.column(db, "day").where(lambda day: not day)
        if least := query.least_hundredths:
            kept &= self.column(db, "score").where(lambda score: round(score * 100) >= least)
        if query.min_sources > 1:
            kept &= self.column(db, "sources").where(lambda sources: sources >= query.min_sources)
        return kept

    def _matching(self, db: Connection, expression: str) -> np.ndarray:
        if (found := self._matches.pop(expression, None)) is None:
            found = np.zeros_like(self._exists)
            found[matching_ids(db, "by_date", expression)] = True
        self._matches = dict([*self._matches.items(), (expression, found)][-KEPT_MATCHES:])
        return found


def matching_ids(db: Connection, index: str, expression: str) -> np.ndarray:
    return _numbers(db, f"select group_concat(rowid & {ID_MASK}) from {index} where {index} match ?", expression)[0]


def _pairs(db: Connection, where: str, *values: str) -> np.ndarray:
    pairs = f"select distinct event, entity from participants {where}"
    return _numbers(db, f"select group_concat(event), group_concat(entity) from ({pairs})", *values)


def _numbers(db: Connection, sql: str, *values: str) -> np.ndarray:
    """One text of many numbers is several times as quick to fetch as a row for each."""
    return np.array([np.fromstring(text or "", np.intp, sep=",") for text in db.execute(sql, values).fetchone()])

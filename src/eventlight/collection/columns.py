"""The columns of the table of events: the fixed ones, and those that roles bring."""

from collections.abc import Iterable
from sqlite3 import Connection

PLACE_COLUMNS = ("place", "country", "latitude", "longitude", "place_precision")
PLACE_KEYS = ("name", "country", "latitude", "longitude", "precision")
# Each with the kind of its cells.
FIRST = {
    **{"id": "whole", "type": "text", "summary": "text", "documents": "list", "sources": "whole"},
    **{"when_start": "text", "when_end": "text"},
    **{"place": "text", "country": "text", "latitude": "number", "longitude": "number", "place_precision": "text"},
    "score": "number",
}
LAST = {"salience": "number", "day": "text", "disputed": "mapping", "corrected": "list"}
# These are not stored, but worked out when a row is read.
DOUBTFUL = "doubtful"
LINKS = dict.fromkeys(("causes", "effects", "earlier", "later"), "ids")
# What claims about the day and the town are filed under, and the column for the words of the Place role.
WHEN, PLACE, PLACE_WORDS = "when", "place", "place_words"
# Without a schema, a type alone does not say which of a sentence's events a row is.
TRIGGER = "trigger"
# The participants that the ready model gives.
PARTICIPANTS = ("Agent", "Patient")
TAKEN = {*FIRST, *LAST, *LINKS, DOUBTFUL, WHEN, PLACE_WORDS, TRIGGER}
SEPARATOR = "; "


def column_of(role: str) -> str:
    """Many tools match columns in any letter case."""
    return f"role_{role}" if role.lower() in TAKEN else role


def currency_column(column: str) -> str:
    return f"{column}_currency"


def add_columns(db: Connection, kinds: Iterable[tuple[str, str]]) -> None:
    """A role that holds numbers in one type and words in another has a column of text."""
    for column, kind in dict.fromkeys(kinds):
        cells = [(column, "number" if kind in ("number", "money") else "text")]
        cells += [(currency_column(column), "text")] * (kind == "money")
        db.executemany(
            "insert into columns values (?, ?) on conflict do update set kind = 'text' where kind != excluded.kind",
            cells,
        )


def role_columns(db: Connection) -> dict[str, str]:
    sql = "select name, kind from columns order by name != ?, name != 'Agent', name = ?, rowid"
    return dict(db.execute(sql, [TRIGGER, PLACE_WORDS]).fetchall())


def all_columns(db: Connection) -> dict[str, str]:
    return FIRST | role_columns(db) | LAST

"""People, firms and places, joined across documents by their names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from eventlight.collection.database import first_column, insert, one

LEGAL_FORMS = {"inc", "incorporated", "corp", "corporation", "co", "ltd", "limited", "plc", "llc", "gmbh", "ag", "sa"}


class Participant(NamedTuple):
    role: str
    name: str
    type: str | None


@lru_cache(maxsize=100_000)
def name_key(name: str) -> str:
    """The same for "the Nestlé Corp.'s" and "NESTLE"."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))
    words = re.findall(r"[^\W_]+", re.sub(r"['\u2019]s\b|(?<=\b\w)\.(?=\w\b)", "", plain))
    if words[1:] and words[0] == "the":
        del words[0]
    while words[1:] and words[-1] in LEGAL_FORMS:
        words.pop()
    return " ".join(words)


def is_part_of(name: str, fuller: str) -> bool:
    """Whether one event's "Robinson" can be its "Kaemon Robinson"."""
    return set(name_key(name).split()) <= set(name_key(fuller).split())


def set_participants(db: Connection, event: int, participants: Iterable[Participant]) -> None:
    before = set(first_column(db, "select entity from participants where event = ?", event))
    rows = {(event, _entity(db, each), each.role) for each in participants if name_key(each.name)}
    now = {entity for _, entity, _ in rows}
    db.execute("delete from participants where event = ?", [event])
    db.executemany("insert into participants values (?, ?, ?)", rows)
    db.executemany("update entities set events = events + 1 where id = ?", [[entity] for entity in now - before])
    for entity in before - now:
        db.execute("update entities set events = events - 1 where id = ?", [entity])
        if key := one(db, "select key from entities where id = ? and events = 0", entity):
            db.execute("insert into entity_names (entity_names, rowid, key) values ('delete', ?, ?)", [entity, key])
            db.execute("delete from entities where id = ?", [entity])


def _entity(db: Connection, participant: Participant) -> int:
    key = name_key(participant.name)
    if entity := one(db, "select id from entities where key = ?", key):
        # A dateline's "LYON" gives way to "Lyon".
        db.execute("update entities set name = ? where id = ? and name = upper(name)", [participant.name, entity])
        return entity
    entity = insert(db, "entities", {"key": key, "name": participant.name, "type": participant.type, "events": 0})
    db.execute("insert into entity_names (rowid, key) values (?, ?)", [entity, key])
    return entity

"""What the linker remembers of the stored documents, in the collection's tables."""

import json
from sqlite3 import Connection
from typing import TYPE_CHECKING

import numpy as np

from eventlight.collection.database import first_column, one, set_settings, setting

if TYPE_CHECKING:
    from eventlight.models.linker.profiles import Profile

INTEGERS = "<i8"


class StoredMemory:
    """A `linker.candidates.Memory`. A document is its number."""

    def __init__(self, db: Connection) -> None:
        self.db = db

    def __len__(self) -> int:
        return setting(self.db, "profiles") or 0

    def counts(self, terms: list[int]) -> list[int]:
        sql = "select coalesce(documents, 0) from json_each(?) left join profile_terms on term = value order by key"
        return first_column(self.db, sql, json.dumps(terms))

    def newest(self, keys: list[int], limit: int) -> list[list[int]]:
        sql = "select document from profile_keys where key = ? order by document desc limit ?"
        return [first_column(self.db, sql, key, limit) for key in keys]

    def profile(self, document: int) -> "Profile":
        from eventlight.models.linker.profiles import Profile

        return Profile.from_bytes(one(self.db, "select profile from profiles where document = ?", document))

    def events(self, document: int) -> list[int | None]:
        return first_column(self.db, "select event from reports where document = ? order by id", document)

    def add(self, document: int, profile: "Profile") -> None:
        """Keys and terms are stored beside the profile, so that removing a document needs no linker."""
        keys, terms = (np.unique(np.array(each, INTEGERS)) for each in (profile.keys, profile.terms))
        stored = [document, profile.to_bytes(), keys.tobytes(), terms.tobytes()]
        self.db.execute("insert into profiles values (?, ?, ?, ?)", stored)
        self.db.execute(
            "insert into profile_keys select value, ? from json_each(?)", [document, json.dumps(keys.tolist())]
        )
        self.db.execute(
            "insert into profile_terms select value, 1 from json_each(?) where true "
            "on conflict do update set documents = documents + 1",
            [json.dumps(terms.tolist())],
        )
        set_settings(self.db, profiles=len(self) + 1)

    def remove(self, document: int) -> None:
        if not (
            stored := self.db.execute("select keys, terms from profiles where document = ?", [document]).fetchone()
        ):
            return
        keys, terms = (json.dumps(np.frombuffer(each, INTEGERS).tolist()) for each in stored)
        listed = "(select value from json_each(?))"
        self.db.execute("delete from profiles where document = ?", [document])
        self.db.execute(f"delete from profile_keys where key in {listed} and document = ?", [keys, document])
        self.db.execute(f"update profile_terms set documents = documents - 1 where term in {listed}", [terms])
        self.db.execute(f"delete from profile_terms where term in {listed} and documents = 0", [terms])
        set_settings(self.db, profiles=len(self) - 1)

    def clear(self) -> None:
        for table in ("profiles", "profile_keys", "profile_terms"):
            self.db.execute(f"delete from {table}")
        set_settings(self.db, profiles=0)

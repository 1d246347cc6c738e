"""The model, the schema and the linker that a collection is made with. All its documents have the same."""

import json
from sqlite3 import Connection

from eventlight.collection.claims import columns_of
from eventlight.collection.columns import add_columns
from eventlight.collection.database import one, set_settings, setting
from eventlight.collection.memory import StoredMemory
from eventlight.document import MadeBy
from eventlight.errors import SetupError
from eventlight.reading.values import strict_json
from eventlight.schema import Schema

AGAIN = "--extract_again (in Python, extract_again=True)"


class Mismatch(SetupError):
    """Documents of another model or schema. None of them is a bad document that could be skipped."""


def stored_schema(db: Connection) -> Schema | None:
    content = setting(db, "schema")
    return Schema.from_dict(json.loads(content)) if content else None


def stored_maker(db: Connection) -> MadeBy | None:
    """None while there is no document, since any model can then begin."""
    if not one(db, "select 1 from documents limit 1"):
        return None
    return MadeBy(setting(db, "model"), setting(db, "schema_digest"))


def difference(found: MadeBy, wanted: MadeBy) -> str | None:
    """As the end of "it was made with ...". A model that is "" is any."""
    if found.schema != wanted.schema:
        return "no schema" if not found.schema else "another schema" if wanted.schema else "a schema"
    if found.model and wanted.model and found.model != wanted.model:
        return f"another model ({found.model}, not {wanted.model})"
    return None


def check_maker(db: Connection, made_by: MadeBy) -> None:
    if (stored := stored_maker(db)) and (other := difference(stored, made_by)):
        raise Mismatch(
            f"the collection was made with {other}, and rows of the two would not compare.\n"
            f"Use the same one, or name a new file. Or pass {AGAIN}, which extracts the stored documents again, "
            "and keeps the ids and your edits."
        )


def check_finished(db: Connection, linker: str) -> None:
    if one(db, "select 1 from documents where is_stale"):
        raise Mismatch(f"extracting the collection again was stopped half way. Pass {AGAIN} to finish it.")
    if stored_maker(db) and setting(db, "linker") != linker:
        raise Mismatch(
            "the collection was made with another linker: one of your own, or another release's. Give it in --linker.\n"
            f"Or pass {AGAIN}, which reads the stored documents again, and keeps the ids and your edits."
        )


def bind(db: Connection, made_by: MadeBy, schema: Schema | None, linker: str) -> None:
    """Record what a new collection is made with, or check that an old one is made with it."""
    check_maker(db, made_by)
    if not stored_maker(db):
        _record(db, made_by, schema, linker)
    elif schema and not setting(db, "schema"):
        _record_schema(db, schema)


def rebind(db: Connection, made_by: MadeBy, schema: Schema | None, linker: str) -> None:
    """If anything differs, every stored document becomes stale until it has been extracted again."""
    stored = stored_maker(db)
    if not stored or difference(stored, made_by) or setting(db, "linker") != linker:
        db.execute("update documents set is_stale = 1")
        StoredMemory(db).clear()
        _record(db, made_by, schema, linker)


def _record(db: Connection, made_by: MadeBy, schema: Schema | None, linker: str) -> None:
    db.execute("delete from columns")
    set_settings(db, model=made_by.model, schema_digest=made_by.schema, schema=None, linker=linker)
    if schema:
        _record_schema(db, schema)


def _record_schema(db: Connection, schema: Schema) -> None:
    set_settings(db, schema=strict_json(schema.to_dict()))
    for kind in schema.types:
        add_columns(db, columns_of({role.name: role.type for role in kind.roles}))

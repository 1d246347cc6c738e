"""`Collection`: all that can be done with the file. One object may be used from any number of threads."""

import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import IO, TYPE_CHECKING, Any, Self

from eventlight.collection import arrivals, counting, details, documents, edits, exports, listing
from eventlight.collection.arrays import Arrays
from eventlight.collection.columns import DOUBTFUL, LINKS, all_columns
from eventlight.collection.database import Database, first_column, one, setting
from eventlight.collection.doubts import with_doubts
from eventlight.collection.index import ORDERS
from eventlight.collection.makers import stored_schema
from eventlight.collection.query import Query
from eventlight.collection.rows import refresh
from eventlight.compression import creating
from eventlight.document import Document
from eventlight.errors import EventlightError, unknown
from eventlight.outputs import Writer
from eventlight.reading.documents import InputOptions
from eventlight.reading.inputs import told
from eventlight.reading.rows import Fields
from eventlight.schema import Schema

if TYPE_CHECKING:
    from eventlight.collection.growth import Added
    from eventlight.extraction.pipeline import Pipeline

ALL = Query()
EventId = int | str
SchemaLike = Schema | Mapping[str, Any] | str | Path


class Collection:
    """Opens the file at `path`, or with `create` makes it. A write waits up to `wait` seconds for another writer."""

    def __init__(self, path: str | Path, create: bool = False, wait: float = 60) -> None:
        self.path = Path(path).expanduser()
        self.database = Database(self.path, create, wait)
        self._arrays = Arrays(self.database)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def add(
        self,
        inputs: Any = (),
        schema: SchemaLike | None = None,
        *,
        pipeline: "Pipeline | None" = None,
        linker: str | Path | None = None,
        extract_again: bool = False,
        skip_bad: bool = False,
        text_field: str | None = None,
        id_field: str | None = None,
        date_field: str | None = None,
    ) -> "Added":
        """Add what is new or changed. Documents that a pipeline has been through are not extracted again.

        Args:
            inputs: Texts, dicts, Documents, a DataFrame, or the `Path`s of files and folders.
            schema: The event types. It is stored, so only the first call needs it.
            pipeline: From `eventlight.load`, in the place of the ready model. It brings its own schema.
            linker: The folder of a linker that you trained, in the place of the shipped one.
            extract_again: Extract anew whatever another model or schema made, stored documents too.
            skip_bad: Leave out the documents that cannot be read, and list them in the result.
            text_field: The column or key of the text, if it is not "text".
            id_field: That of the id, if it is not "id".
            date_field: That of the date, if it is not "date".
        """
        from eventlight.collection.growth import Growth, linker_of
        from eventlight.extraction.loading import load

        wanted = None if schema is None else Schema.of(schema)
        if pipeline and wanted and wanted.digest != pipeline.made_by.schema:
            raise EventlightError("a pipeline has its own schema. Give it to `eventlight.load`, and leave it out here.")
        usual = pipeline.fields if pipeline else Fields()
        fields = Fields(text_field or usual.text, id_field or usual.id, date_field or usual.date)
        growth = Growth(
            self.database,
            lambda schema: pipeline or load(schema=schema),
            pipeline.schema if pipeline else wanted,
            has_own_model=bool(pipeline),
            extract_again=extract_again,
            skip_bad=skip_bad,
            linker=linker_of(linker),
        )
        if not (paths := arrivals.as_paths(inputs)):
            return growth.run(arrivals.from_objects(inputs, fields))
        with tempfile.TemporaryDirectory(prefix="eventlight-") as spool:
            sources, unread = arrivals.find_files(paths, InputOptions(fields=fields), self.path, Path(spool))
            added = growth.run(arrivals.from_files(sources, Path(spool)))
        left_out = [f"{len(unread):,} files were not read. {file}: {why}" for file, why in list(unread.items())[:1]]
        for note in (*left_out, *told(added.notes)):
            warnings.warn(note, stacklevel=2)
        return added

    def remove(self, *ids: str) -> None:
        """Remove documents, with all that they alone said."""

        def change(db: Connection) -> list[int]:
            numbers = {details.document_number(db, str(name)) for name in ids}
            return list({event for number in numbers for event in documents.remove(db, number)})

        self._edit(change)

    def merge(self, *events: EventId) -> int:
        """Make these one event, and return its id: the first. The others' ids go on finding it."""
        return self._edit(lambda db: edits.merge(db, events))[0]

    def split(self, event: EventId, documents: Sequence[str] = (), reports: Sequence[int] = ()) -> int:
        """Make a new event of what these documents, or these single reports, say of it. Returns the new id."""
        names = [documents] if isinstance(documents, str) else list(map(str, documents))
        return self._edit(lambda db: edits.split(db, event, names, reports))[0]

    def correct(self, event: EventId, /, **cells: Any) -> None:
        """Set cells for good, as in `correct(7, killed=2, when="2024-05-13", place="Lyon")`. None empties one."""
        self._edit(lambda db: edits.correct(db, event, cells))

    def restore(self, event: EventId, *columns: str) -> None:
        """Give these cells, or all, back to the sources."""
        self._edit(lambda db: edits.restore(db, event, columns))

    def _edit(self, change: Callable[[Connection], list[int]]) -> list[int]:
        with self.database.writing() as db:
            refresh(db, touched := change(db))
        return touched

    def about(self) -> dict[str, Any]:
        """The numbers of `documents` and `events`, the `model`'s digest, and the `columns` with their kinds."""
        with self.database.reading() as db:
            return _about(db)

    def snapshot(self, most_events: int, most_texts: int) -> dict[str, Any]:
        """As of one moment: `about`, the best sourced `events` in full, and their first documents' `texts`."""
        with self.database.reading() as db:
            merged = "select id from merged_events where event = ?"
            events: list[dict[str, Any]] = [
                details.event_details(db, row["id"]) | {"earlier_ids": first_column(db, merged, row["id"])}
                for row in listing.rows(db, ALL, 0, most_events)
            ]
            names = list(dict.fromkeys(name for each in events for name in each["row"]["documents"]))[:most_texts]
            texts = [(name, one(db, "select text from documents where id = ?", name)) for name in names]
            return {"about": _about(db), "events": events, "texts": texts}

    @property
    def schema(self) -> Schema | None:
        with self.database.reading() as db:
            return stored_schema(db)

    def page(self, query: Query = ALL, offset: int = 0, limit: int = 50) -> listing.Page:
        if query.sort not in ORDERS:
            with self._arrays.reading() as db:
                return listing.page_by_column(db, self._arrays, query, offset, limit)
        with self.database.reading() as db:
            return listing.page(db, query, offset, limit)

    def counts(self, by: str, query: Query = ALL) -> dict[str, int]:
        """The number of events for each "month", "day", "type" or "country"."""
        with self._arrays.reading() as db:
            return counting.counts(db, self._arrays, by, query)

    def places(self, query: Query = ALL) -> list[dict[str, Any]]:
        """Each place that has coordinates, with its number of `events`."""
        with self._arrays.reading() as db:
            return counting.places(db, self._arrays, query)

    def find_entities(
        self, search: str | None = None, offset: int = 0, limit: int | None = 50, among: Query = ALL
    ) -> list[dict[str, Any]]:
        """Each `name` that has these words, with its `type` and its number of `events` `among` those wanted."""
        with self._arrays.reading() as db:
            return counting.entities(db, self._arrays, search, offset, limit, among)

    def event(self, event: EventId) -> dict[str, Any]:
        """Its `row`, `reports` with their words, `entities`, `causes`, `effects`, and `earlier` and `later` events."""
        with self.database.reading() as db:
            return details.event_details(db, edits.current_id(db, event))

    def document(self, name: str) -> Document:
        """As it was extracted."""
        with self.database.reading() as db:
            return details.stored_document(db, details.document_number(db, name))

    def events(self, **filters: Any) -> Any:
        """The table, as a DataFrame. The filters are those of `Query`."""
        with self.database.reading() as db:
            return exports.to_frame(*_table(db, Query(**filters), "events", None))

    def evidence(self, **filters: Any) -> Any:
        """A DataFrame of the words behind those events' cells, and of the words that disagree."""
        with self.database.reading() as db:
            return exports.to_frame(*_table(db, Query(**filters), "evidence", None))

    def entities(self, search: str | None = None) -> Any:
        """`find_entities` as a DataFrame."""
        return exports.to_frame(
            {"name": "text", "type": "text", "events": "whole"}, self.find_entities(search, 0, None)
        )

    def dump(
        self, stream: IO[bytes], format: str, query: Query = ALL, table: str = "events", limit: int | None = None
    ) -> None:
        """Write "events" or "evidence" to a stream, for at most `limit` events."""
        if format not in exports.WRITERS:
            raise unknown("format", format, exports.WRITERS)
        with self.database.reading() as db:
            exports.WRITERS[format](stream, *_table(db, query, table, limit))

    def write(self, path: str | Path, overwrite: bool = False, **filters: Any) -> None:
        """Write the table in the format that the suffix says, under the rule for outputs."""
        path, query = Path(path).expanduser(), Query(**filters)
        format = exports.table_format(path)
        with self.writer(overwrite, path).writing(path), creating(path) as stream:
            self.dump(stream, format, query)

    def writer(self, overwrite: bool, *outputs: Path) -> Writer:
        """Checks that the outputs may be written. Nothing may take the place of the collection itself."""
        if any(each.exists() and each.samefile(self.path) for each in outputs):
            raise EventlightError(f"{self.path} is the collection. Name another output.")
        writer = Writer("events", overwrite, [self.path])
        writer.check(*outputs)
        return writer


def _about(db: Connection) -> dict[str, Any]:
    sizes = {"documents": one(db, "select count(*) from documents"), "events": listing.page(db, ALL, 0, 0).total}
    return sizes | {"model": setting(db, "model"), "columns": all_columns(db)}


def _table(
    db: Connection, query: Query, table: str, limit: int | None
) -> tuple[dict[str, str], Iterable[dict[str, Any]]]:
    rows = listing.rows(db, query, 0, limit)
    if table == "evidence":
        return details.EVIDENCE, (each for row in rows for each in details.evidence_of(db, row))

    def linked() -> Iterator[dict[str, Any]]:
        for row in rows:
            links = {side: [each["id"] for each in own] for side, own in details.links_of(db, row).items()}
            yield with_doubts(db, row) | links

    return all_columns(db) | {DOUBTFUL: "list"} | LINKS, linked()


def collect(inputs: Any, into: str | Path, schema: SchemaLike | None = None, **options: Any) -> Collection:
    """Add to the collection at `into`, which is made if it is missing. The options are those of `Collection.add`."""
    collection = Collection(into, create=True)
    try:
        collection.add(inputs, schema, **options)
    finally:
        collection.close()
    return collection

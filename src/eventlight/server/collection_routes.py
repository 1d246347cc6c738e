"""The routes that read a collection, and those that edit it. Each is one call of `Collection`."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from eventlight.collection import Collection, Page
from eventlight.server.shapes import (
    Correction,
    Counting,
    Download,
    EventId,
    Filters,
    Merge,
    Names,
    Paging,
    Restoring,
    Split,
)

PIECE = 1 << 18
MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "jsonl": "application/x-ndjson",
    "json": "application/json",
    "parquet": "application/vnd.apache.parquet",
    "geojson": "application/geo+json",
}


def reading_routes(collection: Collection) -> APIRouter:
    routes = APIRouter(tags=["Reading the collection"])

    @routes.get("/about")
    def about() -> dict[str, Any]:
        """The file's `name`, the numbers of `documents` and `events`, the `model`, and the `columns`' kinds."""
        return collection.about() | {"name": collection.path.name.encode(errors="replace").decode()}

    @routes.get("/events")
    def events(asked: Annotated[Paging, Query()]) -> Page:
        """A page of the table. Unless `is_exact`, counting stopped early, and there are more than `total`."""
        return collection.page(asked.query(), asked.offset, asked.limit)

    @routes.get("/events/{id}")
    def event(id: str) -> dict[str, Any]:
        """Its `row`, its `reports` with the words behind each cell, its `entities`, `causes` and `effects`."""
        return collection.event(id)

    @routes.get("/counts")
    def counts(asked: Annotated[Counting, Query()]) -> dict[str, int]:
        """The number of events in each month, day, type or country."""
        return collection.counts(asked.by, asked.query())

    @routes.get("/places")
    def places(asked: Annotated[Filters, Query()]) -> list[dict[str, Any]]:
        """Each place that has coordinates, with its number of `events`."""
        return collection.places(asked.query())

    @routes.get("/entities")
    def entities(asked: Annotated[Names, Query()]) -> list[dict[str, Any]]:
        """The people, firms and places of the events that pass the filters, each with its number of `events`."""
        return collection.find_entities(asked.name, asked.offset, asked.limit, asked.query())

    @routes.get("/document")
    def document(id: str) -> dict[str, Any]:
        """A document as it was extracted."""
        return collection.document(id).to_dict()

    @routes.get("/download", response_class=StreamingResponse)
    def download(asked: Annotated[Download, Query()]) -> StreamingResponse:
        """All that passes the filters, as `eventlight events` writes it."""
        # Written whole first, so that an error is no cut file, and a slow client holds no transaction open.
        file = TemporaryFile()  # noqa: SIM115
        try:
            collection.dump(file, asked.format, asked.query(), asked.table)
        except BaseException:
            file.close()
            raise
        headers = {
            "Content-Disposition": f'attachment; filename="{asked.table}.{asked.format}"',
            "Content-Length": str(file.tell()),
        }
        return StreamingResponse(_pieces(file), headers=headers, media_type=MEDIA_TYPES[asked.format])

    return routes


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(PIECE):
            yield piece


def editing_routes(collection: Collection) -> APIRouter:
    routes = APIRouter(tags=["Changing the collection"])

    def current(id: str) -> EventId:
        return EventId(id=collection.event(id)["row"]["id"])

    @routes.post("/merge")
    def merge(body: Merge) -> EventId:
        """Make these one event. The others' ids go on finding it."""
        return EventId(id=collection.merge(*body.events))

    @routes.post("/events/{id}/split")
    def split(id: str, body: Split) -> EventId:
        """Make a new event of what these documents or reports say. The answer has its id."""
        return EventId(id=collection.split(id, body.documents, body.reports))

    @routes.post("/events/{id}/correct")
    def correct(id: str, body: Correction) -> EventId:
        """Set cells for good."""
        collection.correct(id, **body.cells)
        return current(id)

    @routes.post("/events/{id}/restore")
    def restore(id: str, body: Restoring) -> EventId:
        """Give corrected cells back to the sources."""
        collection.restore(id, *body.columns)
        return current(id)

    @routes.delete("/document", status_code=204)
    def remove_document(id: str) -> None:
        """Remove a document, with all that it alone said."""
        collection.remove(id)

    return routes

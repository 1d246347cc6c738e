"""The routes that wait for the model."""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response

from eventlight.collection import Collection
from eventlight.collection.arrivals import Arrival
from eventlight.collection.growth import Growth, linker_of
from eventlight.errors import SetupError
from eventlight.models.linker.shipped import EventLinker
from eventlight.reading.inputs import told
from eventlight.reading.values import strict_json
from eventlight.server.batching import Batcher
from eventlight.server.shapes import Documents, Extracted, Stored

Answer = TypeVar("Answer")
# What nginx logs when a client has gone. Nobody receives it.
GONE = 499


def extraction_routes(
    batcher: Batcher, collection: Collection | None, threads: Executor, linker: EventLinker | None
) -> APIRouter:
    """`threads` has one for each place in the queue, so that waiting for the model holds up no query."""
    routes = APIRouter()

    @routes.post("/extract", tags=["Extraction"], response_model=Extracted)
    async def extract(body: Documents, request: Request) -> Response:
        """Find the events in documents, or only those of a schema. Nothing is stored."""
        has_left = threading.Event()

        async def watch() -> None:
            await request.receive()
            has_left.set()

        def answer() -> Response:
            items, pipeline = body.read(), batcher.pipeline_for(body.read_schema())
            try:
                documents = batcher.annotate(pipeline, items, has_left.is_set)
            except CancelledError:
                return Response(status_code=GONE)
            records = [each.to_dict() | item.as_written for each, item in zip(documents, items, strict=True)]
            content: dict[str, Any] = {"documents": records}
            if notes := Counter(note for item in items for note in item.notes):
                content["warnings"] = told(notes)
            return Response(strict_json(content), media_type="application/json")

        watcher = asyncio.create_task(watch())
        try:
            return await _in_thread(threads, answer)
        finally:
            watcher.cancel()

    if collection is None:
        return routes

    @routes.post("/documents", tags=["Changing the collection"])
    async def add_documents(body: Documents) -> Stored:
        """Add what is new or changed, as `collect` does. Documents that are already extracted are taken as they are."""

        def answer() -> Stored:
            arrivals, own = list(map(Arrival, body.read())), batcher.pipeline
            schema = body.read_schema() or own.schema
            growth = Growth(
                collection.database,
                batcher.pipeline_for,
                schema,
                bool(own.sources),
                annotate=batcher.annotate,
                linker=linker or linker_of(None),
            )
            done = growth.run(arrivals)
            return Stored(
                added=done.added, replaced=done.replaced, known=done.known, ids=done.ids, warnings=told(done.notes)
            )

        return await _in_thread(threads, answer)

    return routes


async def _in_thread(threads: Executor, work: Callable[[], Answer]) -> Answer:
    try:
        return await asyncio.wrap_future(threads.submit(work))
    except asyncio.CancelledError:
        # After a second Ctrl+C. uvicorn would print a traceback for each request.
        raise SetupError("the server was stopped before it had answered. Send the request again.") from None

"""The application: its routes, its pages, and our errors as HTTP statuses."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

from eventlight import __version__
from eventlight.collection import Busy, Collection, NotFound
from eventlight.collection.makers import Mismatch
from eventlight.errors import EventlightError, SetupError
from eventlight.extraction.pipeline import Pipeline
from eventlight.models.linker.shipped import EventLinker
from eventlight.page import served_page
from eventlight.server.batching import Batcher
from eventlight.server.collection_routes import editing_routes, reading_routes
from eventlight.server.extraction_routes import extraction_routes
from eventlight.server.guard import DOCS_FILES, HEALTH, RETRY, Guard
from eventlight.server.settings import Settings
from eventlight.server.shapes import Refusal

STATUSES = {NotFound: 404, Mismatch: 409, Busy: 503, SetupError: 503, EventlightError: 422}
REFUSALS: dict[int | str, dict[str, Any]] = {
    422: {"model": Refusal, "description": "Bad input"},
    "default": {"model": Refusal, "description": "Any other refusal"},
}
DOCS_POLICY = "default-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'"


@contextmanager
def application(
    pipeline: Pipeline, collection: Collection | None, settings: Settings, linker: EventLinker | None = None
) -> Iterator[FastAPI]:
    """An ASGI application, whose threads end with the block."""
    app = FastAPI(
        title="Eventlight",
        summary="Read events and their relations out of text.",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.add_middleware(Guard, settings=settings)
    for kind in (EventlightError, RequestValidationError, Exception):
        app.add_exception_handler(kind, _refusal)
    # The guard checks the token. This only gives the docs their button for it.
    token = [Depends(HTTPBearer(auto_error=False))] if settings.token else []
    with ThreadPoolExecutor(settings.max_queue) as threads, closing(Batcher(pipeline)) as batcher:
        routers = [extraction_routes(batcher, collection, threads, linker)]
        routers += [reading_routes(collection), editing_routes(collection)] if collection else []
        for router in routers:
            app.include_router(router, dependencies=token, responses=REFUSALS)
        app.include_router(_public_routes(has_collection=bool(collection)))
        # FastAPI's own docs would fetch Swagger UI from the internet. That package has its files.
        app.mount(DOCS_FILES, StaticFiles(directory=str(files("fastapi_offline") / "static")))
        yield app


def _public_routes(has_collection: bool) -> APIRouter:
    routes = APIRouter()

    @routes.get(HEALTH, tags=["Extraction"])
    async def health() -> dict[str, str | bool]:
        """The server answers only once its model is loaded."""
        return {"status": "ok", "model_loaded": True}

    @routes.get("/", include_in_schema=False)
    def home() -> Response:
        return _html(served_page().html, served_page().policy) if has_collection else RedirectResponse("docs")

    @routes.get("/docs", include_in_schema=False)
    def docs() -> Response:
        folder = DOCS_FILES.lstrip("/")
        page = get_swagger_ui_html(
            openapi_url="openapi.json",
            title="Eventlight's API",
            swagger_js_url=f"{folder}/swagger-ui-bundle.js",
            swagger_css_url=f"{folder}/swagger-ui.css",
            swagger_favicon_url="data:,",
            swagger_ui_parameters={"validatorUrl": None},
        )
        return _html(bytes(page.body), DOCS_POLICY)

    return routes


def _html(content: str | bytes, policy: str) -> Response:
    return HTMLResponse(content, headers={"Content-Security-Policy": f"{policy}; frame-ancestors 'none'"})


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return JSONResponse({"detail": " ".join(map(_fault, error.errors()[:3]))}, 422)
    if status := next((status for kind, status in STATUSES.items() if isinstance(error, kind)), None):
        return JSONResponse({"detail": str(error)}, status, RETRY if isinstance(error, Busy) else None)
    return JSONResponse({"detail": "the server failed on this request. Its log has the cause."}, 500)


def _fault(error: dict[str, Any]) -> str:
    """Pydantic's own report would repeat the whole input."""
    part, *path = error["loc"]
    name = f'"{".".join(map(str, path))[:80]}" in the {part}' if path else f"the {part}"
    if error["type"] == "extra_forbidden":
        return f"{name} is not known. /docs lists what is."
    return f"{name} is missing." if error["type"] == "missing" else f"{name}: {error['msg']}."

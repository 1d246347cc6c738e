"""What every request passes before a route sees it: its sender, its token, the queue, and its body."""

import asyncio
import hmac
from collections import Counter
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from eventlight.errors import EventlightError
from eventlight.reading.json_files import json_record
from eventlight.server.settings import Settings

HEALTH, DOCS_FILES = "/health", "/docs/files"
# These hold no data. A browser must be able to open them before it has the token.
PUBLIC = ("/", HEALTH, "/docs", "/openapi.json")
# These wait for the model, so they have a queue of their own, and a full one leaves the page working.
EXTRACTING = ("/extract", "/documents")
MOST_OTHER_REQUESTS = 256
BODY_SECONDS = 60
RETRY = {"Retry-After": "2"}
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """ASGI middleware. It refuses from the headers alone where it can, so a refusal never waits for a body."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.settings = app, settings
        self._under_way = Counter[bool]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            if scope["type"] == "lifespan":
                await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            with suppress(ClientDisconnect):
                await self._admit(Request(scope, receive), send_with_headers)
        except HTTPException as refusal:
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            await answer(scope, receive, send_with_headers)

    async def _admit(self, request: Request, send: Send) -> None:
        path = request.scope["path"]
        is_public = request.method in ("GET", "HEAD") and (path in PUBLIC or path.startswith(f"{DOCS_FILES}/"))
        self._check_sender(request, is_public)
        if is_public:
            await self.app(request.scope, request.receive, send)
            return
        self._check_token(request)
        self._check_size(int(request.headers.get("content-length", 0)))
        extracts = path in EXTRACTING
        if self._under_way[extracts] >= (most := self.settings.max_queue if extracts else MOST_OTHER_REQUESTS):
            raise HTTPException(429, f"the queue is full: it holds {most:,} requests. Send this one again.", RETRY)
        self._under_way[extracts] += 1
        try:
            unread = [{"type": "http.request", "body": await self._body(request)}]

            async def receive() -> Message:
                return unread.pop() if unread else await request.receive()

            await self.app(request.scope, receive, send)
        finally:
            self._under_way[extracts] -= 1

    def _check_sender(self, request: Request, is_public: bool) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self.settings.is_own_host(host, (request.scope.get("server") or [None])[0]):
            raise HTTPException(403, "the Host header is not a name of this server. Start it with --allow_host NAME.")
        # A browser sends no Origin when another site's page asks for an image or a script.
        is_embedded = not is_public and request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_embedded or (origin is not None and not self.settings.is_own_origin(origin, host)):
            raise HTTPException(403, "the request comes from another site's page, and only the server's own may ask.")

    def _check_token(self, request: Request) -> None:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        token = self.settings.token
        if token and not (scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), token.encode())):
            detail = 'the token is missing or wrong. Send it as "Authorization: Bearer TOKEN".'
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

    def _check_size(self, size: int) -> None:
        if size > self.settings.max_body:
            detail = (
                f"a request has at most {self.settings.max_body:,} bytes. Send fewer documents, or raise --max_body."
            )
            raise HTTPException(413, detail)

    async def _body(self, request: Request) -> bytes:
        """Nothing, or one JSON object that a file could hold."""
        body = bytearray()
        try:
            async with asyncio.timeout(BODY_SECONDS):
                async for piece in request.stream():
                    body += piece
                    self._check_size(len(body))
        except TimeoutError:
            detail = f"the body did not arrive within {BODY_SECONDS} seconds."
            raise HTTPException(408, detail, {"Connection": "close"}) from None
        if not body:
            return b""
        # Another site's form can send any other type without asking first.
        if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            raise HTTPException(415, 'send the body as JSON, with the header "Content-Type: application/json".')
        try:
            json_record(body.decode("utf-8-sig", errors="surrogateescape"), "Send one JSON object, as /docs shows.")
        except EventlightError as error:
            raise HTTPException(422, f"the body: {error}") from None
        return bytes(body)

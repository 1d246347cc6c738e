"""The socket, and uvicorn on it."""

import socket

import uvicorn
from starlette.types import ASGIApp

from eventlight.errors import EventlightError
from eventlight.server.settings import Settings

# uvicorn's 5 seconds would drop a connection just as a client that pauses between requests takes it up again.
IDLE_SECONDS = 75


def listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise EventlightError(
            f"cannot listen on {settings.host}, port {settings.port}: {cause}. Pass another --port or --host."
        ) from None
    # Connections inherit it. Without it, the end of an answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "localhost", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    return f"http://{host}:{port}/"


def server_of(app: ASGIApp) -> uvicorn.Server:
    """After SIGTERM or SIGINT, its `run` takes no new request, and returns when those under way are answered."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
    )
    return uvicorn.Server(config)

"""The real application, in this process: behind FastAPI's test client, or on a loopback port."""

import threading
import time
from contextlib import contextmanager
from dataclasses import replace

from fastapi.testclient import TestClient

from eventlight.errors import EventlightError
from eventlight.extraction.pipeline import Pipeline
from eventlight.server.app import application
from eventlight.server.listening import address_of, listen, server_of
from eventlight.server.settings import Settings

TOKEN = "correct-horse-battery-staple"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
PATIENCE = 60


@contextmanager
def calling(collection=None, pipeline=None, address="http://127.0.0.1:8000", linker=None, **settings):
    """No socket is opened, so `address` and `host` are only words. Without a pipeline, no model is loaded."""
    with (
        application(pipeline or Pipeline(()), collection, Settings(**settings), linker) as app,
        TestClient(app, address, raise_server_exceptions=False) as client,
    ):
        yield client


@contextmanager
def serving(collection=None, pipeline=None, **settings):
    """Gives the address, which ends in a slash."""
    chosen = Settings(host="127.0.0.1", port=0, **settings)
    with listen(chosen) as listener, application(pipeline or Pipeline(()), collection, chosen) as app:
        server, address = server_of(app), address_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


class Held:
    """In a pipeline's place. It records its batches, and answers none until it is let go."""

    sources, schema = (), None

    def __init__(self, batches=None, go=None):
        self.batches, self.go = [] if batches is None else batches, go or threading.Event()

    def with_schema(self, schema):
        return Held(self.batches, self.go)

    def annotate_placed(self, items):
        self.batches.append(texts := [item.text for item in items])
        assert self.go.wait(PATIENCE)
        if "bad" in texts:
            raise EventlightError("it is bad.")
        if "fault" in texts:
            raise RuntimeError("a secret of the machine")
        return [replace(item.document, events=()) for item in items]

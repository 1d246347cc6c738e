"""`serve`."""

import gc
import os
import signal
import warnings
from argparse import Namespace
from contextlib import ExitStack
from importlib.util import find_spec

import torch

from eventlight.cli.extraction import pipeline_of
from eventlight.cli.terminal import tell
from eventlight.collection import Collection
from eventlight.errors import EventlightError, SetupError
from eventlight.extraction.pipeline import Pipeline
from eventlight.extraction.schema_readers import without_schema_model
from eventlight.models.linker.shipped import EventLinker
from eventlight.server.settings import TOKEN_VARIABLE, Settings, is_loopback
from eventlight.storage.exported import at_revision
from eventlight.threads import threads_for

LIBRARIES = ("fastapi", "fastapi_offline", "uvicorn")


def serve(options: Namespace) -> None:
    settings = settings_of(options)
    if not all(map(find_spec, LIBRARIES)):
        raise SetupError("the server needs FastAPI and uvicorn. In Eventlight's folder, run `pip install '.[server]'`.")
    if options.create and not options.collection:
        raise EventlightError("name the collection that --create should make.")
    if options.collection and not options.collection.exists() and not options.create:
        raise EventlightError(f"{options.collection} does not exist. To start an empty collection, pass --create.")
    from eventlight.server.app import application
    from eventlight.server.listening import address_of, listen, server_of

    with ExitStack() as stack:
        listener, collection = stack.enter_context(listen(settings)), None
        torch.set_num_threads(threads_for(1))
        pipeline, linker = served_pipeline(options), EventLinker.load(options.linker) if options.linker else None
        if options.collection:
            collection = stack.enter_context(Collection(options.collection, options.create, options.wait))
        server = server_of(stack.enter_context(application(pipeline, collection, settings, linker)))
        # Python would remember each warning's text for good, and those name documents.
        warnings.filterwarnings("always", category=UserWarning, module=r"eventlight\.")
        gc.freeze()
        # uvicorn raises a signal again once it has finished, which would end the process before the file is closed.
        for number in (signal.SIGTERM, signal.SIGINT):
            earlier = signal.signal(number, lambda *_: setattr(server, "should_exit", True))
            stack.callback(signal.signal, number, earlier)
        if not is_loopback(settings.host):
            tell("warning: the token and the text travel unencrypted. Outside a trusted network, use an HTTPS proxy.")
        address = address_of(listener)
        tell(f"Serving {options.collection or 'the model'} at {address} (the API's docs: {address}docs)")
        server.run([listener])
    tell("Stopped.")


def served_pipeline(options: Namespace) -> Pipeline:
    """A schema model among the models reads the requests' schemas, even if the server has none of its own."""
    if options.schema:
        return pipeline_of(options)
    models, schema_model = without_schema_model(at_revision(options.model or (), options.revision))
    return pipeline_of(Namespace(**vars(options) | {"model": models, "revision": None})).with_schema(None, schema_model)


def settings_of(options: Namespace) -> Settings:
    token = os.environ.get(TOKEN_VARIABLE, "").strip() or None
    if options.token_file:
        token = options.token_file.read_text(encoding="utf-8-sig", errors="replace").strip()
    return Settings(
        host=options.host,
        port=options.port,
        token=token,
        allowed_hosts=tuple(options.allow_host),
        max_body=options.max_body,
        max_queue=options.max_queue,
    )

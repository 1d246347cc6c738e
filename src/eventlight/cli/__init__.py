"""The `eventlight` command. Parsing imports nothing heavy: a command loads torch only if it needs it."""

import gc
import logging
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from eventlight.cli.arguments import parse_arguments
from eventlight.cli.terminal import tell
from eventlight.errors import EventlightError
from eventlight.experiments import find_recipe
from eventlight.files import NO_ROOM
from eventlight.processes import exit_with_launcher
from eventlight.threads import wait_briefly

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    exit_with_launcher()
    options = parse_arguments(arguments)
    # Read when torch loads. Its C++ side warns of DDP settings that are chosen on purpose.
    os.environ.setdefault("TORCH_CPP_LOG_LEVEL", "ERROR")
    wait_briefly()
    try:
        # A mistyped recipe is refused before torch takes seconds to load.
        for name in (options.config or ()) if options.takes_settings else ():
            find_recipe(name)
        with _short_messages():
            module = _imported(f"eventlight.cli.{options.module}")
            return getattr(module, options.command.replace("-", "_"))(options) or 0
    except EventlightError as error:
        tell(f"error: {error}")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        tell(f"error: {_explained(error)}")
    except KeyboardInterrupt:
        tell("Stopped.")
        return 130
    return 1


def _explained(error: OSError) -> str:
    if not error.filename:
        return f"{error}."
    if error.errno in NO_ROOM:
        return (
            f"cannot write {error.filename}: {error.strerror}.\n"
            f"Make room on the disk that holds {os.path.dirname(os.path.abspath(error.filename))}, "
            "and run the same command again."
        )
    return f"{error.filename}: {error.strerror}."


def _imported(name: str) -> ModuleType:
    """What torch and transformers make on import lives for good. Searching it for garbage takes seconds."""
    if name in sys.modules or not gc.isenabled():
        return import_module(name)
    gc.disable()
    try:
        return import_module(name)
    finally:
        gc.freeze()
        gc.enable()


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())


@contextmanager
def _short_messages() -> Iterator[None]:
    """Print our log and any warning as plain lines, without file names and source code."""
    log, handler = logging.getLogger("eventlight"), _StderrHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    log.propagate = False
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: log.warning(message)
        try:
            yield
        finally:
            log.removeHandler(handler)
            log.propagate = True

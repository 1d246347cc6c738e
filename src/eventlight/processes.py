"""Ending a child process with its parent. A parent that is killed cannot stop its children, so they watch it."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# The parent names itself: by the time that a child could ask the system, the parent may be gone.
PARENT = "EVENTLIGHT_PARENT_PID"


def exit_with(parent: int) -> None:
    """End this process as soon as `parent` is not, or no longer, its parent."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def as_parent() -> Iterator[None]:
    """Any `eventlight` command that this process starts in the block ends with this process."""
    os.environ[PARENT] = str(os.getpid())
    try:
        yield
    finally:
        os.environ.pop(PARENT, None)


def exit_with_launcher() -> None:
    """End a study's run with the study, and a rank with the process that started it."""
    if parent := os.environ.pop(PARENT, None):
        exit_with(int(parent))
    elif "LOCAL_RANK" in os.environ:
        exit_with(os.getppid())

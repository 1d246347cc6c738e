"""Ending a child process with its parent. A parent that is killed cannot stop its children, so they watch it."""

import os
import threading
import time

# The parent names itself: by the time that a child could ask the system, the parent may be gone.
PARENT = "EVENTLIGHT_PARENT_PID"


def exit_with(parent: int) -> None:
    """End this process as soon as `parent` is not, or no longer, its parent."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def exit_with_launcher() -> None:
    """End a study's run with the study, and a rank with the process that started it."""
    if parent := os.environ.pop(PARENT, None):
        exit_with(int(parent))
    elif "LOCAL_RANK" in os.environ:
        exit_with(os.getppid())

"""What a process needs that another one started."""

import os
import threading
import time

__all__: list[str] = []


def exit_with(parent: int) -> None:
    """A parent that is killed cannot stop its children, so they watch for its process id."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

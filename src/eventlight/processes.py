"""What a helper process that `multiprocessing` started needs."""

import multiprocessing
import os
import threading

__all__: list[str] = []


def exit_with_parent() -> None:
    """A parent that is killed cannot stop its helpers."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

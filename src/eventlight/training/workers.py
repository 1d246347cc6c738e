"""Keeping loader workers alive through a stop signal, so that the trainer can finish its step and save."""

import os
import signal
import threading

from eventlight.processes import exit_with


def leave_signals_to_the_trainer(worker_id: int) -> None:
    """A terminal and SLURM signal every process of a job. A worker obeys only the SIGTERM of its own parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    if hasattr(signal, "sigwaitinfo"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})
        threading.Thread(target=_exit_when_parent_asks, daemon=True).start()
    # Last, so that its thread has SIGTERM blocked too.
    exit_with(os.getppid())


def _exit_when_parent_asks() -> None:
    while signal.sigwaitinfo({signal.SIGTERM}).si_pid != os.getppid():
        pass
    os._exit(0)

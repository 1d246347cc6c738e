"""Ending a command early: on a signal, with a requeue where SLURM asks for one, or because another rank has died."""

import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import torch.distributed

from eventlight import cluster
from eventlight.callbacks.resume import STOP_SIGNALS, Interrupted, interrupt

log = logging.getLogger(__name__)


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Raise `Interrupted` on a stop signal, and let no rank leave before the first has finished its work.

    Left to Lightning, Ctrl-C would exit with 1 and SIGTERM with 0.
    """
    earlier = {number: signal.signal(number, interrupt) for number in STOP_SIGNALS}
    try:
        yield
    except Interrupted as stop:
        announce(stop)
        # srun, torchrun and Lightning all kill the other ranks once one has left with a status that is not 0.
        _wait_for_all_ranks(stop)
        raise
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def announce(stop: Interrupted) -> None:
    """Report a stop and requeue the job, once. Call it before closing anything slow, such as a W&B run."""
    if stop.announced:
        return
    stop.announced = True
    log.info(f"Stopped by {stop.signal.name}. The same command goes on from what is saved.")
    if stop.signal != signal.SIGUSR1:
        return
    # SLURM answers a requeue with SIGTERM, which must not cut short what is left to close, on any rank.
    for number in (signal.SIGTERM, signal.SIGUSR1):
        signal.signal(number, signal.SIG_IGN)
    _wait_for_all_ranks(stop)
    # A rank that stops on its own has nothing to save, and its exit may end the first rank before that can ask.
    if cluster.is_first_process() or not stop.by_all_ranks:
        cluster.requeue()


def _wait_for_all_ranks(stop: Interrupted) -> None:
    if stop.by_all_ranks and torch.distributed.is_initialized():
        # A rank that has been killed meanwhile changes nothing: the run is saved.
        with suppress(RuntimeError):
            torch.distributed.barrier()

"""`eventlight extract`: one stream of documents, shared out over processes that we or a launcher start."""

import multiprocessing
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import torch
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from eventlight import cluster
from eventlight.errors import EventlightError
from eventlight.extraction.parts import Parts
from eventlight.files import make_folder, remove_drafts, sole_writer
from eventlight.processes import exit_with
from eventlight.reading.inputs import size_of
from eventlight.threads import threads_for


def work_folder(output: Path) -> Path:
    return output.resolve().with_name(f".{output.name}.parts")


@contextmanager
def holding(output: Path) -> Iterator[None]:
    """Keep other commands off the output. Its work folder goes once the block succeeds."""
    with ExitStack() as stack:
        if first := cluster.is_first_process():
            make_folder(output.resolve().parent)
            stack.enter_context(sole_writer(work_folder(output)))
            remove_drafts(work_folder(output))
        yield
    if first:
        shutil.rmtree(work_folder(output), ignore_errors=True)


def device_of(accelerator: str, local_rank: int) -> str:
    if accelerator == "cpu" or (accelerator == "auto" and not torch.cuda.is_available()):
        return "cpu"
    if accelerator == "mps":
        return accelerator
    if local_rank >= torch.cuda.device_count():
        raise EventlightError(
            f"there is no GPU {local_rank}. Lower --trainer.devices, or pass --trainer.accelerator cpu."
        )
    return f"cuda:{local_rank}"


def compute(parts: Parts, accelerator: str, devices: int) -> None:
    """Bring every part into being. Under a launcher, each of its processes calls this."""
    layout = cluster.layout()
    if (world_size := layout["devices"] * layout["num_nodes"]) > 1:
        launcher = cluster.environment()
        os.environ.update(MASTER_ADDR=launcher.main_address, MASTER_PORT=str(launcher.main_port))
        # A rank may wait for another as long as that one's share takes.
        torch.distributed.init_process_group(
            "gloo", rank=launcher.global_rank(), world_size=world_size, timeout=timedelta(days=30)
        )
        try:
            _compute_share(parts, device_of(accelerator, cluster.local_rank()), launcher.global_rank(), world_size)
            with cluster.explaining_lost_ranks():
                torch.distributed.barrier()
        finally:
            torch.distributed.destroy_process_group()
        return
    places = [device_of(accelerator, rank) for rank in range(devices)]
    threads = threads_for(devices)
    spawn = multiprocessing.get_context("spawn")
    helpers = [
        spawn.Process(target=_run_worker, args=(parts, places[rank], rank, devices, threads, os.getpid()))
        for rank in range(1, devices)
    ]
    torch.set_num_threads(threads)
    try:
        for helper in helpers:
            helper.start()
        _compute_share(parts, places[0], 0, devices)
        for helper in helpers:
            helper.join()
    finally:
        for helper in filter(lambda each: each.is_alive(), helpers):
            helper.kill()
            helper.join()
    if any(helper.exitcode for helper in helpers):
        # What stopped a helper then shows here, with its place.
        _compute_share(parts, places[0], 0, 1)


def _run_worker(parts: Parts, device: str, rank: int, world_size: int, threads: int, parent: int) -> None:
    exit_with(parent)
    torch.set_num_threads(threads)
    try:
        _compute_share(parts, device, rank, world_size)
    except (EventlightError, OSError, KeyboardInterrupt):
        sys.exit(1)


def _compute_share(parts: Parts, device: str, rank: int, world_size: int) -> None:
    if parts.pipeline.device != device:
        parts = replace(parts, pipeline=replace(parts.pipeline, device=device))
    with progress("Extracting", None if rank else size_of(parts.sources), is_hidden=rank > 0) as advance:
        parts.compute(rank, world_size, advance)


@contextmanager
def progress(title: str, total: int | None, is_hidden: bool = False) -> Iterator[Callable[[int], None]]:
    """A bar, and a function that moves it on by a number of documents."""
    remaining = TimeRemainingColumn(elapsed_when_finished=True)
    columns = title, BarColumn(), MofNCompleteColumn(), "documents", remaining
    with Progress(*columns, console=Console(stderr=True), disable=is_hidden, speed_estimate_period=600) as bar:
        task = bar.add_task("", total=total)
        yield lambda count: bar.advance(task, count)

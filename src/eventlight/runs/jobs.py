"""Running a study's fits as processes of their own, side by side on the GPUs or cores present."""

import logging
import os
import signal
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from eventlight.callbacks.resume import STOP_SIGNALS, Interrupted
from eventlight.errors import EventlightError
from eventlight.processes import PARENT
from eventlight.threads import is_count_chosen, threads_for

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    arguments: list[str]
    log_file: Path


def slots(jobs: int | None, gpus: Sequence[str], devices: int) -> list[dict[str, str]]:
    """The environment of each place where a run of `devices` processes can go. By default, the GPUs are filled."""
    if jobs is not None and jobs < 1:
        raise EventlightError("--jobs must be at least 1.")
    groups = [",".join(gpus[start : start + devices]) for start in range(0, len(gpus) - devices + 1, devices)]
    count = jobs or len(groups) or 1
    places: list[dict[str, str]] = [{} for _ in range(count)]
    for index, place in enumerate(places):
        if groups:
            place["CUDA_VISIBLE_DEVICES"] = groups[index % len(groups)]
        if count > 1 and not is_count_chosen():
            place["OMP_NUM_THREADS"] = str(threads_for(count * devices))
    return places


def _gpus(trainer: Namespace) -> list[str]:
    """None where the user has chosen the CPU, or particular GPUs."""
    if trainer.accelerator == "cpu" or not str(trainer.devices).isdigit():
        return []
    count, visible = torch.cuda.device_count(), os.environ.get("CUDA_VISIBLE_DEVICES")
    return (visible.split(",") if visible else list(map(str, range(count))))[:count]


def run_jobs(
    waiting: Sequence[Job],
    jobs: int | None,
    trainer: Namespace,
    after_success: Callable[[Job], None] = lambda job: None,
) -> dict[str, str]:
    """Run every job, and return why each that failed did. A stop signal is passed on, and the jobs save first."""
    free = slots(jobs, _gpus(trainer), int(trainer.devices) if str(trainer.devices).isdigit() else 1)
    # The study is the SLURM job. Its runs must neither wait for other tasks nor requeue it.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SLURM_")}
    inherited[PARENT] = str(os.getpid())
    queue, failed, stops, log_starts = list(waiting), {}, [], {}
    running: dict[subprocess.Popen[bytes], tuple[Job, dict[str, str]]] = {}

    def stop(number: int, frame: object) -> None:
        stops.append(number)
        for process in running:
            # SIGUSR1 stays what it is, so that the runs are recorded as pre-empted.
            process.send_signal(signal.SIGUSR1 if number == signal.SIGUSR1 else signal.SIGTERM)

    handlers = {number: signal.signal(number, stop) for number in STOP_SIGNALS}
    try:
        while running or (queue and not stops):
            while queue and free and not stops:
                job, place = queue.pop(0), free.pop(0)
                log.info(f"[{len(waiting) - len(queue)}/{len(waiting)}] {job.name} (progress in {job.log_file})")
                job.log_file.parent.mkdir(parents=True, exist_ok=True)
                with job.log_file.open("ab") as output:
                    log_starts[job.name] = output.tell()
                    command = [sys.executable, "-m", "eventlight", *job.arguments]
                    running[subprocess.Popen(command, stdout=output, stderr=output, env=inherited | place)] = job, place
            time.sleep(0.1)
            for process in [process for process in running if process.poll() is not None]:
                job, place = running.pop(process)
                free.append(place)
                if not process.returncode:
                    after_success(job)
                elif not stops:
                    failed[job.name] = _cause(job, process.returncode, log_starts[job.name])
                    log.info(f"{job.name} failed, and the study goes on.")
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if stops:
        raise Interrupted(stops[0])
    return failed


def _cause(job: Job, status: int, log_start: int) -> str:
    """The error of this attempt. The log also holds those of earlier ones."""
    errors = job.log_file.read_bytes()[log_start:].decode(errors="replace").split("error: ", maxsplit=1)[1:]
    return errors[0].strip()[:500] if errors else f"it ended with status {status}. See {job.log_file}."

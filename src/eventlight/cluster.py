"""Who starts a job's processes: torchrun, srun, or Lightning itself."""

import logging
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import torch.distributed

from eventlight.errors import EventlightError, first_line
from eventlight.processes import PARENT

if TYPE_CHECKING:
    import pytorch_lightning as pl
    from pytorch_lightning.plugins.environments import ClusterEnvironment

log = logging.getLogger(__name__)


def _under_torchrun() -> bool:
    return torch.distributed.is_available() and torch.distributed.is_torchelastic_launched()


def _under_srun() -> bool:
    """With one task there is no other process to meet, and Lightning's own launcher has to start any."""
    variables = os.environ
    # A batch script and salloc's shell have the job's task count too, and are one process.
    unlaunched = "SLURM_PROCID" not in variables or variables.get("ENVIRONMENT") == "BATCH"
    tasks = variables.get("SLURM_STEP_NUM_TASKS", 1 if unlaunched else variables.get("SLURM_NTASKS", 1))
    return int(tasks) > 1 and not _under_torchrun() and not _typed_in_a_shell()


def _typed_in_a_shell() -> bool:
    """`srun -n4 --pty bash` has four tasks, and a command typed there is one process. `srun` there starts real ones."""
    is_interactive = os.environ.get("SLURM_JOB_NAME") in ("bash", "interactive") or "SLURM_PTY_PORT" in os.environ
    return is_interactive and os.environ.get("SLURM_TASK_PID") != str(os.getpid())


def environment() -> "ClusterEnvironment":
    from pytorch_lightning.plugins.environments import LightningEnvironment, SLURMEnvironment, TorchElasticEnvironment

    if _under_torchrun():
        return TorchElasticEnvironment()
    # Lightning's requeue would save from inside a signal handler, in the middle of a step.
    return SLURMEnvironment(auto_requeue=False) if _under_srun() else LightningEnvironment()


def layout() -> dict[str, int]:
    """The Trainer's default `devices` and `num_nodes`: the launcher's, or one device."""
    if _under_torchrun():
        total, per_node = int(os.environ["WORLD_SIZE"]), int(os.environ["LOCAL_WORLD_SIZE"])
    elif _under_srun():
        total = int(os.environ["SLURM_NTASKS"])
        if "SLURM_NTASKS_PER_NODE" not in os.environ:
            raise EventlightError(
                f"this SLURM job has {total} tasks, but does not say how many run on each node. Set --ntasks-per-node."
            )
        per_node = int(os.environ["SLURM_NTASKS_PER_NODE"])
    else:
        total = per_node = 1
    return {"devices": per_node, "num_nodes": total // per_node}


def local_rank() -> int:
    return int(os.environ.get("SLURM_LOCALID" if _under_srun() else "LOCAL_RANK", 0))


def is_first_process() -> bool:
    """Whether this is rank 0, known before the ranks have met."""
    names = ("SLURM_PROCID",) if _under_srun() else ("RANK", "LOCAL_RANK", "NODE_RANK")
    return not any(int(os.environ.get(name, 0)) for name in names)


@contextmanager
def launching(trainer: "pl.Trainer") -> Iterator[None]:
    """The ranks that Lightning starts in this block end with this process, even while they are still importing."""
    if trainer.world_size > 1:
        os.environ[PARENT] = str(os.getpid())
    try:
        yield
    finally:
        os.environ.pop(PARENT, None)


def requeue() -> None:
    """Put this SLURM job back in the queue. Outside a job, do nothing."""
    if (job := os.environ.get("SLURM_JOB_ID")) is None:
        return
    if "SLURM_ARRAY_TASK_ID" in os.environ:
        job = f"{os.environ['SLURM_ARRAY_JOB_ID']}_{os.environ['SLURM_ARRAY_TASK_ID']}"
    try:
        subprocess.run(["scontrol", "requeue", job], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        log.warning(f"SLURM job {job} could not be requeued ({first_line(error)}). Submit it again to go on.")
    else:
        log.info("The SLURM job is back in the queue.")


@contextmanager
def explaining_lost_ranks() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        # Gloo's errors have no class of their own.
        if not isinstance(error, torch.distributed.DistError) and "gloo/transport" not in str(error):
            raise
        cause = re.sub(r"\[\S*:\d+\] ", "", first_line(error)).partition(". ")[0]
        raise EventlightError(
            f"another process of this job has died or cannot be reached ({cause}).\n"
            "Look for its own error. If it left none, it was killed, perhaps for using too much memory. "
            "The same command goes on from what is saved."
        ) from None

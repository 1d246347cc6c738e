"""Who starts a job's processes: torchrun, srun, or Lightning itself."""

import os
import signal
import subprocess

from pytorch_lightning.plugins.environments import (
    ClusterEnvironment,
    LightningEnvironment,
    SLURMEnvironment,
    TorchElasticEnvironment,
)

from eventlight.errors import EventlightError
from eventlight.processes import exit_with

__all__: list[str] = []


def _under_srun() -> bool:
    """With one task there is no other process to meet, and Lightning's own launcher has to start any."""
    variables = os.environ
    # A batch script and salloc's shell have the job's task count too, and are one process.
    unlaunched = "SLURM_PROCID" not in variables or variables.get("ENVIRONMENT") == "BATCH"
    tasks = variables.get("SLURM_STEP_NUM_TASKS", 1 if unlaunched else variables.get("SLURM_NTASKS", 1))
    return int(tasks) > 1 and not TorchElasticEnvironment.detect()


def environment() -> ClusterEnvironment:
    if TorchElasticEnvironment.detect():
        return TorchElasticEnvironment()
    # Lightning's requeue would save from inside a signal handler, in the middle of a step.
    return SLURMEnvironment(auto_requeue=False) if _under_srun() else LightningEnvironment()


def layout() -> dict[str, int]:
    """The Trainer's default `devices` and `num_nodes`: the launcher's, or one device."""
    if TorchElasticEnvironment.detect():
        total, per_node = int(os.environ["WORLD_SIZE"]), int(os.environ["LOCAL_WORLD_SIZE"])
    elif _under_srun():
        total = int(os.environ["SLURM_NTASKS"])
        if "SLURM_NTASKS_PER_NODE" not in os.environ:
            raise EventlightError(f"SLURM gives {total} tasks but no count for a node. Use --ntasks-per-node.")
        per_node = int(os.environ["SLURM_NTASKS_PER_NODE"])
    else:
        total = per_node = 1
    return {"devices": per_node, "num_nodes": total // per_node}


def is_first_process() -> bool:
    """Whether this is rank 0, known before the ranks have met."""
    names = ("SLURM_PROCID",) if _under_srun() else ("RANK", "LOCAL_RANK", "NODE_RANK")
    return not any(int(os.environ.get(name, 0)) for name in names)


def exit_with_launcher() -> None:
    """A rank whose launcher was killed before the ranks met would wait half an hour for it."""
    if "LOCAL_RANK" in os.environ:
        exit_with(os.getppid())


def requeue_if_asked(stop: signal.Signals) -> bool:
    """SIGUSR1 in a SLURM job means that its time is nearly up. Returns whether the job was put back in the queue."""
    job = os.environ.get("SLURM_JOB_ID")
    if stop != signal.SIGUSR1 or job is None:
        return False
    if "SLURM_ARRAY_TASK_ID" in os.environ:
        job = f"{os.environ['SLURM_ARRAY_JOB_ID']}_{os.environ['SLURM_ARRAY_TASK_ID']}"
    return subprocess.run(["scontrol", "requeue", job], check=False).returncode == 0

"""How many threads compute, and how they wait for each other."""

import math
import os
from pathlib import Path

CGROUPS = Path("/sys/fs/cgroup")
COUNT_SETTINGS = ("OMP_NUM_THREADS", "MKL_NUM_THREADS")
WAIT_SETTINGS = ("OMP_WAIT_POLICY", "GOMP_SPINCOUNT", "KMP_BLOCKTIME")
# OpenMP's default is to spin for milliseconds, on the very core that the awaited thread may need.
SHORT_WAIT = {"GOMP_SPINCOUNT": "0", "KMP_BLOCKTIME": "0"}


def wait_briefly() -> None:
    """Let idle threads sleep at once, unless the user has chosen how they wait. OpenMP reads this when torch loads."""
    if not any(name in os.environ for name in WAIT_SETTINGS):
        os.environ.update(SHORT_WAIT)


def is_count_chosen() -> bool:
    return any(name in os.environ for name in COUNT_SETTINGS)


def cpu_quota() -> int | None:
    """The cores that a container may use, by cgroups v2 or v1. torch counts the whole machine's."""
    for names in (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us")):
        if all((CGROUPS / name).is_file() for name in names):
            quota, period = " ".join((CGROUPS / name).read_text() for name in names).split()
            return math.ceil(int(quota) / int(period)) if quota.isdigit() else None
    return None


def threads_for(processes: int) -> int:
    """For each of several processes on this machine: the user's count, or an equal share of the cores."""
    import torch

    count = torch.get_num_threads()
    return count if is_count_chosen() else max(min(count, cpu_quota() or count) // processes, 1)

"""Running commands as real processes that can be killed, without paying for the imports each time."""

import contextlib
import importlib.util
import multiprocessing.forkserver
import os
import pkgutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from tests.paths import REPOSITORY

TIMEOUT = 240
SERVER = multiprocessing.get_context("forkserver")
SERVER.set_forkserver_preload(["tests.preloaded"])

TRAINING_STEP = "eventlight.lightning_modules.base:DocumentModule.training_step"
PREDICTION = "eventlight.lightning_modules.base:DocumentModule.predict_step"
EXPORT = "eventlight.storage.exported:save"
CHECKPOINT = "torch:save"
BEST_COPY = "shutil:copyfile"


@dataclass(frozen=True)
class Signal:
    """One rank signals itself, or its whole process group, on entering a function for the `call`-th time."""

    function: str
    call: int
    number: int = signal.SIGKILL
    rank: int = 0
    group: bool = False

    def arm(self):
        owner, _, name = self.function.replace(":", ".").rpartition(".")
        owner = pkgutil.resolve_name(owner)
        original, calls = getattr(owner, name), []

        def wrapper(*arguments, **keywords):
            calls.append(None)
            if len(calls) == self.call:
                if self.function == CHECKPOINT:
                    arguments[1].write(b"half a checkpoint")
                    arguments[1].flush()
                os.kill(0 if self.group else os.getpid(), self.number)
            return original(*arguments, **keywords)

        setattr(owner, name, wrapper)


def _rank(arguments, environment, sabotage, log):
    os.setpgrp()
    os.environ.clear()
    os.environ.update(environment)
    multiprocessing.set_start_method("fork", force=True)
    # How Lightning finds the command to start other ranks with.
    sys.argv, sys.modules["__main__"].__spec__ = (
        ["eventlight", *arguments],
        importlib.util.find_spec("eventlight.__main__"),
    )
    with open(log, "w") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    if sabotage:
        sabotage.arm()
    from eventlight.cli import main

    sys.exit(main(arguments))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def loopback():
    return {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free_port()), "GLOO_SOCKET_IFNAME": socket.if_indextoname(1)}


class Job:
    """A command on `ranks` processes, started as an outside launcher would. `variables(rank)` can stand in for one."""

    def __init__(self, *arguments, ranks=1, sabotage=None, variables=None):
        # The server finds `tests` in its working folder, and ignores a module that it cannot find.
        with contextlib.chdir(REPOSITORY):
            multiprocessing.forkserver.ensure_running()
        self._folder = tempfile.TemporaryDirectory()
        self._logs = [Path(self._folder.name) / f"{rank}.log" for rank in range(ranks)]
        arguments, shared, self.processes = [str(argument) for argument in arguments], os.environ | loopback(), []
        if ranks > 1 and variables is None:
            arguments.append(f"--trainer.devices={ranks}")
        for rank, log in enumerate(self._logs):
            own = variables(rank) if variables else {"LOCAL_RANK": str(rank)} if ranks > 1 else {}
            armed = sabotage if sabotage and sabotage.rank == rank else None
            self.processes.append(SERVER.Process(target=_rank, args=(arguments, shared | own, armed, log)))
            self.processes[-1].start()

    def wait(self, kill_on_bad_exit=False):
        """The ranks' exit statuses. A rank that hangs is killed, and fails the test. The option is srun's."""
        deadline = time.monotonic() + TIMEOUT
        while any(process.is_alive() for process in self.processes) and time.monotonic() < deadline:
            if kill_on_bad_exit and any(process.exitcode for process in self.processes):
                for process in self.processes:
                    process.kill()
            time.sleep(0.02)
        hung = [process for process in self.processes if process.is_alive()]
        for process in hung:
            process.kill()
        assert not hung, self.output
        return [process.exitcode for process in self.processes]

    def wait_for(self, file):
        deadline = time.monotonic() + TIMEOUT
        while not file.exists():
            assert time.monotonic() < deadline, self.output
            time.sleep(0.02)

    def wait_for_child(self):
        """The id of an `eventlight` command that the first rank has started."""
        deadline, threads = time.monotonic() + TIMEOUT, Path(f"/proc/{self.processes[0].pid}/task")
        while True:
            for child in (threads / str(self.processes[0].pid) / "children").read_text().split():
                with contextlib.suppress(OSError):
                    if b"\0-m\0eventlight" in Path(f"/proc/{child}/cmdline").read_bytes():
                        return int(child)
            assert self.processes[0].is_alive() and time.monotonic() < deadline, self.output  # noqa: PT018
            time.sleep(0.02)

    def succeeds(self):
        assert set(self.wait()) == {0}, self.output
        return self

    def is_killed(self):
        assert -signal.SIGKILL in self.wait(), self.output

    @property
    def output(self):
        return "".join(log.read_text() for log in self._logs)


def python(*arguments, **variables):
    """A fresh interpreter, for what depends on how a process was launched."""
    environment = os.environ | loopback() | {"PYTHONPATH": str(REPOSITORY)} | variables
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def finish(process, status=0):
    try:
        output = process.communicate(timeout=TIMEOUT)[0]
    finally:
        process.kill()
    assert process.returncode == status, output
    return output

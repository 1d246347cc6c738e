"""Kill a fit twice, and compare its exported weights with those of an unbroken one.

python benchmarks/exact_resume.py --output DIR --config sendir/matres-cpu --trainer.devices 2
"""

import csv
import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path


def last_logged_step(run: Path) -> int:
    try:
        with (run / "metrics.csv").open() as file:
            return max((int(row["step"]) for row in csv.DictReader(file)), default=0)
    except FileNotFoundError:
        return 0


def main() -> int:
    parser = ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--output", type=Path, required=True, help="a new folder for the two runs")
    options, flags = parser.parse_known_args()
    options.output.mkdir(parents=True)
    unbroken, killed = options.output / "unbroken", options.output / "killed"
    fit = [sys.executable, "-m", "eventlight", "fit", *flags, "--run_dir"]

    subprocess.run([*fit, unbroken], check=True)
    training = json.loads((unbroken / "scores.json").read_text())["training"]
    for share in (0.27, 0.54):
        job = subprocess.Popen([*fit, killed], start_new_session=True)
        while last_logged_step(killed) < share * training["steps"]:
            if job.poll() is not None:
                sys.exit("The fit ended before it could be killed.")
            time.sleep(0.5)
        os.killpg(job.pid, signal.SIGKILL)
        job.wait()
        print(f"Killed after step {last_logged_step(killed)} of {training['steps']}.", flush=True)
    subprocess.run([*fit, killed], check=True)

    same = True
    for name in ("model/model.safetensors", "metrics.csv"):
        digests = [hashlib.sha256((run / name).read_bytes()).hexdigest()[:16] for run in (unbroken, killed)]
        same &= digests[0] == digests[1]
        print(f"{name}: unbroken {digests[0]}, killed twice {digests[1]}")
    print(f"Checkpoints took {training['checkpoint_seconds'] / training['step_seconds']:.1%} of the steps' time.")
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())

"""Where a training step's time goes, for each paper's model and the joint one.

python benchmarks/step_profile.py --data DIR [--steps 4] [--papers plmee joint]
"""

from argparse import ArgumentParser
from pathlib import Path

import pytorch_lightning as pl
from torch.profiler import profile
from workloads import JOINT, WORKLOADS, built, fit, quiet

LISTED = 14


def report(paper: str, folder: Path, steps: int) -> None:
    model, data = built(paper, folder, [])
    profiler = profile()

    def after_step(trainer: pl.Trainer, *_: object) -> None:
        # The first step makes the optimiser's state.
        if switch := {1: profiler.start, 1 + steps: profiler.stop}.get(trainer.global_step):
            switch()

    fit(model, data, "cpu", max_steps=1 + steps, callbacks=[pl.callbacks.LambdaCallback(on_train_batch_end=after_step)])
    times = {each.key: each.self_cpu_time_total for each in profiler.key_averages()}
    print(paper)
    for name in sorted(times, key=times.__getitem__, reverse=True)[:LISTED]:
        print(f"  {times[name] / sum(times.values()):6.1%}  {name}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, metavar="DIR", required=True)
    parser.add_argument("--papers", nargs="+", choices=WORKLOADS | JOINT, default=list(WORKLOADS | JOINT))
    parser.add_argument("--steps", type=int, default=4)
    options = parser.parse_args()
    quiet()
    for name in options.papers:
        report(name, options.data, options.steps)

"""The peak memory of a process that takes one training step on Causal-TimeBank's document with 275 events.

python benchmarks/largest_document.py --config sendir/causal-timebank-cpu [--data.root DIR] [--data.pairs all]
"""

import resource
import sys
from argparse import ArgumentParser

import torch

from eventlight.experiments import find_recipe
from eventlight.runs.experiment import Experiment


def main() -> None:
    parser = ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--config", required=True)
    options, flags = parser.parse_known_args()
    experiment = Experiment([f"--config={find_recipe(options.config)}", *flags])
    model, data = experiment.model, experiment.datamodule
    model.build(data.documents("train"))
    documents = [document for split in ("train", "dev", "test") for document in data.documents(split)]
    largest = max(documents, key=lambda document: len(document.events or ()))
    rows = list(model.task.rows([largest], targets=True))
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)
    # The second step is the one that also holds the optimiser's state.
    for _ in range(2):
        model.loss_sums(model.task.collate(rows))["relation"].backward()
        optimizer.step()
        optimizer.zero_grad()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    pairs, subwords = (sum(len(row[name]) for row in rows) for name in ("first", "ids"))
    print(f"{len(largest.events or ())} events, {pairs:,} pairs, {subwords:,} subwords: peak {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()

"""How varied a run's generated samples are, and how much each term of Q decided which were kept.

python benchmarks/generated_samples.py RUN...
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from eventlight.formats import iter_jsonl


def measured(run: str) -> dict[str, float]:
    kept, rejected = (
        [sample.meta for sample in iter_jsonl(Path(run, "generated", f"{name}.jsonl"))] for name in ("kept", "rejected")
    )
    samples, by_prototype = kept + rejected, defaultdict(list)
    for sample in samples:
        by_prototype[sample["prototype"], sample["prototype_sentence"]].append(sample)
    figures = {}
    for term in ("ppl", "dis"):
        values = [sample[term] for sample in samples]
        figures[f"standard deviation of {term}"] = np.std(values)
        figures[f"correlation of Q with {term}"] = np.corrcoef(values, [sample["score"] for sample in samples])[0, 1]
    for name, part in {"all": samples, "kept": kept}.items():
        changed, rewritten = (sum(sample[key] for sample in part) for key in ("changed", "rewritten"))
        figures[f"rewritten words that are unchanged, {name} samples"] = 1 - changed / rewritten
    covered = {(sample["prototype"], sample["prototype_sentence"]) for sample in kept}
    return figures | {"prototypes with a kept sample": len(covered) / len(by_prototype)}


if __name__ == "__main__":
    runs = list(map(measured, sys.argv[1:]))
    for name in runs[0]:
        print(f"{name}: {np.mean([run[name] for run in runs]):.3f}")

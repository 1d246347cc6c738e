"""A finished run's test score and prediction time in each precision that is fast on this processor.

python benchmarks/precision_cost.py RUN_DIR [RUN_DIR ...]
"""

import sys
import time
from pathlib import Path
from typing import get_args

from eventlight.formats import iter_jsonl
from eventlight.models.loading import LoadedModel
from eventlight.nn.precision import Precision, is_fast_on_cpu, use_precision


def measure(run: Path) -> None:
    gold = list(iter_jsonl(run / "predictions" / "test.gold.jsonl"))
    for precision in filter(is_fast_on_cpu, get_args(Precision)):
        model = LoadedModel(run).module
        use_precision(model, precision)
        model.predict(gold[:1])
        start = time.process_time()
        predicted = model.predict(gold)
        seconds = time.process_time() - start
        model.metric.update(predicted, gold)
        headline = model.metric.headline
        print(run, precision, headline, f"{model.metric.compute_floats()[headline]:.4f}", f"{seconds:.1f}", sep=" | ")


if __name__ == "__main__":
    print("Run | Precision | Metric | Score | CPU seconds")
    for folder in sys.argv[1:]:
        measure(Path(folder))

"""The rest of `throughput.py`'s report: growth with the input, two processes against one, and the time to start."""

import json
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

from workloads import Held, find_as_much_as_gold, fit, quiet

from eventlight import Document, formats
from eventlight.extraction.models import load_model
from eventlight.lightning_modules import DocumentModule

TIMES = 10


def growth(model: DocumentModule, documents: Sequence[Document], batch_size: int, scratch: Path) -> dict[str, Any]:
    """An epoch and a prediction on one batch of documents, on ten copies of it, and with each ten times as long."""
    model.export(scratch / "model")
    corpora = {
        "one_batch": list(documents),
        "ten_times_the_corpus": [replace(each, id=f"{each.id} {copy}") for copy in range(TIMES) for each in documents],
        "ten_times_the_length": list(map(repeated, documents)),
    }
    # Each in a new process, whose peak is then its own.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["eventlight.runs.experiment", "transformers.models.bert.modeling_bert"])
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        return {
            name: pool.submit(_measure, scratch / "model", corpus, batch_size).result()
            for name, corpus in corpora.items()
        }


def _measure(folder: Path, documents: list[Document], batch_size: int) -> dict[str, float]:
    quiet()
    model = load_model(folder)
    find_as_much_as_gold(model, documents[:1])
    start = time.perf_counter()
    model.predict(documents)
    figures = {"predict_seconds": time.perf_counter() - start, "predict_peak_gb": _peak()}
    fit(model, Held(documents, batch_size), "cpu", max_epochs=1)
    return figures | {"train_seconds": model.step_log.total_seconds, "train_peak_gb": _peak()}


def _peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def repeated(document: Document) -> Document:
    """One document that tells this one ten times over."""
    record, step = formats.to_record(replace(document, meta={})), len(document.text) + 1

    def moved(value: Any, copy: int, key: str = "") -> Any:
        """Below a document's top level, whole numbers are offsets."""
        if isinstance(value, dict):
            return {name: moved(item, copy, name) for name, item in value.items() if name != "meta"}
        if isinstance(value, list):
            return [moved(item, copy, key) for item in value]
        if key in ("id", "source", "target", "clusters", "pairs"):
            return f"{value}.{copy}"
        return value + copy * step if type(value) is int else value

    def tenfold(layers: dict[str, Any]) -> dict[str, Any]:
        lists = (name for name, value in layers.items() if isinstance(value, list) and name != "relation_types")
        return layers | {
            name: [item for copy in range(TIMES) for item in moved(layers[name], copy, name)] for name in lists
        }

    whole = {"text": "\n".join([document.text] * TIMES), "annotated": tenfold(record.get("annotated", {}))}
    return formats.from_record(tenfold(record) | whole)


def _command(*arguments: object, threads: int | None = None) -> float:
    environment = os.environ | ({"OMP_NUM_THREADS": str(threads)} if threads else {})
    start = time.perf_counter()
    command = [sys.executable, "-m", "eventlight", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True, env=environment)
    return time.perf_counter() - start


def two_processes(documents: Sequence[Document], steps: int, flags: Sequence[str], scratch: Path) -> dict[str, float]:
    """The same PLMEE fit on one and on two CPU processes, each with one thread."""
    formats.write(documents, scratch / "corpus" / "train.jsonl")
    formats.write(documents[:4], scratch / "corpus" / "dev.jsonl")
    settings = [f"--data.root={scratch / 'corpus'}", "--test=false", "--trainer.accelerator=cpu", *flags]
    settings += [f"--trainer.max_steps={steps}", "--trainer.check_val_every_n_epoch=1000"]
    rates = []
    for devices in (1, 2):
        run = scratch / f"devices-{devices}"
        _command(
            "fit", "--config=plmee/jsonl-cpu", f"--run_dir={run}", f"--trainer.devices={devices}", *settings, threads=1
        )
        rates.append(json.loads((run / "scores.json").read_text())["training"]["tokens_per_second"])
    return {"one_tokens_per_second": rates[0], "two_tokens_per_second": rates[1], "efficiency": rates[1] / rates[0] / 2}


def start_up(small_file: Path) -> dict[str, float]:
    commands = {"help_seconds": ("--help",), "inspect_seconds": ("inspect", small_file)}
    return {name: median(_command(*arguments) for _ in range(3)) for name, arguments in commands.items()}

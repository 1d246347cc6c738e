"""The rest of `throughput.py`'s report: growth with the input, two processes, a busy core, and the time to start."""

import json
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from workloads import Held, find_as_much_as_gold, fit, quiet

from eventlight import Document, formats
from eventlight.lightning_modules import DocumentModule
from eventlight.models.loading import LoadedModel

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
    model = LoadedModel(folder).module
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
    record, step = replace(document, meta={}).to_dict(), len(document.text) + 1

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


def _seconds(*arguments: object, threads: int | None = None) -> float:
    """Of a new Python process, with the default threads unless they are given."""
    environment = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}
    environment |= {"OMP_NUM_THREADS": str(threads)} if threads else {}
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True, env=environment)
    return time.perf_counter() - start


def _fit_rate(steps: int, flags: Sequence[str], scratch: Path, threads: int | None = 1) -> float:
    """Tokens a second of a PLMEE fit on the corpus in `scratch`."""
    settings = [f"--data.root={scratch / 'corpus'}", "--test=false", "--trainer.accelerator=cpu", *flags]
    settings += [f"--trainer.max_steps={steps}", "--trainer.check_val_every_n_epoch=1000"]
    with TemporaryDirectory() as run:
        _seconds("-m", "eventlight", "fit", "--config=plmee/jsonl-cpu", f"--run_dir={run}", *settings, threads=threads)
        return json.loads(Path(run, "scores.json").read_text())["training"]["tokens_per_second"]


def two_processes(documents: Sequence[Document], steps: int, flags: Sequence[str], scratch: Path) -> dict[str, float]:
    """One process, two under DDP, and two independent ones at once. Each has one thread and 16 sentences a step."""
    formats.write(documents, scratch / "corpus" / "train.jsonl")
    formats.write(documents[:4], scratch / "corpus" / "dev.jsonl")
    alone = partial(_fit_rate, steps, [*flags, "--data.batch_size=16"], scratch)
    one, two = alone(), _fit_rate(steps, [*flags, "--data.batch_size=32", "--trainer.devices=2"], scratch)
    with ThreadPoolExecutor(2) as pool:
        independent = sum(each.result() for each in [pool.submit(alone), pool.submit(alone)])
    return {
        "one_tokens_per_second": one,
        "two_tokens_per_second": two,
        "efficiency": two / one / 2,
        "over_two_independent": two / independent,
    }


def busy_core(steps: int, flags: Sequence[str], scratch: Path) -> dict[str, float]:
    """How much longer training takes with the default threads than with one, while another program spins."""
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
        try:
            one, default = (_fit_rate(steps, flags, scratch, threads) for threads in (1, None))
        finally:
            other.kill()
    return {"default_over_one_thread_time": one / default}


def start_up(small_file: Path) -> dict[str, float]:
    """A cold start is a new process that loads the ready model and extracts from two sentences."""
    commands = {
        "help_seconds": ("-m", "eventlight", "--help"),
        "inspect_seconds": ("-m", "eventlight", "inspect", small_file),
        "import_torch_seconds": ("-c", "import torch"),
        "cold_start_seconds": ("-c", "import eventlight; eventlight.load()('The bus crashed. Twelve people died.')"),
    }
    rounds = [{name: _seconds(*arguments) for name, arguments in commands.items()} for _ in range(3)]
    figures = {name: median(each[name] for each in rounds) for name in commands}
    return figures | {"cold_start_over_import_torch": figures["cold_start_seconds"] / figures["import_torch_seconds"]}

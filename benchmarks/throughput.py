"""Training and prediction speed for each paper, beside the loop that paper code uses. Headlines are in float32.

python benchmarks/throughput.py --data DIR [--json]

DIR has the folders phee, maven-ontoevent, gvc, matres and wikinews. With --sample in its place, the embedded sample is
read. The peers need ctranslate2, onnx, onnxruntime and spaCy's en_core_web_md; --speed_only does without them.
Other flags, such as --model.encoder, go to the recipes.
"""

import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import peers
import plain_loop
import pytorch_lightning as pl
import scaling
import torch
import yaml
from workloads import WORKLOADS, built, find_as_much_as_gold, fit, quiet

from eventlight import Document
from eventlight.datamodules import DocumentDataModule
from eventlight.lightning_modules import DocumentModule
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.onednn import use_onednn
from eventlight.nn.precision import is_fast_on_cpu, use_precision
from eventlight.training.sampler import StepSampler, keyed_seed
from eventlight.training.tf32 import TensorFloat32

HEADLINES = ("train_speedup", "predict_speedup", "train_over_sorted", "share_of_matmul_peak")
PLAIN, SORTED = "plain", "sorted"
TRAINER_PRECISIONS = {"float32": "32-true", "tf32": "32-true", "bf16": "bf16-mixed"}


class Meter:
    """Seconds, and the real tokens and useful FLOPs that reach an encoder, from the first `mark` to the last."""

    def __init__(self, device: str) -> None:
        self.device, self.total, self.marks = device, np.zeros(2), list[np.ndarray]()

    @contextmanager
    def on(self, model: DocumentModule) -> Iterator["Meter"]:
        hooks = [each.register_forward_pre_hook(self._count) for each in model.modules() if type(each) is TextEncoder]
        yield self
        for hook in hooks:
            hook.remove()

    def _count(self, encoder: Any, inputs: Any) -> None:
        layers, lengths = encoder.transformer, inputs[0].lengths
        weights = sum(each.weight.numel() for each in layers.modules() if isinstance(each, torch.nn.Linear))
        attention = 2 * encoder.width * layers.config.num_hidden_layers * (lengths**2).sum()
        # A multiplication and an addition, once forward and twice backward.
        self.total += lengths.sum(), 6 * (weights * lengths.sum() + attention)

    def mark(self, *_: Any, **__: Any) -> None:
        self.marks.append(np.array([_now(self.device), *self.total]))

    @property
    def measured(self) -> dict[str, float]:
        return dict(zip(("seconds", "tokens", "flops"), (self.marks[-1] - self.marks[0]).tolist(), strict=True))


def _now(device: str) -> float:
    if device == "cuda":
        torch.cuda.synchronize()
    # One thread's processor time does not count what other programs take of its core.
    return time.process_time() if device == "cpu" and torch.get_num_threads() == 1 else time.perf_counter()


@torch.no_grad()
def matmul_rate(device: str) -> float:
    """The best FLOPs a second of a large square product, by either library that torch has."""
    size, seconds = 8192 if device == "cuda" else 2048, []
    layers = [torch.nn.Linear(size, size, bias=False, device=device) for _ in range(2)]
    use_onednn(layers[1])
    for layer in layers * 3:
        start = _now(device)
        layer(layers[0].weight)
        seconds.append(_now(device) - start)
    return 2 * size**3 / min(seconds)


def interleaved(run: Callable[[str], dict[str, float]], precisions: Sequence[str], repeats: int) -> dict[str, Any]:
    """The plain loop and ours in each precision, in turn, and every other time backwards. Figures are medians."""
    runs: dict[str, list[dict[str, float]]] = {side: [] for side in (*precisions, PLAIN)}
    for repeat in range(repeats):
        for side in list(runs)[:: (-1) ** repeat]:
            runs[side].append(run(side))
    # With fewer bits PLMEE may find another trigger, and read its sentence again.
    if len(tokens := {each["tokens"] for side in ("float32", PLAIN, SORTED) for each in runs.get(side, ())}) > 1:
        raise SystemExit(f"The two sides did not read the same tokens: {sorted(tokens)}.")
    rates = {side: [each["tokens"] / each["seconds"] for each in own] for side, own in runs.items()}
    speedups = {side: np.divide(rates[side], rates[PLAIN]).tolist() for side in precisions}
    figures = {
        "tokens": int(tokens.pop()),
        "tokens_per_second": median(rates["float32"]),
        "plain_tokens_per_second": median(rates[PLAIN]),
        "speedup": median(speedups["float32"]),
        "speedups": speedups.pop("float32"),
        "over_plain_float32": {side: median(own) for side, own in speedups.items()},
    }
    if SORTED in rates:
        gains = np.divide(rates["float32"], rates[SORTED]).tolist()
        figures |= {"over_sorted": median(gains), "over_sorted_repeats": gains}
    return figures


def fast_precisions(device: str) -> list[str]:
    return (
        list(filter(is_fast_on_cpu, ("float32", "bf16", "int8")))
        if device == "cpu"
        else ["float32", *["bf16"] * torch.cuda.is_bf16_supported()]
    )


@contextmanager
def in_precision(model: DocumentModule, precision: str) -> Iterator[None]:
    with plain_loop.layers_restored(model):
        use_precision(model, precision)
        yield
        use_precision(model, "float32")


def training(model: DocumentModule, data: DocumentDataModule, device: str, options: Namespace) -> dict[str, Any]:
    """The first step, which makes the optimiser's state, is not timed."""
    fit(model, data, device, max_steps=1)
    start, rows, flops = deepcopy(model.state_dict()), data.training_set(model.task, ("train",)), []
    steps, per_epoch = 1 + options.steps, -(-len(rows) // data.batch_size)
    same_batches = StepSampler(
        rows.sizes, data.batch_size, per_epoch, range(steps), keyed_seed(model.runner.progress.seed, 0)
    )

    def run(side: str) -> dict[str, float]:
        with Meter(device).on(model) as meter:
            if side in (PLAIN, SORTED):
                batches = plain_loop.by_length(list(same_batches), rows.sizes) if side == SORTED else same_batches
                with plain_loop.plain(model, sorts=side == SORTED):
                    plain_loop.train(model.to(device), map(rows.__getitem__, batches), meter.mark, side == SORTED)
            else:
                timer = pl.callbacks.LambdaCallback(on_train_batch_end=meter.mark)
                callbacks = [TensorFloat32(side == "tf32"), timer]
                fit(model, data, device, max_steps=steps, callbacks=callbacks, precision=TRAINER_PRECISIONS[side])
        model.load_state_dict(start)
        flops.append(meter.measured["flops"])
        return meter.measured

    precisions = [each for each in fast_precisions(device) if each in TRAINER_PRECISIONS]
    figures = interleaved(run, [*precisions, *["tf32"] * (device == "cuda"), SORTED], options.repeats)
    return figures | {"gflops": flops[0] / figures["tokens"] * figures["tokens_per_second"] / 1e9}


def prediction(model: DocumentModule, data: DocumentDataModule, device: str, options: Namespace) -> dict[str, Any]:
    """Tokenising and decoding are included. Our batches are cut to the plain loop's mean size."""
    documents, found = data.documents("dev")[: 2 * options.steps * data.batch_size], {}
    find_as_much_as_gold(model, documents[: data.batch_size])
    model.to(device).predict(documents[:1])
    size = sum(map(model.task.size, model.task.rows(documents, targets=False))) / len(documents)

    def run(side: str) -> dict[str, float]:
        same_size = patch("eventlight.tasks.batches.PREDICTION_TOKENS", size * (data.batch_size + 0.5))
        is_plain = side == PLAIN
        model.eval()  # so that each side encodes OntoED's type names once
        with (
            Meter(device).on(model) as meter,
            same_size,
            plain_loop.plain(model) if is_plain else in_precision(model, side),
        ):
            meter.mark()
            predicted = plain_loop.predict(model, documents, data.batch_size) if is_plain else model.predict(documents)
            meter.mark()
        found[side] = set(_items(predicted))
        return meter.measured

    figures = interleaved(run, fast_precisions(device), options.repeats)
    return figures | {"items": len(found["float32"]), "items_that_differ": len(found["float32"] ^ found[PLAIN])}


def _items(documents: Sequence[Document]) -> Iterator[tuple[Any, ...]]:
    for each in documents:
        for event in each.events or ():
            yield each.id, event.trigger, event.type
            yield from ((each.id, event.trigger, argument.span, argument.role) for argument in event.arguments)
        yield from ((each.id, link.source, link.target, link.type) for link in each.relations or ())
        yield from ((each.id, chain) for chain in each.clusters or ())


def headlines(papers: dict[str, Any], peak: float) -> dict[str, Any]:
    for figures in papers.values():
        figures |= {f"{name}_speedup": figures[name]["speedup"] for name in ("train", "predict")}
        figures["train_over_sorted"] = figures["train"]["over_sorted"]
        figures["share_of_matmul_peak"] = figures["train"]["gflops"] * 1e9 / peak
    means = {name: geometric_mean(figures[name] for figures in papers.values()) for name in HEADLINES}
    for work in ("train", "predict"):
        by_repeat = list(map(geometric_mean, zip(*(each[work]["speedups"] for each in papers.values()), strict=True)))
        means[f"{work}_speedup_range"] = [min(by_repeat), max(by_repeat)]
        gains = [figures[work]["over_plain_float32"] for figures in papers.values()]
        means |= {
            f"{work}_{bits}_over_plain_float32": geometric_mean(each[bits] for each in gains) for bits in gains[0]
        }
    return means | {"matmul_gflops": peak / 1e9, "papers": papers}


def measure(options: Namespace, flags: Sequence[str], scratch: Path) -> dict[str, Any]:
    devices = options.devices or ["cpu", *["cuda"] * torch.cuda.is_available()]
    papers: dict[str, dict[str, Any]] = {device: {} for device in devices}
    peaks, report = dict.fromkeys(devices, 0.0), dict[str, Any](threads=torch.get_num_threads(), growth={})
    for paper in options.papers:
        print(f"Measuring {paper}.", file=sys.stderr)
        model, data = built(paper, options.data, flags)
        for device in devices:
            peaks[device] = max(peaks[device], matmul_rate(device))
            own = training(model, data, device, options), prediction(model, data, device, options)
            papers[device][paper] = dict(zip(("train", "predict"), own, strict=True))
        if not options.speed_only:
            documents = data.documents("train")
            typical = sorted(documents, key=lambda each: len(each.text))[len(documents) // 2 :][: data.batch_size]
            report["growth"][paper] = scaling.growth(model, typical, data.batch_size, scratch)
            if paper == "plmee":
                report["two_processes"] = scaling.two_processes(documents, 4 * options.steps, flags, scratch)
                report["busy_core"] = scaling.busy_core(2 * options.steps, flags, scratch)
                report["start_up"] = scaling.start_up(scratch / "corpus" / "dev.jsonl")
    if options.data and not options.speed_only:
        report |= peers.measure(options.data, options.repeats, scratch)
    gpu = {"gpu": headlines(papers["cuda"], peaks["cuda"])} if "cuda" in devices else {}
    return (headlines(papers["cpu"], peaks["cpu"]) if "cpu" in devices else {}) | gpu | report


def main() -> None:
    parser = ArgumentParser(description=__doc__, allow_abbrev=False)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--data", type=Path, metavar="DIR")
    source.add_argument("--sample", action="store_true", help="use the embedded sample")
    parser.add_argument("--devices", nargs="+", choices=("cpu", "cuda"), help="by default the CPU, and a GPU if any")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--papers", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument(
        "--steps", type=int, default=6, help="timed training steps; twice as many batches are predicted"
    )
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--speed_only", action="store_true", help="leave out peers, growth, processes and start-up")
    options, flags = parser.parse_known_args()
    corpora = [WORKLOADS[name][1] for name in options.papers if options.data]
    corpora += ["wikinews"] * bool(options.data and not options.speed_only)
    if missing := [name for name in corpora if not (options.data / name).is_dir()]:
        parser.error(f"{options.data} has no folder {missing[0]}. Add it, or choose --papers.")
    quiet()
    with TemporaryDirectory() as scratch:
        os.environ.setdefault("EVENTLIGHT_CACHE", scratch)
        written = json.dumps(measure(options, flags, Path(scratch)))
    report = json.loads(written, parse_float=lambda figure: round(float(figure), 3))
    print(json.dumps(report) if options.json else yaml.safe_dump(report, sort_keys=False, default_flow_style=None))


if __name__ == "__main__":
    main()

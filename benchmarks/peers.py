"""The part of `throughput.py` on Wikinews: our encoder and the ready model beside their peers.

python benchmarks/peers.py DIR
"""

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import torch
import yaml
from engines import ENGINES, in_sorted_batches
from workloads import WORKLOADS, built, find_as_much_as_gold, quiet

import eventlight
from eventlight import Document
from eventlight.encoding.sentences import with_sentences
from eventlight.extraction.pipeline import Pipeline
from eventlight.formats import iter_jsonl
from eventlight.nn.encoder import Windows
from eventlight.nn.precision import is_fast_on_cpu, use_precision

ARTICLES = 8
# Each peer is timed at the best of these.
BATCH_SIZES = (4, 8, 16, 32)


def _seconds(run: Callable[[], Any]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def _timed(runs: Mapping[str, Callable[[], Any]], repeats: int) -> list[dict[str, float]]:
    """For each repeat, every run's seconds. They take turns, and every other time backwards."""
    return [{name: _seconds(runs[name]) for name in list(runs)[:: (-1) ** repeat]} for repeat in range(repeats)]


def _ratios(name: str, values: Sequence[float]) -> dict[str, Any]:
    return {name: median(values), f"{name}_range": [min(values), max(values)]}


@torch.no_grad()
def encoders(documents: Sequence[Document], repeats: int, scratch: Path) -> dict[str, Any]:
    """The bare encoder. Every peer counts, whatever its rounding costs, which can only make the ratio lower."""
    (model,) = eventlight.load(precision="float32").models
    split = map(with_sentences, documents)
    windows = Windows.of([vars(model.task.subwords.encode(each.text, each.sentences or ())) for each in split])
    ours, peers = {}, {}
    for precision in filter(is_fast_on_cpu, ("float32", "bf16", "int8", "int8-ctranslate2")):
        use_precision(encoder := deepcopy(model.encoder), precision)
        ours[f"eventlight {precision}"] = partial(encoder, windows)
    for name, make in ENGINES.items():
        for precision in ("float32", "int8"):
            engine = make(model.encoder.transformer, precision, scratch)
            tried = [partial(in_sorted_batches, engine, windows, size) for size in BATCH_SIZES]
            peers[f"{name} {precision}"] = min(tried, key=_seconds)
    runs, exact = ours | peers, model.encoder(windows)
    drift = {name: ((run() - exact).norm() / exact.norm()).item() for name, run in runs.items()}
    rounds = _timed(runs, repeats)
    seconds = {name: median(each[name] for each in rounds) for name in runs}
    own, peer = (min(side, key=seconds.__getitem__) for side in (ours, peers))
    figures = {name: {"tokens_per_second": len(windows.ids) / seconds[name], "drift": drift[name]} for name in runs}
    return _ratios("predict_over_fastest_peer", [each[peer] / each[own] for each in rounds]) | {"encoders": figures}


def _four_models(data: Path, found: Sequence[Document], scratch: Path) -> Pipeline:
    """Untrained, since only their work counts. They find as many events as are in `found`, and few links."""
    for paper in WORKLOADS:
        built(paper, data, [])[0].export(scratch / paper)
    thresholds = {"coreference": 0.99, "temporal": 0.99}
    chain = eventlight.load(*(scratch / paper for paper in WORKLOADS), thresholds=thresholds, max_sentence_distance=1)
    # Neighbours with one type join into one trigger, so more words must pass than there are events.
    wanted, aimed_at = sum(len(each.events or ()) for each in found), 1.0
    for _ in range(3):
        find_as_much_as_gold(chain.models[0], found, aimed_at)
        aimed_at *= wanted / sum(len(each.events or ()) for each in chain.models[0].predict(found))
    return chain


def pipelines(data: Path, documents: list[Document], repeats: int, scratch: Path) -> dict[str, Any]:
    import spacy

    ready, parser, in_encoder = eventlight.load(), spacy.load("en_core_web_md"), list[float]()
    chain = _four_models(data, found := ready(documents), scratch)
    encoder = ready.models[0].encoder
    encoder.register_forward_pre_hook(lambda *_: in_encoder.append(-time.perf_counter()))
    encoder.register_forward_hook(lambda *_: in_encoder.append(time.perf_counter()))
    runs = {
        "ready": lambda: ready(documents),
        "four_models": lambda: chain(documents),
        "spacy_md": lambda: list(parser.pipe(each.text for each in documents)),
    }
    events = {"ready": found, "four_models": chain(documents)}
    rounds, words = _timed(runs, repeats), sum(len(each.text.split()) for each in documents)
    return _ratios("extract_over_four_models", [each["four_models"] / each["ready"] for each in rounds]) | {
        "words_per_second": {name: words / median(each[name] for each in rounds) for name in runs},
        "events": {name: sum(len(each.events or ()) for each in own) for name, own in events.items()},
        "share_outside_the_encoder": 1 - sum(in_encoder) / sum(each["ready"] for each in rounds),
    }


def measure(data: Path, repeats: int, scratch: Path) -> dict[str, Any]:
    documents = list(islice(iter_jsonl(data / "wikinews" / "articles.jsonl"), ARTICLES))
    return encoders(documents, repeats, scratch) | pipelines(data, documents, repeats, scratch)


if __name__ == "__main__":
    quiet()
    with TemporaryDirectory() as folder:
        print(yaml.safe_dump(measure(Path(sys.argv[1]), 5, Path(folder)), sort_keys=False))

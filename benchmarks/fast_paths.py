"""What each of the encoder's fast paths gains, on one thread.

python benchmarks/fast_paths.py ARTICLES.jsonl [--repeats 5]

A figure is the processor time without that path over the time with it, as the median of interleaved repeats.
"""

import json
import os
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from statistics import median
from subprocess import run
from unittest.mock import patch

import torch

from eventlight.encoding.sentences import with_sentences
from eventlight.formats import iter_jsonl
from eventlight.nn import encoder, onednn, packed
from eventlight.nn.encoder import TextEncoder, Windows
from eventlight.nn.pretrained import load_pretrained

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TRAINING_SENTENCES, PREDICTION_SENTENCES = 16, 128
START = "import eventlight, eventlight.models.base as base; {}; eventlight.load()('A bus crashed in Peru.')"


def gain(work: Callable[[], object], without: AbstractContextManager[object], repeats: int) -> float:
    def seconds(context: AbstractContextManager[object]) -> float:
        with context:
            start = time.process_time() + sum(os.times()[2:4])
            work()
            return time.process_time() + sum(os.times()[2:4]) - start

    return round(median(seconds(without) / seconds(nullcontext()) for _ in range(repeats)), 3)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("articles")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    torch.set_num_threads(1)
    transformer, subwords = load_pretrained(ENCODER, 0.1)
    text = TextEncoder(transformer)
    onednn.use_onednn(text)
    articles = map(with_sentences, iter_jsonl(options.articles))
    encoded = (subwords.encode(each.text, [span]) for each in articles for span in each.sentences or ())
    rows = [{"ids": each.ids, "lengths": each.lengths} for each in islice(encoded, PREDICTION_SENTENCES)]

    def train() -> None:
        text.train()(Windows.of(rows[:TRAINING_SENTENCES])).sum().backward()

    @torch.no_grad()
    def predict() -> None:
        text.eval()(Windows.of(rows))

    def start() -> None:
        run([sys.executable, "-c", START.format(os.environ.get("WITHOUT", "pass"))], check=True)

    unpacked = patch.object(text, "_packs", False)
    paths = {
        "packing, training": (train, unpacked),
        "packing, prediction": (predict, unpacked),
        "16-bit dropout masks": (train, patch.object(packed, "dropped", lambda values, dropout: dropout(values))),
        "calls that fit the cache": (predict, patch.object(encoder, "CACHED_CALL", encoder.LARGEST_CALL)),
        "starting without transformers": (
            start,
            patch.dict(os.environ, WITHOUT="base.is_plain_bert = lambda _: False"),
        ),
    }
    if any(isinstance(layer, onednn.OneDNNLinear) for layer in text.modules()):
        stock = patch.object(onednn.OneDNNLinear, "suits", lambda *_: False)
        paths |= {"oneDNN, training": (train, stock), "oneDNN, prediction": (predict, stock)}
    train(), predict()
    print(json.dumps({name: gain(*path, options.repeats) for name, path in paths.items()}, indent=2))


if __name__ == "__main__":
    main()

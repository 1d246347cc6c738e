"""How well the schema model finds types that it was never trained on, beside three baselines.

python benchmarks/schemas --data DIR [--split dev] [--model FOLDER] [--parts PART...] [--store]

DIR has the folders wikievents, wikievents-test, phee, bionlp2013-cg, wikinews and gvc. With `--store`, the figures go
to docs/results/.
"""

import json
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import mean, stdev

import torch
from baselines import above, asked, own_words, trained_plmee
from corpora import NAMES, Part, read_parts
from generating import stretched
from scoring import exact_trigger_f1, f1, scored, without_arguments

import eventlight
from eventlight import Document
from eventlight.encoding.sentences import with_sentences
from eventlight.extraction.schema_readers import load_reader
from eventlight.formats import iter_jsonl
from eventlight.models.base import Options
from eventlight.models.schema.passes import stem
from eventlight.models.schema.reader import SchemaReader
from eventlight.schema import Schema, starter_names
from eventlight.schema.definition import STARTERS

Figures = dict[str, dict[str, float]]
Predict = Callable[[list[Document]], list[Document]]

COUNTS, DRAWS = (0, 1, 5, 25), 3
ARTICLES, STRIDE, TIMED_ARTICLES, QA_EVENTS, SAMPLED_EVENTS = 200, 28, 40, 60, 25
QA_THRESHOLDS = [step / 20 for step in range(20)]
TEN_TYPES = Path(__file__).with_name("ten-types.yaml")
STORE = Path(__file__).parents[2] / "docs" / "results"


class Benchmark:
    def __init__(self, data: Path, split: str, model: Path | None) -> None:
        self.data, self.split, self.model = data, split, model
        self.parts = cache(partial(read_parts, data, split=split))
        self.reader = load_reader(Schema.read(TEN_TYPES), model)

    def examples(self) -> Figures:
        """Means over the draws. Sentences are encoded once for all draws, which changes no result."""
        rows: dict[str, list[dict[str, float]]] = defaultdict(list)
        for name in NAMES:
            parts = self.parts(name)
            self.reader = SchemaReader(self.reader.network, self.reader.schema)
            self.reader.passes.keeps = True
            for count in COUNTS:
                for draw, part in enumerate(islice(cycle(parts), DRAWS if count else len(parts))):
                    schema = part.with_examples(count, draw)
                    reader = self.reader.with_schema(schema)
                    figures = _figures(part, reader.find, reader.fill)
                    for column, form in {"Own words": str.lower, "Own stems": stem}.items() if count else ():
                        figures[column] = f1(
                            scored(own_words(schema, part.scored, form), part.scored, set()).triggers.values()
                        )
                    rows[f"{name}, {count}"].append(figures)
        return {
            row: {column: mean(each[column] for each in own) for column in own[0]}
            | ({"±": stdev(each["Triggers"] for each in own)} if own[1:] else {})
            for row, own in rows.items()
        }

    def qa(self) -> Figures:
        """On a sample of events. Question answering gets the threshold that is best on that very sample."""
        figures = {}
        for name in NAMES:
            part = self.parts(name)[0]
            every = [replace(each, events=(event,)) for each in part.scored for event in each.events or ()]
            gold, ignored = every[:: max(len(every) // QA_EVENTS, 1)][:QA_EVENTS], part.unscored_roles
            answers = asked(part.schema, gold, ignored)
            filled = self.reader.with_schema(part.schema).fill(without_arguments(gold))
            best = max(f1(scored(above(answers, least), gold, ignored).roles.values()) for least in QA_THRESHOLDS)
            figures[name] = {
                "Question answering": best,
                "Schema model": f1(scored(filled, gold, ignored).roles.values()),
            }
        return figures

    def plmee(self) -> Figures:
        """On the first draw of five examples."""
        figures = {}
        for name in NAMES:
            part = self.parts(name)[0]
            network = trained_plmee(part.with_examples(5, 0))
            figures[name] = _figures(
                part, network.predict, partial(network.predict, options=Options(given_events=True))
            )
        return figures

    def generation(self) -> Figures:
        """On the first draw of five examples. It decides whether generation is used, so it is run on dev."""
        figures = {}
        for name in NAMES:
            part = read_parts(self.data, name, "dev")[0]
            five = part.with_examples(5, 0)
            for row, schema in {f"{name}, 5": five, f"{name}, 5 and 5 generated": stretched(five)}.items():
                reader = self.reader.with_schema(schema)
                figures[row] = _figures(part, reader.find, reader.fill)
        return figures

    def fitting(self) -> Figures:
        """By processor time, with nothing encoded before."""
        figures = {}
        for name in NAMES:
            schema = self.parts(name)[0].with_examples(25, 0)
            fullest = max(schema.types, key=lambda kind: len(kind.examples))
            for row, own in {f"{name}, one type": Schema((fullest,)), f"{name}, all types": schema}.items():
                start = time.process_time()
                SchemaReader(self.reader.network, own)
                examples = sum(len(kind.examples) for kind in own.types)
                figures[row] = {"Examples": examples, "Seconds": time.process_time() - start}
        return figures

    def false(self) -> Figures:
        """Articles about shootings have next to none of these events, so all that are found count as false."""
        every = iter_jsonl(self.data / "gvc" / "unlabeled.jsonl")
        spread = islice(every, STRIDE // 2 * (self.split == "test"), STRIDE * ARTICLES, STRIDE)
        articles, figures = list(map(with_sentences, spread)), {}
        for row, reader in self._unrelated_readers():
            counts = Counter(event.type for each in reader.find(articles) for event in each.events or ())
            rates = [20 * counts[name] / len(articles) for name in reader.schema.names]
            figures[row] = {"Mean of the types": mean(rates), "Worst type": max(rates)}
            print(row, dict(counts))
        return figures

    def _unrelated_readers(self) -> Iterator[tuple[str, SchemaReader]]:
        ten = self.reader.schema.types
        described = Schema(tuple(replace(kind, examples=(), counter_examples=()) for kind in ten))
        named = Schema(tuple(replace(kind, description="") for kind in described.types))
        yield "Ten types, names alone", self.reader.with_schema(named)
        yield "Ten types, descriptions", self.reader.with_schema(described)
        yield "Ten types, examples", self.reader
        yield "PHEE, five examples", self.reader.with_schema(self.parts("phee")[0].with_examples(5, 0))

    def starters(self) -> Figures:
        """What the starting schemas find in general news. It has no labels, so a sample is printed, to be read."""
        articles = list(map(with_sentences, iter_jsonl(self.data / "wikinews" / "articles.jsonl")))
        figures, self.reader.passes.keeps = {}, True
        for name in starter_names():
            read = self.reader.with_schema(Schema.read(STARTERS / f"{name}.yaml")).find(articles)
            found = [(each, event) for each in read for event in each.events or ()]
            figures[name] = {"Events": len(found), "Articles": sum(bool(each.events) for each in read)}
            for each, event in Random(0).sample(found, min(len(found), SAMPLED_EVENTS)):
                sentence = each.slice((each.sentences or ())[each.sentence_index(event.trigger)])
                print(event.type, repr(event.text), {a.role: a.text for a in event.arguments}, repr(sentence))
        return figures

    def speed(self) -> Figures:
        """Whole pipelines, by processor time. Each has read other articles first."""
        first, *articles = islice(iter_jsonl(self.data / "wikinews" / "articles.jsonl"), 1 + TIMED_ARTICLES)
        words, rates = sum(len(each.text.split()) for each in articles), {}
        for row, schema in {"The ready model": None, "With ten types": TEN_TYPES}.items():
            pipeline = eventlight.load(schema=schema)
            pipeline(first)
            start = time.process_time()
            pipeline(articles)
            rates[row] = words / (time.process_time() - start)
        return {
            row: {"Words a second": round(rate), "Ratio": rate / rates["The ready model"]}
            for row, rate in rates.items()
        }


def _figures(part: Part, find: Predict, fill: Predict) -> dict[str, float]:
    found = find([replace(each, events=None) for each in part.scored])
    bare, given = (
        scored(each, part.scored, part.unscored_roles) for each in (found, fill(without_arguments(part.scored)))
    )
    return {
        "Triggers": f1(bare.triggers.values()),
        "Exact triggers": exact_trigger_f1(found, part.scored),
        "Arguments": f1(bare.roles.values()),
        "Arguments of gold triggers": f1(given.roles.values()),
    }


def report(part: str, figures: Figures) -> str:
    """As JSON with three digits to a score, which `json` would cut to "0.5"."""
    digits = {
        row: {k: v if isinstance(v, int) else f"<{v:.3f}>" for k, v in own.items()} for row, own in figures.items()
    }
    stored = {"command": f"python benchmarks/schemas --data DIR --parts {part}", "figures": digits}
    return json.dumps(stored, indent=1).replace('"<', "").replace('>"', "") + "\n"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parts = ["examples", "qa", "plmee", "generation", "fitting", "false", "starters", "speed"]
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model", type=Path, help="in the place of the shipped one, except for speed")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--store", action="store_true")
    options = parser.parse_args()
    torch.set_num_threads(1)
    benchmark = Benchmark(options.data, options.split, options.model)
    for chosen in options.parts:
        print(text := report(chosen, getattr(benchmark, chosen)()), flush=True)
        if options.store:
            (STORE / f"schema-{chosen}.json").write_text(text)

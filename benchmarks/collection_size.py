"""What a collection's size costs: queries at 1,000 and 100,000 events, and adding to a million mentions.

python benchmarks/collection_size.py FOLDER [--articles ARTICLES.jsonl --schema SCHEMA]

The folder gets two made-up collections, of about 1.5 GB, which a second run uses again. With --articles, the first 100
are extracted once, added to an empty file and to the large one, and removed again. Times are of the process's CPU.
"""

import argparse
import json
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from time import process_time

from made_up_collection import make

import eventlight
from eventlight.collection import Collection, Query
from eventlight.collection.arrays import KEPT_MATCHES
from eventlight.formats import iter_jsonl

PAGE, REPEATS, ADDED = 50, 21, 100
QUERIES = {
    "The first page": Query(),
    "By date": Query(sort="date"),
    "By score": Query(sort="score"),
    "A word": Query(search="flood"),
    "A phrase": Query(search='"the flood"'),
    "A type": Query(types=["Fire"]),
    "Days": Query(since="2023-03-20", until="2023-05-10"),
    "A place": Query(place="Lyon"),
    "An entity": Query(entity="Acme Steel"),
    "A score": Query(min_score=0.75),
    "A word, a type and a year": Query(search="model", types=["Fire"], since="2023", until="2023"),
    "A word, a place and a month": Query(search="flood", place="Lyon", since="2023-05", until="2023-05"),
    "By a role's column": Query(sort="people"),
}
CALLS: dict[str, Callable[[Collection], object]] = {
    **{name: partial(Collection.page, query=query, limit=PAGE) for name, query in QUERIES.items()},
    "One event with its sources": lambda collection: collection.event(500),
    "Counts by month": lambda collection: collection.counts("month"),
    "Counts by type, in a month": lambda collection: collection.counts("type", Query(since="2023-05", until="2023-05")),
    "Counts by month, of a word": lambda collection: collection.counts("month", Query(search="flood")),
}


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def afresh(call: Callable[[Collection], object], collection: Collection) -> float:
    """Other searches go first, so that this one is not remembered."""
    for number in range(KEPT_MATCHES):
        collection.counts("type", Query(search=f"other{number}"))
    return seconds(partial(call, collection))


def queries(small: Collection, large: Collection) -> dict[str, dict[str, float]]:
    figures = {}
    for name, call in CALLS.items():
        turns = [[afresh(call, each) for each in (small, large)] for _ in range(REPEATS)]
        few, many = (1000 * statistics.median(own) for own in zip(*turns, strict=True))
        figures[name] = {
            "1,000 events, ms": round(few, 2),
            "100,000 events, ms": round(many, 2),
            "Ratio": round(many / few, 1),
        }
    return figures


def adding(large: Collection, articles: Path, pipeline) -> dict[str, dict[str, float]]:
    given, extracted = list(islice(iter_jsonl(articles), ADDED + 5)), []
    warming = pipeline(given[ADDED:])
    extracting = seconds(lambda: extracted.extend(pipeline(given[:ADDED])))
    # The made-up collection would refuse a real model's documents.
    documents = [replace(each, made_by=replace(each.made_by, model="made-up", schema="made-up")) for each in extracted]
    with tempfile.TemporaryDirectory() as folder:
        eventlight.collect(warming, Path(folder, "warm.db"))
        eventlight.collect(documents, Path(folder, "first.db"))
        empty = seconds(partial(eventlight.collect, documents, Path(folder, "empty.db")))
    full = seconds(partial(large.add, documents))
    large.remove(*(each.id for each in documents))
    return {
        name: {
            "Empty, s": round(empty + more, 2),
            "A million mentions, s": round(full + more, 2),
            "Ratio": round((full + more) / (empty + more), 2),
        }
        for name, more in (("100 articles", extracting), ("The same, already extracted", 0))
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=Path)
    parser.add_argument("--schema", type=Path)
    parser.add_argument("--model", action="append", default=[])
    options = parser.parse_args()
    small, large = options.folder / "small.db", options.folder / "large.db"
    for path, events, seed in ((small, 1000, None), (large, 100_000, small)):
        if not path.exists():
            make(path, events, seed)
    with Collection(small) as few, Collection(large) as many:
        print(json.dumps({"events": [each.about()["events"] for each in (few, many)], "figures": queries(few, many)}))
        if options.articles:
            print(
                json.dumps(
                    {"figures": adding(many, options.articles, eventlight.load(*options.model, schema=options.schema))}
                )
            )

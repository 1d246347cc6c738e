"""Whether collecting slows down as the file grows, what linking and storing cost, and the most memory that is used.

python benchmarks/collection_growth.py ARTICLES.jsonl NEW.db [--schema SCHEMA]

Times are of the process's CPU, after the models and the gazetteer have loaded. All that is not extraction counts as
linking and storing, reading the input too. The first and the last 500 articles are rounded up to whole batches.
Each batch's times go into a file beside the collection, so a stopped run goes on.
"""

import argparse
import json
import resource
import tempfile
from itertools import accumulate, islice
from pathlib import Path
from time import process_time

import eventlight
from eventlight.collection.arrivals import from_objects
from eventlight.collection.growth import Growth
from eventlight.formats import iter_jsonl
from eventlight.reading.rows import Fields

ENDS = 500


class Timed:
    """A pipeline that notes its own time, and writes a line when the collection has stored its batch."""

    def __init__(self, pipeline, log: Path) -> None:
        self.pipeline, self.log, self.batch, self.start = pipeline, log, {}, process_time()

    def __getattr__(self, name: str):
        return getattr(self.pipeline, name)

    def annotate_placed(self, items):
        start, documents = process_time(), self.pipeline.annotate_placed(items)
        words = sum(len(each.text.split()) for each in documents)
        self.batch = {"articles": len(items), "words": words, "extracting": process_time() - start}
        return documents

    def stored(self, _: int) -> None:
        spent = {
            "seconds": process_time() - self.start,
            "kilobytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
        }
        if self.batch:
            with self.log.open("a") as log:
                print(json.dumps(self.batch | spent), file=log)
        self.batch, self.start = {}, process_time()


def figures(batches: list[dict]) -> dict[str, float]:
    def total(name: str, some: list[dict] = batches) -> float:
        return sum(each[name] for each in some)

    def a_word(ordered: list[dict]) -> float:
        before = accumulate((each["articles"] for each in ordered), initial=0)
        some = [each for each, count in zip(ordered, before, strict=False) if count < ENDS]
        return total("seconds", some) / total("words", some)

    return {
        "Articles": total("articles"),
        "Words a second": round(total("words") / total("seconds")),
        "Last 500 over first 500": round(a_word(batches[::-1]) / a_word(batches), 2),
        "Share of linking and storing": round(1 - total("extracting") / total("seconds"), 2),
        "Memory, MB": max(each["kilobytes"] for each in batches) // 1024,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("into", type=Path)
    parser.add_argument("--schema", type=Path)
    parser.add_argument("--model", action="append", default=[])
    parser.add_argument("--precision")
    options = parser.parse_args()
    pipeline = eventlight.load(*options.model, schema=options.schema, precision=options.precision)
    with tempfile.TemporaryDirectory() as folder:
        eventlight.collect(list(islice(iter_jsonl(options.articles), 5)), Path(folder, "warm.db"), pipeline=pipeline)
    with eventlight.Collection(options.into, create=True) as news:
        timed = Timed(pipeline, options.into.with_suffix(".times.jsonl"))
        growth = Growth(news.database, lambda _: timed, pipeline.schema, advance=timed.stored)
        growth.run(from_objects(iter_jsonl(options.articles), Fields()))
    size = {"Events": news.about()["events"], "File, MB": options.into.stat().st_size // 2**20}
    print(json.dumps(figures(list(map(json.loads, timed.log.read_text().splitlines()))) | size))

"""Whether collecting slows down as the file grows, what linking and storing cost, and the most memory that is used.

python benchmarks/collection_growth.py ARTICLES.jsonl NEW.db [--schema SCHEMA]

Times are of the process's CPU, after the models and the gazetteer have loaded. All that is not extraction counts as
linking and storing, reading the input too. The first and the last 500 articles are rounded to whole batches.
"""

import argparse
import json
import resource
import tempfile
from itertools import islice
from pathlib import Path
from time import process_time

import eventlight
from eventlight.extraction.pipeline import Pipeline
from eventlight.formats import iter_jsonl

ENDS = 500


def collected(articles: Path, into: Path, schema: Path | None, models: list[str]) -> dict[str, float]:
    pipeline, batches, annotate = eventlight.load(*models, schema=schema), [], Pipeline.annotate_placed
    with tempfile.TemporaryDirectory() as folder:
        eventlight.collect(list(islice(iter_jsonl(articles), 5)), Path(folder, "warm.db"), pipeline=pipeline)

    def timed(self, items):
        start, documents = process_time(), annotate(self, items)
        words = sum(len(each.text.split()) for each in documents)
        batches.append({"start": start, "extracting": process_time() - start, "words": words, "articles": len(items)})
        return documents

    Pipeline.annotate_placed = timed
    collection = eventlight.collect(articles, into, pipeline=pipeline)
    for batch, end in zip(batches, [*(each["start"] for each in batches[1:]), process_time()], strict=True):
        batch["seconds"] = end - batch["start"]

    def total(name: str, some: list[dict] = batches) -> float:
        return sum(each[name] for each in some)

    def a_word(ordered: list[dict]) -> float:
        some = next(
            (ordered[:count] for count in range(len(ordered)) if total("articles", ordered[:count]) >= ENDS), ordered
        )
        return total("seconds", some) / total("words", some)

    return {
        "Articles": total("articles"),
        "Events": collection.about()["events"],
        "Words a second": round(total("words") / total("seconds")),
        "Last 500 over first 500": round(a_word(batches[::-1]) / a_word(batches), 2),
        "Share of linking and storing": round(1 - total("extracting") / total("seconds"), 2),
        "Memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
        "File, MB": into.stat().st_size // 2**20,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("into", type=Path)
    parser.add_argument("--schema", type=Path)
    parser.add_argument("--model", dest="models", action="append", default=[])
    options = parser.parse_args()
    if options.into.exists():
        raise SystemExit(f"{options.into} exists. Name a new file.")
    print(json.dumps(collected(**vars(options))))

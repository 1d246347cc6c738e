"""Runs an example of docs/many-machines.md on two local workers, and compares its events with one process's.

python benchmarks/many_machines.py {ray,spark} ARTICLES.jsonl [--articles 12] [--schema SCHEMA] [--batch_size 64]

The articles go without their ids, two to a file. Spark needs pyspark and Java 17. Everything stays on loopback.
"""

import argparse
import json
import os
import re
import site
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import fields
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pandas as pd
from huggingface_hub import constants

import eventlight
from eventlight.extraction.pipeline import Pipeline
from eventlight.files import cache_folder
from eventlight.formats import iter_jsonl
from eventlight.reading.documents import PACKED

PAGE = Path(__file__).resolve().parents[1] / "docs" / "many-machines.md"
WORKERS, IN_A_FILE, ATTEMPTS = 2, 2, 3
LOG = "WATCHED_LOG"


class Watched(Pipeline):
    """Notes which process loads the model, and which runs a batch."""

    def _check_as_sent(self) -> None:
        note("load")
        super()._check_as_sent()

    def map_batch(self, frame: Any) -> Any:
        note("batch")
        return super().map_batch(frame)


def note(what: str) -> None:
    with open(os.environ[LOG], "a") as log:
        print(os.getpid(), what, file=log)


@contextmanager
def local_ray(folder: Path) -> Iterator[None]:
    # Even with its statistics off, Ray asks the clouds' metadata addresses where it runs, unless HOME has this file.
    (folder / "ray_bootstrap_config.yaml").write_text("{}")
    kept = {"HF_HOME": constants.HF_HOME, "EVENTLIGHT_CACHE": str(cache_folder()), "PYTHONUSERBASE": site.getuserbase()}
    os.environ.update(kept, HOME=str(folder), RAY_USAGE_STATS_ENABLED="0")
    # Despite its name, this keeps a node on loopback on Linux too.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    os.environ.update(RAY_TMPDIR=str(folder), RAY_worker_register_timeout_seconds="600", RAY_enable_worker_prestart="0")
    import ray

    # A node gives up if its agents take 15 seconds to start, as they may while the machine is busy.
    for attempts_left in reversed(range(ATTEMPTS)):
        try:
            ray.init("local", num_cpus=WORKERS, include_dashboard=False, log_to_driver=False, object_store_memory=2**28)
            break
        except Exception as error:
            ray.shutdown()
            if not attempts_left or "timed out during startup" not in str(error):
                raise
    try:
        yield
    finally:
        ray.shutdown()


@contextmanager
def local_spark(folder: Path) -> Iterator[None]:
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_DIRS=str(folder), PYSPARK_PYTHON=sys.executable)
    from pyspark.sql import SparkSession

    settings = {"driver.host": "127.0.0.1", "ui.enabled": "false", "sql.files.maxPartitionBytes": "4m"}
    builder = SparkSession.builder.master(f"local[{WORKERS}]")
    with builder.config(map={f"spark.{name}": value for name, value in settings.items()}).getOrCreate():
        yield


def extract_with(engine: str, pipeline: Pipeline, folder: Path, batch_size: int) -> None:
    examples = re.findall(r"(?s)```python\n(.*?)```", PAGE.read_text(encoding="utf-8"))
    (example,) = (each for each in examples if engine in each.lower().partition("\n\n")[0])
    watched = Watched(**{each.name: getattr(pipeline, each.name) for each in fields(pipeline)})
    local = {"ray": local_ray, "spark": local_spark}[engine]
    with chdir(folder), local(folder), patch.object(eventlight, "load", return_value=watched):
        exec(re.sub(r"(batch_size|rows_per_block)=\d+", rf"\1={batch_size}", example), {"__name__": "__main__"})


def measure(
    engine: str, articles: Sequence[dict[str, Any]], schema: str | None, folder: Path, batch_size: int
) -> dict[str, int]:
    os.environ[LOG] = str(log := folder / "watched.log")
    (folder / "articles").mkdir()
    for start in range(0, len(articles), IN_A_FILE):
        frame = pd.DataFrame(articles[start : start + IN_A_FILE], dtype="string")
        frame.to_parquet(folder / "articles" / f"{start}.parquet", index=False)
    pipeline = eventlight.load(schema=schema)
    alone = {each.id: json.loads(json.dumps(each.to_dict())) for each in pipeline(articles)}
    extract_with(engine, pipeline, folder, batch_size)

    written = list(map(json.loads, pd.read_parquet(folder / "extracted")[PACKED]))
    notes = [line.split() for line in log.read_text().splitlines() if not line.startswith(f"{os.getpid()} ")]
    with patch.object(Pipeline, "annotate", side_effect=AssertionError("extracted again")):
        collected = eventlight.collect(folder / "extracted", folder / "news.db", schema).about()
    return {
        "Documents": len({each["id"] for each in written}),
        "Equal to one process's": sum(each == alone.get(each["id"]) for each in written),
        "Events": sum(len(each["events"]) for each in written),
        "Batches": Counter(what for _, what in notes)["batch"],
        "Files": len(list((folder / "extracted").glob("*.parquet"))),
        "Workers": len({process for process, _ in notes}),
        "Loads": Counter(what for _, what in notes)["load"],
        "Collected": collected["documents"],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=["ray", "spark"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--articles", type=int, default=12)
    parser.add_argument("--schema")
    parser.add_argument("--batch_size", type=int, default=64, help="Ray's; lower it to share out a few articles")
    options = parser.parse_args()
    given = [{"text": each.text, "date": each.date} for each in islice(iter_jsonl(options.file), options.articles)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        print(json.dumps(measure(options.engine, given, options.schema, Path(work), options.batch_size)))

"""`eventlight serve` on loopback: eight clients beside `extract`, and queries at 1,000 and 100,000 events.

python benchmarks/server.py rate ARTICLES.jsonl [--articles 32] [--rounds 3] [--schema SCHEMA] [--model DIR]
python benchmarks/server.py size FOLDER

FOLDER has the two collections that collection_size.py makes. CPU time is the server's own, and needs Linux.
"""

import argparse
import http.client
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np

from eventlight.cli import main
from eventlight.collection.arrays import KEPT_MATCHES
from eventlight.formats import iter_jsonl

CLIENTS, WARMING, REPEATS = 8, 4, 21
CHOICES: dict[str, dict[str, Any]] = {
    "No filter": {},
    "By date": {"sort": "date"},
    "By a role": {"sort": "people"},
    "A word of a fifth of the events": {"search": "flood"},
    "A word of every event": {"search": "the"},
    "A phrase": {"search": '"the flood"'},
    "A word, by a role": {"search": "flood", "sort": "people"},
    "Four types of five": {"types": ["Fire", "Flood", "Strike", "Layoff"]},
    "Days": {"since": "2023-03-20", "until": "2023-05-10"},
    "A place": {"place": "Lyon"},
    "An entity": {"entity": "Acme Steel"},
    "A score": {"min_score": 0.75},
    "A word, a type and a year": {"search": "model", "types": ["Fire"], "since": "2023", "until": "2023"},
    "A word, a place and a month": {"search": "flood", "place": "Lyon", "since": "2023-05", "until": "2023-05"},
}
AFTER_AN_EDIT = ("A word of a fifth of the events", "By a role")


@dataclass(frozen=True)
class Server:
    process: int
    port: int

    def cpu(self) -> float:
        # What clock_getcpuclockid gives, which Python lacks.
        return time.clock_gettime((~self.process << 3) | 2)

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=600)


@contextmanager
def serving(*arguments: object) -> Iterator[Server]:
    command = [sys.executable, "-m", "eventlight", "serve", "--port=0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            if not (found := re.search(r"127\.0\.0\.1:(\d+)", line := process.stderr.readline())):
                raise SystemExit(line)
            yield Server(process.pid, int(found[1]))
        finally:
            process.terminate()
            process.communicate()


def call(connection: http.client.HTTPConnection, path: str, body: Any = None) -> bytes:
    sent = ("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"}) if body else ("GET", path)
    connection.request(*sent)
    answer = connection.getresponse()
    content = answer.read()
    assert answer.status == 200, content
    return content


def timed(work: Callable[[], Any], cpu: Callable[[], float]) -> tuple[Any, np.ndarray]:
    """The result, with the seconds of wall and of CPU time."""
    start = np.array([time.perf_counter(), cpu()])
    return work(), np.array([time.perf_counter(), cpu()]) - start


def extracted(articles: Sequence[dict], flags: Sequence[str]) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        given, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        given.write_text("".join(f"{json.dumps(each)}\n" for each in articles))
        assert main(["extract", str(given), f"--output={output}", *flags]) == 0
        return list(map(json.loads, output.read_bytes().splitlines()))


def served(articles: Sequence[dict], server: Server) -> list[dict]:
    """Each client sends one article, and the next when it has the answer."""
    waiting, answers = iter(articles), {}

    def client(_: int) -> None:
        with closing(server.connect()) as connection:
            for each in waiting:
                (answers[each["id"]],) = json.loads(call(connection, "/extract", {"documents": [each]}))["documents"]

    with ThreadPoolExecutor(CLIENTS) as threads:
        list(threads.map(client, range(CLIENTS)))
    return [answers[each["id"]] for each in articles]


def rate(file: Path, size: int, rounds: int, flags: Sequence[str]) -> dict[str, dict[str, float]]:
    """Each round has new articles. The time that `extract` takes for a one-word document is taken off its own."""
    documents = islice(iter_jsonl(file), WARMING + size * rounds)
    articles = [{"id": each.id, "text": each.text, "date": each.date} for each in documents]
    seconds, equal = {"`extract`": np.zeros(2), "Eight clients": np.zeros(2)}, 0
    with serving(*flags) as server:
        assert extracted(articles[:WARMING], flags)
        assert served(articles[:WARMING], server)
        for start in range(WARMING, len(articles), size):
            some = articles[start : start + size]
            _, loading = timed(partial(extracted, [{"text": "Hello"}], flags), time.process_time)
            expected, whole = timed(partial(extracted, some, flags), time.process_time)
            answers, own = timed(partial(served, some, server), server.cpu)
            seconds["`extract`"] += whole - loading
            seconds["Eight clients"] += own
            equal += sum(one == other for one, other in zip(answers, expected, strict=True))
            print(f"wall and CPU: extract {whole - loading}, serve {own}", file=sys.stderr)
    words, columns = sum(len(each["text"].split()) for each in articles[WARMING:]), ("Wall time", "CPU time")
    figures = {name: [round(words / each) for each in own] for name, own in seconds.items()}
    figures["Ratio"] = [round(each, 2) for each in seconds["`extract`"] / seconds["Eight clients"]]
    print(f"{equal} of {len(articles) - WARMING} answers are equal; {words:,} words", file=sys.stderr)
    return {name: dict(zip(columns, own, strict=True)) for name, own in figures.items()}


def requests_for(choice: dict[str, Any]) -> list[str]:
    """All that the page asks to draw the table, the types, the names, the map and the time line."""

    def path(route: str, *without: str, **more: Any) -> str:
        kept = {name: value for name, value in choice.items() if name not in without}
        return f"/{route}?{urlencode(kept | more | {'exact': True}, doseq=True)}"

    paths = [
        path("events"),
        path("counts", "sort", "types", by="type"),
        path("entities", "sort", "entity", limit=100),
        path("places", "sort", "place"),
        path("places", "sort", "entity"),
        path("places", "sort"),
        *(path("counts", "sort", by=by) for by in ("month", "day")[: 1 + ("since" in choice)]),
    ]
    return list(dict.fromkeys(paths))


def asked(server: Server, paths: Sequence[str], body: Any = None) -> np.ndarray:
    """The seconds of wall and of CPU time of each request."""
    with closing(server.connect()) as connection:
        return np.array([timed(partial(call, connection, path, body), server.cpu)[1] for path in paths])


def drawing(server: Server, choice: dict[str, Any], edited: int) -> np.ndarray:
    """Other searches go first, so that the server does not remember this one. An edited event is restored."""
    asked(server, [f"/places?search=other{number}" for number in range(KEPT_MATCHES)])
    if edited:
        asked(server, [f"/events/{edited}/correct"], {"cells": {"people": 1000}})
    seconds = asked(server, requests_for(choice))
    if edited:
        asked(server, [f"/events/{edited}/restore"], {"columns": ["people"]})
    return seconds


def compared(turns: Sequence[Sequence[np.ndarray]]) -> dict[str, float]:
    """A turn has the small collection's `drawing` and the large one's."""
    (wall_few, few), (wall_many, many) = 1000 * np.median(np.sum(turns, axis=2), axis=0)
    each_few, each_many = np.median(turns, axis=0)[..., 1]
    figures = {"1,000 events, ms": few, "100,000 events, ms": many, "Ratio": many / few}
    figures |= {"In wall time": wall_many / wall_few, "The table alone": each_many[0] / each_few[0]}
    return {name: round(each, 1) for name, each in (figures | {"Worst request": max(each_many / each_few)}).items()}


def size(folder: Path) -> dict[str, dict[str, float]]:
    with serving(folder / "small.db") as small, serving(folder / "large.db") as large:
        first = compared([[asked(each, requests_for({})) for each in (small, large)]])
        cases = [(name, choice, False) for name, choice in CHOICES.items()]
        cases += [(f"{name}, just after an edit", CHOICES[name], True) for name in AFTER_AN_EDIT]
        figures = {
            name: compared(
                [[drawing(each, choice, edits * (turn + 1)) for each in (small, large)] for turn in range(REPEATS)]
            )
            for name, choice, edits in cases
        }
    return figures | {"No filter, once after the start": first}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["rate", "size"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--articles", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=3)
    options, others = parser.parse_known_args()
    is_rate = options.benchmark == "rate"
    result = rate(options.path, options.articles, options.rounds, others) if is_rate else size(options.path)
    print(json.dumps({"figures": result}))

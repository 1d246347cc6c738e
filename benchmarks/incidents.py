"""How right a collection's rows are, against a register of real incidents.

python benchmarks/incidents.py DATA test [--extracted FILE] [--table rows.jsonl]

DATA has incidents/ and gvc/unlabeled.jsonl. The split's articles are collected in that file's order, with the
register's schema. Each incident is paired with at most one row, the pairs that share the most articles first, and
then in the table's order. A missed
incident is wrong in every column, an empty count is 0, and a place is right within 40 km. Place and the whole row are
scored on the incidents that have coordinates. Link F1 is over pairs of articles.
"""

import argparse
import json
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np

import eventlight
from eventlight.formats import iter_jsonl

EARTH_KILOMETRES, NEAR = 6371, 40


def is_near(incident: dict, row: dict) -> bool:
    if row.get("latitude") is None or "latitude" not in incident:
        return False
    (north, east), (other_north, other_east) = np.radians(
        [[each["latitude"], each["longitude"]] for each in (incident, row)]
    )
    return EARTH_KILOMETRES * np.hypot(north - other_north, (east - other_east) * np.cos(north)) < NEAR


def paired(incidents: list[dict], rows: list[dict]) -> dict[str, dict]:
    owner = {article: each["id"] for each in incidents for article in each["articles"]}
    shared, chosen = Counter((owner[name], place) for place, row in enumerate(rows) for name in row["documents"]), {}
    for incident, place in sorted(shared, key=lambda pair: (-shared[pair], pair[1])):
        if incident not in chosen and place not in chosen.values():
            chosen[incident] = place
    return {incident: rows[place] for incident, place in chosen.items()}


def verdicts(incident: dict, row: dict | None) -> dict[str, bool]:
    right = {
        "Day": bool(row) and [row["when_start"], row["when_end"]] == [incident["date"]] * 2,
        "Place": bool(row) and is_near(incident, row),
        **{name.title(): bool(row) and (row[name] or 0) == incident[name] for name in ("killed", "injured")},
    }
    return (
        right | {"Whole row": all(right.values())}
        if "latitude" in incident
        else {k: v for k, v in right.items() if k != "Place"}
    )


def figures(incidents: list[dict], rows: list[dict]) -> dict[str, float]:
    found = paired(incidents, rows)
    judged = [verdicts(each, found.get(each["id"])) for each in incidents]
    true, linked = (
        {frozenset(pair) for each in side for pair in combinations(each[key], 2)}
        for side, key in ((incidents, "articles"), (rows, "documents"))
    )
    shares = {name: np.mean([each[name] for each in judged if name in each]) for name in max(judged, key=len)}
    sizes = {
        "Rows an incident": len(rows) / len(incidents),
        "Link F1": 2 * len(true & linked) / (len(true) + len(linked)),
    }
    return {name: round(float(value), 3) for name, value in (sizes | shares).items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("split", choices=["train", "dev", "test"])
    parser.add_argument("--extracted", type=Path, help="the articles as `extract` wrote them, to save extracting")
    parser.add_argument("--table", type=Path, help="keep the rows")
    options = parser.parse_args()
    folder = options.data / "incidents"
    register = list(map(json.loads, (folder / f"{options.split}.jsonl").read_text().splitlines()))
    wanted = {article for each in register for article in each["articles"]}
    articles = (
        each for each in iter_jsonl(options.extracted or options.data / "gvc" / "unlabeled.jsonl") if each.id in wanted
    )
    with (
        tempfile.TemporaryDirectory() as work,
        eventlight.collect(articles, Path(work, "news.db"), folder / "schema.yaml") as news,
    ):
        if options.table:
            news.write(options.table)
        print(json.dumps(figures(register, news.page(limit=10**9).rows)))

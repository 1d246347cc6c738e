"""How often an article is put where a register of incidents says that its incident was.

python benchmarks/places.py REGISTER.jsonl EXTRACTED.jsonl

Each line of the register has `latitude`, `longitude` and the ids of its `articles`. The articles were extracted with a
schema, and all the events of one are taken for its incident. A place is right within 40 km.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from eventlight.formats import iter_jsonl
from eventlight.places import event_place, main_place
from eventlight.places.place import CITY, Place

KILOMETRES = 40


def point(where: dict[str, float]) -> Place:
    return Place(CITY, "", "", "", where["latitude"], where["longitude"], 0)


if __name__ == "__main__":
    register, extracted = map(Path, sys.argv[1:])
    incidents = (json.loads(line) for line in register.read_text().splitlines())
    truth = {article: point(each) for each in incidents if "latitude" in each for article in each["articles"]}
    counts = {"With its events": Counter[str](), "From the text alone": Counter[str]()}
    for document in (each for each in iter_jsonl(extracted) if each.id in truth):
        for own, found in zip(
            counts.values(), (event_place(document, document.events), main_place(document)), strict=True
        ):
            is_right = found and truth[document.id].kilometres_to(point(found.value)) < KILOMETRES
            is_town = found and found.value["precision"] == CITY
            own["Right" if is_right else "A wrong town" if is_town else "Only an area" if found else "Empty"] += 1
    shares = {
        row: {name: round(count / own.total(), 3) for name, count in own.items()} | {"Articles": own.total()}
        for row, own in counts.items()
    }
    print(json.dumps(shares))

"""How often an article's main place is where a register of incidents says that its incident was.

python benchmarks/places.py REGISTER.jsonl ARTICLES.jsonl

Each line of the register has `latitude`, `longitude` and the ids of its `articles`. A place is right within 40 km.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from eventlight.formats import iter_jsonl
from eventlight.places import main_place
from eventlight.places.place import CITY, Place

KILOMETRES = 40


def point(where: dict[str, float]) -> Place:
    return Place(CITY, "", "", "", where["latitude"], where["longitude"], 0)


if __name__ == "__main__":
    register, articles = map(Path, sys.argv[1:])
    incidents = (json.loads(line) for line in register.read_text().splitlines())
    truth = {article: point(each) for each in incidents if "latitude" in each for article in each["articles"]}
    counts = Counter[str]()
    for document in (each for each in iter_jsonl(articles) if each.id in truth):
        found = main_place(document)
        is_right = found and truth[document.id].kilometres_to(point(found.value)) < KILOMETRES
        is_town = found and found.value["precision"] == CITY
        counts["Right" if is_right else "A wrong town" if is_town else "A far area" if found else "Empty"] += 1
    shares = {name: round(count / counts.total(), 3) for name, count in counts.items()}
    print(json.dumps({"Articles": counts.total()} | shares))

"""Makes a collection of made-up articles, each with ten mentions of an event of its own.

python benchmarks/made_up_collection.py big.db --events 100000

A thousand articles are really added. The rest are copies of their rows under new ids, made in SQL, so a filter keeps
the same share of the events at every size. A tenth of the copies keep the keys that the linker looks up.
"""

import argparse
import random
import re
import shutil
from collections import Counter
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

from eventlight import Argument, Collection, Document, Event, When, load
from eventlight.collection.arrivals import from_objects
from eventlight.collection.database import set_settings, setting
from eventlight.collection.growth import Growth
from eventlight.collection.index import ORDERS, TEXTS
from eventlight.document import MadeBy
from eventlight.models.linker.shipped import ready_linker
from eventlight.reading.rows import Fields

SEED_EVENTS, MENTIONS, SENTENCE_WORDS = 1000, 10, 14
TYPES = ("Fire", "Flood", "Strike", "Layoff", "Crash")
TOWNS = ("Lyon", "Nairobi", "Osaka", "Chicago", "Lima", "Oslo", "Mumbai", "Toronto", "Cairo", "Melbourne")
ROLES = {"company": "text", "people": "number", "Time": "date", "Place": "place"}
# The manual's words, from the commonest down.
MANUAL = " ".join(page.read_text() for page in sorted(Path(__file__).parents[1].glob("docs/*.md")))
WORDS = [word for word, _ in Counter(re.findall(r"\b[a-z]{2,}\b", MANUAL)).most_common()]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
FIRMS = [
    f"{first} {second}" for first in ("Acme", "Borealis", "Corvid", "Dunmore") for second in ("Mills", "Air", "Steel")
]


class NeverLinking:
    """Stores what the shipped linker would, but gives every article an event of its own."""

    def __init__(self) -> None:
        self.digest, self.profile = ready_linker().digest, ready_linker().profile

    def link(self, *_: object, **__: object) -> list[list]:
        return [[]]


def made_up_article(number: int) -> Document:
    draw = random.Random(number)
    day, kind = (date(2023, 1, 1) + timedelta(draw.randrange(365))).isoformat(), draw.choice(TYPES)
    firm, people = draw.choice(FIRMS), draw.randrange(1, 50)
    roles = {"company": firm, "people": f"{people} people", "Time": day, "Place": draw.choice(TOWNS)}
    text, sentences, events = "", [], []
    for place in range(MENTIONS):
        start, arguments = len(text), []
        text += f"The {kind.lower()}"
        trigger = start + 4, len(text)
        for link, (role, words) in zip(("at", "hit", "on", "in"), roles.items() if not place else (), strict=False):
            text += f" {link} {words}"
            own = {"name": firm} if role == "company" else {"value": people} if role == "people" else {}
            arguments.append(Argument(role, (len(text) - len(words), len(text)), score=0.9, **own))
        text += f" {' '.join(draw.choices(WORDS, cum_weights=ZIPF, k=SENTENCE_WORDS))}. "
        sentences.append((start, len(text) - 1))
        when, score = None if place else When(day, day), round(draw.random() ** 8, 3)
        events.append(Event(f"e{place}", kind, trigger, tuple(arguments), score=score, when=when))
    made_by = MadeBy("made-up", "made-up", role_types={kind: ROLES})
    return Document(f"a{number}", text, day, tuple(sentences), events=tuple(events), made_by=made_by)


def multiply(collection: Collection, times: int) -> None:
    """Every number of a document, report or event is moved up by `step` in each copy."""
    numbers = {
        "events": ["id"],
        "documents": ["number", "source"],
        "reports": ["id", "document", "event"],
        "mentions": ["report"],
        "claims": ["report"],
        "participants": ["event"],
        "profiles": ["document"],
        "profile_keys": ["document"],
        "fingerprints": ["document"],
        "indexed": ["event", *ORDERS.values()],
    }
    others = {
        ("documents", "id"): "id || '-' || step",
        ("documents", "digest"): "digest || step",
        ("events", "documents"): "(select json_group_array(value || '-' || step) from json_each(documents))",
        ("profile_keys", "key"): f"key + iif(step % {10 * SEED_EVENTS}, step, 0)",
        ("fingerprints", "hash"): "hash + step",
    }
    with collection.database.writing() as db:
        db.execute("create temporary table steps (step integer)")
        db.executemany("insert into steps values (?)", [[copy * SEED_EVENTS] for copy in range(1, times)])
        for table, moved in numbers.items():
            names = [column["name"] for column in db.execute(f"pragma table_info({table})")]
            cells = [others.get((table, name), f'"{name}"' + " + step" * (name in moved)) for name in names]
            db.execute(f"create temporary table seed as select * from {table}")
            join = "seed cross join steps" if table in ("profile_keys", "fingerprints") else "steps cross join seed"
            db.execute(f"insert into {table} select {', '.join(cells)} from {join}")
            db.execute("drop table seed")
        for table in ORDERS.values():
            texts = ", ".join(TEXTS)
            db.execute(f"insert into {table} ({table}) values ('delete-all')")
            db.execute(f"insert into {table} (rowid, {texts}) select {table}, {texts} from indexed order by 1")
        for table, column in (("tallies", "events"), ("entities", "events"), ("profile_terms", "documents")):
            db.execute(f"update {table} set {column} = {column} * ?", [times])
        set_settings(db, profiles=setting(db, "profiles") * times)


def make(path: Path, events: int, seed: Path | None = None) -> None:
    """`seed` is one of 1,000 events that was made before."""
    if path.exists():
        raise SystemExit(f"{path} exists. Name a new file.")
    if seed:
        shutil.copyfile(seed, path)
    with Collection(path, create=True) as collection:
        if not seed:
            articles = from_objects(map(made_up_article, range(min(events, SEED_EVENTS))), Fields())
            Growth(collection.database, load, linker=NeverLinking()).run(articles)
        if events > SEED_EVENTS:
            multiply(collection, events // SEED_EVENTS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--events", type=int, default=100_000)
    make(**vars(parser.parse_args()))

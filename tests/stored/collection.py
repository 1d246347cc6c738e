"""A tiny collection with every kind of edit, and its table."""

from eventlight import Collection, load
from eventlight.collection.arrivals import from_objects
from eventlight.collection.growth import Growth
from eventlight.reading.rows import Fields
from tests.collection.articles import ARTICLES, SCHEMA, ToldLinker, article


def store_collection(folder):
    more = [
        article("merged", "2024-05-16", "The plant's [fire](Fire) is out."),
        article("split", "2024-06-03", "A second [fire](Fire) hit a depot.", story="other"),
    ]
    with Collection(folder / "news.db", create=True) as news:
        Growth(news.database, load, SCHEMA, linker=ToldLinker()).run(from_objects([*ARTICLES, *more], Fields()))
        news.merge(1, 4)
        news.split(3, ["split"])
        news.correct(1, injured=7)
        news.write(folder / "events.jsonl")

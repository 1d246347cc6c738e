"""Searching, filtering, paging and counting."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta

import pytest

from eventlight import EventlightError
from eventlight.collection import Collection, Query, listing
from tests.collection.articles import SCHEMA, article


def found(collection, **filters):
    return [row["id"] for row in collection.page(Query(**filters)).rows]


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ({"search": "Oman"}, [3]),
        ({"search": "man"}, []),
        ({"search": "PROTEST"}, [2]),
        ({"search": "toll plant"}, [1]),
        ({"search": '"three dead"'}, [1]),
        ({"search": "\u201cdead three\u201d"}, []),
        ({"search": '"month the toll"'}, []),
        ({"search": "Ann Lée"}, [1]),
        ({"types": "strike"}, [2]),
        ({"entity": "acme inc"}, [1, 2]),
        ({"entity": "Lee"}, [1]),
        ({"entity": "Lee", "exact": True}, []),
        ({"place": "lyon", "exact": True}, [1]),
        ({"place": "Oman"}, [3]),
        ({"since": "13 May 2024", "until": "2024-05"}, [2]),
        ({"since": "2024-06"}, [3]),
        ({"min_sources": 2}, [1]),
        ({"sort": "date"}, [3, 2, 1]),
        ({"sort": "damage", "ascending": True, "types": ["Fire"]}, [3, 1]),
    ],
)
def test_a_filter_keeps_the_events_that_match(news, filters, ids):
    assert found(news, **filters) == ids


@pytest.mark.parametrize(
    "text",
    [
        "fire OR zebra",
        "fir*",
        "NOT strike",
        "facets : all",
        "all",
        '"',
        "*",
        "(",
        "'; drop table events",
        "\0",
        "\ud800",
    ],
)
def test_a_search_is_text_and_never_an_operator(news, text):
    for name in ("search", "entity", "place", "types"):
        assert found(news, **{name: text}) == []
    assert news.find_entities(text) == []


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"since": "01/02/2024"}, "not a clear date"),
        ({"since": "2025", "until": "2024"}, "Swap them"),
        ({"sort": "kiled"}, 'Did you mean "killed"'),
        ({"search": "x" * 1001}, "at most 1,000"),
        ({"min_score": float("nan")}, "between 0 and 1"),
    ],
)
def test_a_bad_filter_is_explained(news, filters, message):
    with pytest.raises(EventlightError, match=message):
        found(news, **filters)


def test_pages_and_counts_agree_with_filtering_the_whole_table(empty, monkeypatch):
    draw, documents = random.Random(1), []

    def day():
        return (date(2022, 11, 1) + timedelta(draw.randrange(600))).isoformat()

    for number in range(120):
        sentence = f"It was a [{draw.choice(['big', 'small'])} one]({draw.choice(['Fire', 'Strike'])})."
        made = article(f"d{number}", day() if number % 9 else None, sentence, story=f"s{draw.randrange(90)}")
        documents.append(replace(made, events=[replace(made.events[0], score=draw.random())]))
    empty.add(documents)
    empty.remove("d3", "d50")
    table = empty.page(limit=1000).rows
    for _ in range(60):
        since, until = sorted((day(), day()))
        cut, kinds, least = draw.choice([4, 7, 10]), draw.choice([(), ("Fire",)]), draw.choice([0, 0, 0.3, 0.57])
        dates = draw.choice([{}, {"since": since[:cut]}, {"since": since[:cut], "until": until[:cut]}])
        query = Query(types=kinds, min_score=least, sort="score", **dates)
        wanted = [
            row
            for row in table
            if (not dates or (row["day"] and dates["since"] <= row["day"][:cut] <= dates.get("until", "9")))
            and row["type"] in (kinds or [row["type"]])
            and row["score"] >= least
        ]
        wanted.sort(key=lambda row: (row["score"], row["sources"], row["id"]), reverse=True)
        assert empty.page(query, 3, 7) == listing.Page(wanted[3:10], len(wanted))
        assert empty.counts("month", query) == Counter((row["day"] or "undated")[:7] for row in wanted)
        assert empty.counts("type", query) == Counter(row["type"] for row in wanted)
    assert len(found(empty, undated=True)) == empty.counts("month")["undated"] > 0
    monkeypatch.setattr(listing, "MOST_COUNTED", 10)
    page = empty.page(Query(search="one"), limit=5)
    assert (page.total, page.is_exact) == (10, False)


def test_counts_places_names_and_orders_follow_what_another_program_changes(empty):
    draw = random.Random(2)

    def made(number):
        name, town = draw.choice(["Acme", "acorn", "Émile", "Zed"]), draw.choice(["Lyon", "Muscat", "Nowhere"])
        dead = draw.choice(["", "killed [some](killed=0)", f"killed [some](killed={draw.randrange(12)})"])
        sentence = f"A {draw.choice(['big', 'small'])} [fire](Fire) at [it](owner={name}) in [{town}](Place) {dead}."
        return article(f"d{number}", draw.choice([None, "2024-05-13", "2024-06-01"]), sentence)

    def check():
        for filters in (
            {},
            {"search": "big", "min_sources": 2},
            {"search": "small", "since": "2024-06"},
            {"place": "Lyon", "exact": True},
            {"entity": "acme", "undated": True},
        ):
            rows, query = other.events(**filters).to_dict("records"), Query(**filters)
            placed = Counter(row["place"] for row in rows if isinstance(row["place"], str))
            names = Counter(each["name"] for row in rows for each in other.event(row["id"])["entities"])
            assert sum(empty.counts("day", query).values()) == len(rows)
            assert {each["place"]: each["events"] for each in empty.places(query)} == placed
            assert {each["name"]: each["events"] for each in empty.find_entities(among=query)} == names
            assert empty.find_entities(None, 1, 2, query) == empty.find_entities(among=query)[1:3]
            for order in ({"sort": "killed"}, {"sort": "owner", "ascending": True}, {"sort": "place"}):
                page = empty.page(replace(query, **order), 1, 1000)
                wanted = other.events(**filters, **order).id.tolist()
                assert ([row["id"] for row in page.rows], page.total) == (wanted[1:], len(wanted))

    assert (empty.counts("day", Query(types="Fire")), empty.places(), empty.find_entities("x")) == ({}, [], [])
    assert empty.page(Query(sort="place")) == listing.Page([], 0)
    with Collection(empty.path) as other:
        other.add(list(map(made, range(20))), SCHEMA)
        check()
        other.merge(1, 2, 20)
        other.correct(3, place="Oslo", owner="New Name", killed=99, when="2024-06-09")
        other.remove("d4", "d18")
        check()
        other.split(1, ["d1"])
        other.add(list(map(made, range(15, 25))))
        check()


def test_a_cell_is_doubtful_until_words_as_exact_are_sure_of_it_or_it_is_corrected(empty):
    def doubts():
        (shown,), (written,) = empty.page().rows, empty.events().to_dict("records")
        assert shown["doubtful"] == list(written["doubtful"]) == empty.event(1)["row"]["doubtful"]
        return shown["place"], shown["when_start"], shown["doubtful"]

    opening = "Crowds gathered in Lyon on Sunday."
    empty.add([article("a", "2024-05-13", opening, "A [fire](Fire) spread.", story="lyon")], SCHEMA)
    assert doubts() == ("Lyon", "2024-05-12", ["place", "when"])
    vague = "The [fire](Fire) in [France](Place) began [this month](Time=2024-05-01/2024-05-31)."
    empty.add([article("b", "2024-05-14", vague, story="lyon")])
    assert doubts() == ("Lyon", "2024-05-12", ["place", "when"])
    empty.add([article("c", "2024-05-15", "Nobody knows what lit the [fire](Fire) in [Lyon](Place).", story="lyon")])
    assert doubts() == ("Lyon", "2024-05-12", ["when"])
    empty.correct(1, when="2024-05-12")
    assert doubts() == ("Lyon", "2024-05-12", [])


def test_entities_join_by_name_and_places_are_counted(news):
    found = {each["name"]: each["events"] for each in news.find_entities()}
    assert found == {"Acme Corp.": 2, "Ann Lee": 1, "France": 1, "Lyon": 1, "Muscat": 1}
    assert news.entities("lee").name.tolist() == ["Ann Lee"]
    assert [(each["place"], each["events"]) for each in news.places(Query(types="Fire"))] == [
        ("Lyon", 1),
        ("Muscat", 1),
    ]


def test_threads_read_and_write_through_one_object(empty):
    def work(number):
        empty.add(article(f"d{number}", None, f"A [fire](Fire) burned house {number}.", story="same"))
        row = empty.event(1)["row"]
        return f"d{number}" in row["documents"]

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(work, range(18)))
    assert [len(row["documents"]) for row in empty.page().rows] == [18]


def test_a_point_tells_towns_of_one_name_apart(news):
    news.correct(3, place="Lyon", latitude=34.2, longitude=-90.5)
    assert [row["id"] for row in news.page(Query(point="34.2, -90.50")).rows] == [3]
    with pytest.raises(EventlightError, match="is not a point"):
        news.page(Query(point="Lyon"))


def test_days_and_names_are_counted_among_the_events_that_pass(news):
    assert news.counts("day", Query(types=["Fire"])) == {"2024-05-12": 1, "2024-06-02": 1}
    assert [(each["name"], each["events"]) for each in news.find_entities(among=Query(types=["Strike"]))] == [
        ("Acme Corp.", 1),
        ("France", 1),
    ]
    assert [each["name"] for each in news.find_entities("lee", among=Query(until="2024-05"))] == ["Ann Lee"]

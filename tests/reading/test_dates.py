import json
from dataclasses import replace

import pandas as pd
import pytest

from eventlight import Argument, Document, Event, When
from eventlight.formats import iter_jsonl, read
from eventlight.reading.inputs import read_sources
from eventlight.reading.objects import read_objects
from eventlight.reading.rows import Fields
from eventlight.timeline import with_dates
from tests.reading.files import INPUTS, found, lines, save, sources


def dates(*column):
    return [each.date for each in found("a.jsonl", lines({"text": "", "date": date} for date in column))]


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("Mon, 13 May 2024 22:30:00 GMT", "2024-05-13T22:30:00+00:00"),
        ("Mon May 13 22:30:00 +0000 2024", "2024-05-13T22:30:00+00:00"),
        ("20240513T223000Z", "2024-05-13T22:30:00+00:00"),
        (1715639400, "2024-05-13T22:30:00+00:00"),
        (1715558400000, "2024-05-13"),
        (20240513.0, "2024-05-13"),
        ("Mon, 13 May 2024 22:30:00 -0400", "2024-05-13"),
        ("May 13, 2024 10:30 PM EDT", "2024-05-13"),
        *((each, None) for each in ("5/13/24", "240513", "May 13, '24", "01/02/2024", "March 2024", "soon")),
    ],
)
def test_a_date_is_read_only_where_it_has_one_meaning(written, date):
    assert dates(written) == [date]


def test_two_digit_years_are_kept_in_meta_and_counted():
    corpus = read(INPUTS / "short-years.jsonl")
    assert [(each.date, each.meta) for each in corpus.documents] == [
        (None, {"date": "24-05-13"}),
        (None, {"date": "13-May-65"}),
    ]
    assert corpus.notes[0].startswith("2 documents had a date that is ambiguous")
    with pytest.warns(UserWarning, match="2 documents had a date"):
        assert list(iter_jsonl(INPUTS / "short-years.jsonl")) == corpus.documents


def test_a_columns_unambiguous_dates_settle_the_others():
    assert dates("01/02/2024", *["2024-03-04"] * 200, "13/02/2024")[:2] == ["2024-02-01", "2024-03-04"]
    assert dates("2/13/2024 10:30", "1/2/2024 9:15 PM") == ["2024-02-13", "2024-01-02"]
    assert dates("01/02/2024", "13/02/2024", "02/13/2024") == [None, "2024-02-13", "2024-02-13"]
    frame = pd.DataFrame({"text": ["", ""], "date": ["01.02.2024", "13.02.2024"]})
    assert [item.document.date for item in read_objects(frame, Fields())] == ["2024-02-01", "2024-02-13"]


def test_a_settled_date_is_not_written_back_as_it_was():
    items = read_sources(sources(save("a.csv", "text,date\na,01/02/2024\nb,13/02/2024\nc,1 May 2024")))
    assert [item.as_written for item in items] == [{}, {}, {"date": "1 May 2024"}]


def when(document, phrase):
    start = document.text.index(phrase)
    fire = Event("e", "Fire", (2, 6), [Argument("Time", (start, start + len(phrase)))], tense="past")
    return with_dates(replace(document, events=[fire])).events[0].when


def test_a_utc_timestamp_does_not_put_an_event_a_week_early():
    assert when(Document(**json.loads((INPUTS / "utc-date.jsonl").read_text())), "on Tuesday morning") is None


@pytest.mark.parametrize(
    ("written", "phrase", "days"),
    [
        ("2024-05-14T08:30:00+10:00", "on Tuesday", (14, 14)),
        ("2024-05-13T22:30:00-04:00", "on Tuesday", (7, 7)),
        ("2024-05-13T22:30:00Z", "on Monday", (13, 13)),
        ("2024-05-13T22:30:00Z", "on Friday", (10, 10)),
        ("2024-05-14T02:00:00Z", "on Tuesday", (14, 14)),
        ("2024-05-13T22:30:00Z", "yesterday", (12, 13)),
        ("2024-05-14T02:00:00Z", "yesterday", (12, 13)),
        ("2024-05-13T15:00:00Z", "yesterday", (12, 12)),
        ("2024-05-13T00:00:00Z", "yesterday", (12, 12)),
    ],
)
def test_a_timestamp_gives_the_days_that_hold_wherever_it_was_written(written, phrase, days):
    assert when(Document("d", f"A fire came {phrase}.", written), phrase) == When(
        *(f"2024-05-{day:02}" for day in days)
    )

import csv
from dataclasses import replace
from datetime import date

import pyarrow as pa
from pyarrow import parquet

from eventlight import Argument, Document, Event, to_dataframe
from eventlight.document import MadeBy
from eventlight.formats.tables import COLUMNS, write_csv, write_parquet

TEXT = "Acme cut a man and two women, 9 in all, for $2m on Monday in Oslo."
OSLO = {"name": "Oslo", "country": "Norway", "latitude": 59.9, "longitude": 10.7, "precision": "city"}
ROLES = {"jobs": "number", "cost": "money", "when": "date", "Place": "place", "cost_amount": "text", "left": "number"}


def argument(role, words, value=None, score=0.6):
    return Argument(role, (TEXT.index(words), TEXT.index(words) + len(words)), score=score, value=value)


JOINED = [argument("jobs", "a man", 1), argument("jobs", "two women", 2)]
FULL = [
    *JOINED,
    argument("cost", "$2m", {"amount": 2_000_000, "currency": "USD"}),
    argument("cost_amount", "2m"),
    argument("when", "Monday", {"start": "2024-05-13", "end": "2024-05-13"}),
    argument("Place", "Oslo", OSLO),
]
APART = [
    JOINED[0],
    argument("jobs", "9", 9, 0.9),
    argument("when", "Monday", {"start": "soon"}),
    argument("cost", "$2m", 7),
]
EVENTS = [Event("e1", "Layoff", (5, 8), FULL), Event("e2", "Layoff", (9, 10), APART)]
DOCUMENT = Document("d", TEXT, events=EVENTS, made_by=MadeBy("m", "s", role_types={"Layoff": ROLES}))


def test_values_have_typed_columns_in_parquet(tmp_path):
    write_parquet([DOCUMENT], tmp_path / "t.parquet")
    table = parquet.read_table(tmp_path / "t.parquet")
    assert table.drop_columns(list(COLUMNS)).to_pydict() == {
        "Place": ["Oslo", None],
        **{f"Place_{part}": [cell, None] for part, cell in OSLO.items()},
        "cost": ["$2m", "$2m"],
        "role_cost_amount": [2_000_000, None],
        "cost_currency": ["USD", None],
        "cost_amount": ["2m", None],
        "jobs": ["a man; two women", "a man; 9"],
        "jobs_value": [3, 9],
        "left": [None, None],
        "left_value": [None, None],
        "when": ["Monday", "Monday"],
        "role_when_start": [date(2024, 5, 13), None],
        "role_when_end": [date(2024, 5, 13), None],
    }
    assert table.schema.field("left_value").type == pa.float64()


def test_spans_that_only_a_comma_joins_are_not_added():
    event = Event("e1", "Layoff", (5, 8), [JOINED[1], argument("jobs", "9", 9, 0.9)])
    assert list(to_dataframe(replace(DOCUMENT, events=[event]))["jobs_value"]) == [9]


def test_csv_and_a_dataframe_have_them_too(tmp_path):
    write_csv([DOCUMENT], tmp_path / "t.csv")
    row = next(csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert (row["jobs_value"], row["role_when_start"], row["left_value"]) == ("3", "2024-05-13", "")
    frame = to_dataframe(DOCUMENT)
    assert list(frame) == list(row)
    assert (frame["jobs_value"].sum(), frame["role_when_end"].dt.day[0]) == (12, 13)

"""Whether a report's day, town or people rule out that it tells of the same event as others."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from eventlight.collection.claims import Claim
from eventlight.collection.columns import PARTICIPANTS, PLACE, WHEN
from eventlight.collection.copies import words_of
from eventlight.collection.database import first_column
from eventlight.collection.facts import are_apart
from eventlight.event_words import SURE
from eventlight.names import PERSON

# What happens late on Saturday is also said to happen early on Sunday.
SLACK = 1
# An event is compared by its first and its last reports, this many of each.
MOST_REPORTS = 10
SUFFIXES = ("jr", "sr", "ii", "iii", "iv")


class Setting(NamedTuple):
    days: list[Mapping[str, str]]
    places: list[Mapping[str, Any]]


def days_between(first: Mapping[str, str], second: Mapping[str, str]) -> int:
    """0 or less where the two ranges overlap."""
    later, earlier = max(first["start"], second["start"]), min(first["end"], second["end"])
    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days


def conflict(first: Setting, second: Setting) -> bool:
    """Both give days, or both give places, and no two of them fit."""
    days = [days_between(one, other) > SLACK for one in first.days for other in second.days]
    places = [are_apart(one, other) for one in first.places for other in second.places]
    return any(apart and all(apart) for apart in (days, places))


def setting_of(claims: Sequence[Claim]) -> Setting:
    return Setting(*([each.value for each in claims if each.column == column] for column in (WHEN, PLACE)))


def stored_setting(db: Connection, reports: Sequence[int]) -> Setting:
    sql = 'select distinct value from claims where report in (select value from json_each(?)) and "column" = ?'
    found = (db.execute(sql, [json.dumps(reports), column]) for column in (WHEN, PLACE))
    return Setting(*([json.loads(value) for (value,) in own] for own in found))


def is_another_day(db: Connection, setting: Setting, written: str | None, event: int) -> bool:
    """Articles on two fires in one town read much alike, so a match must not be ruled out by its day.

    Nor is an event reported before it happens. `written` is the new report's date. Towns are misread too often to rule
    out a match. The event's row is not asked, since it is worked out at the end of a batch.
    """
    ends = _ends(db, event)
    stored = stored_setting(db, [report for report, _ in ends])
    first_written = min((day for _, day in ends if day), default=None)
    if setting.days and stored.days:
        return conflict(Setting(setting.days, []), stored)
    return _all_after(setting.days, first_written) or _all_after(stored.days, written)


def is_same_day_and_town(db: Connection, setting: Setting, event: int) -> bool:
    stored = stored_setting(db, [report for report, _ in _ends(db, event)])
    is_same_day = any(each["start"] == each["end"] and each in stored.days for each in setting.days)
    return is_same_day and any(each["precision"] == "city" and each in stored.places for each in setting.places)


def is_about_others(db: Connection, text: str, claims: Sequence[Claim], event: int) -> bool:
    """Two players' arrests: the Agents or the Patients differ, and one side's articles never name the other's."""
    reports, listed = json.dumps([report for report, _ in _ends(db, event)]), "in (select value from json_each(?))"
    people = [each for each in claims if each.entity_type == PERSON and each.score >= SURE]
    for side in PARTICIPANTS:
        if not (ours := _commonest_surname([each.value for each in people if each.column == side])):
            continue
        told = f'select name from claims where report {listed} and "column" = ? and entity_type = ? and score >= ?'
        theirs = _commonest_surname(first_column(db, f"{told} group by report, name", reports, side, PERSON, SURE))
        if theirs and theirs != ours:
            texts = f"select text from documents where number in (select document from reports where id {listed})"
            if theirs not in words_of(text) or ours not in words_of(" ".join(first_column(db, texts, reports))):
                return True
    return False


def _commonest_surname(names: Sequence[str]) -> str | None:
    surnames = [last for name in names for last in [word for word in words_of(name) if word not in SUFFIXES][-1:]]
    return max(surnames, key=surnames.count, default=None)


def _ends(db: Connection, event: int) -> list[Row]:
    sql = "select reports.id, date from reports cross join documents on number = document where event = ? order by 1"
    return [each for end in ("asc", "desc") for each in db.execute(f"{sql} {end} limit {MOST_REPORTS}", [event])]


def _all_after(days: Sequence[Mapping[str, str]], written: str | None) -> bool:
    if not (days and written):
        return False
    return (date.fromisoformat(min(each["start"] for each in days)) - date.fromisoformat(written[:10])).days > SLACK

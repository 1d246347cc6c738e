"""Whether a report's day or town rules out that it tells of the same event as others."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple

from eventlight.collection.claims import Claim
from eventlight.collection.columns import PLACE, WHEN
from eventlight.collection.facts import are_apart

# What happens late on Saturday is also said to happen early on Sunday.
SLACK = 1
# An event is compared by its first and its last reports, this many of each.
MOST_REPORTS = 10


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


def is_another_day(db: Connection, setting: Setting, event: int) -> bool:
    """Articles on two fires in one town read much alike, so a match must not be ruled out by its day.

    Towns are misread too often for that. The event's row is not asked, since it is worked out at the end of a batch.
    """
    ends = (f"select id from reports where event = ? order by id {end} limit {MOST_REPORTS}" for end in ("asc", "desc"))
    stored = stored_setting(db, [report for sql in ends for (report,) in db.execute(sql, [event])])
    return conflict(Setting(setting.days, []), stored)

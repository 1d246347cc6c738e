"""Dates as people and programs write them, to ISO 8601. Nothing is guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time

from dateutil import parser

from eventlight.errors import EventlightError

# A day and a month as numbers in either order, and then the year.
EITHER_ORDER = re.compile(r"(?<![\d:])(\d\d?) ?[./ -] ?(\d\d?) ?[./ -] ?\d{4}(?!\d)")
WRITTEN_DATE = re.compile(r"\b(?:\w+day,? )?(?:\w+\.? \d\d?, \d{4}|\d\d?\.? \w+ \d{4})\b")
# Seconds or milliseconds since 1970, from 2001 on. 1999051322 is more likely an hour of a day.
UNIX_TIME = re.compile(r"((?!19[89])1\d{9})(?:\d{3})?(?:\.\d+)?")


class _WholeYears(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        if year < 100:
            raise _NoCentury
        return year


class _NoCentury(Exception):
    pass


def iso_date(written: str, day_first: bool | None = None) -> str:
    """An ISO date or timestamp as it is, and any other spelling as YYYY-MM-DD where it has one meaning.

    A time in UTC is kept, since the day may have been another where the text was written.
    """
    written = written.strip()
    with suppress(ValueError):
        if datetime.fromisoformat(written).date().isoformat() == written[:10]:
            return written
    if seconds := UNIX_TIME.fullmatch(written):
        return _iso(datetime.fromtimestamp(int(seconds[1]), UTC))
    orders = (False, not written[:4].isdigit())
    if day_first is not None and has_either_order(written):
        orders = (day_first, day_first)
    try:
        # Two parses that differ in every guess agree only when nothing had to be guessed.
        first, second = (
            parser.parse(written, _WholeYears(), default=default, dayfirst=order, tzinfos=_zone)
            for default, order in zip((datetime(2000, 1, 1), datetime(2004, 3, 2)), orders, strict=True)
        )
    except _NoCentury:
        raise EventlightError(f'the date "{written}" has no century. Write it as YYYY-MM-DD.') from None
    except (ValueError, ArithmeticError):
        raise EventlightError(f'"{written}" is not a date. Write it as YYYY-MM-DD.') from None
    if first.date() != second.date():
        raise EventlightError(f'the date "{written}" is ambiguous or incomplete. Write it as YYYY-MM-DD.')
    return _iso(first)


def date_or_none(written: str, day_first: bool | None = None) -> str | None:
    try:
        return iso_date(written, day_first)
    except EventlightError:
        return None


def _zone(name: str | None, offset: int | None) -> int | None:
    return 0 if offset == 0 else None


def _iso(moment: datetime) -> str:
    # Programs write a plain day as its midnight.
    return (moment if moment.tzinfo and moment.time() != time() else moment.date()).isoformat()


def has_either_order(written: object) -> bool:
    return isinstance(written, str) and bool(EITHER_ORDER.search(written))


def is_day_first(column: Iterable[object]) -> bool | None:
    """The order of day and month that a column's dates show. None if they show neither, or both."""
    shown = set()
    for written in column:
        if isinstance(written, str) and (numbers := EITHER_ORDER.search(written)):
            first, second = map(int, numbers.groups())
            if 0 < min(first, second) <= 12 < max(first, second) <= 31:
                shown.add(first > second)
    return shown.pop() if len(shown) == 1 else None

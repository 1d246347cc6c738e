"""Which events are wanted, as an expression for the full-text index. No word of a user's is read as an operator."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from math import ceil

from eventlight.collection.entities import name_key
from eventlight.collection.index import EVERY_EVENT, NOT_TEXT, UNDATED, day_facets, facet, point_facet
from eventlight.errors import EventlightError
from eventlight.reading.dates import date_or_none

LONGEST_SEARCH, MOST_TYPES = 1000, 1000
QUOTES = '"\u201c\u201d'
TERM = re.compile(rf"[{QUOTES}]([^{QUOTES}]*)[{QUOTES}]?|([^\s{QUOTES}]+)")
NOTHING = "facets : none"


@dataclass(frozen=True, kw_only=True)
class Query:
    """An event must pass every filter that is set.

    Args:
        search: Whole words, and phrases in double quotes, of the event's sentences and cells.
        types: Any of these, in any letter case.
        since: The first `day`, as a day, a month (2024-05) or a year.
        until: The last `day`, likewise.
        undated: Only events that have no `day`.
        place: Words of the place's or the country's name.
        point: A row's own "latitude,longitude", which tells towns of one name apart.
        entity: Words of a name in any role, so "Obama" finds "Barack Obama".
        exact: Whether `place` and `entity` are whole names.
        min_score: The least score.
        min_sources: The least number of sources.
        sort: "sources" (then salience), "date", "score", or any other column.
        ascending: Whether the lowest comes first.
    """

    search: str | None = None
    types: Sequence[str] = ()
    since: str | None = None
    until: str | None = None
    undated: bool = False
    place: str | None = None
    point: str | None = None
    entity: str | None = None
    exact: bool = False
    min_score: float = 0.0
    min_sources: int = 1
    sort: str = "sources"
    ascending: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "types", (self.types,) if isinstance(self.types, str) else tuple(self.types))
        if any(len(text or "") > LONGEST_SEARCH for text in (self.search, self.place, self.entity)):
            raise EventlightError(f"a search has at most {LONGEST_SEARCH:,} characters. Shorten it.")
        if len(self.types) > MOST_TYPES:
            raise EventlightError(f"a filter names at most {MOST_TYPES:,} types.")
        if not 0 <= self.min_score <= 1:
            raise EventlightError(f"the least score lies between 0 and 1, not {self.min_score}.")
        first, last = self.days()
        if first > last:
            raise EventlightError(f"no day is since {self.since} and until {self.until}. Swap them.")

    def days(self) -> tuple[date, date]:
        return period(self.since)[0] if self.since else date.min, period(self.until)[1] if self.until else date.max

    @property
    def least_hundredths(self) -> int:
        """Scores are stored to two decimals."""
        return ceil(round(self.min_score * 100, 6))

    def text_expressions(self) -> Iterator[str]:
        """One for each filter that only the full-text index can answer."""
        if searched := " AND ".join(_searched(self.search)):
            yield searched
        for column, kind, name in (("places", "p", self.place), ("names", "e", self.entity)):
            if name and name.strip():
                key = name_key(NOT_TEXT.sub(" ", name))
                yield _any_of([facet(kind, key)]) if self.exact or not key else f'{column} : "{key}"'
        if self.point:
            yield _any_of([point_facet(*_degrees(self.point))])

    def expression(self, known_days: tuple[date, date]) -> str:
        """Of all the filters. `known_days` covers every stored day, which keeps an open range short."""
        parts = list(self.text_expressions())
        if self.types:
            parts.append(_any_of([facet("t", name) for name in self.types]))
        if self.since or self.until:
            first, last = self.days()
            parts.append(_any_of(list(_covering(max(first, known_days[0]), min(last, known_days[1])))))
        if self.undated:
            parts.append(_any_of([UNDATED]))
        if hundredths := self.least_hundredths:
            tenths = ceil(hundredths / 10)
            parts.append(_any_of([f"over{tenths}", *(f"s{each}" for each in range(hundredths, tenths * 10))]))
        if self.min_sources > 1:
            parts.append(_any_of([f"n{ceil(self.min_sources)}"]))
        return " AND ".join(parts) or _any_of([EVERY_EVENT])


def period(written: object) -> tuple[date, date]:
    """The first and the last day of a day, a month or a year."""
    text = str(written).strip()
    with suppress(ValueError):
        if found := re.fullmatch(r"(\d{4})(?:-(\d\d?))?", text):
            year, first, last = int(found[1]), int(found[2] or 1), int(found[2] or 12)
            return date(year, first, 1), date(year, last, monthrange(year, last)[1])
        day = date.fromisoformat((date_or_none(text) or "")[:10])
        return day, day
    raise EventlightError(f'"{text[:80]}" is not a clear date. Write it as 2024-05-13, 2024-05 or 2024.')


def _degrees(point: str) -> tuple[float, float]:
    with suppress(ValueError):
        latitude, longitude = map(float, point.split(","))
        return latitude, longitude
    raise EventlightError(f'"{point[:80]}" is not a point. Write its latitude and longitude, as in 45.75,4.85.')


def _searched(search: str | None) -> Iterator[str]:
    if not search or not search.strip():
        return
    terms = [phrase or word for phrase, word in TERM.findall(NOT_TEXT.sub(" ", search))]
    yield from [f'words : "{term}"' for term in terms if any(map(str.isalnum, term))] or [NOTHING]


def _any_of(facets: Sequence[str]) -> str:
    return f"facets : ({' OR '.join(facets)})" if facets else NOTHING


def _covering(first: date, last: date) -> Iterator[str]:
    """The fewest years, months and days that make up the range."""
    ordinal = first.toordinal()
    while ordinal <= last.toordinal():
        day = date.fromordinal(ordinal)
        periods = period(f"{day.year:04}"), period(f"{day.year:04}-{day.month}"), (day, day)
        for name, (start, end) in zip(day_facets(day), periods, strict=True):
            if start == day and end <= last:
                yield name
                ordinal = end.toordinal() + 1
                break

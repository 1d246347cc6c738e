"""The day on which a text was written. A timestamp in UTC leaves it open: 22:30 on Monday is Tuesday in Sydney."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from eventlight.document import Span, When
from eventlight.timeline import phrases

DAY = timedelta(days=1)
# Hours in UTC. Until the first, it is still the day before in California. From the second, it is the next day in
# Auckland, and from the third, it is the next morning in Sydney.
DAY_BEFORE_UNTIL, NEXT_DAY_FROM, NEXT_MORNING_FROM = 8, 12, 19

_DAY_OF_YEAR = rf"(?:{phrases.MONTH}\.? {phrases.DAY}|{phrases.DAY} {phrases.MONTH})"
_DATE = rf"(?i:(?:{phrases.WEEKDAY},? )?{_DAY_OF_YEAR}(?:,? {phrases.YEAR})?)"
# A date on a line of its own, or after a town and before an agency or a dash: "LONDON, May 13 (Reuters) - ".
DATELINE = re.compile(
    rf"^ *(?P<line>{_DATE}) *\r?$|^[A-Z]{{3}}[^\n:]{{0,40}}?, (?P<wire>{_DATE}) ?(?:[(/\u2013\u2014]|-[- ])",
    re.MULTILINE,
)
# A dateline ends within this many characters of the text's start.
DATELINE_WITHIN = 300


def dateline(text: str) -> Span | None:
    found = DATELINE.search(text, 0, DATELINE_WITHIN)
    return found.span(found.lastgroup or 0) if found and found.end() < DATELINE_WITHIN else None


def written_on(text: str, given: str | None) -> str | None:
    """The document's date, or else its dateline's. That also says which day a time in UTC was for the writer."""
    if (given and _hour_in_utc(given) is None) or not (span := dateline(text)):
        return given
    day = datetime.fromisoformat(given).date() if given else None
    when = phrases.resolve(text[span[0] : span[1]], day)
    return when.start if when and (not day or abs(date.fromisoformat(when.start) - day) <= DAY) else given


def on_day_of_writing(written: str | None, resolve: Callable[[date | None], When | None]) -> When | None:
    """What `resolve` gives for a document's date, as far as that holds wherever the text was written."""
    try:
        day = date.fromisoformat((written or "")[:10])
    except ValueError:
        return resolve(None)
    when, hour = resolve(day), _hour_in_utc(written or "")
    if when is None or hour is None or DAY_BEFORE_UNTIL <= hour < NEXT_DAY_FROM or day in (date.min, date.max):
        return when
    other = resolve(day - DAY if hour < DAY_BEFORE_UNTIL else day + DAY)
    if other is None:
        return when
    if abs(date.fromisoformat(other.start) - date.fromisoformat(when.start)) > DAY:
        # "On Tuesday" is today or a week away. Today is by far the likelier, if it is Tuesday in UTC.
        return when if when.start == when.end == day.isoformat() else None
    if NEXT_DAY_FROM <= hour < NEXT_MORNING_FROM:
        return when
    return When(min(when.start, other.start), max(when.end, other.end))


def _hour_in_utc(written: str) -> int | None:
    """None for a local time, and for midnight, which is how programs write a plain day."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(written)
        if moment.utcoffset() == timedelta() and moment.time() != time():
            return moment.hour
    return None

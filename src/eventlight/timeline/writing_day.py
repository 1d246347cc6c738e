"""The day on which a text was written. A timestamp in UTC leaves it open: 22:30 on Monday is Tuesday in Sydney."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from eventlight.document import When

DAY = timedelta(days=1)
# Hours in UTC. Until the first, it is still the day before in California. From the second, it is the next day in
# Auckland, and from the third, it is the next morning in Sydney.
DAY_BEFORE_UNTIL, NEXT_DAY_FROM, NEXT_MORNING_FROM = 8, 12, 19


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

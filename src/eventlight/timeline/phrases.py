"""An English time phrase as a range of days. A phrase is resolved only when every word of it is understood."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser
from dateutil.relativedelta import relativedelta

from eventlight.document import When

Days = tuple[date, date]

# "On May 13", written this close to a May 13, means that one. A writer who meant another year would name it.
NEAR = timedelta(days=45)

NAMES = parser.parserinfo()
NUMBERS = {"a": 1} | {
    word: value
    for value, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), start=1
    )
}
NAMED_DAYS = {"day before yesterday": -2, "yesterday": -1, "today": 0, "tomorrow": 1, "day after tomorrow": 2}
STEPS = {"last": -1, "this": 0, "next": 1}

MONTH = "(?:" + "|".join(name.lower() for names in NAMES.MONTHS for name in names) + ")"
WEEKDAY = "(?:" + "|".join(names[-1].lower() for names in NAMES.WEEKDAYS) + ")"
DAY, YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:1\d|20)\d\d"
CALENDAR_DATE = re.compile(
    rf"(?:(?P<step>last|this|next) )?(?:(?P<weekday>{WEEKDAY}) )?"
    rf"(?P<date>(?:(?:{MONTH} {DAY}|{DAY} {MONTH}|{MONTH})(?: {YEAR})?|{YEAR}-\d\d-\d\d))"
    r"(?: (?P<year>last|this|next) year)?"
)

PART_OF_DAY = r"(?:morning|afternoon|evening|night)"
OVERNIGHT = re.compile(r"(?:an? )?overnight", re.IGNORECASE)
CLOCK = re.compile(r"\b\d\d?(?::\d\d)? ?(?P<half>[ap])\.?m\b", re.IGNORECASE)
ZONE = r"(?:utc|gmt|[ecmp][sd]?t|[bijk]st|[cew]es?t|a[cew][sd]t|nz[sd]t|msk)\b"
# Each is a pattern and what takes its place, in turn.
SIMPLIFICATIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # What follows the date: "on Monday, two days after the attack".
        (r"(?:,? (?:when|while|as)|, [^,]*\b(?:after|before)) .*", ""),
        (r"['\u2019]s\b|(?<=[a-z])\.|\.$", ""),
        (r"[,()\[\]\"\u201c\u201d]", " "),
        # The time of day, with its hedge and its zone: "at about 3 pm local time".
        (
            r"\b(?:(?:at|about|around|approximately|roughly|just|shortly|before|after) )*"
            rf"(?:\d\d?(?:[:.]\d\d){{0,2}} ?(?:[ap]m|o'clock)\b|\d\d?(?::\d\d){{1,2}}|\d{{4}}(?= {ZONE})"
            r"|(?:noon|midday|midnight|dawn|dusk)\b)",
            " ",
        ),
        (rf"\b(?:(?:local|eastern|central|mountain|pacific)(?: standard| daylight)? time|{ZONE}(?:[+-]\d\d?)?)", " "),
        (rf"\btonight\b|\bthis {PART_OF_DAY}\b", "today"),
        (r"\blast night\b", "yesterday"),
        (r"\bthis past\b", "last"),
        (r"\b(?:this )?coming\b", "next"),
        # A part of a day, month or year lies in it.
        (rf"\b(?:{PART_OF_DAY}|overnight|(?:early|late) hours|earl(?:y|ier)|later?|mid)\b-?", " "),
        (r"\b(?:(?:beginning|start|middle|end) of|on|in|at|of|the|during|back|sometime|just|only)\b", " "),
    )
]


def resolve(phrase: str, written: date | None, tense: str | None = None) -> When | None:
    """The days that a phrase names, in a text written on a given day.

    `tense`, "past" or "future", says on which side of that day "on Friday" or "in May" lies. Durations, open-ended
    and vague phrases give None, as do those that need a day of writing or a tense and have none.
    """
    words = _simplified(phrase)
    if written and tense == "past" and written > date.min and OVERNIGHT.fullmatch(phrase):
        return When((written - timedelta(1)).isoformat(), written.isoformat())
    try:
        days = _calendar_date(words, written, tense) or (written and _relative_date(words, written, tense))
    except (ValueError, OverflowError):  # No such day, as in "February 30".
        return None
    return When(days[0].isoformat(), days[1].isoformat()) if days else None


@lru_cache(maxsize=4096)
def _simplified(phrase: str) -> str:
    words = " ".join(phrase.lower().split())
    # "The last week" and "the next Monday" do not count from the day of writing.
    if re.search(r"\bthe (?:last|next)\b", words):
        return ""
    for pattern, replacement in SIMPLIFICATIONS:
        words = " ".join(pattern.sub(replacement, words).split())
    return words


def _period(day: date, unit: str) -> Days:
    """The day, week, month or year around a day. Weeks start on Monday."""
    monday = day - timedelta(day.weekday())
    start = {"day": day, "week": monday, "month": day.replace(day=1), "year": day.replace(month=1, day=1)}[unit]
    return start, _shifted(start, unit, 1) - timedelta(1)


def _shifted(day: date, unit: str, count: int) -> date:
    return day + relativedelta(**{f"{unit}s": count})  # type: ignore[arg-type]


def _calendar_date(words: str, written: date | None, tense: str | None) -> Days | None:
    """A phrase that names a year or a month."""
    if match := re.fullmatch(rf"(?:year )?({YEAR})", words):
        return _period(date(int(match[1]), 1, 1), "year")
    if not (match := CALENDAR_DATE.fullmatch(words)):
        return None
    # Whatever differs between the two readings was not in the phrase. Both defaults are in leap years.
    first, second = (
        parser.parse(match["date"], default=default).date() for default in (datetime(2000, 1, 1), datetime(2004, 1, 2))
    )
    unit = "day" if first.day == second.day else "month"
    if first.year == second.year:
        # Two digits after a month may be read as a year: "May 45".
        return _period(first, unit) if re.search(YEAR, match["date"]) else None
    if written is None:
        return None
    if match["year"]:
        return _period(first.replace(year=written.year + STEPS[match["year"]]), unit)
    years = (first + relativedelta(year=written.year + step) for step in (-1, 0, 1))
    choices = [_period(day, unit) for day in years if day.day == first.day]
    if match["weekday"]:
        return next((days for days in choices if days[0].weekday() == NAMES.weekday(match["weekday"])), None)
    if unit == "day" and (near := [days for days in choices if abs(days[0] - written) <= NEAR]) and not match["step"]:
        return near[0]
    return _choose(choices, written, match["step"], tense)


def _relative_date(words: str, written: date, tense: str | None) -> Days | None:
    """A phrase that counts from the day of writing."""
    for name, step in NAMED_DAYS.items():
        if match := re.fullmatch(rf"{name}(?: ({WEEKDAY}))?", words):
            day = written + timedelta(step)
            return (day, day) if not match[1] or day.weekday() == NAMES.weekday(match[1]) else None
    if match := re.fullmatch(r"(last|this|next) (week|month|year)", words):
        # For some writers a Sunday starts the week, and for others it ends it.
        unclear = match[2] == "week" and written.weekday() == NAMES.weekday("sunday")
        return None if unclear else _period(_shifted(written, match[2], STEPS[match[1]]), match[2])
    # "A year ago" is loose, and often means the same quarter of last year.
    if words == "a year ago":
        return None
    if match := re.fullmatch(rf"(\d{{1,3}}|{'|'.join(NUMBERS)}) (day|month|year)s? ago", words):
        return _period(_shifted(written, match[2], -int(NUMBERS.get(match[1], match[1]))), match[2])
    if match := re.fullmatch(rf"({WEEKDAY}) (last|this|next) week", words):
        week = _relative_date(f"{match[2]} week", written, tense)
        return week and _period(week[0] + relativedelta(weekday=NAMES.weekday(match[1])), "day")
    if match := re.fullmatch(rf"(?:over (?=weekend))?(?:(last|this|next) )?({WEEKDAY}|weekend)", words):
        name, more = ("saturday", timedelta(1)) if match[2] == "weekend" else (match[2], timedelta(0))
        coming = written + relativedelta(weekday=NAMES.weekday(name))
        starts = [coming + timedelta(weeks=step) for step in (-1, 0, 1)]
        return _choose([(start, start + more) for start in starts], written, match[1], tense)
    return None


def _choose(choices: list[Days], written: date, step: str | None, tense: str | None) -> Days | None:
    """Of the Fridays or the Mays around the day of writing, the one that is meant."""
    if step not in ("last", "next") and (current := [days for days in choices if days[0] <= written <= days[1]]):
        return current[0]
    side = {"last": "past", "next": "future"}.get(step or "", tense)
    if side == "past":
        return max((days for days in choices if days[1] < written), default=None)
    return min((days for days in choices if days[0] > written), default=None) if side == "future" else None

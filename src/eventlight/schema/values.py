"""What an argument in a typed role says: a number, a sum of money, a range of days or a place."""

import re
from dataclasses import asdict, replace

from eventlight.document import Argument, Document, Event, Span, Value, When
from eventlight.places import place_of
from eventlight.schema.counts import count_of
from eventlight.schema.event_types import TIME, Role, name_words
from eventlight.schema.money import money_of
from eventlight.schema.numerals import numerals
from eventlight.timeline import resolve
from eventlight.timeline.arguments import time_phrases
from eventlight.timeline.tense import tense_of
from eventlight.timeline.writing_day import on_day_of_writing, written_on
from eventlight.words import seen

LONGEST_PHRASE, NEIGHBOURS = 300, 40
# A number role counts, so that "a man" is 1, unless its name or description asks for a measure.
MEASURE = re.compile(
    r"(?i)\bhow (?!many\b|often\b)|%|\b(?:per ?cent\w*|share|stake|rate|age|magnitude|size|speed|height|length|depth"
    r"|weight|dose|temperature|degrees|duration|years|months|days|hours|category|price|distance|area)\b"
)
COUNT = re.compile(r"(?i)\b(?:how many|number of) (?!per ?cent|years|months|days|hours|degrees)")
# What a span that holds only a number leaves out, and the number's meaning depends on.
UNIT_AFTER = re.compile(r"\s?(?:%|per ?cent\b)|(?:[-\s]years?)?[-\s]olds?\b")
SIGN_BEFORE = re.compile(r"(?:\b[A-Z]{1,3}\$|\b[A-Z]{3}|[$£€¥₹₩₽₦₱₺₪])\s?$")
CURRENCY_AFTER = re.compile(r"(?:\s[A-Z][\w.]*){0,2}[\s-]?\w+")
HOUR = re.compile(r"(?i)\d\s?[ap]\.?m\b|\d:\d\d|\b(?:noon|midnight|morning|afternoon|evening|night)\b")
# The 40 of "Ann Lee, 40," stands for her, and "Jones was" for one person.
AGE_BEFORE, AGE_AFTER = re.compile(r"\b[A-Z]\w+ [A-Z][\w-]+, $"), re.compile(r"\d\d?(?:[,.](?!\d)|$)")
ONE_NAME = re.compile(r"[A-Z]\w+(?=,? (?:was|is|has|\d\d?,))")
# A deadline's or a start's date is the day that these lead to, on this side of the day of writing.
LIMITS = {"by": "future", "until": "future", "till": "future", "through": "future", "before": "future", "since": "past"}
LIMIT = re.compile(rf"(?i)(?:({'|'.join(LIMITS)})|from|as of|effective|starting|beginning)\s+")


def value_of(document: Document, event: Event, role: Role, span: Span) -> Value | None:
    """None for a text role, and where the words leave the value open."""
    if role.type == "place":
        return place_of(document, span)
    if role.type == "text" or span[1] - span[0] > LONGEST_PHRASE:
        return None
    if role.type == "date":
        when = _time(document, event, span) if role.name == TIME.name else _other_date(document, event, span)
        return asdict(when) if when else None
    phrase = _with_whole_numbers(document.text, span, role.type == "money")
    if role.type == "money":
        return money_of(phrase)
    asked = f"{name_words(role.name)}: {role.description}"
    if MEASURE.search(asked) and not COUNT.search(asked):
        return next((number.value for number in numerals(phrase)), None)
    return 1 if _is_one_person(document.text, span) else count_of(phrase)


def _is_one_person(text: str, span: Span) -> bool:
    words, name = text[span[0] : span[1]], ONE_NAME.match(text, span[0])
    if words.isdigit():
        return bool(AGE_AFTER.match(text, span[0]) and AGE_BEFORE.search(text, max(span[0] - NEIGHBOURS, 0), span[0]))
    return bool(name and name.end() == span[1] and words.endswith("s"))


def _time(document: Document, event: Event, span: Span) -> When | None:
    """Only words that date the event count. A bare "at 11 p.m." is on the day that the event is known to have."""
    phrases = time_phrases(document, replace(event, arguments=(Argument(TIME.name, span),)))
    if not phrases:
        return None
    has_hour = HOUR.search(document.text, *span)
    return _days(document, phrases[0], tense_of(document, event, phrases[0])) or (event.when if has_hour else None)


def _other_date(document: Document, event: Event, span: Span) -> When | None:
    if not (limit := LIMIT.match(document.text, *span)):
        return _days(document, span, tense_of(document, event, span))
    tense = LIMITS.get((limit[1] or "").lower()) or tense_of(document, event, span)
    return _days(document, (limit.end(), span[1]), tense)


def _days(document: Document, span: Span, tense: str | None) -> When | None:
    written = written_on(document.text, document.date)
    return on_day_of_writing(written, lambda day: resolve(seen(document.slice(span)).text, day, tense))


def _with_whole_numbers(text: str, span: Span, is_money: bool) -> str:
    """The span's words with any number that it cuts or follows: "3.5" takes in " million", and "men" "four "."""
    shift = max(span[0] - NEIGHBOURS, 0)
    around = seen(text[shift : span[1] + NEIGHBOURS])
    start, end = (around.place(offset - shift) for offset in span)
    for number in numerals(around.text, is_money):
        if number.start < end and (start < number.end or around.text[number.end : start] == " "):
            sign = SIGN_BEFORE.search(around.text, 0, number.start)
            unit = (CURRENCY_AFTER if is_money else UNIT_AFTER).match(around.text, number.end)
            start, end = (
                min(start, sign.start() if sign else number.start),
                max(end, unit.end() if unit else number.end),
            )
    return around.text[start:end]

"""Which words of a Time argument date its event. A predicted span may be cut short, so its neighbours count too."""

import re

from eventlight.document import Argument, Document, Event, Span
from eventlight.timeline.phrases import DAY, MONTH, PART_OF_DAY, WEEKDAY, YEAR
from eventlight.timeline.writing_day import dateline

LONGEST_PHRASE = 200
# How far the words beside a span are read, and how far back a quotation may open, in characters.
NEIGHBOURS, LONGEST_QUOTATION = 40, 2000

# ACE's Time-Before and Time-After name a day on which the event did not happen.
TIME_ROLE = re.compile(r"time(?:-(?!before$|after$).+)?", re.IGNORECASE)
# A month has its capital here, so that "may" and "march" stay verbs.
NAMED_MONTH = rf"(?-i:(?=[A-Z])){MONTH}"
# The 2000 of "on May 13, 2000 people marched" is no year.
ITS_YEAR = rf",? (?:of )?(?:{YEAR}(?! (?:people|[a-z]{{3,}}s)\b)|(?:last|this|next) year)"
# The 12 of "in March 12 people died" is no day.
MONTH_AND_DAY = rf"(?<!\bin ){NAMED_MONTH}\.? {DAY}(?![,.:]?\d)|(?:the )?{DAY} (?:of )?{NAMED_MONTH}"
WHOLE_DATE = re.compile(
    rf"\b(?:(?:last|next|this past) )?(?:(?:{WEEKDAY},? )?"
    rf"(?:{MONTH_AND_DAY}|{NAMED_MONTH}(?={ITS_YEAR}))"
    rf"(?:{ITS_YEAR})?|{WEEKDAY}(?: (?:of )?(?:last|this|next) week)?|{NAMED_MONTH})\b".replace(" ", r"\s"),
    re.IGNORECASE,
)
DATE_WORD = rf"(?:{WEEKDAY}|{NAMED_MONTH}|{YEAR})"
OPEN_ENDED = re.compile(
    r"\b(?:since|until|till|by|before|after|from|to|into|through|between|(?:as|ahead) of)\s+$", re.IGNORECASE
)
# "Every Monday", "the previous Friday", "Black Friday", "nearly two years ago", and the end of a range.
ANOTHER_DAY = re.compile(
    r"\b(?:every|each|previous|preceding|following(?<=the following)|nearly|almost|than"
    rf"|(?-i:Super|Black|Good|Bloody|Easter|Palm|Ash|Cyber))\s+$|\b{DATE_WORD}(?:\s?[-\u2013/]\s?|\s(?:and|or)\s)$",
    re.IGNORECASE,
)
REST_OF_RANGE = re.compile(rf"[-\u2013/]\d|\s?(?:[-\u2013/]|to|through|until|and|or)\s?{DATE_WORD}\b", re.IGNORECASE)
POSSESSIVE = re.compile(r"['\u2019]s\b")
SPEAKERS_DAY = re.compile(rf"\b(?:today|tonight|yesterday|tomorrow|(?:this|last) {PART_OF_DAY})\b", re.IGNORECASE)
BLANK_LINE = re.compile(r"\n\s*\n")
NAMED_DAY = re.compile(
    rf"{WHOLE_DATE.pattern}|\b(?:today|tonight|yesterday|last night|this {PART_OF_DAY})\b", re.IGNORECASE
)
# After these, a date is another event's. "Just after 9 p.m." is only a time of day.
ANOTHER_TIME = re.compile(
    r"\b(?:after|before|since|until|following)\b(?! (?:\d\d?(?::\d\d)? ?(?:[ap]\.?m|o'clock)|\d\d?:|midnight|noon))"
)
MEANWHILE = re.compile(r"(?:while|when|as(?! of)|during) ", re.IGNORECASE)
CIRCUMSTANCE = re.compile(r"(?<=\w) (?:during|outside|near|(?:in|at) an?) ")
STREET = r"(?:block|St|Street|Ave|Avenue|Rd|Road|Blvd|Boulevard|Dr|Drive|Lane|Way|Court|Place|Parkway|Highway|Terrace)"
HOUSE_NUMBER = re.compile(
    rf"(?i:(?:in|on|at|to|near) )?(?i:the )?\d{{2,5}}[- ](?:(?:[A-Z][\w.]*|\d+[a-z]{{2}}) ){{0,3}}{STREET}\b"
)
# In "the 2019 Elm Street fire" and "in 2019 Wall Street fell", the number is a year.
NO_STREET = re.compile(r"\b(?:in|the) \d+[- ](?!block)|(?:Supreme|High|District) Court", re.IGNORECASE)
PAGE_STAMP = re.compile(
    r"\b(?:Published|Updated|Posted|PUBLISHED|UPDATED|POSTED)\b[^a-z]*(?:(?:on|at|[ap]\.?m)\b[^a-z]*)*$"
)
# Between "the fire" and a date, one of these starts the clause that the date belongs to.
OWN_CLAUSE = re.compile(r"\b(?:was|were|is|are|has|have|had|will|[a-z]{3,}ed)\b")
# "He was arrested on Monday for the theft."
BLAMED = re.compile(r"\b(?:arrested|charged|booked|indicted|convicted|sentenced|jailed|fined|guilty|accused)\b")
FOR_A_DEED = re.compile(r"\b(?:for|with|over|of|to|in the) (?:[\w-]+ ){0,3}$")
DEFINITE = re.compile(r"\b(?:in|of|for|with|over|into) the (?:[\w-]+ ){0,2}$")


def time_phrases(document: Document, event: Event) -> list[Span]:
    """The phrases that say on which days the event happened, as opposed to before, since or between which."""
    spans = (_date_in(document.text, each.span) for each in event.arguments if _is_time(each))
    return [span for span in spans if _dates_the_event(document.text, span, event.trigger)]


def named_days(text: str, span: Span) -> list[Span]:
    """The weekdays, dates and words such as "yesterday" in a span, less those of ranges and habits."""
    found = (each.span() for each in NAMED_DAY.finditer(text, *span))
    return [each for each in found if _dates_the_event(text, each, each)]


def is_house_number(text: str, span: Span) -> bool:
    """Whether the span is the start of an address, as in "the 2000 block" or "at 1999 Elm Street"."""
    found = HOUSE_NUMBER.match(text, span[0])
    around = text[max(span[0] - 4, 0) : span[0]] if text[span[0]].isdigit() else ""
    return bool(found and not NAMED_DAY.search(text, *span) and not NO_STREET.search(around + found[0]))


def _date_in(text: str, span: Span) -> Span:
    """Of "while leaving a bar on Sunday" and of "Sunday during a party", the day."""
    if more := CIRCUMSTANCE.search(text, *span):
        span = (span[0], more.start()) if named_days(text, (span[0], more.start())) else span
    if MEANWHILE.match(text, *span) and (days := named_days(text, span)):
        between = text[span[0] : days[0][0]]
        is_anothers = ANOTHER_TIME.search(between) or re.search(r"\b(?:to|for)\b", between)
        if not (is_anothers or POSSESSIVE.match(text, days[0][1])):
            span = days[0]
    return _whole_date(text, span)


def _is_time(argument: Argument) -> bool:
    return bool(TIME_ROLE.fullmatch(argument.role)) and argument.span[1] - argument.span[0] <= LONGEST_PHRASE


def _whole_date(text: str, span: Span) -> Span:
    """The span with the rest of any date that it cuts: "on Tuesday" takes in ", January 21"."""
    start, end = span
    for match in WHOLE_DATE.finditer(text, max(start - NEIGHBOURS, 0), end + NEIGHBOURS):
        if match.start() < span[1] and span[0] < match.end():
            start, end = min(start, match.start()), max(end, match.end())
    return start, end


def _dates_the_event(text: str, span: Span, trigger: Span) -> bool:
    start, end = span
    before = text[max(start - NEIGHBOURS, 0) : start]
    # A phrase that opens with "in" or "on" stands by itself: "in May and in June".
    is_bare = not re.match(r"(?i)(?:in|on|at)\s", text[start:end])
    return not (
        # In "since Monday's fire", the "since" is not the date's.
        (OPEN_ENDED.search(before) and not POSSESSIVE.search(text, start, end + 2))
        or (is_bare and ANOTHER_DAY.search(before))
        or REST_OF_RANGE.match(text, end)
        or _is_date_line(text, span, trigger)
        or is_house_number(text, span)
        or PAGE_STAMP.search(before)
        or _is_of_another_clause(text, span, trigger)
        # A speaker's "today" need not be the writer's.
        or (SPEAKERS_DAY.search(text, start, end) and _is_quoted(text, start))
    )


def _is_date_line(text: str, span: Span, trigger: Span) -> bool:
    """Whether the phrase ends a paragraph above its event, as the date over an article does, or is its dateline's."""
    if (line := dateline(text)) and line[0] < span[1] and span[0] < line[1]:
        return True
    return span < trigger and bool(BLANK_LINE.match(text[span[1] : trigger[0]].lstrip(" \t\r")))


def _is_of_another_clause(text: str, span: Span, trigger: Span) -> bool:
    """As in "she died on Monday after she was hurt", or "the suspect in the fire was arrested today"."""
    if span < trigger:
        between = text[span[1] : min(trigger[0], span[1] + LONGEST_PHRASE)]
        opens = re.search(r"(?:^|[.!?\n\u2013\u2014-])\W*(?:On |In )?$", text[max(span[0] - NEIGHBOURS, 0) : span[0]])
        is_blamed = BLAMED.search(text, max(span[0] - 2 * NEIGHBOURS, 0), span[1] + len(between))
        return bool((is_blamed and FOR_A_DEED.search(between)) or (not opens and ANOTHER_TIME.search(between)))
    between = text[trigger[1] : span[0]] if span[0] - trigger[1] < LONGEST_PHRASE else ""
    is_known = DEFINITE.search(text[max(trigger[0] - NEIGHBOURS, 0) : trigger[0]])
    return bool(is_known and OWN_CLAUSE.search(between) and not re.search(r"\b(?:that|which|who)\b", between))


def _is_quoted(text: str, place: int) -> bool:
    paragraph = BLANK_LINE.split(text[max(place - LONGEST_QUOTATION, 0) : place])[-1]
    return paragraph.count('"') % 2 == 1 or paragraph.rfind("\u201c") > paragraph.rfind("\u201d")

"""Which words of a Time argument date its event. A predicted span may be cut short, so its neighbours count too."""

import re

from eventlight.document import Argument, Document, Event, Span
from eventlight.timeline.phrases import DAY, MONTH, PART_OF_DAY, WEEKDAY, YEAR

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


def time_phrases(document: Document, event: Event) -> list[Span]:
    """The phrases that say on which days the event happened, as opposed to before, since or between which."""
    spans = (_whole_date(document.text, each.span) for each in event.arguments if _is_time(each))
    return [span for span in spans if _dates_the_event(document.text, span, event.trigger)]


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
        # A speaker's "today" need not be the writer's.
        or (SPEAKERS_DAY.search(text, start, end) and _is_quoted(text, start))
    )


def _is_date_line(text: str, span: Span, trigger: Span) -> bool:
    """Whether the phrase ends a paragraph above its event, as the date over an article does."""
    return span < trigger and bool(BLANK_LINE.match(text[span[1] : trigger[0]].lstrip(" \t\r")))


def _is_quoted(text: str, place: int) -> bool:
    paragraph = BLANK_LINE.split(text[max(place - LONGEST_QUOTATION, 0) : place])[-1]
    return paragraph.count('"') % 2 == 1 or paragraph.rfind("\u201c") > paragraph.rfind("\u201d")

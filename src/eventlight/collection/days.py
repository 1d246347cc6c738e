"""The days that a document gives an event, each with the words that name it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from eventlight.document import Argument, Document, Event, Span, When, changed
from eventlight.event_words import FOLLOWS_UP, REPORTING
from eventlight.timeline import resolve
from eventlight.timeline.arguments import named_days
from eventlight.timeline.neighbours import stated_elsewhere
from eventlight.timeline.phrases import MONTH, YEAR
from eventlight.timeline.writing_day import on_day_of_writing, written_on

TIME_ROLE = "time"
# An article opens with its news, so a day that these first sentences name is likely that of an event among them.
LEAD, INFERRED = 8, 0.3
# How far from a day, in words, one looks for what else it may be the day of.
BEFORE, AFTER = 5, 2
OTHER_BUSINESS = re.compile(
    rf"\b(?:{FOLLOWS_UP.pattern}|court|judge|hearing|autopsy|posted|updated|published|will\b|scheduled|expected)"
)
CALENDAR = re.compile(rf"(?i)\b(?:{MONTH}|{YEAR}|ago|overnight|(?:day|week|weekend|month|year)s?)\b")
OWNS, OWNER_REACH = re.compile(r"['\u2019]s (?:(?!(?:of|in|on|at|for|about|after|and)\b)[\w-]+ ){0,2}"), 60
SPEECH = re.compile(rf"\b(?:{REPORTING.pattern})(?: on)?$")


class Day(NamedTuple):
    when: When
    span: Span
    score: float


class Days:
    """One document's."""

    def __init__(self, document: Document) -> None:
        self.document, events = document, document.events or ()
        self.written = written_on(document.text, document.date)
        self.stated = {each.id: span for each in events if each.when and (span := self._own_words(each))}
        if any(each.when and each.id not in self.stated for each in events):
            self.stated = {each.id: phrase for each, phrase in stated_elsewhere(document)} | self.stated
        self.first_stated = {each.when: self.stated[each.id] for each in reversed(events) if each.id in self.stated}

    def _own_words(self, event: Event) -> Span | None:
        """A Time such as "after dark" is not where a date came from."""
        times = (each.span for each in event.arguments if each.role.casefold() == TIME_ROLE)
        text = self.document.text
        return next((span for span in times if named_days(text, span) or CALENDAR.search(text, *span)), None)

    def of(self, mentions: Sequence[Event], is_main: bool) -> list[Day]:
        """A mention may have its date from another's words, or from a sentence such as "It happened on Monday"."""
        found = [
            Day(each.when, self.stated.get(each.id) or self.first_stated.get(each.when, each.trigger), each.score or 1)
            for each in mentions
            if each.when
        ]
        is_known = any(each.when.start == each.when.end for each in found)
        if is_main and not is_known and self.document.sentence_index(mentions[0].trigger) < LEAD:
            fitting = (day for day in self._in_lead() if all(_holds(each.when, day.when) for each in found))
            found += [day] if (day := next(fitting, None)) else []
        return found

    def _in_lead(self) -> Iterator[Day]:
        text = self.document.text
        for start, end in (self.document.sentences or ())[:LEAD]:
            for span in named_days(text, (start, end)):
                before = " ".join(text[start : span[0]].lower().split()[-BEFORE:])
                after = " ".join(text[span[1] : end].lower().split()[:AFTER])
                if OTHER_BUSINESS.search(f"{before} {after}") or SPEECH.search(before):
                    continue
                when = on_day_of_writing(self.written, partial(_past, text[slice(*span)]))
                if when and when.start == when.end:
                    yield Day(when, span, INFERRED)


def with_owned_days(document: Document) -> Document:
    """In "the toll of Sunday's fire rose on Wednesday", the fire is Sunday's, whatever Time it was given."""
    text, written, events = document.text, written_on(document.text, document.date), []
    for event in document.events or ():
        start = event.trigger[0]
        for span in named_days(text, (max(start - OWNER_REACH, 0), start))[-1:]:
            when = on_day_of_writing(written, partial(_past, text[slice(*span)]))
            if when and event.tense != "future" and OWNS.fullmatch(text, span[1], start):
                others = (each for each in event.arguments if each.role.casefold() != TIME_ROLE)
                event = changed(event, when=when, arguments=(*others, Argument("Time", span)))
        events.append(event)
    return changed(document, events=tuple(events)) if events else document


def _past(phrase: str, written: date | None) -> When | None:
    when = resolve(phrase, written, "past")
    return when if when and (not written or when.start <= written.isoformat()) else None


def _holds(wide: When, narrow: When) -> bool:
    return wide.start <= narrow.start and narrow.end <= wide.end

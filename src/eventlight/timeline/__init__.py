"""Dates for events, from their Time arguments and their document's date."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from eventlight.document import Argument, Document, Event, Span, When
from eventlight.timeline.arguments import time_phrases
from eventlight.timeline.order import with_consistent_order
from eventlight.timeline.phrases import resolve
from eventlight.timeline.tense import tense_of
from eventlight.timeline.writing_day import on_day_of_writing
from eventlight.words import seen

__all__ = ["resolve", "with_dates"]


def with_dates(document: Document) -> Document:
    """The document with a `when` on each event whose date is known, and with predicted order that agrees with them.

    The mentions of a cluster share the narrowest date that fits them all. Where they disagree, each keeps its own.
    A `when` that an event already has counts as its own date. Relations without a score are never changed.
    """
    if not document.events:
        return document
    leaders = document.cluster_leaders()
    read = _as_seen(document)
    own = {event.id: event.when or _own_date(read, event, document.date) for event in read.events or ()}
    dates = defaultdict(list)
    for name, when in own.items():
        dates[leaders[name]].append(when)
    shared = {leader: when for leader, all_dates in dates.items() if (when := _overlap(all_dates))}
    events = tuple(
        event if (when := shared.get(leaders[event.id], own[event.id])) == event.when else replace(event, when=when)
        for event in document.events
    )
    return with_consistent_order(document if events == document.events else replace(document, events=events), shared)


def _as_seen(document: Document) -> Document:
    """The text and events that dates are read from, in which a soft hyphen does not hide "Monday"."""
    if not (read := seen(document.text)).origins:
        return document

    def moved(span: Span) -> Span:
        start = min(read.place(span[0]), len(read.text) - 1)
        return start, max(read.place(span[1]), start + 1)

    def in_place(event: Event) -> Event:
        arguments = [Argument(each.role, moved(each.span)) for each in event.arguments]
        return replace(event, trigger=moved(event.trigger), parts=None, text=None, arguments=tuple(arguments))

    sentences = tuple(moved(each) for each in document.sentences or () if read.place(each[0]) < read.place(each[1]))
    return Document(document.id, read.text, sentences=sentences, events=tuple(map(in_place, document.events or ())))


def _own_date(document: Document, event: Event, written: str | None) -> When | None:
    def date_of(span: Span) -> When | None:
        phrase, tense = document.slice(span), tense_of(document, event, span)
        return on_day_of_writing(written, lambda day: resolve(phrase, day, tense))

    return _overlap(map(date_of, time_phrases(document, event)))


def _overlap(dates: Iterable[When | None]) -> When | None:
    """The days that all the known dates have in common."""
    known = [when for when in dates if when]
    if not known:
        return None
    start, end = max(when.start for when in known), min(when.end for when in known)
    return When(start, end) if start <= end else None

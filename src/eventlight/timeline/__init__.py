"""Dates for events, from their Time arguments and their document's date."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta

from eventlight.document import Document, Event, Span, When, changed
from eventlight.event_words import is_sure, sure_mentions
from eventlight.timeline.arguments import time_phrases
from eventlight.timeline.neighbours import shared_in_sentences, stated_elsewhere
from eventlight.timeline.order import with_consistent_order
from eventlight.timeline.phrases import CLOCK, resolve
from eventlight.timeline.tense import tense_of
from eventlight.timeline.writing_day import on_day_of_writing, written_on
from eventlight.words import seen

__all__ = ["resolve", "with_dates"]


def with_dates(document: Document) -> Document:
    """The document with a `when` on each event whose date is known, and with predicted order that agrees with them.

    The mentions of a cluster share the narrowest date that fits them all, though a doubtful mention gives none. Where
    they disagree, each keeps its own, and the others follow a majority. A `when` that an event already has counts as
    its own date. Relations without a score are never changed.
    """
    if not document.events:
        return document
    read = _as_seen(document)
    written = written_on(read.text, document.date)
    dates, guesses = _own_dates(read, written)
    dates = shared_in_sentences(read, dates, written)
    dates = guesses | shared_in_sentences(read, _shared_in_clusters(document, dates), written)
    events = tuple(changed(each, when=dates.get(each.id)) for each in document.events)
    of_clusters = defaultdict(set)
    for name, leader in document.cluster_leaders().items():
        of_clusters[leader].add(dates.get(name))
    agreed = {leader: when for leader, (when, *others) in of_clusters.items() if when and not others}
    return with_consistent_order(changed(document, events=events), agreed)


def _own_dates(document: Document, written: str | None) -> tuple[dict[str, When], dict[str, When]]:
    """By event id: the dates, and apart from them the guesses, which rest on a doubtful Time."""
    dates, guesses = dict[str, When](), dict[str, When]()
    for event in document.events or ():
        if when := event.when or _own_date(document, event, written):
            sure = tuple(filter(is_sure, event.arguments))
            holds = event.when or sure == event.arguments or time_phrases(document, changed(event, arguments=sure))
            (dates if holds else guesses)[event.id] = when
    for event, phrase in stated_elsewhere(document):
        when = _date_of(document, phrase, "past", written) or _by_clock(document, phrase, written)
        if when and not event.when:
            dates[event.id] = _overlap([dates.get(event.id), when]) or dates[event.id]
    return dates, guesses


def _shared_in_clusters(document: Document, dates: Mapping[str, When]) -> dict[str, When]:
    found, sure = dict(dates), sure_mentions(document)
    for cluster in document.clusters or ():
        given = [dates[name] for name in cluster if name in sure and name in dates]
        if given and (shared := _agreed(given)):
            found |= {name: _overlap([dates.get(name), shared]) or dates[name] for name in cluster}
    return found


def _as_seen(document: Document) -> Document:
    """The text and events that dates are read from, in which a soft hyphen does not hide "Monday"."""
    if not (read := seen(document.text)).origins:
        return document

    def moved(span: Span) -> Span:
        start = min(read.place(span[0]), len(read.text) - 1)
        return start, max(read.place(span[1]), start + 1)

    def in_place(event: Event) -> Event:
        arguments = tuple(changed(each, span=moved(each.span)) for each in event.arguments)
        return changed(event, trigger=moved(event.trigger), arguments=arguments)

    sentences = tuple(moved(each) for each in document.sentences or () if read.place(each[0]) < read.place(each[1]))
    return changed(document, text=read.text, sentences=sentences, events=tuple(map(in_place, document.events or ())))


def _own_date(document: Document, event: Event, written: str | None) -> When | None:
    phrases = time_phrases(document, event)
    return _overlap(_date_of(document, span, tense_of(document, event, span), written) for span in phrases)


def _date_of(document: Document, phrase: Span, tense: str | None, written: str | None) -> When | None:
    def resolved(day: date | None) -> When | None:
        when = resolve(document.slice(phrase), day, tense)
        if not (when and day and tense == "past"):
            return when
        # What is past did not happen after the day of writing. Elsewhere on Earth, that may be the next day.
        if date.fromisoformat(when.start) - day > timedelta(days=1):
            return None
        return When(when.start, max(when.start, min(when.end, day.isoformat())))

    return on_day_of_writing(written, resolved)


def _by_clock(document: Document, phrase: Span, written: str | None) -> When | None:
    """A report that gives the hour and names no day means the last such hour."""
    if not (clock := CLOCK.fullmatch(document.slice(phrase))):
        return None
    meant = "today" if clock["half"] in "aA" else "overnight"
    return on_day_of_writing(written, lambda day: resolve(meant, day, "past"))


def _agreed(dates: Sequence[When]) -> When | None:
    """The days that the dates have in common, or else the one that more than half of them give."""
    ((commonest, count),) = Counter(dates).most_common(1)
    return _overlap(dates) or (commonest if 2 * count > len(dates) else None)


def _overlap(dates: Iterable[When | None]) -> When | None:
    """The days that all the known dates have in common."""
    known = [when for when in dates if when]
    if not known:
        return None
    start, end = max(when.start for when in known), min(when.end for when in known)
    return When(start, end) if start <= end else None

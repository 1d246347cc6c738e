"""Dates that the text gives an event by way of other words: "It happened on Saturday", "shot and killed on Monday"."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from itertools import pairwise

from eventlight.document import Document, Event, Span, When, in_text_order
from eventlight.event_words import FOLLOWS_UP, HAPPENS, is_reporting, is_sure, trigger_words
from eventlight.timeline.arguments import ANOTHER_TIME, named_days
from eventlight.timeline.phrases import CLOCK, NEAR

# How many events before "it happened" are asked whether they are "it", and how far its date may be, in characters.
MOST_BEFORE, REACH = 25, 200
# Between a date and a verb after it.
MOST_WORDS = 10
HAPPENED = re.compile(rf"\b(?:{HAPPENS.pattern}|began|started)\b")
# What stands before that verb.
SUBJECT = re.compile(
    r"\b(?:[Ii]t(?: all)?|This|(?P<article>[Tt]he|[Aa]n?)(?P<words>(?: [\w-]+){1,3}?))"
    r"(?:,? which| that)?(?: \w+ly)? $"
)
# Help comes at once, so its day is the incident's.
HELP_CAME = re.compile(
    r"\b(?:responded (?:to (?:an?|the|reports?|calls?|\d+)|at|around|about|just|shortly)"
    r"|(?:were|was) (?:called out|called to|dispatched|rushed to)"
    r"|(?:received|got) a(?: \w+)? call|called (?:the )?(?:police|911|999|112))\b"
)
ANNOUNCED = re.compile(r"\b(?:said|announced|reported|confirmed)(?: on)? $")
INCIDENT = ("incident", "accident", "tragedy", "violence", "ordeal", "episode", "disaster")
ANOTHER = re.compile(r"\b(?:another|other|second|third|separate|previous|earlier|last|similar|later|related)\b")
# Between two triggers of one sentence, these say that they share their day.
TOGETHER = re.compile(r"\b(?:and|when|while|as|during|in an?)\b|, (?:\w+ly )?$")
# Harm is done on the day of its cause: "a fire left two dead on Monday", "he was hurt on Monday after a wall fell".
HARM = re.compile(r"(?:kill|injur|wound|hospitali[sz])(?:ed|ing)|dead|hurt|struck|hit|rushed|left|leaving|resulted")
LONG_AFTER = re.compile(r"\b(?:day|week|month|year)s? after\b")
APART = re.compile(
    rf"{ANOTHER_TIME.pattern}|{ANOTHER.pattern}|[;\"\u201c\u201d]"
    r"|\b(?:that|who|which|whose|where|but|for|from|about|over|then|now|to|is|are|has|have|had|will|because)\b"
)


def stated_elsewhere(document: Document) -> Iterator[tuple[Event, Span]]:
    """An event, and the words of a later sentence or clause that say when it happened."""
    events = in_text_order(document.events)
    starts = [each.trigger[0] for each in events]
    sizes = {name: len(own) for own in document.clusters or () for name in own}
    names_no_day = cache(lambda: not named_days(document.text, (0, len(document.text))))
    for verb, words, is_known in _scenes(document.text):
        clause = _clause(document, verb)
        phrase = _day_in(document.text, clause, verb)
        if not phrase and (clock := CLOCK.search(document.text, *clause)) and names_no_day():
            phrase = clock.span()
        if not phrase:
            continue
        place = bisect_left(starts, verb[0])
        earlier = list(events[max(place - MOST_BEFORE, 0) : place])
        last = earlier[-1].trigger if earlier else (0, 0)
        # Of "the shooting happened", the shooting.
        if words and last[0] >= clause[0] and document.slice(last).endswith(words[-1]):
            yield earlier.pop(), phrase
        if words and words[-1] not in INCIDENT:
            earlier = [each for each in earlier if trigger_words(document, each)[:3] == words[-1][:3]]
        earlier = [each for each in earlier if is_known and _is_incident(document, each)]
        # The one that the text has most to say about, unless it lies far back.
        if weights := [sizes.get(each.id, 1) - _sentences(document, each, verb[0]) for each in earlier]:
            yield earlier[weights.index(max(weights))], phrase


def _scenes(text: str) -> Iterator[tuple[Span, list[str], bool]]:
    """Each verb that sets an incident's scene, the words that name the incident, and whether it was told of before."""
    for verb in HAPPENED.finditer(text):
        if subject := SUBJECT.search(text, max(verb.start() - REACH // 2, 0), verb.start()):
            words = subject["words"] or ""
            is_new = (subject["article"] or "the").lower() != "the" or ANOTHER.search(words)
            yield verb.span(), words.split(), not is_new
    yield from ((verb.span(), [], True) for verb in HELP_CAME.finditer(text))


def _sentences(document: Document, event: Event, place: int) -> int:
    return document.sentence_index((place, place)) - document.sentence_index(event.trigger)


def _is_incident(document: Document, event: Event) -> bool:
    """Whether it is told as something that took place, and is neither talk of that nor its aftermath."""
    words = trigger_words(document, event)
    is_fact = is_sure(event) and not (event.negated or event.modal) and event.tense != "future"
    is_empty = words in INCIDENT or HAPPENS.fullmatch(words)
    return is_fact and not (is_empty or is_reporting(document, event) or FOLLOWS_UP.match(words))


def _clause(document: Document, verb: Span) -> Span:
    first, last = (document.sentences or [(0, len(document.text))])[document.sentence_index(verb)]
    return max(first, verb[0] - REACH), min(last, verb[1] + REACH)


def _day_in(text: str, clause: Span, verb: Span) -> Span | None:
    """The first day that is named after the verb, or else just before it."""
    for day in sorted(named_days(text, clause), key=lambda day: day < verb):
        between = text[verb[1] : day[0]] if day > verb else text[day[1] : verb[0]]
        is_announced = ANNOUNCED.search(text, max(day[0] - 20, 0), day[0])
        if not (is_announced or ANOTHER_TIME.search(between) or (day < verb and len(between.split()) > MOST_WORDS)):
            return day
    return None


def shared_in_sentences(document: Document, dates: Mapping[str, When], written: str | None) -> dict[str, When]:
    """Dates for undated incidents that stand next to a dated one, as in "one died and five were hurt on Monday".

    That holds for news alone. In "she was born in 1990 and studied law", years lie between the two.
    """
    pairs, found = list(pairwise(in_text_order(document.events))), dict(dates)
    for giver, taker in (*pairs, *(pair[::-1] for pair in reversed(pairs))):
        when = None if taker.id in found else found.get(giver.id)
        if when and _is_news(when, written) and _share_a_day(document, in_text_order([giver, taker])):
            found[taker.id] = when
    return found


def _is_news(when: When, written: str | None) -> bool:
    try:
        return abs(date.fromisoformat((written or "")[:10]) - date.fromisoformat(when.start)) <= NEAR
    except ValueError:
        return False


def _share_a_day(document: Document, pair: Sequence[Event]) -> bool:
    first, second = pair
    between = " " + " ".join(document.text[first.trigger[1] : second.trigger[0]][: REACH + 1].split()) + " "
    if len(between) > REACH or _sentences(document, first, second.trigger[0]):
        return False
    words = [trigger_words(document, each) for each in pair]
    harms = [bool(HARM.fullmatch(each)) for each in words]
    between = between.replace(" after ", " when ", 1) if harms[0] and not LONG_AFTER.search(between) else between
    are_incidents = all(is_harm or _is_incident(document, each) for each, is_harm in zip(pair, harms, strict=True))
    return bool(harms[1] or TOGETHER.search(between)) and not APART.search(between) and are_incidents

"""Where a span, an event or a whole article is."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import regex

from eventlight.document import Document, Event, Span
from eventlight.places.gazetteer import country_names
from eventlight.places.mentions import DOUBTFUL, LIKELY, NEIGHBOURS, Mention
from eventlight.places.place import CITY, COUNTRY, COUNTY, LEVELS, REGION, Place
from eventlight.places.readings import TextPlaces, text_places

PLACE_ROLES = ("place", "location")
# A mention's vote for an event's place is its cue, times these in the dateline and in a sentence of the event.
DATELINE, OWN_SENTENCE = 4.0, 2.5
# Where someone comes from or is taken to says little: "Ann Lee, 40, of Leeds, was flown to a hospital in York".
ELSEWHERE = regex.compile(
    r"(?r)(?:\b(?:taken|flown|airlifted|transported|transferred|rushed|moved) [^.;]*\bto\b[^.;]*|\d,? (?:of|from) )$"
)
MOVED = 0.15
# A vote halves this far into the text, in characters, since an article says early where it is.
HALF_WAY = 1000
# Towns this near each other vote together, and the winners need this share of the votes.
TOGETHER_KILOMETRES, MAJORITY, FEWEST_VOTES = 40, 0.5, 0.1


class Located(NamedTuple):
    """A place's value, and the words that gave it."""

    value: dict[str, Any]
    span: Span


Found = tuple[Mention, Place]


def place_of(document: Document, span: Span) -> dict[str, Any] | None:
    """The narrowest place that a span names: its name, country, latitude, longitude and precision.

    None where it names no place, or one of several that the rest of the text does not tell apart.
    """
    places = text_places(document.text)
    mentions = _named_in(places, span)
    found = _resolved(places, mentions)
    return _located(min(found, key=_breadth)).value if found else None


def main_place(document: Document) -> Located | None:
    """The place that an article is about, by its dateline and the places that it names most and first."""
    return event_place(document, ())


def event_place(document: Document, events: Sequence[Event]) -> Located | None:
    """Where the event with these mentions happened.

    That is the town that its Place arguments name. Where they name a street, a bar or nothing, it is the article's
    town, and where they name an area, it is the article's town in that area or else the area.
    """
    places = text_places(document.text)
    spans = [each.span for event in events for each in event.arguments if each.role.casefold() in PLACE_ROLES]
    mentions = [mention for span in spans for mention in _named_in(places, span)]
    own = sorted({document.sentences[document.sentence_index(each.trigger)] for each in events if document.sentences})
    beside = {mention.span for sentence in own for mention in places.within(sentence)}
    named = _resolved(places, mentions)
    if towns := [each for each in named if each[1].level == CITY]:
        return _located(_elected(document.text, towns, beside) or towns[0])
    if not named and any(places.reading(each).is_listed and each.cue >= LIKELY for each in mentions):
        return None
    candidates = _resolved(places, places.around(events[0].trigger[0] if events else 0))
    # "In Chile", where the event is first told, outranks a dateline in Paris.
    opening = _resolved(places, (each for each in places.within(own[0]) if not each.is_dateline)) if own else []
    areas = named or [each for each in opening if _says_where(each) and all(_fit(each, other) for other in opening)]
    area = min(areas, key=_breadth, default=None)
    if area:
        candidates = [each for each in candidates if area[1].holds(each[1]) and each[1] != area[1]]
    towns = [each for each in candidates if each[1].level in (CITY, COUNTY)]
    told = [each for each in towns if each in opening and each[0].cue >= LIKELY]
    if town := _elected(document.text, towns, beside) or _elected(document.text, told, beside):
        return _located(town)
    # Where the towns disagree, an area will do only if it holds the first of them.
    first = [each[1] for each in towns if each[0].cue >= LIKELY][:1]
    for level in (REGION, COUNTRY):
        holding = [each for each in candidates if each[1].level == level and all(map(each[1].holds, first))]
        if winner := _elected(document.text, holding, beside):
            return _located(winner)
    return _located(area) if area else None


def _named_in(places: TextPlaces, span: Span) -> list[Mention]:
    """Without adjectives, and without the town in "Boston Market" unless the span is no more than that name."""
    mentions = [each for each in places.within(span) if each.is_qualified or not each.is_context]
    return [each for each in mentions if each.cue > DOUBTFUL or each.span == tuple(span)]


def _resolved(places: TextPlaces, mentions: Iterable[Mention]) -> list[Found]:
    usable = (each for each in mentions if each.is_qualified or not each.is_context)
    return [(each, place) for each in usable if (place := places.reading(each).place)]


def _breadth(found: Found) -> int:
    return LEVELS.index(found[1].level)


def _says_where(found: Found) -> bool:
    mention, place = found
    return place.level not in (CITY, COUNTY) and mention.cue >= LIKELY and not mention.is_context


def _fit(first: Found, second: Found) -> bool:
    return first[1].holds(second[1]) or second[1].holds(first[1]) or second[0].cue < LIKELY


def _elected(text: str, found: Sequence[Found], beside: set[Span]) -> Found | None:
    """The place with most votes in the group of neighbours that has a majority, with its strongest mention."""

    def vote(mention: Mention) -> float:
        standing = DATELINE if mention.is_dateline else OWN_SENTENCE if mention.span in beside else 1
        is_left = ELSEWHERE.search(text, max(mention.span[0] - 2 * NEIGHBOURS, 0), mention.span[0])
        return (MOVED if is_left else standing) * mention.cue**2 / (1 + mention.span[0] / HALF_WAY)

    votes: dict[Place, float] = defaultdict(float)
    for mention, place in found:
        votes[place] += vote(mention)
    groups = [[other for other in votes if place.kilometres_to(other) < TOGETHER_KILOMETRES] for place in votes]
    group = max(groups, key=lambda group: sum(map(votes.__getitem__, group)), default=[])
    if sum(map(votes.__getitem__, group)) <= max(MAJORITY * sum(votes.values()), FEWEST_VOTES):
        return None
    winner = max(group, key=lambda place: (place.level == CITY, votes[place]))
    return max((each for each in found if each[1] == winner), key=lambda each: vote(each[0]))


def _located(found: Found) -> Located:
    mention, place = found
    value = {
        "name": place.name,
        "country": country_names()[place.country],
        "latitude": place.latitude,
        "longitude": place.longitude,
        "precision": REGION if place.level == COUNTY else place.level,
    }
    return Located(value, mention.span)

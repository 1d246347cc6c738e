"""Which place a name means. A larger place is likelier, and so is one near the text's other places."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from eventlight.document import Span
from eventlight.places.gazetteer import ordinary_words
from eventlight.places.mentions import CERTAIN, DOUBTFUL, FAIR, LIKELY, POSSIBLE, Mention, find_mentions
from eventlight.places.place import CITY, COUNTRY, COUNTY, Place

# How many times likelier a place is for another of the text that is near it, in its region or in its country.
NEAR, SAME_REGION, SAME_COUNTRY, NAMED_COUNTRY = 600, 150, 4, 40
NEAR_KILOMETRES, SAME_KILOMETRES = 80, 25
# How many times the weight of the next a place must have.
LEAD = 10
# A name may also be that of a quarter, a bar or a person. This is that reading's weight, by the mention's cue. The
# text's other places help it, as they would help a suburb.
UNLISTED = {CERTAIN: 50, LIKELY: 80, FAIR: 3_000, POSSIBLE: 20_000, DOUBTFUL: 100_000}
UNLISTED_ORDINARY, UNLISTED_HELP, FAMOUS = 30_000, 200, 200_000
MOST_NEIGHBOURS, LEAST_SHARE = 40, 0.002


class Reading(NamedTuple):
    """`place` is None where the text does not decide. `is_listed` says that the name is some place's all the same."""

    place: Place | None
    is_listed: bool


class TextPlaces:
    """A text's mentions, each read on request."""

    def __init__(self, text: str) -> None:
        self.mentions = find_mentions(text)
        self.datelines = [each for each in self.mentions if each.is_dateline][:1]
        self._starts = [each.span[0] for each in self.mentions]
        self._readings: dict[Span, Reading] = {}

    def within(self, span: Span) -> list[Mention]:
        """The mentions that overlap a span."""
        first, last = (bisect_left(self._starts, offset) for offset in span)
        return [each for each in self.mentions[max(first - 1, 0) : last] if each.span[1] > span[0]]

    def around(self, offset: int) -> list[Mention]:
        """The dateline and the nearest mentions, which in an article are all."""
        middle = bisect_left(self._starts, offset)
        near = self.mentions[max(middle - MOST_NEIGHBOURS, 0) : middle + MOST_NEIGHBOURS]
        return [each for each in self.datelines if each not in near] + near

    def reading(self, mention: Mention) -> Reading:
        if mention.span not in self._readings:
            self._readings[mention.span] = self._read(mention)
        return self._readings[mention.span]

    def _read(self, mention: Mention) -> Reading:
        by_name = defaultdict(list)
        for each in self.around(mention.span[0]):
            by_name[each.key].append(each)
        same = by_name.pop(mention.key, [mention])
        places = mention.places if mention.is_qualified else _narrowest(same)
        if not places:
            return Reading(None, False)
        others = [pair for group in by_name.values() for pair in _shares(group)]
        weights = {place: weight * _support(place, others) for place, weight in places.items()}
        best = max(weights, key=weights.__getitem__)
        rival = max((weight for place, weight in weights.items() if not _is_same(best, place)), default=0)
        elsewhere = min(sum(share for place, share in others if place.level != COUNTRY), 1)
        unlisted = _unlisted(same) * (1 + UNLISTED_HELP * elsewhere * (best.population < FAMOUS))
        is_listed = any(each.is_qualified for each in same) or sum(weights.values()) > unlisted
        return Reading(best if is_listed and weights[best] >= LEAD * rival else None, is_listed)


@lru_cache(maxsize=8)
def text_places(text: str) -> TextPlaces:
    return TextPlaces(text)


def _narrowest(same: list[Mention]) -> Mapping[Place, float]:
    """A bare "Paris" is the one that the text has given a region, or has in its dateline."""
    surest = [each for each in same if each.is_qualified] or [each for each in same if each.is_dateline] or same
    return {place: weight for each in surest for place, weight in each.places.items()}


def _unlisted(same: list[Mention]) -> float:
    cue = max(each.cue for each in same)
    return max(UNLISTED[cue], UNLISTED_ORDINARY * (cue < CERTAIN and same[0].key in ordinary_words()))


def _shares(same: list[Mention]) -> Iterator[tuple[Place, float]]:
    """How likely a name is each of its places, by itself."""
    places, cue = _narrowest(same), max(each.cue for each in same)
    total = sum(places.values()) + _unlisted(same)
    return ((place, share) for place, weight in places.items() if (share := cue * weight / total) > LEAST_SHARE)


def _support(place: Place, others: list[tuple[Place, float]]) -> float:
    local = national = 1.0
    for other, share in others:
        is_point = {place.level, other.level} <= {CITY, COUNTY}
        if is_point and abs(place.latitude - other.latitude) < 1 and place.kilometres_to(other) < NEAR_KILOMETRES:
            local += share * NEAR
        if place.country == other.country:
            is_inside = COUNTRY == place.level != other.level or place.region == other.region
            local += share * SAME_REGION * is_inside
            national += share * (NAMED_COUNTRY if other.level == COUNTRY else SAME_COUNTRY)
    return local * national


def _is_same(first: Place, second: Place) -> bool:
    """GeoNames may list a town beside its township, and a country of one city as both."""
    return first == second or (first.country == second.country and first.kilometres_to(second) < SAME_KILOMETRES)

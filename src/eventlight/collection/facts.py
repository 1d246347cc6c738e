"""One cell's value from all the claims about it, and the values that disagree with it."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from eventlight.collection.columns import PARTICIPANTS
from eventlight.collection.days import INFERRED
from eventlight.collection.entities import is_part_of, name_key
from eventlight.collection.tolls import IMPLIED
from eventlight.event_words import SURE, is_pronoun

PRECISIONS = ("city", "region", "country")
SAME_PLACE_KILOMETRES, REGION_KILOMETRES, KILOMETRES_A_DEGREE = 40, 800, 111.2
# A name is in the cell if it has this share of the best name's support.
LEAST_SUPPORT = 0.5
# Where fewer of the event's sources fill a role at all, a description in it is mostly a mistake.
LEAST_TOLD = 0.25


@dataclass(frozen=True)
class Said:
    """A stored claim. Near-copies have one `source`. `day` and `time` are its document's, whose `number` rises."""

    column: str
    kind: str
    value: Any
    score: float
    name: str | None
    entity_type: str | None
    source: int
    number: int
    day: str | None
    time: float | None = None


class Fact(NamedTuple):
    value: Any
    others: list[Any]


def support(claims: Iterable[Said]) -> float:
    """Each source counts once. Saying it again adds a little, which settles a tie within one."""
    scores = defaultdict(list)
    for claim in claims:
        scores[claim.source].append(claim.score)
    return sum(max(own) + 0.3 * (1 - 1 / len(own)) for own in scores.values())


def _grouped(claims: Iterable[Said], key: Callable[[Said], Hashable]) -> list[list[Said]]:
    """From the best supported down. A tie keeps the order in which the claims were made."""
    groups = defaultdict(list)
    for claim in claims:
        groups[key(claim)].append(claim)
    return sorted(groups.values(), key=lambda own: -support(own))


def overlaps(first: Mapping[str, str], second: Mapping[str, str]) -> bool:
    return first["start"] <= second["end"] and second["start"] <= first["end"]


def merged_date(claims: Sequence[Said], first_reported: str | None = None) -> Fact:
    """The days that the best supported claims have in common. A source counts against any day after its own."""
    if (stated := [each for each in claims if each.score > INFERRED]) and len(stated) < len(claims):
        # A day that was only inferred may narrow a stated range, and disputes nothing.
        wide, others = merged_date(stated, first_reported)
        inside = [each for each in claims if each.score <= INFERRED and overlaps(each.value, wide)]
        return Fact(merged_date(inside, first_reported).value if inside else wide, others)
    ranges = [own[0].value for own in _grouped(claims, lambda claim: (claim.value["start"], claim.value["end"]))]
    reported = {claim.source: claim.day for claim in reversed(claims) if claim.day and first_reported}

    def covering(day: str) -> list[Said]:
        return [claim for claim in claims if claim.value["start"] <= day <= claim.value["end"]]

    def merit(day: str) -> float:
        return support(covering(day)) - sum(each < day for each in reported.values())

    # The day that most ranges share is the first day of one of them.
    agreed = covering(max((each["start"] for each in ranges), key=merit))
    start, end = max(each.value["start"] for each in agreed), min(each.value["end"] for each in agreed)
    value = {"start": start, "end": first_reported if first_reported and start <= first_reported < end else end}
    return Fact(value, [each for each in ranges if not overlaps(each, value)])


def are_apart(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    """Whether two places cannot both be right. A region is taken to hold the towns near its middle."""
    if first["country"] != second["country"]:
        return True
    if "country" in (precisions := {first["precision"], second["precision"]}):
        return False
    east = (first["longitude"] - second["longitude"] + 180) % 360 - 180
    degrees = math.hypot(first["latitude"] - second["latitude"], east * math.cos(math.radians(first["latitude"])))
    return degrees * KILOMETRES_A_DEGREE > (REGION_KILOMETRES if len(precisions) > 1 else SAME_PLACE_KILOMETRES)


def merged_place(claims: Sequence[Said], sources: int) -> Fact:
    """The narrowest of the places that fit the most claims. None where a few articles only mention each in passing."""
    groups = _grouped(claims, lambda claim: tuple(claim.value.values()))
    places = [own[0].value for own in groups]
    if not (told := [own[0].value for own in groups if _is_told(own[0].value, claims, sources)]):
        return Fact(None, places)

    def fitting(place: Mapping[str, Any]) -> float:
        return support(claim for claim in claims if not are_apart(place, claim.value))

    countries = (own[0].value["country"] for own in _grouped(claims, lambda claim: claim.value["country"]))
    inside = next(own for country in countries if (own := [each for each in told if each["country"] == country]))
    least = max((fitting(each) for each in inside if each["precision"] == "region"), default=0) / 2
    likely = [each for each in inside if fitting(each) >= least]
    value = max(likely, key=lambda place: (-PRECISIONS.index(place["precision"]), fitting(place)))
    return Fact(value, [each for each in places if are_apart(each, value)])


def _is_told(place: Mapping[str, Any], claims: Sequence[Said], sources: int) -> bool:
    """Whether a source names it as the event's own, or enough of them name it or a place in it."""
    narrow = PRECISIONS[: PRECISIONS.index(place["precision"]) + 1]
    own = [each for each in claims if each.value["precision"] in narrow and not are_apart(place, each.value)]
    return any(each.score >= SURE for each in own) or len({each.source for each in own}) >= LEAST_TOLD * sources


def latest_number(claims: Sequence[Said]) -> Fact:
    """A later toll replaces an earlier one. Among those of one time most sources decide, and then the larger number."""

    def moment(claim: Said) -> tuple[str, float]:
        return (claim.day, claim.time or 0) if claim.day else ("", claim.number)

    # A later story of one victim is no new toll.
    tolls = [each for each in claims if each.value != 1 or each.score > IMPLIED]
    tolls = tolls if any(each.value for each in tolls) else list(claims)
    latest = max(map(moment, tolls))
    last = [claim for claim in tolls if moment(claim) == latest]
    groups = _grouped(last, lambda claim: str(claim.value))
    value = max(groups, key=lambda own: (len({each.source for each in own}), _amount(own[0].value)))[0].value
    others = _grouped((each for each in claims if each.value != value), lambda claim: str(claim.value))
    return Fact(value, [own[0].value for own in others])


def _amount(value: Any) -> float:
    return value["amount"] if isinstance(value, dict) else value


def merged_names(claims: Sequence[Said], sources: int) -> Fact:
    """The names that enough sources give, each at its fullest. Without a name, the best description."""
    sure = [each for each in claims if each.score >= SURE]
    written = {each.name: None for each in sure if each.name}
    names = sorted(written, key=lambda name: (-len(name_key(name).split()), name.isupper()))
    fullest = {name: next(other for other in names if is_part_of(name, other)) for name in names}
    if groups := _grouped((each for each in sure if each.name), lambda claim: fullest[claim.name or ""]):
        least = LEAST_SUPPORT * support(groups[0])
        ranked = [(fullest[own[0].name or ""], support(own) >= least) for own in groups]
        return Fact([name for name, kept in ranked if kept], [name for name, kept in ranked if not kept])
    described = _grouped((each for each in sure if not is_pronoun(each.value)), lambda c: name_key(c.value))
    is_told = len({each.source for each in sure}) >= LEAST_TOLD * sources
    return Fact([own[0].value for own in described[:1] if is_told], [])


def merged_role(claims: Sequence[Said], rivals: Sequence[Said], sources: int) -> Fact:
    """Without the names that are far more often in another role, whose claims are `rivals`: a victim is no culprit.

    Agents and Patients are read from any verb, so for them the other role need only be likelier, and one source of many
    is too few.
    """
    is_general = claims[0].column in PARTICIPANTS

    def naming(name: str, side: Sequence[Said]) -> list[Said]:
        return [each for each in side if each.name and (is_part_of(each.name, name) or is_part_of(name, each.name))]

    def is_weak(name: str) -> bool:
        own = naming(name, claims)
        is_alone = is_general and len({each.source for each in own}) == 1 and LEAST_TOLD * sources > 1
        return is_alone or support(own) < support(naming(name, rivals)) * (1 if is_general else LEAST_SUPPORT)

    weak = list(filter(is_weak, dict.fromkeys(each.name for each in claims if each.name and each.score >= SURE)))
    value, others = merged_names([each for each in claims if each.name not in weak], sources)
    return Fact(value, others + weak)

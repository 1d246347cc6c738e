"""The number that one document gives for a role, from all that its sentences count."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from eventlight.collection.casualties import DEAD, EITHER, HURT, PEOPLE, Count, counts_in, fate_of, signs_in
from eventlight.document import Argument, Document, Event, Span
from eventlight.event_words import is_sure
from eventlight.schema.scores import overlap

# The score of a count that is spelt out, and of the 1 that "he died" or "the funeral" implies.
COUNTED, IMPLIED = 0.9, 0.5
# Later sentences wander off to other events, so only this many can imply a casualty.
SIGN_SENTENCES = 12
ONE = re.compile(r"(?i)\b(?:one|1|only)\b(?!-| of\b)")
# A quotation, or a count of many events together: "the city's ninth death this year".
ASIDE = re.compile(
    r"(?i)^[\"\u201c]|\b(?:(?:this|last|each|every|per) (?:year|month)|past (?:\w+ )?(?:year|month)s?|so far this"
    r"|on average|annually|separate|unrelated|citywide|nationwide|stat(?:istic)?s)\b"
)
LONGEST_SENTENCE, NEXT_WORD = 1000, re.compile(r"\W*\w*")


class Toll(NamedTuple):
    value: float
    spans: tuple[Span, ...]
    score: float


def tolls(
    document: Document, mentions: Sequence[Event], kinds: Mapping[str, str], sentences: Sequence[Span]
) -> Iterator[tuple[str, Toll]]:
    """Each number role's. `sentences` are those that tell of this event."""
    fates = {role: fate_of(role) for role, kind in kinds.items() if kind == "number"}
    arguments = {(part.role, part.span): part for each in mentions for part in each.arguments}.values()
    parts = [each for each in arguments if isinstance(each.value, int | float) and is_sure(each)]
    people = [each for each in parts if fates.get(each.role)]
    casualties = _casualties(document, mentions, sentences, people) if any(fates.values()) else {}
    for role, fate in fates.items():
        if toll := (casualties.get(fate) if fate else _most_told([each for each in parts if each.role == role])):
            is_counted = toll.value != 1 or any(ONE.search(document.text, *span) for span in toll.spans)
            yield role, toll if is_counted else toll._replace(score=IMPLIED)


def _most_told(parts: Sequence[Argument]) -> Toll | None:
    """Two mentions of one event tell of the same people or things, so their numbers are never added."""
    votes: dict[Any, list[Argument]] = defaultdict(list)
    for each in parts:
        votes[each.value].append(each)
    if not votes:
        return None
    value = max(votes, key=lambda value: (value != 1, sum(each.score or 1 for each in votes[value])))
    return Toll(value, tuple(each.span for each in votes[value]), max(each.score or 1 for each in votes[value]))


def _casualties(
    document: Document, mentions: Sequence[Event], sentences: Sequence[Span], people: Sequence[Argument]
) -> dict[str, Toll | None]:
    text, triggers = document.text, defaultdict(list)
    for each in mentions:
        triggers[document.sentence_index(each.trigger)].append(each.trigger)
    sentences = [(start, min(end, start + LONGEST_SENTENCE)) for start, end in sentences]
    sentences = [
        each for each in sentences if overlap(each, mentions[0].trigger) or not ASIDE.search(text[slice(*each)])
    ]
    told = [counts_in(text, each, triggers[document.sentence_index(each)]) for each in sentences]
    # That someone "was hit" makes a casualty only where the reader has found one.
    told = [[each for each in own if each.fate != EITHER or people] for own in told]
    signs = [sign for each in sentences[:SIGN_SENTENCES] for sign in signs_in(text, each)]
    dead, hurt, total = (_best(told, fate) for fate in (DEAD, HURT, EITHER))
    if not (dead or hurt or total) and (read := _as_read(text, people, signs)):
        return read
    dead = dead or _implied(signs, DEAD)
    lost = dead.value if dead else 0
    if hurt and lost and hurt.value <= lost and not any(map(_has_survivor, told)):
        hurt = None
    if total and total.value > 1:
        is_further = any(each.is_further for own in told for each in own if each.span in total.spans)
        if (left := total.value - lost * (not is_further)) > (hurt.value if hurt else 0):
            hurt = total._replace(value=left)
    if not hurt and not lost:
        one = [each for each in people if fate_of(each.role) == HURT and each.value == 1]
        hurt = total or _implied(signs, HURT) or _most_told(one)
    return {DEAD: dead, HURT: hurt}


def _as_read(text: str, people: Sequence[Argument], signs: Sequence[Count]) -> dict[str, Toll | None]:
    """The reader's own counts of several people, for a text that has none of the usual words."""
    ends = ((NEXT_WORD.match(text, each.span[1]) or [""])[0] for each in people)
    phrases = (text[slice(*each.span)] + end for each, end in zip(people, ends, strict=True))
    several = [each for each, phrase in zip(people, phrases, strict=True) if each.value != 1 and PEOPLE.search(phrase)]
    dead, hurt = (_most_told([each for each in several if fate_of(each.role) == fate]) for fate in (DEAD, HURT))
    # A text that tells of deaths says so somewhere.
    if not any(each.fate == DEAD for each in signs):
        dead, hurt = None, hurt or dead
    return {DEAD: dead, HURT: hurt} if several else {}


def _best(told: Sequence[Sequence[Count]], fate: str) -> Toll | None:
    """The early sentences count most. "A man died" is no word against "three died"."""
    votes, counts = defaultdict[float, float](float), defaultdict[float, list[Count]](list)
    for place, own in enumerate(told):
        if own := [each for each in own if each.fate == fate and (each.value or not each.is_further)]:
            added = [max(own, key=lambda each: each.value)]
            added += [each for each in own if each.is_further and own.index(each) > own.index(added[0])]
            value = sum(each.value for each in added)
            votes[value] += 1 / (1 + place / 3)
            counts[value] += added
    if not votes:
        return None
    value = max(votes, key=lambda value: (min(value, 2), votes[value]))
    return Toll(value, tuple(each.span for each in counts[value]), COUNTED)


def _implied(signs: Sequence[Count], fate: str) -> Toll | None:
    """Nothing where one of the signs leaves the number open, as "dozens were killed" does."""
    own = [each for each in signs if each.fate == fate]
    return Toll(1, (own[0].span,), IMPLIED) if own and all(each.value for each in own) else None


def _has_survivor(sentence: Sequence[Count]) -> bool:
    """Whether someone is hurt who is not among the dead, as "he was taken to hospital and died" is."""
    dead = [each for each in sentence if each.fate == DEAD and each.value]
    return any(
        each.fate == HURT and (each.is_further or (dead and (each.value > 1 or (each.is_new and dead[0].is_new))))
        for each in sentence
    )

"""How many died and how many were hurt, by the words of one sentence.

A schema's few examples show the reader who a casualty is, but seldom which kind. In English that rests on a few words,
whatever the event was, so the roles that count the dead and the hurt are filled from those words.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eventlight.document import Span
from eventlight.schema.counts import count_of
from eventlight.schema.event_types import name_words
from eventlight.schema.numerals import numerals

DEAD, HURT, EITHER = "dead", "hurt", "either"
ROLE_NAMES = {DEAD: "killed|dead|died|deaths|fatalities|death toll", HURT: "injured|wounded|hurt|injuries"}
OF_PEOPLE = r"(?:(?:num|number|n|total|of|people|persons|count) ?)*"
# What is said of them, and what is done to them.
STATES = {
    DEAD: r"killed|dead|died|dies?|slain|deceased|perished|drowned|murdered|fatally(?: \w+)?|to death|fatalities"
    r"|lost (?:his|her|their) li(?:fe|ves)|succumbed|(?:deaths|bodies)(?! of\b)",
    HURT: r"injured|wounded|hurt|hospitali[sz]ed|recovering|treated|survived|injuries"
    r"|(?<=ed )(?:[\w-]+ ){1,3}(?:injuries|wounds)|in (?:\w+ ){1,3}condition|(?:in|to) (?:[\w-]+ ){0,2}hospitals?",
}
ACTS = {
    DEAD: r"kill(?:s|ed|ing)|murder(?:ed|ing)|fatally \w+|(?:deaths?|bodies|body|(?<!ering the )li(?:fe|ves)) of"
    r"|claim(?:s|ed|ing)(?=(?: \S+){1,4} lives)"
    r"|(?:toll|number of (?:people )?(?:dead|killed|deaths)) (?:\S+ ){0,8}?(?:to|at|is|reached|passed|topped)",
    HURT: r"injur(?:es|ed|ing)|wound(?:s|ed|ing)|hurt(?:s|ing)?",
}
# Words that imply a casualty without counting one.
SIGNS = {
    DEAD: r"kill(?:s|ed|ing)|dead|die[ds]|death|(?<!non-)fatal(?:ly)?|slain|slaying|deceased|succumbed|autopsy|funeral",
    HURT: r"injur\w+|wound\w*|hurt|hospital\w*|condition|surgery|recover(?:ing|y)|survived?",
}
LINKING = r"was|were|is|are|ha[sd]|have|been|being|remain(?:s|ed)?|got"
BETWEEN = (
    rf"{LINKING}|\w+ly|also|later|now|all|both|found|left|reported|pronounced|confirmed|listed|taken|rushed|transported"
    "|suffered|sustained"
)
HAS_LINK = re.compile(rf"\b(?:{LINKING})\b")
IS_PASSIVE = re.compile(r"\b(?:was|were|is|are|been|being|got)\b")
PLURAL, SINGULAR = re.compile(r"\b(?:were|are|have)\b"), re.compile(r"\b(?:was|is|has|dies|remains)\b")
# A subject reaches back to the last of these, and an object on to the first of those.
BEFORE_SUBJECT = re.compile(
    r"(?i)\b(?:said|says?|that|after|before|when|where|while|but|which|as(?! well| many)|le(?:ft|aves?|aving)|sen[dt]s?"
    r"|f[io]u?nd|confirm(?:s|ed)?|report(?:s|ed)?)\b|[;|\n\u201c\"\u2013\u2014]|:\s|\s--?\s"
    r"|^(?:on|at|in|around|by|early|late|according)\b[^,]*,"
)
ASIDE = re.compile(r"\s?(?:[\u2013\u2014(]|\s--?\s)[^\u2013\u2014(]*(?:[\u2013\u2014)]|\s-+)$")
AFTER_OBJECT = re.compile(
    r"(?i)\s(?:and\s(?:\w+ly\s|then\s)?\w+(?:ed|ing|urt)|in|at|on|during|before|after|when|while|then|with|near|outside|last"
    r"|early|late|\w+day)\b|[.;:,\n](?!\d)"
)
HEDGES = (
    r"(?:(?:at least|more than|over|about|around|nearly|some|up to|as many as"
    r"|a total of|all|only|the other|between)\s)*"
)
OPENS_PHRASE = re.compile(r"(?i)(?:an?|another|the|his|her|their|no\s?\w*|he|she|both|\w+sel(?:f|ves))\b")
LAST_WORDS = re.compile(r"[\w,]*\w(?: [a-z][\w-]*){0,2}")
PARTICIPLE = re.compile(r"(?:ed|t|ck|n)$")
IS_NEW = re.compile(r"(?i)(?:an?|one|1|his|her|their)\s")
FURTHER = re.compile(r"(?i)\b(?:others?|another|more|additional|else|second|third|fourth|fifth|\w+self)\b(?! than)")
PEOPLE = re.compile(
    r"(?i)\b(?:people|\w*m[ae]n|child(?:ren)?|(?:person|other|victim|teen|boy|girl|kid|male|female|adult|youth|friend"
    r"|son|wife|husband|baby|individual|\w+-old|\w+(?:er|or|ist|ian|ent))s?|deput(?:y|ies))\b"
)
NO_PEOPLE = re.compile(
    r"(?i)\b(?:time|second|minute|hour|day|week|month|year|block|mile|count|percent)s?\b(?![-\s]old)|\by\.o\b|\bo.clock"
)
# What else is killed or hurt.
NO_VICTIMS = re.compile(
    r"(?i)\b(?:cattle|livestock|sheep|fish|deer|businesses|companies"
    r"|(?:animal|cow|pig|goat|horse|dog|cat|bird|chicken|elephant|whale|dolphin|tree|job|firm)s|crops?)\b"
)
PERSON = re.compile(r"(?i)\b(?:he|she|him|his|her)\b")
# These say that someone is hurt only in a sentence about a person.
CARE = re.compile(r"(?i)hospitals?|condition|recovery")
MANY = r"dozens|scores|hundreds|thousands|many|several|multiple|numerous|some|people|unknown"
OPEN_BEFORE = re.compile(rf"(?i)\b(?:(?:{MANY})(?: \w+){{0,2}}|(?:were|are|have)(?: \w+)?) $")
OPEN_AFTER = re.compile(rf"(?i) (?:toll|{MANY})\b")
UNREAL = re.compile(
    r"(?i)n['\u2019]t\b|\b(?:not|no|none|never|could|would|might|(?-i:may)|can|will|if|(?:nearly|almost)(?! \d)|thought"
    r"|threat\w*|attempt\w*|whether)\b"
)
# A year, an address, a size or an age.
NO_COUNT = re.compile(
    r"(?:19|20)\d\d(?:,| M(?:rs?|s)\b)|\d+ (?:[A-Z]\S* ){1,3}(?:Street|St|Avenue|Ave|Road|Rd|Drive|Lane|Blvd)\b"
    r"|(?:an? (?:\w+ )?)?\d+ ?(?:mm|cm|km|yrs?|yo)\b"
)
LONGEST_PHRASE, NEAR = 150, 30


def _by_fate(patterns: dict[str, str]) -> str:
    return "(?:" + "|".join(f"(?P<{fate}>{pattern})" for fate, pattern in patterns.items()) + r")\b"


# "Were hit and killed", "was beaten to death".
LINK = rf"\s(?P<link>(?:(?:{BETWEEN})\s|(?:{LINKING})\s(?:\w+ly\s)?\w+\sand\s|\w+\s(?=to death)){{0,6}}?)"
STATE = re.compile(f"(?i)(?<!number of)(?<!number of people){LINK}{_by_fate(STATES)}")
PASSIVE = re.compile(rf"(?i){LINK}\Z")
ACT, SIGN = re.compile(rf"(?i)\b{_by_fate(ACTS)}"), re.compile(rf"(?i)\b{_by_fate(SIGNS)}")


class Count(NamedTuple):
    """People of one fate. `is_new` is true of "a man" and not of "he", and `is_further` of "two others"."""

    fate: str
    value: float
    span: Span
    is_new: bool = False
    is_further: bool = False


class Cue(NamedTuple):
    """`link` is the verbs between it and its subject. One that `acts` may have an object instead."""

    start: int
    end: int
    fate: str
    link: str | None = None
    acts: bool = False


def fate_of(role: str) -> str | None:
    """Whether a role's name asks for the dead or the hurt."""
    words = name_words(role)
    fits = (fate for fate, names in ROLE_NAMES.items() if re.fullmatch(f"{OF_PEOPLE}(?:{names}) ?{OF_PEOPLE}", words))
    return next(fits, None)


def counts_in(text: str, sentence: Span, triggers: Sequence[Span]) -> list[Count]:
    """Each cue's subject or object. Those of the event's `triggers`, as in "four were hit", may be of either fate."""
    start, words, found, done = sentence[0], " " + text[slice(*sentence)], [], 0
    for cue in _cues(words, [(left - start + 1, right - start + 1) for left, right in triggers]):
        if cue.start < done:
            continue
        if cue.acts and not IS_PASSIVE.search(cue.link or "") and (count := _object(words, cue)):
            found += [] if UNREAL.search(words, max(cue.start - NEAR, done), cue.start) else [count]
            done = count.span[1]
        elif cue.link is not None:
            count = _subject(words, done, cue)
            found += [count] if count else []
            done = cue.end
    found = [each for each in found if not NO_VICTIMS.search(words, *each.span)]
    found = [each for each in found if each.fate != EITHER or _are_people(words[slice(*each.span)], each.value)]
    return [each._replace(span=(start + each.span[0] - 1, start + each.span[1] - 1)) for each in found]


def signs_in(text: str, sentence: Span) -> Iterator[Count]:
    """Words such as "funeral" and "surgery". Each implies one casualty, or an unknown number, which is given as 0."""
    words = text[slice(*sentence)]
    has_person = PEOPLE.search(words) or PERSON.search(words)
    for found in SIGN.finditer(words):
        before, after = words[max(found.start() - NEAR, 0) : found.start()], words[found.end() : found.end() + NEAR]
        is_about_people = not NO_VICTIMS.search(before + after) and (has_person or not CARE.fullmatch(found[0]))
        if is_about_people and not UNREAL.search(before):
            is_open = OPEN_BEFORE.search(before) or OPEN_AFTER.match(after)
            yield Count(
                found.lastgroup or "", int(not is_open), (sentence[0] + found.start(), sentence[0] + found.end())
            )


def _are_people(phrase: str, count: float) -> bool:
    """In a list each must be, or "a revolver and the bullet" would count as two."""
    is_list = count > 1 and not any(each.value > 1 for each in numerals(phrase))
    parts = phrase.split(" and ")[:2] if is_list else [phrase]
    return all(PEOPLE.search(part) or (is_list and part.endswith("self")) for part in parts)


def _cues(words: str, triggers: Sequence[Span]) -> list[Cue]:
    cues = {each.end(): Cue(*each.span(), each.lastgroup or "", each["link"]) for each in STATE.finditer(words)}
    for each in ACT.finditer(words):
        cues[each.end()] = cues.get(each.end(), Cue(*each.span(), each.lastgroup or ""))._replace(acts=True)
    for left, right in triggers:
        if not any(cue.start <= left < cue.end for cue in cues.values()):
            passive = PASSIVE.search(words, max(left - LONGEST_PHRASE, 0), left)
            cues[right] = Cue(passive.start() if passive else left, right, EITHER, passive and passive["link"], True)
    return sorted(cues.values(), key=lambda cue: cue.end)


def _subject(words: str, start: int, cue: Cue) -> Count | None:
    start, link = max(start, cue.start - LONGEST_PHRASE), cue.link or ""
    phrase = ASIDE.sub("", words[start : cue.start])
    while phrase:
        cut = max((each.end() for each in BEFORE_SUBJECT.finditer(phrase)), default=0)
        cut = len(phrase) - len(phrase[cut:].lstrip(" ,").removeprefix("and "))
        if not cut:
            break
        start, phrase = start + cut, phrase[cut:]
    # "A man was hit in the leg and taken to hospital".
    if not HAS_LINK.search(link) and (verb := HAS_LINK.search(phrase)) and phrase.endswith(" and"):
        phrase, link = phrase[: verb.start()].rstrip(), verb[0]
    if not _opens_phrase(phrase) or HAS_LINK.search(phrase.partition(",")[0]):
        # Of "police named the driver and two passengers", the last words.
        if not (number := next((each for each in numerals(phrase) if LAST_WORDS.fullmatch(phrase, each.start)), None)):
            is_one = phrase and SINGULAR.search(link) and not UNREAL.search(phrase)
            return Count(cue.fate, 1, (start, cue.end)) if is_one else None
        if phrase[: number.start].endswith(("in ", "since ")):
            return None
        start, phrase = start + number.start, phrase[number.start :]
    if NO_COUNT.match(phrase) or (value := count_of(phrase)) is None or (value and UNREAL.search(phrase[-NEAR:])):
        return None
    if value and SINGULAR.search(link):
        value = 1
    is_list = " and " in phrase and not PLURAL.search(link) and len(phrase.split()) > 8
    if (value == 1 and PLURAL.search(link)) or (
        value > 1 and (is_list or NO_PEOPLE.search(" ".join(phrase.split()[:3])))
    ):
        return None
    if cue.fate == EITHER and not PARTICIPLE.search(words, cue.start, cue.end):
        return None
    return Count(cue.fate, value, (start, cue.end), bool(IS_NEW.match(phrase)), bool(FURTHER.search(phrase)))


def _object(words: str, cue: Cue) -> Count | None:
    start = cue.end + 1
    rest = words[start : start + LONGEST_PHRASE]
    if words[cue.end : start] != " " or not _opens_phrase(rest):
        return None
    stop = AFTER_OBJECT.search(rest, _hedges(rest))
    phrase = rest[: stop.start()] if stop else rest
    value = count_of(phrase.removeprefix("all "))
    if value is None or NO_PEOPLE.search(phrase) or NO_COUNT.match(phrase):
        return None
    span = start, start + len(phrase)
    fate = DEAD if phrase.endswith((" dead", " to death")) else cue.fate
    return Count(fate, value, span, bool(IS_NEW.match(phrase)), bool(FURTHER.search(phrase)))


def _hedges(phrase: str) -> int:
    found = re.match(HEDGES, phrase, re.IGNORECASE)
    return found.end() if found else 0


def _opens_phrase(phrase: str) -> bool:
    first = next(numerals(phrase), None)
    return bool(OPENS_PHRASE.match(phrase) or (first and first.start <= _hedges(phrase)))

"""The names in a text that may be places, and how much the words around each say that it is one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import regex

from eventlight.document import Span
from eventlight.places.gazetteer import named, ordinary_words
from eventlight.places.index import ABBREVIATION, ADJECTIVE, LARGE
from eventlight.places.place import CITY, COUNTRY, LEVELS, Place
from eventlight.places.spellings import AREA_WORDS, LETTERS, folded_word

MOST_WORDS, NEIGHBOURS, DATELINE_WITHIN = 6, 60, 1500
CERTAIN, LIKELY, FAIR, POSSIBLE, DOUBTFUL = 1.0, 0.9, 0.7, 0.5, 0.15

INSIDE_NAME = regex.compile(r"[ \u00a0]|[ ]?\r?\n|[-\u2010\u2011'\u2019\u2018]")
AFTER_SHORT_WORD = regex.compile(r"\.\s?")
JOINING_WORD = regex.compile(r"d[aeio]?s?|del|der|l[aeo]s?|[ae]l|e[ns]?|a[mn]|on|upon|under|of|the|and|sur|[siy]")
ENDING_WORDS = frozenset((*AREA_WORDS, "county"))
QUARTER = r"(?:(?:north|south)[- ]?(?:east|west)?|east|west)(?:ern)?|central|downtown|midtown|suburban|rural|greater"
# Each is a town somewhere, and has its capital for another reason.
NO_TOWN = regex.compile(
    rf"{QUARTER}|police|the|an?|o[fn]|in|at|to|as|by|s?he|we|it|is|was|are|one|no|so|but|and|many|most|m[ae]n"
    r"|march|april|may|june|july|august|\w+[ns]day|friday|city|county|university|college|god|christmas|english"
    r"|.* street|middle east|americas?|africa|asia|europe|pacific|atlantic|arctic|earth|mars|congress|senate|parliament"
    r"|capitol|assembly|academy|metro|gulf|bay|sea"
)
BEFORE = {
    CERTAIN: r"(?:city|town|village|suburb|port|capital|community|state|province|island|resort)(?: of|,)",
    LIKELY: rf"(?:in|near|outside|across|throughout|(?:{QUARTER}|outside|outskirts|coast) of)(?: the)?|{QUARTER}",
    POSSIBLE: r"at|of|from|to|into|around|hit|struck",
}
BEFORE_PATTERNS = {cue: regex.compile(rf"(?ri)\b(?:{words})\s+$") for cue, words in BEFORE.items()}
# A person's or a firm's name goes on: "Ronald Williams". A sentence's first word has its capital anyway.
NAME_BEFORE = regex.compile(
    r"(?r)(?:[\p{L}\d,] +\p{Lu}[\p{L}'\u2019]*[ -]|\b(?:\p{Lu}|Mrs?|Ms|Dr|Sgt|Lt|Capt|Gov)\. |\b\p{Lu}-)$"
)
LOCAL_AFTER = regex.compile(
    r"(?i)(?:['\u2019]s)?[ -](?:police|metro\w*|mayor|city|fire\w*|officers?|officials?|authorities|residents?"
    r"|man|woman|boy|girl|teen\w*|family|mother|father|area|based|neighbou?rhood|suburb|home|house|apartment"
    r"|(?:north|south|east|west)\w*)\b"
)
STREET_AFTER = regex.compile(
    r" (?:\p{Lu}\p{L}+ )?(?i:street|st|avenue|ave|road|rd|boulevard|blvd|drive|dr|lane|ln|way|parkway|highway|pike"
    r"|freeway|expressway|circle|terrace|square|river|and \p{L}+ (?:street|avenue|road))s?\b| (?:Court|Place|Trail)\b"
)
# Nor is the Gulf of Mexico in Mexico.
STREET_BEFORE = regex.compile(
    r"(?r)\b(?:(?i:block|corner|intersection) of (?:\p{Lu}[\p{L}.]* )?|(?:Gulf|Bay|Sea|Straits?) [Oo]f )$"
)
# "The Austin neighborhood" is a part of some town, where "an Austin neighborhood" is a part of Austin.
QUARTER_BEFORE = regex.compile(r"(?r)(?:\b[Tt]he|['\u2019]s) (?:\p{Lu}\p{L}*[ /])*$")
QUARTER_AFTER = regex.compile(r"(?:/\p{L}+)? neighbou?rhood\b(?! of\b)")
NAME_AFTER = regex.compile(r"[ ](?!(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|On\b|In\b|After\b)\p{Lu}")
PERSON_AFTER = regex.compile(r" (?:said|says|told|added|wrote)\b|, \d\d?,")
LIST_GOES_ON = regex.compile(r",? (?:and|or) (?:the )?\p{Lu}|, \p{Lu}")
BEFORE_AREA = regex.compile(r",\s?| \(| in (?:the )?| ")
LINE_START = regex.compile(r"(?r)(?:^|\n|[.:)|] |\d )[ \t]*$")
# After "PARIS" or "AURORA, Colo.": the agency and the day, and then a dash.
DATELINE_END = regex.compile(
    r"\.?(?:, [\p{L}. ]{2,20}?\d{0,2}(?:, \d{4})?)?\s*(?:\([^()\n]{1,40}\)\s*(?:[-\u2010-\u2015:|\u2022]|\s\p{Lu})?"
    r"|[\u2013-\u2015\u2022|]|--|>>|-\s|(?<=\s)-|(?<=\p{Lu}\p{Lu})[-:])"
)


@dataclass(frozen=True)
class Mention:
    """`cue`, from 0 to 1, is how sure the words around it make it that this is a place. `places` have their weights."""

    span: Span
    key: str
    places: Mapping[Place, float]
    cue: float
    is_dateline: bool = False
    # "Texas" in "Paris, Texas", and "Iraqi": they say where other places are.
    is_context: bool = False
    is_qualified: bool = False


def find_mentions(text: str) -> list[Mention]:
    words = list(LETTERS.finditer(text))
    mentions: list[Mention] = []
    place = 0
    while place < len(words):
        mention, place = _name_at(text, words, place)
        if mention:
            group, place = _with_areas(text, words, mention, place)
            first = _judged(text, group[0], group[-1].span[1])
            mentions += [first, *group[1:]]
    # One who is called "Mr. Jackson" once is no town in the rest of the text.
    people = {each.key for each in mentions if each.cue < 0}
    return [each for each in mentions if each.cue > (FAIR if each.key in people else 0)]


def _keys(text: str, words: list[regex.Match[str]], first: int) -> Iterator[tuple[str, int]]:
    """The folded names that may start at a word, each with the place of the next word."""
    key = ""
    for place in range(first, min(first + MOST_WORDS, len(words))):
        word = words[place][0]
        if place > first:
            before = words[place - 1]
            gap = text[before.end() : words[place].start()]
            if not (INSIDE_NAME.fullmatch(gap) or (len(before[0]) <= 2 and AFTER_SHORT_WORD.fullmatch(gap))):
                return
        key = f"{key} {folded_word(word)}".lstrip()
        if word[0].isupper() or (place > first and (word in ENDING_WORDS or gap in "'\u2019")):
            yield key, place + 1
        elif place == first or not JOINING_WORD.fullmatch(word):
            return


def _name_at(text: str, words: list[regex.Match[str]], first: int) -> tuple[Mention | None, int]:
    """The longest name that starts at a word, and the place of the word after it."""
    for key, after in reversed(list(_keys(text, words, first))):
        span = words[first].start(), words[after - 1].end()
        if after == first + 1 and (countries := named(key, ADJECTIVE)):
            return Mention(span, key, countries, POSSIBLE, is_context=True), after
        if (places := named(key)) and (len(key) > 2 or words[first][0].isupper()):
            return Mention(span, key, places, 0), after
    return None, first + 1


def _with_areas(text: str, words: list[regex.Match[str]], name: Mention, after: int) -> tuple[list[Mention], int]:
    """A name and the area after it, as in "Paris, Texas", each with the places that fit the other."""
    if name.is_context or after == len(words):
        return [name], after
    if not (gap := BEFORE_AREA.match(text, name.span[1])):
        return [name], after
    first = next((each for each in range(after, min(after + 3, len(words))) if words[each].start() == gap.end()), None)
    for key, last in reversed(list(_keys(text, words, first))) if first else ():
        span = gap.end(), words[last - 1].end()
        is_short = text[span[0] : span[1]].isupper() or text.startswith(".", span[1]) or len(key) > 3
        areas = {**named(key), **(named(key, ABBREVIATION) if is_short or gap[0] != " " else {})}
        areas = {area: weight for area, weight in areas.items() if area.level != CITY}
        # "North Poland" is not the region of Cameroon.
        if not areas or regex.fullmatch(QUARTER, key):
            continue
        pairs = [(area, place) for area in areas for place in name.places if _is_within(place, area)]
        if pairs and (gap[0] != " " or not NO_TOWN.fullmatch(name.key)):
            inner = {place: name.places[place] for _, place in pairs}
            outer = Mention(span, key, {area: areas[area] for area, _ in pairs}, CERTAIN, is_context=True)
            return [replace(name, places=inner, is_qualified=True), replace(outer, is_qualified=True)], last
        if gap[0].startswith(",") and _is_unlisted_town(text, name, key, span, areas):
            area = Mention(span, key, areas, CERTAIN, is_context=True, is_qualified=True)
            return [replace(name, places={}, is_qualified=True), area], last
    return [name], after


def _is_unlisted_town(text: str, name: Mention, key: str, span: Span, areas: Mapping[Place, float]) -> bool:
    """Whether "Moscow, Texas" is a town too small for the gazetteer, and not two places of a list."""
    if LIST_GOES_ON.match(text, span[1]) or max(name.places, key=name.places.__getitem__).level != CITY:
        return False
    if not named(key):
        return text.startswith(".", span[1]) or text[span[0] : span[1]].isupper()
    likeliest = max(named(key), key=named(key).__getitem__)
    return likeliest in areas and (likeliest.level != COUNTRY or max(name.places.values()) < LARGE)


def _is_within(place: Place, area: Place) -> bool:
    return LEVELS.index(place.level) < LEVELS.index(area.level) and area.holds(place)


def _judged(text: str, name: Mention, end: int) -> Mention:
    """With its cue, which is negative for a person's name. `end` is that of the area after it, if there is one."""
    if name.is_context:
        return name
    start = name.span[0]
    before = text[max(start - NEIGHBOURS, 0) : start]
    if start < DATELINE_WITHIN and not NO_TOWN.fullmatch(name.key) and _is_dateline(text, name, before, end):
        towns = {place: weight for place, weight in name.places.items() if place.level == CITY}
        is_country = any(place.level == COUNTRY for place in name.places)
        return replace(name, places=name.places if is_country else towns or name.places, cue=CERTAIN, is_dateline=True)
    if name.is_qualified:
        return replace(name, cue=CERTAIN)
    if QUARTER_AFTER.match(text, end) and QUARTER_BEFORE.search(before):
        return name
    if NO_TOWN.fullmatch(name.key) or STREET_AFTER.match(text, end) or STREET_BEFORE.search(before):
        return name
    cue = next((cue for cue, pattern in BEFORE_PATTERNS.items() if pattern.search(before)), None)
    is_local, is_known = LOCAL_AFTER.match(text, end), max(name.places.values()) >= LARGE
    if not is_local and (PERSON_AFTER.match(text, end) or (not cue and NAME_BEFORE.search(before))):
        return replace(name, cue=0 if any(place.level == COUNTRY for place in name.places) else -1)
    if _is_ordinary(name) and not is_local and (cue or 0) < LIKELY:
        return name
    if is_local:
        return replace(name, cue=max(cue or 0, FAIR))
    if name.key.rpartition(" ")[2] in (*ENDING_WORDS, "parish"):
        return replace(name, cue=LIKELY)
    if NAME_AFTER.match(text, end):
        return replace(name, cue=DOUBTFUL)
    return replace(name, cue=cue or (POSSIBLE if is_known else DOUBTFUL))


def _is_ordinary(name: Mention) -> bool:
    return name.key in ordinary_words() and all(place.level != COUNTRY for place in name.places)


def _is_dateline(text: str, name: Mention, before: str, end: int) -> bool:
    is_upper = text[name.span[0] : name.span[0] + 2].isupper()
    opens = LINE_START.search(before) if is_upper else not before.rpartition("\n")[2].strip()
    return bool(
        opens
        and (is_upper or name.is_qualified or not _is_ordinary(name))
        and DATELINE_END.match(text, end, end + NEIGHBOURS + NEIGHBOURS)
    )

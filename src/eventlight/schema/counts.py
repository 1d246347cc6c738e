"""How many people or things a phrase names: "a man" is 1, "two men and a woman" 3, and "several" unknown."""

import re

from eventlight.schema.numerals import Numeral, numerals

# These follow or precede a number that counts nothing: an age, a time, a share, a size.
UNIT_AFTER = re.compile(
    r"(?:[-\s](?:years?|months?|weeks?|days?)[-\s]olds?|-[a-z]|-?\s(?:and|to)\s\d+-year"
    r"|\s?[ap]\.?m\b|:\d|(?:st|nd|rd|th|s)\b|\s?(?:%|per\s?cent|pct)"
    r"|\s(?:thirds?|quarters?|fifths?)\b|\syears\sof\sage)",
    re.IGNORECASE,
)
STILL_A_COUNT = re.compile(r"-(?:strong|plus|odd|member|person|man)\b", re.IGNORECASE)
LABEL_BEFORE = re.compile(r"(?:\b(?:age[ds]?(?:\sfrom|\sbetween|\sof)?|no\.)\s|[:#$£€]|[a-z]-?)$", re.IGNORECASE)
# "Ann Lee, 40," and "two boys, 5 and 7".
AGES = re.compile(
    r"(?:,\s|\s\(|\sage[ds]?\s)\d\d?(?:(?:,\s|,?\sand\s)\d\d?)*(?:\)|,(?!\d)|\.?$|(?=\s(?:of|from|and)\b))"
)
# What follows these says more of the same people.
ASIDE = re.compile(
    r"\s?[(:;\u2013\u2014]\s?(?!\d)|\s--?\s|,?\s(?:including|among|who|whose|which|that|such as|mostly|both"
    r"|aged?|ages)\b|,\s\w+ of (?:them|whom)\b",
    re.IGNORECASE,
)
PART = re.compile(r",?\s(?:and|as well as|plus|along with|&)\s|,\s", re.IGNORECASE)
MODIFIER = re.compile(
    r"(?<!\bat)\s(?:of|in|at|on|from|with|near|for|to|by|inside|outside|aboard|named|identified|was|were|is|are)\s.*",
    re.IGNORECASE,
)
NONE = re.compile(
    r"(?:no[-\s]?one|nobody|none|neither|nothing|no(?!\s(?:more|less|fewer)\b)|not\s(?:a|one|any)|without)\b"
)
FIXED = {"both": 2, "couple": 2, "pair": 2, "twins": 2, "duo": 2, "trio": 3}
VAGUE = re.compile(
    r"\b(?:several|many|some|few|multiple|numerous|most|all|any\w*|every\w*|half|dozens|scores|tens|hundreds|thousands|millions"
    r"|(?:third|quarter|fifth|tenth|couple)s?\sof|per\s?cent|unknown|unspecified)\b|[%$£€]"
    r"|^(?:about|around|almost|nearly|roughly|over|(?:at )?least|(?:\w+ )?than|up to)$"
)
COLLECTIVE = re.compile(
    r"people|\w*(?<!speci)(?<!ye)men|\w*children|police|staff|personnel|crew|workforce|cattle|livestock|youth|they|them|we|us"
    r"|these|those|more|group|crowd|number|handful|family|gang|team|mob|lot|majority|rest|dead|\w{3,}(?:ed|ing)|toll"
    r"|\w+[^sui']s"
)
SINGULAR_START = re.compile(r"(?:an?|another)\s")
WHOLE_OF = re.compile(
    r"(?:total|group|crowd|family|crew|staff|workforce|team|gang|toll|up|upwards|excess|close|many)\b"
)


def count_of(phrase: str) -> float | None:
    """A bound counts as its number, so "at least 17" is 17. None where the phrase leaves the number open."""
    phrase = ASIDE.split(AGES.sub(",", " ".join(phrase.split())), maxsplit=1)[0].strip(" ,.\"'\u201c\u201d")
    numbers = list(numerals(phrase))
    cuts = [cut for cut in PART.finditer(phrase) if not any(each.start <= cut.start() < each.end for each in numbers)]
    # The "and" of "5- and 7-year-old boys" joins no people.
    cuts = [cut for cut in cuts if not phrase[: cut.start()].endswith("-")]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(phrase)]
    parts = [phrase[start:end].strip(" ,") for start, end in zip(starts, ends, strict=True)]
    first, *rest = map(_count_of_part, parts)
    if first is None or not rest:
        return first
    if not any(cut[0].strip(", ") for cut in cuts):
        # With commas alone, it describes one subject: "Ann Lee, a nurse".
        return first
    if None in rest:
        # "12 men and women" are 12, but "a man and several children" are unknown.
        return first if first > 1 and all(" " not in part for part in parts[1:]) and not VAGUE.search(phrase) else None
    more = sum(filter(None, rest))
    is_broken_down = first > 1 and first == more and not cuts[0][0].strip(", ") and len(rest) > 1
    return first if is_broken_down else first + more


def _count_of_part(part: str) -> float | None:
    lower = part.lower()
    if NONE.match(lower):
        return 0
    modifier = MODIFIER.search(part)
    subject = part[: modifier.start()] if modifier else part
    # "A mother of three" is one, and "a family of four" is four.
    reach = len(part) if WHOLE_OF.search(subject.lower()) else len(subject)
    for number in numerals(part):
        if number.start < reach and _is_count(part, number):
            is_vague = re.search(r"\b(?:several|few|many)\s$", lower[: number.start])
            return None if is_vague else number.value
    if VAGUE.search(lower[: len(subject) + len(" of")]) or not (words := re.findall(r"[^\W\d_][\w'\u2019]*", subject)):
        return None
    head = words[-1].lower()
    if fixed := FIXED.get(words[0].lower()) or FIXED.get(head):
        return fixed
    is_name = len(words) > 1 and words[-1].istitle() and words[-2][0].isupper()
    has_participle = SINGULAR_START.match(lower) and re.fullmatch(r"\w+(?:ed|ing)|dead|youth", head)
    return 1 if is_name or has_participle or not COLLECTIVE.fullmatch(head) else None


def _is_count(text: str, number: Numeral) -> bool:
    has_unit = UNIT_AFTER.match(text, number.end) and not STILL_A_COUNT.match(text, number.end)
    return not has_unit and not LABEL_BEFORE.search(text, 0, number.start)

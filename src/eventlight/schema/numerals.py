"""Numbers as English writes them: "1,200", "3.5 million", "two dozen", "one hundred and five"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL = {word: value for value, word in enumerate(f"{UNITS} seventeen eighteen nineteen".split())}
SMALL |= {word: 10 * value for value, word in enumerate(TENS.split(), start=2)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7}
SCALES |= {"billion": 10**9, "trillion": 10**12}
SHORT_SCALES = {"k": 10**3, "mn": 10**6, "mln": 10**6, "bn": 10**9, "bln": 10**9, "tn": 10**12, "trn": 10**12}
# "3m" may be metres, so these are read in sums of money and before a plural.
LETTER_SCALES = {"m": 10**6, "b": 10**9}

# Groups of three after commas, India's groups of two, or a space that does not break.
DIGITS = (
    r"(?:\d{1,3}(?:(?:,\d\d){0,4}(?:[,\u00a0\u202f\u2009]\d{3}){1,5}|(?: 000){1,4})|\d{1,18})(?:\.\d{1,9})?|\.\d{1,9}"
)
SCALE = rf"(?:{'|'.join(SCALES)})\b"
AFTER_SCALE = "|".join(f"(?<={word})" for word in SCALES)
UNDER_HUNDRED = rf"(?:(?:{TENS.replace(' ', '|')})[ -](?:{'|'.join(UNITS.split()[1:10])})|{'|'.join(SMALL)})\b"
HALF = r"[ -]and[ -]a[ -]half\b"
# The "two" of "a million two hundred", and the "five" of "a hundred and five thousand".
BEFORE_SCALE = (
    rf"(?:(?<=hundred)(?: and)? (?>{UNDER_HUNDRED})(?![ -]hundred)|(?<!hundred)(?<!dozen) (?>{UNDER_HUNDRED}))"
)
# These make a number one of its own: "two thousand three days later", "a hundred two-way radios".
ITS_OWN = rf"[ -]{SCALE}|-[a-z]| (?:hour|day|week|month|year)s? (?:ago|later|earlier|after|before)\b"
NUMERAL = re.compile(
    rf"(?:(?<![\d.,])(?:(?<![^\s(])[-\u2212])?(?P<digits>{DIGITS})(?![.,]?\d)"
    rf"(?: ?(?P<short>{'|'.join(SHORT_SCALES)}|[mb])\b)?"
    rf"|\b{UNDER_HUNDRED}|\b(?:half[ -](?:an?[ -])?|(?:a )?quarter(?: of a)? |an? |couple (?:of )?)?{SCALE})"
    rf"(?:{HALF})?(?:(?:(?:{AFTER_SCALE}){BEFORE_SCALE})?[ -]{SCALE}){{0,5}}"
    rf"(?:(?:(?<=hundred)|(?<=thousand))(?: and)? (?>{UNDER_HUNDRED})(?!{ITS_OWN}))?".replace(" ", r"\s"),
    re.IGNORECASE,
)
PLURAL_AFTER = re.compile(r"\s(?:people|[a-z]{3,}s)\b")
RANGE = re.compile(r"\s?[-\u2013]\s?|\s(?:to|or|and)\s\D{0,3}")
FRACTIONS = {"half": Decimal("0.5"), "quarter": Decimal("0.25"), "couple": Decimal(2)}


class Numeral(NamedTuple):
    value: float
    start: int
    end: int


def numerals(text: str, is_money: bool = False) -> Iterator[Numeral]:
    """Each number in a text. Of a range, such as "2 to 3 million", that is the lower end with the scale of both."""
    matches = list(NUMERAL.finditer(text))
    while matches:
        match = matches.pop(0)
        value, end = _value(match, is_money), match.end()
        between = text[end : matches[0].start()] if matches else ""
        if RANGE.fullmatch(between) and (
            "and" not in between or text[: match.start()].lower().rstrip("$£€ ").endswith("between")
        ):
            upper = matches.pop(0)
            scale, end = _scale(upper, is_money), upper.end()
            value *= scale if _scale(match, is_money) == 1 and value * scale < _value(upper, is_money) else 1
        yield Numeral(int(value) if value == int(value) else float(value), match.start(), end)


def _scale(match: re.Match[str], is_money: bool) -> int:
    """The scale that a number ends with."""
    last = re.split(r"[\s\d-]", match[0].lower())[-1]
    takes_letter = is_money or PLURAL_AFTER.match(match.string, match.end())
    return (SCALES | SHORT_SCALES | (LETTER_SCALES if takes_letter else {})).get(last, 1)


def _value(match: re.Match[str], is_money: bool) -> Decimal:
    total = group = Decimal(0)
    rest = match[0]
    if digits := match["digits"]:
        group, rest = Decimal(re.sub(r"[^\d.]", "", digits)), match.string[match.end("digits") : match.end()]
        group *= _scale(match, is_money) if match["short"] else 1
    words = re.findall("[a-z]+", rest.lower())
    if words[-3:] == ["and", "a", "half"] and words[3:] and words[-4] in SCALES:
        return Decimal("1.5") * SCALES[words[-4]]
    for word in words:
        if word in SCALES and SCALES[word] > SCALES["hundred"]:
            total, group = total + (group or 1) * SCALES[word], Decimal(0)
        elif word in SCALES:
            group = (group or Decimal(1)) * SCALES[word]
        else:
            group += SMALL.get(word) or FRACTIONS.get(word, 0)
    return (total + group) * (-1 if match[0][0] in "-\u2212" else 1)

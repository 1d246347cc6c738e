"""The stops that end sentences in languages other than English, by spaCy's rules."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any

from eventlight.errors import EventlightError

LONG_RUN = re.compile(r"[^\w\s]{40,}|_{40,}")
# spaCy keeps every word that it has seen.
LARGEST_VOCABULARY = 50_000
# For these spaCy has no sentence rules, only word segmenters, which need other packages or split "3.5".
SEGMENTED = ("ja", "ko", "th", "vi", "zh")
# A text is in upper case if fewer than this share of its letters are not, as in "McDONALD".
LOWER_CASE_SHARE = 0.05
DOTTED_WORD = re.compile(r"(?<![\w.])[^\W\d_][\w.]{0,15}\.")
# Marks that touch the next word, and those that French and dialogue set off from it with a space.
OPENING_MARKS = re.compile(r"(?<=\s)(?:[\u00ab\u2039\u2013\u2014]\s+|[^\w\s.!?]+)+\Z")
LONGEST_OPENING = 8


def language_code(language: str) -> str:
    return re.split("[-_]", language.strip().lower())[0]


@cache
def sentencizer(language: str) -> Any:
    import spacy

    code = language_code(language)
    try:
        pipeline = spacy.blank("xx" if code in SEGMENTED else code) if re.fullmatch("[a-z]{2,3}", code) else None
    except ImportError:
        pipeline = None
    if pipeline is None:
        raise EventlightError(
            f'spaCy has no rules for the language "{language}". Give a code such as de or zh, or xx for any language.'
        )
    pipeline.add_pipe("sentencizer")
    # The default limit guards a parser's memory, and there is no parser here.
    pipeline.max_length = sys.maxsize
    return pipeline


@cache
def _abbreviations(language: str) -> dict[str, str]:
    """Each in upper case, with the spelling that spaCy knows."""
    rules = getattr(sentencizer(language).tokenizer, "rules", None) or {}
    return {rule.upper(): rule for rule in rules if rule.endswith(".") and len(rule.upper()) == len(rule)}


def with_known_abbreviations(text: str, language: str, words: re.Pattern[str] = DOTTED_WORD) -> str:
    """An upper-case text with "Dr." for "DR.", and any other text as it is."""
    lower, upper = sum(map(str.islower, text)), sum(map(str.isupper, text))
    if lower >= LOWER_CASE_SHARE * (lower + upper):
        return text
    return words.sub(lambda word: _abbreviations(language).get(word[0], word[0]), text)


def calmed(text: str) -> str:
    """spaCy's time is quadratic in a long run of marks, so that becomes a word."""
    return LONG_RUN.sub(lambda run: "x" * len(run[0]), text)


def starts(text: str, language: str) -> list[int]:
    if len(sentencizer(language).vocab) > LARGEST_VOCABULARY:
        sentencizer.cache_clear()
    return [sentence.start_char for sentence in sentencizer(language)(text).sents]


def cuts(text: str, language: str) -> Iterator[int]:
    """spaCy leaves all marks after a stop with the sentence that ends. An opening quote belongs to the next."""
    for start in starts(calmed(with_known_abbreviations(text, language)), language):
        opening = OPENING_MARKS.search(text, max(start - LONGEST_OPENING, 0), start)
        yield opening.start() if opening else start

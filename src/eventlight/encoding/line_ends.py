"""Which line breaks end a sentence: those after a headline or a list's item, and not those of wrapped text."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from eventlight.encoding import english_words as english
from eventlight.words import UNSPACED

__all__: list[str] = []

# Nobody wraps text wider than this, so a longer line is a paragraph.
WIDEST = 200
# Lines of a proportional font differ in length: one is full if the next word would take it past this share.
FULL = 0.75
NARROWEST = 20
BULLET = regex.compile(r"(?:[\u2022\u25aa\u25cf\u2023*#>]+|\(?\d{1,2}[.)])\s")
OPEN_END = regex.compile(r"[,;&(\[/\u201c\u2018\u2013\u2014\u3001\uff0c]$|[^-]-$")
STOP = regex.compile(r"\p{Sentence_Terminal}\W{0,3}$")
BEFORE_A_NAME = regex.compile(r"(?i)(?<!\S)(?:\p{L}|\L<words>)\.$", words=english.TITLES | english.LEADING)
WORD = regex.compile(r"\w+")


def cuts(paragraph: str, is_english: bool) -> Iterator[int]:
    lines = [(found.start(), line) for found in regex.finditer(r"[^\n]+", paragraph) if (line := found[0].strip())]
    width = max((len(line) for _, line in lines if "://" not in line), default=0)
    is_first = True
    for (_, line), (start, following) in pairwise(lines):
        word = 1 if UNSPACED.match(following) else len(following.split(maxsplit=1)[0])
        is_full = width <= WIDEST and len(line) + 1 + word > FULL * width
        if is_first := _ends(line, following, is_full or width < NARROWEST, is_first, is_english):
            yield start


def _ends(line: str, following: str, is_full: bool, is_first: bool, is_english: bool) -> bool:
    """`is_first` says that no earlier line runs on into this one."""
    words, next_words = WORD.findall(line[-WIDEST:]), WORD.findall(following[:WIDEST])
    if not words or not next_words or (BULLET.match(following) and (is_first or not is_full)):
        return True
    if next_words[0].islower() or OPEN_END.search(line[-2:]):
        return False
    last = words[-1].lower() if line.endswith(words[-1]) else ""
    if STOP.search(line[-4:]):
        # In a full line, the stop is judged like any other.
        return is_english and not is_full and not BEFORE_A_NAME.search(line[-9:])
    if is_english and last in english.UNFINISHED:
        return False
    if not is_full:
        return last not in english.PREPOSITIONS
    if line.isupper() or following.isupper():
        return is_first and len(words) > 2 and not following.isupper()
    return is_english and last not in english.PREPOSITIONS and _is_heading(words, next_words, is_first)


def _is_heading(words: list[str], next_words: list[str], is_first: bool) -> bool:
    """Whether a line is one though it is as long as the others, so that only its words can tell."""
    first, second, *_ = *next_words, ""
    if not first[0].isupper() or first == "I":
        return False
    if first.lower() in english.STARTERS - english.TITLES and second.islower():
        return True
    if not is_first or not words[0][0].isupper():
        return False
    if second.islower() and (first.lower() in english.SUBJECTS or (first.endswith("s") and words[-1].islower())):
        return first.lower() not in english.NAME_PARTS and words[-1].lower() not in english.TITLES
    # Headlines have no articles and no past tense.
    return len(words) > 2 and not any(
        word.lower() in ("a", "an", "the", *english.IRREGULAR_PASTS) or (word.islower() and word.endswith("ed"))
        for word in words
    )

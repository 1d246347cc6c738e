"""Which line breaks end a sentence: those after a headline or a list's item, and not those of wrapped text."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from eventlight.encoding import english_words as english
from eventlight.words import UNSPACED

# Nobody wraps text wider than this, so a longer line is a paragraph.
WIDEST = 200
# Lines of a proportional font differ in length: one is full if the next word would take it past this share.
FULL = 0.75
NARROWEST = 20
BULLET = regex.compile(r"(?:[\u2022\u25aa\u25cf\u2023*#>]+|\(?\d{1,2}[.)])\s")
OPEN_END = regex.compile(r"[,;&(\[/\u201c\u2018\u2013\u2014\u3001\uff0c]$|[^-]-$")
STOP = regex.compile(r"\p{Sentence_Terminal}\W{0,3}$")
BEFORE_A_NAME = regex.compile(r"(?i)(?<!\S)(?:\p{L}|\L<words>)\.$", words=english.TITLES | english.LEADING)
WORD, PAST = regex.compile(r"\w+"), regex.compile(r"\p{Ll}+ed")
NOT_IN_HEADLINES = english.IRREGULAR_PASTS - {"says"} | {"a", "an", "the"}
STARTERS = english.STARTERS - english.TITLES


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
    if is_english and _starts_with(STARTERS, next_words):
        return True
    if not is_full:
        # As in "The storm hit", which is no headline.
        is_sentence = words[0] in ("The", "A", "An", "He", "She", "They") and words[-1] == last
        return not is_english or _is_subject(next_words) or not (is_sentence or last in english.PREPOSITIONS)
    if line.isupper() or following.isupper():
        return is_first and len(words) > 2 and not following.isupper()
    return is_english and is_first and last not in english.PREPOSITIONS and _is_headline(words, next_words)


def _starts_with(starters: frozenset[str], words: list[str]) -> bool:
    return words[0].istitle() and words[0].lower() in starters and words[1:] != [] and words[1].islower()


def _is_subject(words: list[str]) -> bool:
    return _starts_with(english.SUBJECTS, words)


def _is_headline(words: list[str], next_words: list[str]) -> bool:
    """Whether a line is one though it is as long as the others, so that only its words can tell."""
    first = next_words[0].lower()
    if not (words[0][0].isupper() and next_words[0][0].isupper()):
        return False
    is_plural = first.endswith("s") and words[-1].islower() and _starts_with(frozenset([first]), next_words)
    # Headlines have no articles and no past tense.
    return (
        (is_plural and first not in english.NAME_PARTS)
        or _is_subject(next_words)
        or (len(words) > 2 and not any(word.lower() in NOT_IN_HEADLINES or PAST.fullmatch(word) for word in words))
    )

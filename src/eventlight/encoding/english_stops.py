"""Which stops end a sentence in English. Each is judged by a few words on either side, so the time is linear."""

from collections.abc import Iterator

import regex

from eventlight.encoding import english_words as english

CLOSING = r"""["'\u201d\u2019\u00bb)\]*_]"""
STOP = regex.compile(
    r"(?P<marks>[\p{Sentence_Terminal}\u2026]++(?: \.(?!\w))*+)"
    # Closing marks, also as tokenised text sets them off, then footnotes and smileys.
    rf"(?P<closing>(?:{CLOSING}| (?:[\u201d\u2019)\]]|'')(?!\w)| ?\[\d{{1,3}}\]| +[:;]-?[()DP](?!\S))*+)"
)
# A sentence that follows its stop without a space.
JOINED = regex.compile(r"""(?<=[\p{Ll}\d]\p{Ll}[.!?]+["\u201d]?)["\u201c]?\p{Lu}\p{Ll}+[\s,]""")
WORD = regex.compile(r"\w+(?:[.&'\u2019-]\w+)*")
DOTTED = regex.compile(r"(?:\p{L}{1,2}\.)+\p{L}")
INITIALS = regex.compile(r"(?:\p{Lu}\.)*\p{Lu}")
PLURAL = regex.compile(r"(?i)\p{L}+s")
NO_VOWEL = regex.compile(r"[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{2,3}")
LIST_NUMBER = regex.compile(r"\s*\(?(?:\d{1,2}(?:\.\d{1,2})*|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})")
REACH, NEAR = 60, 15


def cuts(text: str) -> Iterator[int]:
    start = 0
    for stop in STOP.finditer(text):
        before, after = text[max(stop.start() - REACH, start) : stop.start()], text[stop.end() : stop.end() + REACH]
        if (after[:1].isspace() or JOINED.match(text, stop.end())) and _ends(before, stop, after):
            yield (start := stop.end())


def _ends(before: str, stop: regex.Match[str], after: str) -> bool:
    marks, next_words = stop["marks"], WORD.findall(after)[:4]
    if not before.strip() or after.lstrip()[:1] in (",", ";", ":"):
        return False
    if not next_words:
        return len(after) == REACH
    is_lower = next_words[0].islower()
    if stop["closing"] and (is_lower or (marks != "." and _names_speaker(next_words))):
        return False
    if marks.count(".") > 1 or "\u2026" in marks:
        return next_words[0][0].isupper() and next_words[0] != "I"
    if marks != ".":
        return not before.lower().endswith(("yahoo", "jeopardy"))
    words = WORD.findall(before)
    if not words or not before.endswith(words[-1]):
        return True
    if LIST_NUMBER.fullmatch(before):
        return False
    if stop["closing"] and stop["closing"][0] not in ")]":
        return True
    return _ends_after_word(before, words, after, next_words)


def _names_speaker(words: list[str]) -> bool:
    """As after the question in '"Why?" Ann Lee asked.'"""
    return any(word.lower() in english.SPEECH for word in words[:3]) and (
        words[0].isupper() or words[0].lower() not in english.STARTERS
    )


def _ends_after_word(before: str, words: list[str], after: str, next_words: list[str]) -> bool:
    word, following = words[-1].rpartition("-")[2], next_words[0]
    name, previous = word.lower(), words[-2].lower() if words[1:] else ""
    if name in english.NUMBERED and following[0].isdigit():
        return False
    # Among words in lower case, "SEC" and "CA" are names.
    is_acronym = len(word) > 1 and word.isalpha() and word.isupper() and not before[-NEAR:].isupper()
    if name in english.LEADING and not is_acronym:
        return False
    if word in ("St", "Dr") and _is_street(words):
        return _ends_after_abbreviation(words, after, next_words)
    if name in english.TITLES and not is_acronym and (word[0].isupper() or name in ("mr", "mrs", "dr", "st")):
        return following in ("The", "It", "They", "We", "This", "But")
    is_initial = INITIALS.fullmatch(word) and previous not in english.LABELLED and name not in english.ABBREVIATIONS
    if is_initial or (NO_VOWEL.fullmatch(word) and name not in english.ABBREVIATIONS):
        return _is_starter(after, next_words) or following == "Police"
    is_state = name in english.STATES and word[0].isupper() and before.removesuffix(word).rstrip().endswith(",")
    if is_state or (name in english.ABBREVIATIONS and not is_acronym) or DOTTED.fullmatch(word):
        return _ends_after_abbreviation(words, after, next_words)
    is_short = len(word) <= 4 and (word.istitle() or previous.isdigit())
    # Someone who starts a sentence with a capital starts the next with one too.
    is_cased = len(before) == REACH or words[0][0].isupper()
    return not (following.islower() and (NO_VOWEL.fullmatch(word.title()) or (is_short and is_cased)))


def _is_street(words: list[str]) -> bool:
    """As in "on Main St.", and not "in St. Albans"."""
    is_named = len(words) > 2 and not words[-2].islower() and words[-2].lower() not in english.TIMES
    return is_named and (words[-3] in ("on", "along") or words[-3].isdigit())


def _is_starter(after: str, words: list[str]) -> bool:
    first = regex.split("['\u2019]", words[0])[0]
    if first.isupper() and words[1:] and words[1].isupper():
        # All words have capitals here, so only the surest count.
        return first in ("THE", "HE", "SHE", "IT", "THEY", "WE", "THERE", "BUT", "HOWEVER", "MEANWHILE")
    is_initial = len(first) == 1 and after.lstrip().startswith(f"{first}.")
    return first[0].isupper() and not is_initial and (first.lower() in english.STARTERS or first == "I")


def _ends_after_abbreviation(words: list[str], after: str, next_words: list[str]) -> bool:
    """Whether "U.S." is as in "in the U.S. Workers went", or as in "in the U.S. Senate"."""
    name, (first, second, third, *_) = words[-1].lower(), [*next_words, "", ""]
    is_opening = len(words) <= 4 and words[0].lower() in english.PREPOSITIONS
    if not first[0].isupper() or after.lstrip()[0] in "(-\u2013\u2014" or is_opening:
        return False
    if _is_starter(after, next_words):
        return True
    if len(words) < 3 or first.lower() in english.TIMES:
        return False
    is_subject = bool(PLURAL.fullmatch(first)) or first.lower() in english.SUBJECTS
    is_clause = is_subject and _is_past(second) and not _goes_on(first)
    is_place = words[-3].lower() in ("in", "across") and words[-2].lower() == "the"
    if first.isupper() and second.isupper():
        return is_clause and (is_place or name in ("a.m", "p.m"))
    if name in ("a.m", "p.m", "etc") or after.lstrip()[0] in '"\u201c':
        return True
    if name in english.COUNTRIES and words[-2].lower() != "the":
        return is_clause
    if _goes_on(first) or first.isupper():
        return False
    if not second.islower():
        # Mostly a longer name, as in "the U.S. Geological Survey", but not in "in the U.S. Ann Lee said".
        return is_place and _is_past(third) and not _goes_on(second)
    return is_subject or second not in ("of", "for", "and")


def _is_past(word: str) -> bool:
    return word.lower().endswith("ed") or word.lower() in english.IRREGULAR_PASTS


def _goes_on(word: str) -> bool:
    return regex.split("['\u2019-]", word.lower())[0] in english.NAME_PARTS

"""A text as terms: the hashes of its words' stems, and of the phrases that names and numbers make."""

import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Self
from zlib import crc32

import numpy as np
import regex
import snowballstemmer

from eventlight.document import Span
from eventlight.encoding.subwords import Subwords
from eventlight.words import UNSPACED, seen

# "1,200" and "6.1" are one word each.
TERM = regex.compile(rf"\d+(?:[.,:]\d+)*|[[\p{{L}}\p{{M}}]--{UNSPACED.pattern}]+|{UNSPACED.pattern}", regex.V1)
SENTENCE_END = regex.compile(r"[.!?:\n]")
SMALL_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
DIGITS = {word: str(number) for number, word in enumerate(SMALL_NUMBERS, 1)}
# Places in a list of words by frequency: of a word that the tokenizer lacks, of a number, and of the last stop word.
RARE, NUMBER, COMMON = 50_000, 500, 120


def hashed(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def subword_ranks(subwords: Subwords, ids: np.ndarray) -> np.ndarray:
    """Vocabularies list subwords by frequency, after their single characters. So ids tell how rare words are."""
    return np.maximum(ids - _commonest(subwords), 0) + 1


@lru_cache(8)
def _commonest(subwords: Subwords) -> int:
    return subwords.tokenizer.encode("the", add_special_tokens=False).ids[0]


@lru_cache(100_000)
def _term(word: str, subwords: Subwords) -> tuple[int, int, bool]:
    """A lower-case word's term, its rank by frequency, and whether it is a number."""
    if (word := DIGITS.get(word, word))[0].isdigit():
        return hashed(word.replace(",", "")), NUMBER, True
    ids = subwords.tokenizer.encode(word, add_special_tokens=False).ids
    rank = min(int(subword_ranks(subwords, np.array(ids))[0]), RARE) if len(ids) == 1 else RARE
    bare = "".join(each for each in unicodedata.normalize("NFD", word) if not unicodedata.combining(each))
    return hashed(snowballstemmer.stemmer("porter").stemWord(bare)), rank, False


@dataclass(frozen=True)
class Words:
    """Each word of a text. A name is a word that the text capitalises inside a sentence and never writes small."""

    starts: list[int]
    terms: np.ndarray
    ranks: np.ndarray
    is_name: np.ndarray
    is_number: np.ndarray
    # Whether only a space or a hyphen stands between it and the word before.
    follows: np.ndarray

    @classmethod
    def of(cls, text: str, subwords: Subwords) -> Self:
        read = seen(text)
        found = list(TERM.finditer(read.text))
        words = [each[0] for each in found]
        gaps = [read.text[before.end() : each.start()] for before, each in pairwise(found)]
        gaps = ["\n", *gaps][: len(found)]
        names = {word.lower() for word, gap in zip(words, gaps, strict=True) if not SENTENCE_END.search(gap)}
        names |= {word.lower() for word in words if word.isupper()}
        names -= {word for word in words if not word[0].isupper()}
        terms, ranks, is_number = np.array([_term(word.lower(), subwords) for word in words], int).reshape(-1, 3).T
        is_name = np.array([word.lower() in names and word[0].isupper() for word in words], bool) & (ranks > COMMON)
        follows = np.array([gap in (" ", "-", " - ") for gap in gaps], bool)
        starts = [read.given(each.span())[0] for each in found]
        return cls(starts, terms, ranks, is_name & (is_number == 0), is_number > 0, follows)

    def within(self, span: Span) -> np.ndarray:
        """The places of the words that start in a span."""
        return np.arange(bisect_left(self.starts, span[0]), bisect_left(self.starts, span[1]))

    def phrases(self) -> np.ndarray:
        """The terms of two neighbours such as "Main Street" and "19-year", which say more than each word does."""
        telling, content = self.is_name | self.is_number, self.ranks > COMMON
        joined = self.follows[1:] & ((self.is_name[:-1] & telling[1:]) | (self.is_number[:-1] & content[1:]))
        return (self.terms[:-1][joined] * 1_000_003 + self.terms[1:][joined]) % 2**32

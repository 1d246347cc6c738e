"""The only code that knows what an earlier format version meant."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from eventlight.document import Span
from eventlight.encoding import spacy_stops
from eventlight.encoding.sentences import TEXT_RULES, TextRules
from eventlight.errors import EventlightError
from eventlight.words import Seen, trimmed

__all__: list[str] = []

FIRST_SURE_END = re.compile(r"\n[^\S\n]*\n|[\u3002\uff01\uff1f]+[\u300d\u300f\u201d\uff09]*")
FIRST_DOTTED_WORD = re.compile(rf"(?!(?<!, )(?:ARK|ID|ILL|MASS|MISS|ORE|WASH)\.){spacy_stops.DOTTED_WORD.pattern}")


@dataclass(frozen=True)
class FirstTextRules(TextRules):
    """Format version 1 read every character as it is, and split English by spaCy's rules too.

    In a corpus it knew no upper-case abbreviations. A run's data digests, rows and scores all follow from these rules.
    """

    version: ClassVar[int] = 1
    knows_upper_case: bool = True

    def read(self, text: str) -> Seen:
        return Seen(text)

    def for_corpus(self) -> TextRules:
        return FirstTextRules(knows_upper_case=False)

    def sentences(self, text: str, breaks: Iterable[int], unbroken: np.ndarray, language: str) -> Iterator[Span]:
        cuts = {0, len(text), *breaks, *(found.end() for found in FIRST_SURE_END.finditer(text))}
        known = spacy_stops.with_known_abbreviations(text, language, FIRST_DOTTED_WORD)
        calm = spacy_stops.calmed(known if self.knows_upper_case else text)
        for start, end in pairwise(sorted(cuts)):
            cuts.update(start + cut for cut in spacy_stops.starts(calm[start:end], language))
        return (trimmed(text, span) for span in pairwise(sorted(cut for cut in cuts if not unbroken[cut])))


def stored_text_rules(stored: Mapping[str, Any]) -> TextRules:
    """The rules that a model's description or a run's settings name. Format version 1 did not name them."""
    return text_rules(stored.get("text_rules", FirstTextRules.version))


def text_rules(version: object) -> TextRules:
    for rules in (TEXT_RULES, FirstTextRules()):
        if version == rules.version:
            return rules
    raise EventlightError(f"text_rules must be {FirstTextRules.version} or {TEXT_RULES.version}, not {version}.")

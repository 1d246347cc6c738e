"""Mends a predicted name from its text, since a collection joins entities by name: "Gulf" is "Gulf of Aden"."""

from functools import cached_property

import regex

WORD = r"\p{Lu}[\p{L}-]*"
# Alone, these name nothing.
HEADS = (
    "Academy|Bank|Bay|Board|Bureau|Cape|Cathedral|Chamber|Church|Club|College|Council|Court|Department|Gulf|Hall"
    "|Hospital|House|Institute|Isle|Ministry|Museum|Office|Park|Republic|School|Sea|Square|Straits?|University"
)
FRAGMENTS = ("County", "City", "Street", "Avenue", "Ave", "Road", "Police")
COMPOUND = regex.compile(rf"\b(?:(?:{HEADS}) of (?:the )?{WORD}(?: {WORD})?|{WORD}['\u2019]s (?:{HEADS})\b)")
DAY = regex.compile(r" (?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day$")
LINE, LONG_WORD = regex.compile(r"[^\n]+"), regex.compile(r"\b\p{L}{4,}")
# In a headline, this share of the longer words have capitals.
HEADLINE_SHARE = 0.8


class WholeNames:
    """One text's."""

    def __init__(self, text: str) -> None:
        self.text, self._found = text, dict[str, str | None]()

    def of(self, name: str) -> str | None:
        """None for a word such as "Woman", which has its capital only in a headline."""
        if name not in self._found:
            self._found[name] = self._whole(name)
        return self._found[name]

    def _whole(self, name: str) -> str | None:
        if name in FRAGMENTS:
            return None
        written = regex.compile(rf"\b{regex.escape(name)}\b")
        if not (uses := len(written.findall(self._prose))):
            return None if self._words.issuperset(name.lower().split()) and name in self.text else name
        holding = [each for each in self._compounds if written.search(each)]
        return holding[0] if len(set(holding)) == 1 and (len(holding) == uses or regex.fullmatch(HEADS, name)) else name

    @cached_property
    def _prose(self) -> str:
        return "\n".join(line for line in LINE.findall(self.text) if not _is_headline(line))

    @cached_property
    def _words(self) -> set[str]:
        """Without those in addresses, which are all in lower case."""
        return {word.strip(".,;:!?\"'") for word in self._prose.split()}

    @cached_property
    def _compounds(self) -> list[str]:
        return [DAY.sub("", each) for each in COMPOUND.findall(self._prose)]


def _is_headline(line: str) -> bool:
    words = LONG_WORD.findall(line)
    return sum(word[0].isupper() for word in words) >= HEADLINE_SHARE * len(words)

"""Whether pronouns and descriptions are given the right names."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from eventlight.document import Document, Entity, Span
from eventlight.names import NUMBER, chained, is_name


class Naming(NamedTuple):
    """A gold pronoun or description, the spans of its chain's names, and the name that was predicted for it."""

    mention: Entity
    names: list[Span]
    guess: str | None

    def is_right(self, text: str) -> bool:
        """Whether the guess stands in the text where one of the names does. So "Ann Lee" and "Dr Ann Lee" both do."""
        found = re.finditer(r"\s+".join(map(re.escape, self.guess.split())), text) if self.guess else ()
        return any(each.start() < end and start < each.end() for each in found for start, end in self.names)


def namings(predicted: Document, gold: Document) -> Iterator[Naming]:
    """One for each gold mention that is neither a name nor a number."""
    names, others = defaultdict(list), []
    for entity in chained(gold):
        if is_name(gold, entity):
            names[entity.chain].append(entity.span)
        elif entity.type != NUMBER:
            others.append(entity)
    guesses = chained(predicted)
    for entity in others:
        place = bisect_left(guesses, entity.span[1], key=lambda each: each.span[0]) - 1
        found = guesses[place] if place >= 0 and guesses[place].span[1] > entity.span[0] else None
        yield Naming(entity, names[entity.chain], found.name if found else None)

"""The number that one document gives for a role, from all that its sentences count."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eventlight.document import Argument, Document, Event


class Toll(NamedTuple):
    role: str
    value: float
    parts: tuple[Argument, ...]


def tolls(document: Document, mentions: Sequence[Event], kinds: Mapping[str, str]) -> list[Toll]:
    found = []
    for role in (role for role, kind in kinds.items() if kind == "number"):
        sums = []
        for mention in mentions:
            parts = tuple(a for a in mention.arguments if a.role == role and isinstance(a.value, int | float))
            if parts:
                sums.append(Toll(role, sum(a.value for a in parts), parts))
        if sums:
            found.append(max(sums, key=lambda toll: toll.value))
    return found

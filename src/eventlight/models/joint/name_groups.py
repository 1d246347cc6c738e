"""Which of a document's names are one entity's: "Pell" and "Dorian Pell", "WHO" and "World Health Organization"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from eventlight.names import ORGANISATION, PERSON, PLACE

NAME_WORD = re.compile(r"[^\W_][\w'\u2019&-]*")
Words = tuple[str, ...]


def fullest_names(names: Sequence[str], types: Sequence[str]) -> list[tuple[str, str]]:
    """For each mention, the fullest name of its entity and that name's type.

    A short name that fits several goes to the first in the text, which is usually whom the text is about.
    """
    keys = [tuple(NAME_WORD.findall(name.replace(".", "").casefold())) or (name,) for name in names]
    written, votes = dict[Words, str](), defaultdict[Words, Counter[str]](Counter)
    for key, name, kind in zip(keys, names, types, strict=True):
        written.setdefault(key, " ".join(name.split()))
        votes[key][kind] += 1
    kinds = {key: own.most_common(1)[0][0] for key, own in votes.items()}
    short_forms = defaultdict[tuple[str, Words], list[tuple[int, Words]]](list)
    for key, name in written.items():
        for rank, kind, short in _short_forms(key, name, kinds[key]):
            short_forms[kind, short].append((rank, key))
    fullest: dict[Words, Words] = {}
    for key in sorted(written, key=len, reverse=True):
        # A single word is often given the wrong type, but a place is no short form: Jordan, or Paris Saint-Germain.
        asked = [kinds[key], *[PERSON, ORGANISATION] * (len(key) == 1 and kinds[key] != PLACE)]
        fitting = (short_forms.get((kind, key)) for kind in ["initials"] * written[key].isupper() + asked)
        longer = next(filter(None, fitting), None)
        fullest[key] = fullest[min(longer, key=lambda each: each[0])[1]] if longer else key
    return [(written[fullest[key]], kinds[fullest[key]]) for key in keys]


def _short_forms(words: Words, name: str, kind: str) -> Iterator[tuple[int, str, Words]]:
    """Each with its rank among the names that have it, and the type that it must have."""
    if len(words) < 2:
        return
    capitals = [word[0] for word in NAME_WORD.findall(name) if word[0].isupper()]
    for initials in {"".join(capitals).casefold(), "".join(word[0] for word in words)}:
        if len(initials) > 1 and kind != PERSON:
            yield 0, "initials", (initials,)
    for cut in range(1, len(words) if kind != PLACE else 0):
        # People go by their last names, and organisations by their first words.
        yield kind == PERSON, kind, words[:cut]
        yield kind != PERSON, kind, words[cut:]
    if kind == PERSON and len(words) > 2:
        yield 0, kind, (words[0], words[-1])

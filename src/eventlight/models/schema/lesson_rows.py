"""A training row: some sentences, their types' descriptions, the labels, and which of them to read together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal

import numpy as np

from eventlight.document import Argument, Document, Span
from eventlight.encoding.cache import Row
from eventlight.encoding.subwords import Subwords
from eventlight.models.schema.descriptions import described
from eventlight.models.schema.inputs import Pieces
from eventlight.schema import PLACE, TIME, EventType
from eventlight.tasks.columns import Shared
from eventlight.tasks.triggers import flat
from eventlight.tasks.words import EncodedSentence, covering_words, joined

# The most types that a sentence is checked against: of those that it has, and of those that it lacks.
MOST_CHECKS = 2
# How often a sentence that has its own types to be checked against, and is no near miss, gets another too.
OTHER_CHECKS = 0.4
# How often a trigger with an empty role is also read with neighbours that do not fill it.
IDLE_NEIGHBOURS = 0.3
# Words that begin with the same letters count as forms of one word.
BEGINNING = 4

LessonColumn = Literal[
    Shared,  # `ids` has the sentences' subwords, and then those of each type's description and its roles'
    "word_sizes",  # in subwords. A description is one word
    "sentence_sizes",  # in words
    "role_counts",  # for each type
    "is_judged",  # for each type, whether all its triggers are marked
    "unjudged",  # the words that nobody judged
    "triggers",  # a word and a type
    "checks",  # a sentence and a type
    "searches",  # a type, the trigger's start and stop, its sentence, and the start and stop of the sentences to read
    "fillers",  # a search, one of its type's roles, and the start and stop of the words that fill it
    "size",  # about the subwords of all its passes. It is the only column of a row to predict from
]
LessonRow = dict[LessonColumn, np.ndarray]


def lesson_row(
    subwords: Subwords, document: Document, sentences: Sequence[EncodedSentence], kinds: Sequence[EventType]
) -> LessonRow:
    text, numbers = joined([each.row for each in sentences]), {kind.name: place for place, kind in enumerate(kinds)}
    sizes, draws = np.array([len(each.row["word_starts"]) for each in sentences]), Random(document.text[:200])
    homes, spans = (
        np.repeat(np.arange(len(sizes)), sizes),
        list(zip(text["word_starts"], text["word_ends"], strict=True)),
    )
    judged = [number for number, kind in enumerate(kinds) if document.annotated.has_type(kind.name)]
    # Events with one trigger and type look the same to the network, so they share a search.
    held: dict[tuple[range, int], list[Argument]] = defaultdict(list)
    triggers: set[tuple[int, int]] = set()
    for event in (event for each in sentences for _, event, _ in each.events if event.type in numbers):
        kind, parts = numbers[event.type], [_words(text, part) for part in sorted(event.parts or [event.trigger])]
        held[next(filter(None, parts), _words(text, event.trigger)), kind] += event.arguments
        triggers |= {(word, kind) for part in parts for word in part if kind in judged}
    asked = [
        [role for role in kind.roles if document.annotated.has_role(role.name)]
        if any(number == own for _, own in held)
        else []
        for number, kind in enumerate(kinds)
    ]
    queries = [described(subwords, kind, roles) for kind, roles in zip(kinds, asked, strict=True)]
    beginnings = [document.slice(span)[:BEGINNING].lower() for span in spans]
    checks = list(_checks(sorted(triggers), beginnings, homes, judged, draws))
    searches, fillers = _searches(text, homes, held, [[role.name for role in roles] for roles in asked], draws)
    pieces = Pieces.joined([Pieces.of(text), *queries])
    lengths = [len(each.row["ids"]) for each in sentences]
    size = sum(lengths) * bool(judged) + sum(lengths[home] + queries[kind].sizes[0] for home, kind in checks)
    size += sum(sum(lengths[start:stop]) + len(queries[kind].ids) for kind, *_, start, stop in searches)
    return {
        "ids": pieces.ids,
        "word_sizes": pieces.sizes,
        "sentence_sizes": sizes,
        "role_counts": np.array(list(map(len, asked)), dtype=np.int64),
        "is_judged": np.isin(np.arange(len(kinds)), judged).astype(np.int64),
        "unjudged": np.flatnonzero([not document.is_judged(span) for span in spans]),
        "triggers": flat(sorted(triggers)),
        "checks": flat(checks),
        "searches": flat(searches),
        "fillers": flat(fillers),
        "size": np.array([size]),
    }


def _words(text: Row, span: Span) -> range:
    found = covering_words(text, span)
    return range(found[0], found[1] + 1) if found else range(0)


def _checks(
    triggers: Sequence[tuple[int, int]], words: Sequence[str], homes: np.ndarray, judged: Sequence[int], draws: Random
) -> Iterator[tuple[int, int]]:
    """Each sentence with its own types, and with others: first those that one of its words names elsewhere."""
    present = sorted({kind for _, kind in triggers})
    for home in range(homes[-1] + 1):
        its_words = {words[word] for word in np.flatnonzero(homes == home).tolist()}
        own = {kind for word, kind in triggers if homes[word] == home}
        others = {kind for word, kind in triggers if words[word] in its_words} - own
        if not others and (not own or draws.random() < OTHER_CHECKS):
            # Where a sentence has no event, it was mostly put there as a near miss of the types that others have.
            pool = [kind for kind in (judged if own or not present else present) if kind not in own]
            others = set(draws.sample(pool, min(len(pool), 1 if own else MOST_CHECKS)))
        for some in (own, others):
            yield from ((home, kind) for kind in draws.sample(sorted(some), min(len(some), MOST_CHECKS)))


def _searches(
    text: Row,
    homes: np.ndarray,
    held: dict[tuple[range, int], list[Argument]],
    roles: Sequence[list[str]],
    draws: Random,
) -> tuple[list[tuple[int, ...]], list[tuple[int, ...]]]:
    """Each trigger in its sentence. With its neighbours too, if the passage shows that they were searched."""
    filled = {
        (trigger, kind): [
            (each.role, words) for each in arguments if each.role in roles[kind] and (words := _words(text, each.span))
        ]
        for (trigger, kind), arguments in held.items()
        if roles[kind]
    }
    outside = {key for key, own in filled.items() if any(homes[words[0]] != homes[key[0][0]] for _, words in own)}
    searches: list[tuple[int, ...]] = []
    fillers: list[tuple[int, ...]] = []
    for (trigger, kind), own in filled.items():
        home, empty = int(homes[trigger[0]]), set(roles[kind]) - {TIME.name, PLACE.name, *dict(own)}
        is_wide = (trigger, kind) in outside or bool(outside and empty and draws.random() < IDLE_NEIGHBOURS)
        for reach in range(1 + is_wide):
            fillers += [(len(searches), roles[kind].index(role), words.start, words.stop) for role, words in own]
            passage = max(home - reach, 0), min(home + reach, homes[-1]) + 1
            searches.append((kind, trigger.start, trigger.stop, home, *passage))
    return searches, fillers

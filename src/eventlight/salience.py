"""How much a document is about each of its events. Most are asides or reports of speech, and a few are its news."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from eventlight.document import Argument, Document, Event, changed
from eventlight.event_words import FOLLOWS_UP, HAPPENS, is_pronoun, is_reporting, stem, sure_mentions, trigger_words
from eventlight.graph import nodes

# The main events are at most this many, each with at least this share of the greatest salience.
MOST_MAIN, LEAST_SHARE = 5, 0.5
# An event that is this much older than its document is recalled, and not reported.
LONG_AGO = timedelta(days=45)
SETTING = re.compile(r"time(-.*)?|date|place|location", re.IGNORECASE)


class _Signs(NamedTuple):
    """What is known of a cluster of mentions. Counts are logarithms, and the others lie between 0 and 1."""

    in_lead: float
    sentences_before: float
    events_before: float
    mentions: float
    same_word: float
    participants: float
    setting: float
    score: float
    speech: float
    empty: float
    follows_up: float
    unreal: float
    recalled: float


# A salience is the sigmoid of the signs' weighted sum. `benchmarks/salience.py` measures a change to these.
BIAS = -3
WEIGHTS = _Signs(
    in_lead=0.9, sentences_before=-0.65, events_before=-0.2, mentions=0.85, same_word=0.6, participants=0.2,
    setting=0.6, score=0.6, speech=-2.5, empty=-2, follows_up=-0.4, unreal=-0.3, recalled=-0.5,
)  # fmt: skip


def with_salience(document: Document) -> Document:
    """With a `salience` from 0 to 1 on every event that has none. A cluster's mentions get the same."""
    if not document.events or all(each.salience is not None for each in document.events):
        return document
    found: dict[str, float] = {}
    for mentions, signs in _signs_of(document):
        logit = BIAS + sum(weight * sign for weight, sign in zip(WEIGHTS, signs, strict=True))
        found |= {each.id: round(1 / (1 + math.exp(-logit)), 3) for each in mentions if each.salience is None}
    return changed(
        document, events=tuple(changed(each, salience=found.get(each.id, each.salience)) for each in document.events)
    )


def main_events(document: Document) -> list[Event]:
    """The clearest mention of each of the few events that the document is about, the most salient first."""
    clusters = nodes(with_salience(document)).values()
    ranked = sorted(clusters, key=_salience, reverse=True)[:MOST_MAIN]
    main = (own for own in ranked if _salience(own) >= LEAST_SHARE * _salience(ranked[0]))
    sure = sure_mentions(document)
    return [max(own, key=lambda each: (each.id in sure, bool(each.when), _clarity(document, each))) for own in main]


def _salience(mentions: Sequence[Event]) -> float:
    return max(each.salience or 0 for each in mentions)


def _participants(event: Event) -> list[Argument]:
    return [each for each in event.arguments if not SETTING.fullmatch(each.role)]


def _clarity(document: Document, event: Event) -> float:
    """How much a mention says of who did what, from 0 to 1. A pronoun without a name says little."""
    said = {each.role: each.name or not is_pronoun(document.slice(each.span)) for each in _participants(event)}
    return min(sum(0.5 if is_named else 0.15 for is_named in said.values()), 1)


def _signs_of(document: Document) -> list[tuple[list[Event], _Signs]]:
    """For each cluster, in text order."""
    clusters = list(nodes(document).values())
    words = {each.id: trigger_words(document, each) for own in clusters for each in own}
    stems = {name: stem(own.partition(" ")[0]) for name, own in words.items()}
    stem_counts, long_ago, found = Counter(stems.values()), _long_ago(document), []
    # Sentences count where they bring an event that is more than speech, so that a byline or a date does not.
    told: Counter[int] = Counter()
    for mentions in clusters:
        first, sentence = mentions[0], document.sentence_index(mentions[0].trigger)
        before, is_speech = len(told) - (sentence in told), is_reporting(document, first)
        signs = _Signs(
            in_lead=not before,
            sentences_before=math.log1p(before),
            events_before=math.log1p(told[sentence]),
            mentions=math.log(len(mentions)),
            same_word=0 if is_speech else math.log(max(stem_counts[stems[each.id]] for each in mentions)),
            participants=max(_clarity(document, each) for each in mentions),
            setting=any(SETTING.fullmatch(argument.role) for each in mentions for argument in each.arguments),
            score=max(1 if each.score is None else min(max(0, each.score), 1) for each in mentions),
            speech=is_speech,
            empty=bool(HAPPENS.fullmatch(words[first.id])),
            follows_up=bool(FOLLOWS_UP.match(words[first.id])),
            unreal=all(each.negated or each.modal for each in mentions),
            recalled=any(each.when and each.when.end < long_ago for each in mentions),
        )
        found.append((mentions, signs))
        if not is_speech:
            told[sentence] += 1
    return found


def _long_ago(document: Document) -> str:
    try:
        return (date.fromisoformat((document.date or "")[:10]) - LONG_AGO).isoformat()
    except (ValueError, OverflowError):
        return ""

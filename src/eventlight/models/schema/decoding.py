"""From words' logits to triggers, and to the spans that fill roles."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from eventlight.models.schema.passes import Sentence
from eventlight.tasks.span_decoding import label_runs

# No span starts or ends with one of these.
STOPS = set(",.;:!?-\"'`\u2013\u2014\u2018\u2019\u201c\u201d")
PREPOSITIONS = ("of", "in", "on", "at", "to", "by", "for", "from", "with")
# No argument ends with one of these, in lower case.
OPEN_ENDS = {"a", "an", "the", "and", "or", "where", "when", "while", *PREPOSITIONS}
# An argument that ends with one of these takes the next word too, as in "about 300".
HEDGES = {"about", "around", "almost", "nearly", "roughly", "least", "than"}
# What a reader takes for one word, and the model for several: "19-year-old", "$2.5", "360,000".
COMPOUND = re.compile(r"[$\u00a3\u20ac]?\w+(?:(?:-|(?<=\d)[,.:](?=\d))\w+)*%?")


class Pick(NamedTuple):
    """Some words of a sentence, with the number of their type or role."""

    words: range
    label: int
    logit: float

    @property
    def score(self) -> float:
        return (1 + math.tanh(self.logit / 2)) / 2


def logit_of(score: float) -> float:
    return math.log(score / (1 - score))


def triggers(sentence: Sentence, logits: np.ndarray, least: float) -> Iterator[Pick]:
    """From (words, types), the runs of words that have the same likeliest type."""
    labels = np.where(logits.max(axis=1) > least, logits.argmax(axis=1) + 1, 0)
    for first, last in label_runs(labels):
        own = logits[first : last + 1, labels[first] - 1]
        # A low threshold adds doubtful triggers, and does not make the sure ones longer.
        sure = np.flatnonzero(own >= min(own.max(), 0)) + first
        if words := _without_stops(sentence, range(sure[0], sure[-1] + 1)):
            yield Pick(words, int(labels[first]) - 1, float(own.max()))


def arguments(
    sentence: Sentence, logits: np.ndarray, may_share: np.ndarray, least: float, second: float, edge: float = 0
) -> list[Pick]:
    """From (words, roles), each role's runs of words. The likeliest takes its words from the roles that cannot share.

    A role's further spans need `second` more than its first. Words within `edge` of `least` lengthen a span of their
    likeliest role, and start none.
    """
    inside = logits > least - edge * (logits == logits.max(axis=1, keepdims=True))
    runs = [
        Pick(range(first, last + 1), role, float(logits[first : last + 1, role].max()))
        for role in np.flatnonzero(logits.max(axis=0) > least).tolist()
        for first, last in label_runs(inside[:, role].astype(int))
    ]
    free, picks = np.ones_like(logits, dtype=bool), list[Pick]()
    for run in sorted(runs, key=lambda run: -run.logit):
        role = run.label
        left = (range(run.words.start + a, run.words.start + b + 1) for a, b in label_runs(free[run.words, role] * 1))
        words = _closed(sentence, max(left, key=len, default=range(0)))
        if not words or 2 * len(words) < len(_closed(sentence, run.words)):
            continue
        logit = float(logits[words, role].max())
        if logit > least + second * any(each.label == role for each in picks):
            picks.append(Pick(words, role, logit))
            free[np.ix_(words, ~may_share[role])] = False
    return picks


def whole_words(sentence: Sentence, words: range, trigger: range) -> range:
    """An argument grown to the compounds that it cuts, but not over the trigger, as in "drug-induced"."""
    if sentence.words[words[-1]].lower() in HEDGES and words.stop not in (len(sentence), *trigger):
        words = _without_stops(sentence, range(words.start, words.stop + 1))
    start, end = sentence.span(words)
    for found in COMPOUND.finditer(sentence.text):
        if found.start() < start < found.end() or found.start() < end < found.end():
            compound = sentence.words_in(found.span())
            if compound.stop <= trigger.start or trigger.stop <= compound.start:
                words = range(min(words.start, compound.start), max(words.stop, compound.stop))
    return words


def _closed(sentence: Sentence, words: range) -> range:
    while (words := _without_stops(sentence, words)) and sentence.words[words[-1]] in OPEN_ENDS:
        words = words[:-1]
    return words


def _without_stops(sentence: Sentence, words: range) -> range:
    kept = [word for word in words if sentence.words[word] not in STOPS]
    return range(kept[0], kept[-1] + 1) if kept else range(0)

"""Kinds of English triggers that news treats in their own way, and which mentions may speak for others."""

import re
from functools import lru_cache

import snowballstemmer

from eventlight.document import Argument, Document, Event
from eventlight.words import seen

REPORTING_TYPES = ("Statement", "Telling", "Reporting")
# Corpora often leave the commonest verbs of speech without a type, and so do the models that learn from them.
REPORTING = re.compile(
    "says?|said|saying|tells?|told|telling|according|report(s|ed|ing)?|(stat|not|remark|comment|explain|quot)(ed|ing)"
)
# These say only that the event that is their subject took place.
HAPPENS = re.compile(r"happen(?:s|ed)?|occur(?:s|red)?|t(?:ook|akes?|aken) place|unfolded|broke out|erupted|ensued")
# What people do about an incident afterwards, and mostly on another day.
FOLLOWS_UP = re.compile(
    r"(?:arrest|charg|investigat|search|identif|plead|pled|sentenc|convict|indict|arraign|accus|suspect|fac(?:e|ing)"
    r"|recover|book|jail|detain|custod|releas|appear|hearing|trial|held|surrender|look|seek|sought|want|question|ask"
    r"|confirm|announc|believ|mourn|vigil|funeral|remember|condemn|call|respon|continu|remain|treat|hospitali|nam(?:e|ing)"
    r"|determin|rul(?:e|ing)|learn|probe|review|warrant|prosecut|fil(?:e|ing))"
)
PRONOUN = re.compile(
    "i|me|my|we|us|our|you|your|he|him|his|she|her|it|its|they|them|their|this|that|these|those|who|whom|which"
)
# A score is a probability, so under this a prediction is likelier wrong than right.
SURE = 0.5
# A cluster's score is the mean over all its pairs, which is low even where each mention has a sure partner.
SURE_CLUSTER = 0.25


def trigger_words(document: Document, event: Event) -> str:
    return " ".join(seen(document.slice(event.trigger)).text.lower().split())


def is_reporting(document: Document, event: Event) -> bool:
    return event.type in REPORTING_TYPES or bool(REPORTING.fullmatch(trigger_words(document, event).partition(" ")[0]))


def is_pronoun(words: str) -> bool:
    """As "Us" is, and "US" is not."""
    return bool(PRONOUN.fullmatch(words[:1].lower() + words[1:]))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return snowballstemmer.stemmer("porter").stemWord(word)


def is_sure(item: Event | Argument) -> bool:
    return item.score is None or item.score >= SURE


def sure_mentions(document: Document) -> set[str]:
    """The ids of the events whose date and roles may stand for their cluster's.

    The others are doubtful: the trigger is likelier wrong than right, the cluster is weak, or the writer denies or
    doubts this mention and states another of the cluster as fact.
    """
    events, sure = {event.id: event for event in document.events or ()}, set[str]()
    scores = document.cluster_scores or [1.0] * len(document.clusters or ())
    for cluster, score in zip(document.clusters or (), scores, strict=True):
        facts = [name for name in cluster if not (events[name].negated or events[name].modal)]
        sure.update(name for name in facts or cluster if score >= SURE_CLUSTER and is_sure(events[name]))
    return sure

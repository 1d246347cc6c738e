"""Predicted clusters without the mentions that the text itself calls another event.

The model compares two triggers mostly by their words, and two shootings in one report have the same words.
"""

import re

from eventlight.document import Document, Event, changed

ANOTHER = r"\b(?:another|an? (?:second|third|fourth|separate|different|unrelated|similar))\b"
ANOTHER_PARTICIPANT = re.compile(ANOTHER, re.IGNORECASE)
# "Another deadly shooting", but not "another was shot".
ANOTHER_EVENT = re.compile(rf"{ANOTHER} (?:[\w-]+(?:ly|al|ive) )?$", re.IGNORECASE)


def with_others_apart(document: Document) -> Document:
    """A mention such as "a second shooting" or "another person was shot" leaves a cluster that began before it."""
    if not document.clusters or document.cluster_scores is None:
        return document
    events = {event.id: event for event in document.events or ()}
    kept = [
        (members, score)
        for (first, *later), score in zip(document.clusters, document.cluster_scores, strict=True)
        if len(members := (first, *(name for name in later if not _is_another(document, events[name])))) > 1
    ]
    return changed(document, clusters=tuple(each for each, _ in kept), cluster_scores=tuple(each for _, each in kept))


def _is_another(document: Document, event: Event) -> bool:
    start, patients = event.trigger[0], (each.span for each in event.arguments if each.role == "Patient")
    subjects = (span for span in patients if span[1] <= start)
    return bool(ANOTHER_EVENT.search(document.text, max(start - 40, 0), start)) or any(
        ANOTHER_PARTICIPANT.match(document.text, *span) for span in subjects
    )

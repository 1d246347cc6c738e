"""What the tasks that label a sentence's words with event types share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from eventlight.document import Document, Event
from eventlight.encoding.cache import Row
from eventlight.errors import EventlightError
from eventlight.tasks.base import Task
from eventlight.tasks.span_decoding import label_runs
from eventlight.tasks.words import EncodedSentence, characters

NO_EVENT, NOT_JUDGED = 0, -100


@dataclass(frozen=True)
class Trigger:
    """An event with its sentence's row, and its first and last word there."""

    event: Event
    row: Row
    words: tuple[int, int]

    @property
    def document(self) -> int:
        return self.row["document"].item()


class TriggerTask(Task):
    """Finds triggers in bare text or, with `given_triggers`, works on those that a document has."""

    given_triggers: bool

    @property
    def needs_events(self) -> bool:
        return self.given_triggers

    def on_given_events(self) -> Task:
        return self.changed(given_triggers=True)

    def is_annotated(self, document: Document) -> bool:
        return document.events is not None


def without_events(document: Document) -> Document:
    """Relations and clusters name events, so they go with them."""
    layers: dict[str, Any] = dict.fromkeys(("events", "relations", "clusters", "cluster_scores", "cluster_relations"))
    return replace(document, **layers, order_within=None, annotated=replace(document.annotated, pairs=None))


def with_given(sentence: EncodedSentence) -> Row:
    """A row to predict from, with the index and the words of each event that the document comes with."""
    return sentence.row | {"given": flat([(index, *words) for index, _, words in sentence.events])}


def given_triggers(documents: Sequence[Document], rows: Sequence[Row]) -> list[Trigger]:
    return [
        Trigger((documents[row["document"].item()].events or ())[index], row, (first, last))
        for row in rows
        for index, first, last in row["given"].reshape(-1, 3).tolist()
    ]


def word_labels(document: Document, sentence: EncodedSentence, types: Sequence[str]) -> np.ndarray:
    """1 plus the index of each word's type, or NO_EVENT or NOT_JUDGED. Of two events on a word, the first counts.

    Where the document was not searched for all the types, a word that is not marked may still be an event.
    """
    complete = all(map(document.annotated.has_type, types))
    spans = zip(sentence.row["word_starts"], sentence.row["word_ends"], strict=True)
    labels = np.where([complete and document.is_judged(span) for span in spans], NO_EVENT, NOT_JUDGED)
    for _, event, (first, last) in reversed(sentence.events):
        labels[first : last + 1] = 1 + label_index(types, event.type, "event type")
    return labels


def decode_triggers(
    documents: Sequence[Document],
    rows: Sequence[Row],
    labels: Sequence[np.ndarray],
    scores: Sequence[np.ndarray],
    types: Sequence[str],
) -> list[Trigger]:
    """A trigger for each run of words with one type. Its score is the mean of theirs."""
    triggers: list[Trigger] = []
    found: Counter[int] = Counter()
    for row, own_labels, own_scores in zip(rows, labels, scores, strict=True):
        place = row["document"].item()
        for first, last in label_runs(own_labels):
            found[place] += 1
            span, kind = characters(row, first, last), types[int(own_labels[first]) - 1]
            score, text = float(own_scores[first : last + 1].mean()), documents[place].slice(span)
            triggers.append(Trigger(Event(f"e{found[place]}", kind, span, score=score, text=text), row, (first, last)))
    return triggers


def with_events(documents: Sequence[Document], triggers: Sequence[Trigger]) -> list[Document]:
    """The documents with these events, each in the place of any that has its id."""
    events = [{event.id: event for event in document.events or ()} for document in documents]
    for trigger in triggers:
        events[trigger.document][trigger.event.id] = trigger.event
    return [replace(each, events=tuple(found.values())) for each, found in zip(documents, events, strict=True)]


def label_index(labels: Sequence[str], label: str, kind: str) -> int:
    if label not in labels:
        raise EventlightError(
            f'the {kind} "{label}" is not in the training data that the model learnt its labels from.'
        )
    return labels.index(label)


def flat(items: Sequence[Sequence[int]]) -> np.ndarray:
    return np.array(items, dtype=np.int64).ravel()

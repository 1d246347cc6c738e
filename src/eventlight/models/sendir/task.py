"""Labelling pairs of a document's given events."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields, replace
from math import ceil
from typing import TYPE_CHECKING, Any, Literal, Self
from zlib import crc32

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Document, Event, Relation
from eventlight.encoding.sentences import with_sentences
from eventlight.encoding.subwords import EncodedText, Subwords
from eventlight.errors import EventlightError
from eventlight.models.sendir.support_attention import most_on_a_line
from eventlight.models.sendir.windows import Asked, by_events, by_sentences
from eventlight.nn.encoder import Windows
from eventlight.protocols.pairs import candidate_pairs, ordered_events, sentence_distances
from eventlight.protocols.relation_types import NO_RELATION, RelationLabels, RelationType, first_task
from eventlight.tasks.base import HostList, Task
from eventlight.tasks.columns import Shared
from eventlight.tasks.span_decoding import likeliest
from eventlight.tasks.stems import trigger_stems

if TYPE_CHECKING:
    from eventlight.scoring.relations import RelationMetric

RelationColumn = Literal[
    Shared,
    "positions",  # the text's subwords, as places in `ids`
    "token_sentences",  # the sentence of each of those
    "trigger_tokens",  # the triggers' subwords, as places in `positions`
    "trigger_events",  # the event of each of those
    "event_sentences",
    "stems",  # each trigger's, hashed
    "source",  # the document's id, hashed
    "sentence_count",
    "first_event",  # the place of the row's first event among the document's
    "first",  # each candidate pair's earlier event
    "second",
    "accepted",  # for each pair and class, whether that answer is right
]
RelationRow = dict[RelationColumn, np.ndarray]

# The most characters that a window of events reads before its first trigger and after its last.
MARGIN = 2000


@dataclass
class Passage:
    """A document, or one window of a very long one, with T subwords, N events and P query pairs."""

    document: int
    first_event: int
    token_sentences: Tensor  # (T,)
    triggers: Tensor  # (N, T), true on an event's subwords
    event_sentences: Tensor  # (N,)
    sentence_count: int
    first: Tensor  # (P,)
    second: Tensor  # (P,)
    accepted: Tensor | None  # (P, classes), in training
    draw: int
    stems: Tensor  # (N,), hashed
    source: int  # the document's id, hashed
    depth: int  # the most query pairs that start, or that end, at one event

    def at_triggers(self, tokens: Tensor) -> Tensor:
        """From (T, width) to each trigger's mean, (N, width)."""
        triggers = self.triggers.to(tokens.dtype)
        return triggers @ tokens / triggers.sum(dim=1, keepdim=True)

    def pair_places(self) -> tuple[Tensor, Tensor]:
        """The first subwords of each query pair's two triggers, both (P,)."""
        starts = self.triggers.byte().argmax(dim=1)
        return starts[self.first], starts[self.second]


@dataclass
class RelationBatch:
    sentences: Windows
    positions: Tensor  # every passage's subwords, as places in `sentences.ids`
    passages: list[Passage]
    rows: Sequence[RelationRow] = ()


@dataclass(eq=False)
class RelationTask(Task):
    """A row is a document with its query pairs.

    Past `max_events` events it is cut into half-overlapping windows of that many, and pairs more than half a window
    apart are not asked. With `window_sentences`, a row is a few sentences, which the encoder sees together.
    """

    encoding_version = 5
    loss_terms = ("relation",)

    labels: RelationLabels
    max_sentence_distance: int | None = None
    max_events: int = 300
    eventless_sentences: bool = True
    window_sentences: int | None = None

    def settings(self) -> dict[str, Any]:
        limits = super().settings()
        labels = limits.pop("labels")
        declared = list(map(asdict, labels.declared))
        named = {"task": labels.task, "relation_types": declared, "directed": labels.directed, "classes": labels.names}
        return named | limits

    @classmethod
    def from_settings(cls, subwords: Subwords, settings: dict[str, Any]) -> Self:
        declared = [RelationType(**kind) for kind in settings["relation_types"]]
        labels = RelationLabels(settings["task"], declared, settings["directed"])
        return cls(subwords, labels, **{each.name: settings[each.name] for each in fields(cls)[2:]})

    def protocol(self) -> dict[str, Any]:
        return {
            "task": self.labels.task,
            "classes": self.labels.names,
            "directed": self.labels.directed,
            "mentions": "gold",
            "floor": "every candidate pair gets the commonest training label",
        }

    @property
    def decisions(self) -> tuple[str, ...]:
        return (self.labels.task,)

    @property
    def relation_types(self) -> Sequence[RelationType]:
        return self.labels.declared

    def within_sentences(self, distance: int) -> Task:
        return self.changed(max_sentence_distance=distance)

    def is_annotated(self, document: Document) -> bool:
        return document.events is not None and self.labels.is_annotated(document)

    def strip(self, document: Document) -> Document:
        others = tuple(link for link in document.relations or () if not self.labels.covers(link.type))
        return replace(document, relations=others or None)

    def encode(self, document: Document) -> list[RelationRow]:
        if document.events is None:
            raise EventlightError('it has no "events", and relations are found between given events. Add that layer.')
        events, rows = ordered_events(document), list[RelationRow]()
        for window, pairs in self._windows(document, events):
            row = self._encode_events(document, events[window.start : window.stop])
            first, second = (pairs - window.start).T
            rows.append(row | {"first": first, "second": second, "first_event": np.array([window.start])})
        return rows

    def _windows(self, document: Document, events: Sequence[Event]) -> Iterator[Asked]:
        for window, pairs in by_events(self._candidates(document), len(events), self.max_events):
            if self.window_sentences is None:
                yield window, pairs
            else:
                homes = np.array([_home_sentence(document, event) for event in events[window.start : window.stop]])
                yield from by_sentences(pairs, window, homes, self.window_sentences)

    def _candidates(self, document: Document) -> np.ndarray:
        reach = self.max_events // 2 if self._is_windowed(document) else None
        return candidate_pairs(document, self.max_sentence_distance, reach)

    def _is_windowed(self, document: Document) -> bool:
        return len(document.events or ()) > self.max_events

    def _encode_events(self, document: Document, events: Sequence[Event]) -> RelationRow:
        sentences = document.sentences or ()
        homes = [_home_sentence(document, event) for event in events]
        together = self.window_sentences is not None
        if not self.eventless_sentences:
            read = sorted(set(homes))
        elif together or self._is_windowed(document):
            read = list(range(homes[0], homes[-1] + 1))
        else:
            read = list(range(len(sentences)))
        spans = [sentences[number] for number in read]
        if self._is_windowed(document):
            # In text without full stops, every window would otherwise read all of it.
            spans[0] = max(spans[0][0], events[0].trigger[0] - MARGIN), spans[0][1]
            spans[-1] = spans[-1][0], min(spans[-1][1], max(event.trigger[1] for event in events) + MARGIN)
        text = self.subwords.encode(document.text, spans, together=together)
        triggers = [_trigger_subwords(text, event) for event in events]
        return {
            "ids": text.ids,
            "lengths": text.lengths,
            "positions": text.positions,
            "token_sentences": np.array(read)[text.sentences],
            "trigger_events": np.repeat(np.arange(len(events)), list(map(len, triggers))),
            "trigger_tokens": np.concatenate(triggers),
            "event_sentences": np.array(homes),
            "stems": np.array([_hashed(trigger_stems(document, event)) for event in events]),
            "source": np.array([_hashed(document.id)]),
            "sentence_count": np.array([len(sentences)]),
        }

    def encode_with_targets(self, document: Document) -> list[RelationRow]:
        ids = [event.id for event in ordered_events(document)]
        gold: dict[tuple[str, str], frozenset[int]] = {}
        for first, second, classes in self.labels.labelled_pairs(document):
            gold[first.id, second.id] = gold.get((first.id, second.id), frozenset()) | classes
        rows = self.encode(document)
        for row in rows:
            accepted = np.zeros((len(row["first"]), len(self.labels.names)), dtype=np.int64)
            for query, (i, j) in enumerate(np.stack([row["first"], row["second"]], axis=1) + row["first_event"]):
                accepted[query, list(gold.get((ids[i], ids[j]), [NO_RELATION]))] = 1
            row["accepted"] = accepted.ravel()
        return rows

    def training_passages(self, documents: Iterable[Document]) -> list[Passage]:
        annotated = [with_sentences(each) for each in documents if self.is_annotated(each)]
        if not (passages := list(map(_passage, self.rows(annotated, targets=True)))):
            raise EventlightError("no pair of events is within reach. Raise --model.max_sentence_distance.")
        return passages

    def loss_counts(self, row: RelationRow) -> dict[str, int]:
        return {"relation": len(row["first"])}

    def collate(self, rows: Sequence[RelationRow]) -> RelationBatch:
        shifts = np.cumsum([0, *(len(row["ids"]) for row in rows[:-1])])
        positions = np.concatenate([row["positions"] + shift for row, shift in zip(rows, shifts, strict=True)])
        return RelationBatch(Windows.of(rows), torch.from_numpy(positions), list(map(_passage, rows)), HostList(rows))

    def decode(
        self,
        documents: Sequence[Document],
        outputs: Iterable[tuple[Passage, Tensor]],
        threshold: float | None = None,
        per_event: float | None = None,
    ) -> list[Document]:
        """The documents with each pair's likeliest relation, where its odds against none pass the threshold.

        With `per_event`, a document keeps only the best of them: that many for each of its events, rounded up.
        """
        events = [ordered_events(document) for document in documents]
        found: list[list[Relation]] = [[] for _ in documents]
        for passage, logits in outputs:
            scores, labels = likeliest(logits, None, odds=threshold or 0.5)
            related = labels != NO_RELATION
            own = events[passage.document]
            if per_event is not None:
                # Here too, so that no Relation is built only to be dropped.
                related &= (scores * related).argsort(descending=True, stable=True).argsort() < per_event * len(own)
            own = own[passage.first_event :]
            columns = (column[related].tolist() for column in (passage.first, passage.second, labels, scores))
            found[passage.document] += [
                self.labels.relation(own[first], own[second], label, score)
                for first, second, label, score in zip(*columns, strict=True)
            ]
        if per_event is not None:
            found = [_best(links, ceil(per_event * len(own))) for links, own in zip(found, events, strict=True)]
        return [self._with_relations(document, links) for document, links in zip(documents, found, strict=True)]

    def _with_relations(self, document: Document, relations: Sequence[Relation]) -> Document:
        note = {"relations_within_events": self.max_events // 2} if self._is_windowed(document) else {}
        return replace(document, relations=(*(document.relations or ()), *relations), meta={**document.meta, **note})

    def metric(self) -> "RelationMetric":
        from eventlight.scoring.relations import RelationMetric

        return RelationMetric(self.labels.task, self.labels.declared, self.labels.directed)

    def floor(self, train: Sequence[Document], dev: Sequence[Document]) -> Callable[[Document], Document]:
        seen = Counter(min(classes) for document in train for *_, classes in self.labels.labelled_pairs(document))
        label = max(seen, key=seen.__getitem__, default=1)

        def answer(document: Document) -> Document:
            # Not `_candidates`: a limit that the model sets itself must not move its floor.
            events, pairs = ordered_events(document), candidate_pairs(document, None)
            links = tuple(self.labels.relation(events[first], events[second], label) for first, second in pairs)
            return replace(document, relations=links)

        return answer


def learn_labels(documents: Sequence[Document], task: str | None, declared: Sequence[RelationType]) -> RelationLabels:
    """The task's classes. They have directions unless the training relations have none."""
    present = first_task(documents, declared)
    if present is None:
        raise EventlightError('the training documents have no relation. Give them "events" and "relations".')
    labels = RelationLabels(task or present, declared)
    if not any(map(labels.labelled_pairs, documents)):
        raise EventlightError(f"the training documents have no {labels.task} relation. Try --model.task {present}.")
    links = [link for document in documents for link in document.relations or () if labels.covers(link.type)]
    return RelationLabels(labels.task, declared, directed=any(link.directed for link in links))


def usual_distance(documents: Sequence[Document]) -> int | None:
    """Where a corpus lists its pairs, the sentence distance that 95% of them keep to. The rest is bad splitting."""
    if any(document.annotated.pairs is None for document in documents):
        return None
    distances = np.concatenate([sentence_distances(each, candidate_pairs(each, None)) for each in documents])
    return int(np.quantile(distances, 0.95, method="higher")) if len(distances) else None


def _best(links: Sequence[Relation], count: int) -> list[Relation]:
    """Those with the highest scores, in the order given."""
    ranked = sorted(range(len(links)), key=lambda place: -(links[place].score or 0))
    return [links[place] for place in sorted(ranked[:count])]


def _home_sentence(document: Document, event: Event) -> int:
    """The first sentence that a trigger overlaps."""
    sentences, nearest = document.sentences or (), document.sentence_index(event.trigger)
    for number, (start, end) in enumerate(sentences[nearest : nearest + 2], start=nearest):
        if start < event.trigger[1] and event.trigger[0] < end:
            return number
    raise EventlightError(
        f"event {event.id}'s trigger {list(event.trigger)} lies in no sentence. "
        'Add its sentence, or leave "sentences" out to have the text split.'
    )


def _trigger_subwords(text: EncodedText, event: Event) -> list[int]:
    found = [index for part in event.parts or [event.trigger] for index in text.overlapping(part)]
    # A trigger whose characters the tokenizer drops stands on the next subword.
    return found or [min(text.overlapping(event.trigger).start, len(text.spans) - 1)]


def _hashed(text: str) -> int:
    # Cached rows hold 31 bits.
    return crc32(ascii(text).encode()) // 2


def _passage(row: RelationRow) -> Passage:
    tensors = {name: torch.from_numpy(values) for name, values in row.items()}
    triggers = torch.zeros(len(row["event_sentences"]), len(row["positions"]), dtype=torch.bool)
    triggers[tensors["trigger_events"], tensors["trigger_tokens"]] = True
    return Passage(
        document=row["document"].item(),
        first_event=row["first_event"].item(),
        token_sentences=tensors["token_sentences"],
        triggers=triggers,
        event_sentences=tensors["event_sentences"],
        sentence_count=row["sentence_count"].item(),
        first=tensors["first"],
        second=tensors["second"],
        accepted=tensors["accepted"].view(len(row["first"]), -1).bool() if "accepted" in row else None,
        # In prediction the random mask then depends on the number of events alone.
        draw=row["draw"].item() if "draw" in row else 0,
        stems=tensors["stems"],
        source=row["source"].item(),
        depth=most_on_a_line(tensors["first"], tensors["second"]),
    )

"""Linking a document's event mentions into chains, and finding the mentions where none are given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Document, Event, Span
from eventlight.encoding.concatenation import start_offsets
from eventlight.encoding.tagging import with_tags
from eventlight.errors import EventlightError
from eventlight.models.coreference.mention_decoding import by_best_labels, likely_phrases
from eventlight.models.coreference.mention_rows import (
    Candidates,
    Mentions,
    column,
    encode_candidates,
    encode_mentions,
    mention_range,
)
from eventlight.names import without_chained
from eventlight.protocols.compatibility import COMPATIBLE, SENTENCE_DISTANCE
from eventlight.protocols.pairs import ordered_events
from eventlight.tasks.base import HostList, Task
from eventlight.tasks.columns import OfWords
from eventlight.tasks.lexicon import LexiconFloor
from eventlight.tasks.linking import same_stem
from eventlight.tasks.triggers import flat, without_events

if TYPE_CHECKING:
    from eventlight.scoring.coreference import CoreferenceMetric

ChainColumn = Literal[
    OfWords,  # of the windows around the mentions
    "mention_count",
    "slots",  # each word's place, where every mention has equally many places
    "characters",  # a fixed number for each word
    "forms",  # each word's hash
    "tags",  # its part of speech, hashed
    "kinds",  # its kind of entity
    "pairs",  # of mentions, the earlier first
    "distances",  # each pair's, in sentences
    "labels",  # whether each pair corefers or, if it was mined, is compatible
    "mined",
    "sentence_ids",  # the detector's sentences have columns of their own, under this prefix
    "sentence_asked",
]
ChainRow = dict[ChainColumn, np.ndarray]

# A longer document's mentions are read this many at a time, together with those that they are paired with.
MENTIONS_AT_ONCE = 800
OF_PAIRS: tuple[ChainColumn, ...] = ("distances", "labels", "mined")


@dataclass
class ChainBatch:
    """P pairs of the mentions of several documents. `mentions` is None where there is no pair."""

    rows: Sequence[ChainRow]
    mentions: Mentions | None
    pairs: Tensor  # (P, 2), the earlier mention first
    distances: Tensor  # (P,), in sentences
    labels: Tensor  # (P,)
    mined: Tensor  # (P,), true where the label is compatibility
    candidates: Candidates | None


@dataclass(eq=False)
class ChainTask(Task):
    """A row is a document, with each mention encoded once. A mention is paired with `max_antecedents` earlier ones."""

    loss_terms = ("coreference", "compatibility", "detection")

    types: list[str]
    trigger_words: list[str]
    window: int
    max_antecedents: int
    same_type_only: bool
    spacy_pipeline: str
    tagged: bool
    given_mentions: bool
    any_word: bool = False

    @property
    def detects(self) -> bool:
        return self.any_word or bool(self.trigger_words)

    @property
    def detector_labels(self) -> list[str]:
        """No event, the types, and for an open detector the later words of a trigger."""
        return ["", *self.types, *[" inside"] * self.any_word]

    @property
    def decisions(self) -> tuple[str, ...]:
        return ("coreference",)

    @property
    def needs_events(self) -> bool:
        return not self.detects

    def on_given_events(self) -> Task:
        return self.changed(given_mentions=True)

    def conditions(self) -> dict[str, Task]:
        other = self.changed(given_mentions=not self.given_mentions)
        return {"predicted mentions" if self.given_mentions else "gold mentions": other} if self.detects else {}

    def protocol(self) -> dict[str, Any]:
        return {
            "task": "coreference",
            "mentions": "gold" if self.given_mentions else "predicted, aligned by span and type",
            "chains": "within a document, singletons kept",
            "floor": "the same Porter stem" + ("" if self.given_mentions else ", on a lexicon's triggers"),
        }

    def is_annotated(self, document: Document) -> bool:
        return document.events is not None and document.clusters is not None

    def strip(self, document: Document) -> Document:
        return (
            replace(document, clusters=None, cluster_scores=None, cluster_relations=None)
            if self.given_mentions
            # From bare text, the network must not read gold entities.
            else without_events(replace(document, entities=None) if self.tagged else document)
        )

    def mentions(self, document: Document) -> list[Event]:
        return [event for event in ordered_events(document) if document.is_judged(event.trigger)]

    def encode(self, document: Document) -> list[ChainRow]:
        if document.events is None and not self.detects:
            raise EventlightError('it has no "events", and this model has no mention detector. Add that layer.')
        return [self._row(document, detects=document.events is None)]

    def encode_with_targets(self, document: Document) -> list[ChainRow]:
        row = self._row(document, detects=COMPATIBLE not in document.meta)
        return [row] if any(self.loss_counts(row).values()) else []

    def _row(self, document: Document, detects: bool) -> ChainRow:
        # The joint model's entities are of another kind than those that this network was trained with.
        document, events = without_chained(document), self.mentions(document)
        homes = np.array([document.sentence_index(event.trigger) for event in events], dtype=np.int64)
        second, gap = np.nonzero(np.arange(len(events))[:, None] > np.arange(min(self.max_antecedents, len(events))))
        pairs = np.stack([second - gap - 1, second], axis=1)
        if self.same_type_only:
            types = np.array([event.type for event in events])
            pairs = pairs[types[pairs[:, 0]] == types[pairs[:, 1]]]
        leaders = document.cluster_leaders()
        chains = np.array([leaders[event.id] for event in events])
        labels, distances = chains[pairs[:, 0]] == chains[pairs[:, 1]], homes[pairs[:, 1]] - homes[pairs[:, 0]]
        if mined := COMPATIBLE in document.meta:
            labels[:], distances[:] = document.meta[COMPATIBLE], document.meta.get(SENTENCE_DISTANCE, 0)
        read = events if len(pairs) else []
        # A mined pair keeps the tags that mining gave it.
        if self.tagged and read and not mined:
            wanted = [(document.sentences or ())[number] for number in np.unique(homes)]
            (document,) = with_tags([document], self.spacy_pipeline, [wanted], self.subwords.rules)
        asked = None if self.any_word else set(self.trigger_words)
        return {
            **encode_mentions(self.subwords, document, read, self.window),
            **encode_candidates(self.subwords, document, asked if detects else (), self.types),
            "pairs": pairs.ravel(),
            "distances": distances,
            "labels": labels.astype(np.int64),
            "mined": flat([[mined] * len(pairs)]),
        }

    def loss_counts(self, row: ChainRow) -> dict[str, int]:
        mined, asked = int(row["mined"].sum()), int(row["sentence_asked"].sum())
        return {"coreference": len(row["mined"]) - mined, "compatibility": mined, "detection": asked}

    def size(self, row: ChainRow) -> int:
        return len(row["ids"]) + len(row["sentence_ids"])

    def parts(self, rows: Sequence[ChainRow]) -> list[Sequence[ChainRow]]:
        return super().parts([part for row in rows for part in self._mention_runs(row)])

    def _mention_runs(self, row: ChainRow) -> Iterator[ChainRow]:
        """Rows that have this one's pairs, in its order, and no candidate triggers."""
        count, pairs = row["mention_count"].item(), row["pairs"].reshape(-1, 2)
        if count <= MENTIONS_AT_ONCE:
            yield row
            return
        rest = {name: values[:0] for name, values in row.items()}
        for start in range(0, count, MENTIONS_AT_ONCE):
            first, stop = max(start - self.max_antecedents, 0), min(start + MENTIONS_AT_ONCE, count)
            own = slice(*pairs[:, 1].searchsorted([start, stop]))
            about: ChainRow = {name: row[name][own] for name in OF_PAIRS}
            yield rest | mention_range(row, first, stop, self.window) | about | {"pairs": (pairs[own] - first).ravel()}

    def collate(self, rows: Sequence[ChainRow]) -> ChainBatch:
        starts = torch.from_numpy(start_offsets(column(rows, "mention_count").numpy()))
        shifts = starts.repeat_interleave(torch.tensor([len(row["mined"]) for row in rows]))
        pairs = column(rows, "pairs").view(-1, 2) + shifts[:, None]
        mentions = Mentions.of(rows, self.window, marked=not self.tagged) if len(column(rows, "slots")) else None
        about = column(rows, "distances"), column(rows, "labels").float(), column(rows, "mined").bool()
        return ChainBatch(HostList(rows), mentions, pairs, *about, Candidates.of(rows))

    def with_mentions(
        self, documents: Sequence[Document], batch: ChainBatch, logits: Tensor | None, threshold: float | None
    ) -> list[Document]:
        """The documents, with the detector's mentions in those that came without events."""
        found: dict[int, tuple[Event, ...]] = {}
        if batch.candidates is not None and logits is not None:
            probabilities, origins = logits.float().softmax(dim=1).cpu().numpy(), batch.candidates.origins
            for place in np.unique(origins[:, 0]).tolist():
                own = origins[:, 0] == place
                found[place] = self._events(documents[place], origins[own, 1:].tolist(), probabilities[own], threshold)
        return [
            each if each.events is not None else replace(each, events=found.get(place, ()))
            for place, each in enumerate(documents)
        ]

    def _events(
        self, document: Document, words: Sequence[Span], probabilities: np.ndarray, threshold: float | None
    ) -> tuple[Event, ...]:
        joins = np.array([False, *(not document.text[a[1] : b[0]].strip(" ") for a, b in pairwise(words))])
        if self.any_word and threshold is not None:
            phrases = likely_phrases(probabilities, joins, threshold)
        else:
            phrases = by_best_labels(probabilities, joins, len(self.types))
        spans = [(words[each.first][0], words[each.last][1]) for each in phrases]
        return tuple(
            Event(f"e{number}", self.types[each.type], span, score=each.score, text=document.slice(span))
            for number, (each, span) in enumerate(zip(phrases, spans, strict=True), 1)
        )

    def with_chains(
        self, document: Document, chains: Sequence[Sequence[int]], pairs: np.ndarray, scores: np.ndarray
    ) -> Document:
        """A cluster's score is the mean of its pairs'."""
        events, chains = self.mentions(document), [chain for chain in chains if len(chain) > 1]
        clusters, homes = (
            tuple(tuple(events[index].id for index in chain) for chain in chains),
            np.full(len(events), -1),
        )
        for number, chain in enumerate(chains):
            homes[list(chain)] = number
        first, second = homes[pairs].T
        inside = (first == second) & (first >= 0)
        means = np.bincount(first[inside], scores[inside]) / np.bincount(first[inside])
        note = {"coreference_within_events": self.max_antecedents} if len(events) > self.max_antecedents + 1 else {}
        return replace(
            document, clusters=clusters, cluster_scores=tuple(means.tolist()), meta={**document.meta, **note}
        )

    def metric(self) -> "CoreferenceMetric":
        from eventlight.scoring.coreference import CoreferenceMetric

        return CoreferenceMetric()

    def floor(self, train: Sequence[Document], dev: Sequence[Document]) -> Callable[[Document], Document]:
        if self.given_mentions:
            return same_stem
        lexicon = LexiconFloor(train, dev)
        return lambda document: same_stem(lexicon.detect(document, lexicon.trigger_cut))

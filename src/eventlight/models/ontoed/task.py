"""Finding triggers, or typing given ones, among the types of an ontology."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Document
from eventlight.encoding.concatenation import start_offsets
from eventlight.encoding.subwords import Subwords
from eventlight.protocols.draws import CANDIDATE_TYPES
from eventlight.protocols.excerpts import connected
from eventlight.protocols.ontology import BETWEEN_INSTANCES, INVERSE, SPELLINGS, Ontology, instance_relations, spoken
from eventlight.protocols.pairs import judged_only, keep_events
from eventlight.tasks import triggers
from eventlight.tasks.base import HostList, Task
from eventlight.tasks.columns import OfTriggers
from eventlight.tasks.lexicon import LexiconFloor, TypeLookup
from eventlight.tasks.span_decoding import likeliest
from eventlight.tasks.triggers import NOT_JUDGED, TriggerTask, flat
from eventlight.tasks.words import EncodedSentence, Words, encode_sentences, encode_words, joined, means

if TYPE_CHECKING:
    from eventlight.scoring.types import TriggerMetric

TypeColumn = Literal[
    OfTriggers,
    "instances",  # first word, last word and place of the sentence's [CLS], for each trigger
    "types",  # each instance's class
    "pairs",  # of instances
    "accepted",  # for each pair and class, whether that answer is right
]
TypeRow = dict[TypeColumn, np.ndarray]

UNTYPED = "unknown"
# The classes of a pair of instances in text order.
PAIR_CLASSES = ("no relation", *BETWEEN_INSTANCES)
REVERSED = dict(INVERSE) | {second: first for first, second in INVERSE}


@dataclass
class Instances:
    """I triggers. `words` and `owners` list each one's words, as places among the batch's."""

    words: Tensor
    owners: Tensor
    openings: Tensor  # (I,), where each one's sentence starts among the ids: its [CLS]

    def pool(self, vectors: Tensor) -> Tensor:
        return means(vectors.index_select(0, self.words), self.owners, len(self.openings))


@dataclass
class TypeBatch:
    rows: Sequence[TypeRow]
    words: Words
    instances: Instances
    labels: Tensor | None = None  # (words,), in training
    types: Tensor | None = None  # (I,), each instance's label
    pairs: Tensor | None = None  # (P, 2), of instances
    accepted: Tensor | None = None  # (P, pair classes)


@dataclass(eq=False)
class TypeTask(TriggerTask):
    """A row is a sentence, or in training the sentences that relations link, so that none is encoded twice.

    A document with `meta.candidate_types` is asked about those types alone, unless `among_all` is set.
    """

    loss_terms = ("detection", "instance_relation", "triple", "constraint")

    ontology: Ontology
    instances: dict[str, int]
    given_triggers: bool = False
    pairs: bool = False
    zero_shot: bool = False
    among_all: bool = False

    def __post_init__(self) -> None:
        self.types, self.instances = self.ontology.types, dict(sorted(self.instances.items()))

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"ontology": self.ontology.settings()}

    @classmethod
    def from_settings(cls, subwords: Subwords, settings: dict[str, Any]) -> Self:
        return super().from_settings(subwords, settings | {"ontology": Ontology.from_settings(settings["ontology"])})

    @property
    def decisions(self) -> tuple[str, ...]:
        return ("trigger",)

    def conditions(self) -> dict[str, Task]:
        given = {} if self.given_triggers else {"gold triggers": self.on_given_events()}
        among_all = {"gold triggers, among all types": self.changed(given_triggers=True, among_all=True)}
        return given | among_all if self.zero_shot else given

    def protocol(self) -> dict[str, Any]:
        if self.given_triggers:
            floor = "the trigger word's commonest type in training; among unseen types, a fixed random guess"
        else:
            floor = "a lexicon of the training triggers, with a precision cut chosen on dev"
        triggers = "gold" if self.given_triggers else "predicted"
        return {"task": "events", "triggers": triggers, "types": len(self.types), "spans": "exact", "floor": floor}

    def strip(self, document: Document) -> Document:
        if not self.given_triggers:
            return triggers.without_events(document)
        return replace(
            document, events=tuple(replace(each, type=UNTYPED, score=None) for each in document.events or ())
        )

    def candidates(self, document: Document) -> np.ndarray:
        """Which of "no event" and the types a document may be given."""
        asked = document.meta.get(CANDIDATE_TYPES)
        free = self.among_all or not isinstance(asked, list)
        return np.array([not self.given_triggers, *(free or name in (asked or ()) for name in self.types)])

    def encode(self, document: Document) -> list[TypeRow]:
        sentences = (
            each for each in encode_sentences(self.subwords, document) if each.events or not self.given_triggers
        )
        return [
            triggers.with_given(each) | {"instances": flat([(*words, 0) for *_, words in each.events])}
            for each in sentences
        ]

    def encode_with_targets(self, document: Document) -> list[TypeRow]:
        document = judged_only(document)
        sentences = list(encode_sentences(self.subwords, document))
        homes = {event.id: number for number, sentence in enumerate(sentences) for _, event, _ in sentence.events}
        classes: dict[tuple[str, str], set[int]] = defaultdict(set)
        for source, name, target in instance_relations(document):
            if {source, target} <= homes.keys():
                classes[source, target].add(PAIR_CLASSES.index(name))
                classes[target, source].add(PAIR_CLASSES.index(REVERSED.get(name, name)))
        # With `pairs` off too, so that the ablation has the same batches.
        groups = connected(len(sentences), ((homes[source], homes[target]) for source, target in classes))
        rows = (self._row(document, [sentences[number] for number in group], classes) for group in groups)
        return [row for row in rows if self.loss_counts(row)["detection"]]

    def _row(
        self, document: Document, sentences: Sequence[EncodedSentence], classes: Mapping[tuple[str, str], set[int]]
    ) -> TypeRow:
        instances, ids, words_before, ids_before = [], [], 0, 0
        for _, row, events in sentences:
            for _, event, (first, last) in sorted(events, key=lambda placed: placed[2]):
                instances.append((words_before + first, words_before + last, ids_before))
                ids.append((event.id, 1 + triggers.label_index(self.types, event.type, "event type")))
            words_before, ids_before = words_before + len(row["word_starts"]), ids_before + len(row["ids"])
        pairs = list(self._judged_pairs(document, [name for name, _ in ids]))
        # A pair without a link may still have a relation of a kind that nobody looked for.
        judged = document.annotated.relation_types
        sought = {SPELLINGS.get(name.casefold(), "") for name in judged or ()}
        sought |= {REVERSED.get(name, name) for name in sought}
        unrelated = [
            index for index, name in enumerate(PAIR_CLASSES) if not index or (judged is not None and name not in sought)
        ]
        accepted = np.zeros((len(pairs), len(PAIR_CLASSES)), dtype=np.int64)
        for number, (first, second) in enumerate(pairs):
            accepted[number, list(classes.get((ids[first][0], ids[second][0]), unrelated))] = 1
        return joined([sentence.row for sentence in sentences]) | {
            "labels": np.concatenate([triggers.word_labels(document, each, self.types) for each in sentences]),
            "instances": flat(instances),
            "types": flat([[label for _, label in ids]]),
            "pairs": flat(pairs),
            "accepted": accepted.ravel(),
        }

    def _judged_pairs(self, document: Document, ids: Sequence[str]) -> Iterator[tuple[int, int]]:
        listed = document.annotated.pairs and set(map(frozenset, document.annotated.pairs))
        unclear = {
            frozenset((link.source, link.target))
            for link in document.relations or ()
            if not link.directed and link.type.upper() != "EQUAL"
        }
        for first, second in combinations(range(len(ids)), 2) if self.pairs and document.relations is not None else ():
            if (pair := frozenset((ids[first], ids[second]))) not in unclear and (listed is None or pair in listed):
                yield first, second

    def loss_counts(self, row: TypeRow) -> dict[str, int]:
        judged = len(row["types"]) if self.given_triggers else int((row["labels"] != NOT_JUDGED).sum())
        # The last two terms belong to the step, so each row carries an equal part of them.
        return {"detection": judged, "instance_relation": len(row["pairs"]) // 2, "triple": 1, "constraint": 1}

    def collate(self, rows: Sequence[TypeRow]) -> TypeBatch:
        def shifts(by: TypeColumn, per: TypeColumn, width: int) -> np.ndarray:
            sizes = np.array([len(row[by]) for row in rows])
            return np.repeat(start_offsets(sizes), [len(row[per]) // width for row in rows])

        def column(name: TypeColumn) -> np.ndarray:
            return np.concatenate([row[name] for row in rows])

        first, last, opening = column("instances").reshape(-1, 3).T
        sizes = last - first + 1
        owners = np.repeat(np.arange(len(sizes)), sizes)
        starts = first + shifts("word_starts", "instances", 3) - start_offsets(sizes)
        places = starts[owners] + np.arange(len(owners)), owners, opening + shifts("ids", "instances", 3)
        batch = TypeBatch(HostList(rows), Words.of(rows), Instances(*map(torch.from_numpy, places)))
        if "labels" in rows[0]:
            batch.labels, batch.types = torch.from_numpy(column("labels")), torch.from_numpy(column("types"))
            batch.pairs = torch.from_numpy(column("pairs").reshape(-1, 2) + shifts("types", "pairs", 2)[:, None])
            batch.accepted = torch.from_numpy(column("accepted").reshape(-1, len(PAIR_CLASSES))).bool()
        return batch

    def names(self) -> tuple[Words, Tensor]:
        """The types' names and descriptions, each as one word, and the matrix that averages a type's."""
        texts = [(index, spoken(name)) for index, name in enumerate(self.types)]
        described = ((index, self.ontology.descriptions.get(name, "")) for index, name in enumerate(self.types))
        texts += [(index, text) for index, text in described if text.strip()]
        documents = (Document("name", text, tokens=((0, len(text)),)) for _, text in texts)
        rows = [encode_words(self.subwords, each, (0, len(each.text))) for each in documents]
        owners = torch.tensor([index for (index, _), row in zip(texts, rows, strict=True) if row])
        members = (torch.arange(len(self.types))[:, None] == owners).float()
        return Words.of(list(filter(None, rows))), members / members.sum(dim=1, keepdim=True).clamp(min=1)

    def decode(
        self, documents: Sequence[Document], batch: TypeBatch, logits: Tensor, threshold: float
    ) -> list[Document]:
        """`logits` are the instances' where triggers are given, and otherwise the words'."""
        candidates = np.stack(list(map(self.candidates, documents)))
        if self.given_triggers:
            return triggers.with_events(documents, self._typed(documents, batch, logits, candidates))
        scores, labels = likeliest(logits, None, odds=threshold)
        asked = [
            own * candidates[row["document"].item(), own.astype(int)]
            for row, own in zip(batch.rows, batch.words.split(labels), strict=True)
        ]
        found = triggers.decode_triggers(documents, batch.rows, asked, batch.words.split(scores), self.types)
        return triggers.with_events(documents, found)

    def _typed(
        self, documents: Sequence[Document], batch: TypeBatch, logits: Tensor, candidates: np.ndarray
    ) -> list[triggers.Trigger]:
        given = triggers.given_triggers(documents, batch.rows)
        allowed = torch.from_numpy(candidates[[trigger.document for trigger in given]])
        scores, labels = logits.cpu().masked_fill(~allowed, -torch.inf).softmax(dim=1).nan_to_num().max(dim=1)
        return [
            replace(trigger, event=replace(trigger.event, type=self.types[label - 1], score=score))
            for trigger, label, score in zip(given, labels.tolist(), scores.tolist(), strict=True)
            if score
        ]

    def metric(self) -> "TriggerMetric":
        from eventlight.scoring.types import TriggerMetric, TypeMetric

        return (TypeMetric if self.given_triggers else TriggerMetric)(self.types)

    def floor(self, train: Sequence[Document], dev: Sequence[Document]) -> Callable[[Document], Document]:
        def asked(document: Document) -> list[str]:
            return [name for name, allowed in zip(self.types, self.candidates(document)[1:], strict=True) if allowed]

        if self.given_triggers:
            lookup = TypeLookup(train)
            return lambda document: lookup.answer(document, asked(document))
        lexicon = LexiconFloor(train, dev)
        return lambda each: keep_events(
            lexicon.detect(each, lexicon.trigger_cut), lambda event: event.type in asked(each)
        )

"""The joint model's task: every layer of a document from one pass of the encoder."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from eventlight.document import Document
from eventlight.encoding.subwords import Subwords
from eventlight.models.joint.baseline import JointBaseline
from eventlight.models.joint.columns import JointRow
from eventlight.models.joint.config import HeadSizes
from eventlight.models.joint.labels import LAYERS, RELATIONS, JointLabels
from eventlight.models.joint.lessons import Corrections
from eventlight.models.joint.targets import JointTargets, targets
from eventlight.names import without_chained
from eventlight.storage.exported import plain, typed
from eventlight.tasks.base import HostList, Task
from eventlight.tasks.context import Context
from eventlight.tasks.triggers import TriggerTask, without_events
from eventlight.tasks.words import EncodedSentence, Words, encode_sentences

if TYPE_CHECKING:
    from eventlight.scoring.joint import JointMetric

# Training cuts a longer document into passages of about this many words, so that steps take about equally long.
PASSAGE_WORDS = 500


@dataclass
class JointBatch:
    words: Words
    rows: Sequence[JointRow]
    targets: JointTargets | None


@dataclass(eq=False)
class JointTask(TriggerTask):
    """A row is a whole document to predict on, or a passage to train on.

    With `corrections` it is a fine-tuning's, which trains those and the last of the labels' lessons.
    """

    loss_terms = LAYERS
    labels: JointLabels
    context: Context
    max_sentence_distance: int | None
    corpora: list[str] = field(default_factory=list)
    given_triggers: bool = False
    sizes: HeadSizes = field(default_factory=HeadSizes)
    teaches_triggers: bool = True
    corrections: Corrections | None = None

    def settings(self) -> dict[str, Any]:
        return plain(super().settings())

    @classmethod
    def from_settings(cls, subwords: Subwords, settings: dict[str, Any]) -> Self:
        kinds = {"labels": JointLabels, "context": Context, "sizes": HeadSizes, "corrections": Corrections}
        parts = {name: typed(settings[name], kind) for name, kind in kinds.items()}
        return cls(subwords, **settings | parts)

    @property
    def types(self) -> list[str]:
        labels = self.labels
        return list(dict.fromkeys([*labels.types, *labels.added_types, *labels.type_heads, *labels.described_types]))

    @property
    def decisions(self) -> tuple[str, ...]:
        return tuple(self.labels.layers)

    def within_sentences(self, distance: int) -> Task:
        return self.changed(max_sentence_distance=distance)

    def without(self, layers: Collection[str]) -> Task:
        kept = [name for name in self.labels.layers if name == "trigger" or name not in layers]
        return replace(self, labels=replace(self.labels, layers=kept))

    def protocol(self) -> dict[str, Any]:
        return {
            "task": "joint",
            "triggers": "given" if self.given_triggers else "predicted",
            "spans": "overlapping",
            "floor": JointBaseline.DESCRIPTION,
        }

    def strip(self, document: Document) -> Document:
        document = without_chained(document) if "name" in self.decisions else document
        if not self.given_triggers:
            return without_events(document)
        own = [labels for task, labels in RELATIONS.items() if task in self.decisions]
        others = tuple(link for link in document.relations or () if not any(each.covers(link.type) for each in own))
        if "coreference" in self.decisions:
            document = replace(document, clusters=None, cluster_scores=None)
        return replace(document, relations=others or None) if own else document

    def encode(self, document: Document) -> list[JointRow]:
        sentences = list(encode_sentences(self.subwords, document))
        return [self._row(document, sentences)] if sentences else []

    def encode_with_targets(self, document: Document) -> list[JointRow]:
        judged = document.annotated.spans
        sentences = [
            each
            for each in encode_sentences(self.subwords, document)
            if judged is None or any(start < each.span[1] and each.span[0] < end for start, end in judged)
        ]
        rows = (self._row(document, passage) for passage in _passages(sentences))
        return [row | targets(document, row, self) for row in rows]

    def _row(self, document: Document, sentences: Sequence[EncodedSentence]) -> JointRow:
        return self.context.join(self.subwords, [each.row for each in sentences]) | {
            "sentence_sizes": np.array([len(each.row["word_starts"]) for each in sentences]),
            "sentence_numbers": np.array([document.sentence_index(each.span) for each in sentences]),
        }

    def loss_counts(self, row: JointRow) -> dict[str, int]:
        # Every term is a sum over the batch's words. Means would let a step's few labels of a kind count as its many.
        return dict.fromkeys(self.loss_terms, len(row["word_starts"]))

    def collate(self, rows: Sequence[JointRow]) -> JointBatch:
        return JointBatch(Words.of(rows), HostList(rows), JointTargets.of(rows) if "tags" in rows[0] else None)

    def metric(self) -> "JointMetric":
        from eventlight.scoring.joint import JointMetric

        return JointMetric(self.corpora)

    def floor(self, train: Sequence[Document], dev: Sequence[Document]) -> Callable[[Document], Document]:
        return JointBaseline(train)


def _passages(sentences: Sequence[EncodedSentence]) -> Iterator[list[EncodedSentence]]:
    ends = np.cumsum([len(each.row["word_starts"]) for each in sentences])
    numbers = (ends - 1) * -(-ends[-1:] // PASSAGE_WORDS) // ends[-1:]
    for _, passage in groupby(zip(numbers.tolist(), sentences, strict=True), key=lambda pair: pair[0]):
        yield [sentence for _, sentence in passage]

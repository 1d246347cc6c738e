"""Finding the events of described types: training rows that hold a passage and its types' descriptions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from eventlight.document import Document
from eventlight.models.schema.descriptions import DEFINED, defined_types
from eventlight.models.schema.lesson_batches import Lessons
from eventlight.models.schema.lesson_rows import LessonRow, lesson_row
from eventlight.protocols.pairs import judged_only
from eventlight.schema import EventType
from eventlight.tasks.base import Task
from eventlight.tasks.lexicon import LexiconFloor
from eventlight.tasks.triggers import TriggerTask, without_events
from eventlight.tasks.words import encode_sentences

if TYPE_CHECKING:
    from eventlight.scoring.events import EventMetric

# Sentences in a training row. The more there are, the less of a step goes on reading the descriptions.
MOST_SENTENCES = 32
CHARACTERS_A_SUBWORD = 4


@dataclass(eq=False)
class SchemaTask(TriggerTask):
    """A document is about the types that its `meta` defines, or else about the task's own `defined` ones."""

    loss_terms = ("trigger", "check", "argument", "guess")
    encoding_version = 4

    defined: dict[str, Any]
    given_triggers: bool = False

    def __post_init__(self) -> None:
        self.types = list(self.defined)

    def kinds(self, document: Document) -> tuple[EventType, ...]:
        return defined_types(document.meta.get(DEFINED, self.defined))

    @property
    def decisions(self) -> tuple[str, ...]:
        return ("trigger", "argument")

    def conditions(self) -> dict[str, Task]:
        return {} if self.given_triggers else {"gold triggers": self.on_given_events()}

    def protocol(self) -> dict[str, Any]:
        return {
            "task": "events of described types",
            "triggers": "gold" if self.given_triggers else "predicted",
            "spans": "exact",
            "floor": "lexicons of the training triggers and arguments, with precision cuts chosen on dev",
        }

    def strip(self, document: Document) -> Document:
        if self.given_triggers:
            return replace(document, events=tuple(replace(event, arguments=()) for event in document.events or ()))
        return without_events(document)

    def encode(self, document: Document) -> list[LessonRow]:
        """Only its size: the reader chooses which sentences to encode."""
        return [{"size": np.array([len(document.text) // CHARACTERS_A_SUBWORD])}]

    def size(self, row: LessonRow) -> int:
        return row["size"].item()

    def encode_with_targets(self, document: Document) -> list[LessonRow]:
        document = replace(judged_only(document), tokens=None, tags=None)
        sentences, kinds = list(encode_sentences(self.subwords, document)), self.kinds(document)
        starts = range(0, len(sentences), MOST_SENTENCES)
        return [lesson_row(self.subwords, document, sentences[at : at + MOST_SENTENCES], kinds) for at in starts]

    def loss_counts(self, row: LessonRow) -> dict[str, int]:
        # A row without an event still has its other words to learn from.
        triggers = len(row["triggers"]) // 2 + 1
        words = int(row["sentence_sizes"].sum()) * bool(row["is_judged"].any())
        return {"trigger": triggers, "check": triggers, "argument": len(row["searches"]) // 6, "guess": words}

    def collate(self, rows: Sequence[LessonRow]) -> Lessons | None:
        return Lessons.of(self.subwords, rows) if "ids" in rows[0] else None

    def metric(self) -> "EventMetric":
        from eventlight.scoring.events import EventMetric

        roles = sorted({role for kind in self.defined.values() for role in kind["roles"]})
        return EventMetric(self.types, roles or ["Time", "Place"])

    def floor(self, train: Sequence[Document], dev: Sequence[Document]) -> Callable[[Document], Document]:
        return partial(LexiconFloor(train, dev).answer, given_triggers=self.given_triggers)

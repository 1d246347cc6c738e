"""Finding the events of described types: training rows that hold a passage and its types' descriptions."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Argument, Document, Event
from eventlight.encoding.cache import Row
from eventlight.encoding.concatenation import start_offsets
from eventlight.models.schema.descriptions import DEFINED, defined_types, of_role, of_type
from eventlight.models.schema.role_head import Search, Searches
from eventlight.protocols.pairs import judged_only
from eventlight.schema import EventType
from eventlight.tasks.base import Task
from eventlight.tasks.columns import OfWords
from eventlight.tasks.lexicon import LexiconFloor
from eventlight.tasks.triggers import NOT_JUDGED, TriggerTask, flat, without_events
from eventlight.tasks.words import EncodedSentence, Words, covering_words, encode_sentences, joined

if TYPE_CHECKING:
    from eventlight.scoring.events import EventMetric

# Sentences in a training row. The more there are, the less of a step goes on reading the descriptions.
MOST_SENTENCES = 24
CHARACTERS_A_SUBWORD = 4

LessonColumn = Literal[
    OfWords,  # of the sentences and then of the descriptions, which are a word each
    "counts",  # of the sentences' words, of the types' descriptions and of the roles'
    "trigger_labels",  # (words, types): 1, 0 or NOT_JUDGED
    "searches",  # the start and stop of each one's trigger and sentence
    "role_labels",  # (searched words, roles), likewise
    "characters",  # the only column of a row to predict from
]
LessonRow = dict[LessonColumn, np.ndarray]


@dataclass
class Lessons:
    """A training batch. A label is NOT_JUDGED between a word and another row's description."""

    words: Words
    text: Tensor  # which of `words` are the sentences'
    types: Tensor  # and which are descriptions
    roles: Tensor
    trigger_labels: Tensor  # (text, types)
    searches: Searches | None
    role_labels: Tensor  # (searched words, roles)


@dataclass(eq=False)
class SchemaTask(TriggerTask):
    """A document is about the types that its `meta` defines, or else about the task's own `defined` ones."""

    loss_terms = ("trigger", "argument", "guess")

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
        return [{"characters": np.array([len(document.text)])}]

    def size(self, row: LessonRow) -> int:
        return len(row["ids"]) if "ids" in row else row["characters"].item() // CHARACTERS_A_SUBWORD

    def encode_with_targets(self, document: Document) -> list[LessonRow]:
        document = replace(judged_only(document), tokens=None, tags=None)
        sentences = list(encode_sentences(self.subwords, document))
        starts = range(0, len(sentences), MOST_SENTENCES)
        return [self._lesson(document, sentences[start : start + MOST_SENTENCES]) for start in starts]

    def _lesson(self, document: Document, sentences: Sequence[EncodedSentence]) -> LessonRow:
        text, kinds = joined([each.row for each in sentences]), {kind.name: kind for kind in self.kinds(document)}
        events = [event for each in sentences for _, event, _ in each.events if event.type in kinds]
        types = [name for name in kinds if document.annotated.has_type(name)]
        spans = zip(text["word_starts"], text["word_ends"], strict=True)
        trigger_labels = np.where([[document.is_judged(span)] * len(types) for span in spans], 0, NOT_JUDGED)
        for event in (event for event in events if event.type in types):
            for part in event.parts or [event.trigger]:
                trigger_labels[_words(text, part), types.index(event.type)] = 1
        asked = {
            name: {role.name: of_role(kind, role) for role in kind.roles if document.annotated.has_role(role.name)}
            for name, kind in kinds.items()
        }
        roles = list(dict.fromkeys(each for event in events for each in asked[event.type].values()))
        searches, role_labels = [], []
        for search, name, arguments in _searches(text, sentences, [each for each in events if asked[each.type]]):
            labels = np.full((len(text["word_starts"]), len(roles)), NOT_JUDGED)
            labels[:, list(map(roles.index, asked[name].values()))] = 0
            for argument in (each for each in arguments if each.role in asked[name]):
                labels[_words(text, argument.span), roles.index(asked[name][argument.role])] = 1
            searches.append([search.trigger.start, search.trigger.stop, search.sentence.start, search.sentence.stop])
            role_labels += labels[search.sentence].tolist()
        described = [each.encoded(self.subwords) for each in (*(of_type(kinds[name]) for name in types), *roles)]
        return joined([text, *described]) | {
            "counts": np.array([len(text["word_starts"]), len(types), len(roles)]),
            "trigger_labels": trigger_labels.ravel(),
            "searches": flat(searches),
            "role_labels": flat(role_labels),
        }

    def loss_counts(self, row: LessonRow) -> dict[str, int]:
        # A row without an event still has its other words to learn from.
        triggers = int((row["trigger_labels"] == 1).sum()) + 1
        return {"trigger": triggers, "argument": len(row["searches"]) // 4, "guess": int(row["counts"][0])}

    def collate(self, rows: Sequence[LessonRow]) -> Lessons | None:
        if "ids" not in rows[0]:
            return None
        counts = np.array([row["counts"] for row in rows])
        parts = torch.from_numpy(np.repeat(np.tile(np.arange(3), len(rows)), counts.ravel()))
        text, types, roles = ((parts == part).nonzero()[:, 0] for part in range(3))
        own = [[Search(range(a, b), range(c, d)) for a, b, c, d in row["searches"].reshape(-1, 4)] for row in rows]
        searches = [
            each.shifted(by) for some, by in zip(own, start_offsets(counts[:, 0]), strict=True) for each in some
        ]
        searched = [sum(len(each.sentence) for each in some) for some in own]
        trigger_labels = _side_by_side([row["trigger_labels"] for row in rows], counts[:, 0].tolist(), counts[:, 1])
        role_labels = _side_by_side([row["role_labels"] for row in rows], searched, counts[:, 2])
        together = Searches.of(searches) if searches else None
        return Lessons(Words.of(rows), text, types, roles, trigger_labels, together, role_labels)

    def metric(self) -> "EventMetric":
        from eventlight.scoring.events import EventMetric

        roles = sorted({role for kind in self.defined.values() for role in kind["roles"]})
        return EventMetric(self.types, roles or ["Time", "Place"])

    def floor(self, train: Sequence[Document], dev: Sequence[Document]) -> Callable[[Document], Document]:
        return partial(LexiconFloor(train, dev).answer, given_triggers=self.given_triggers)


def _words(text: Row, span: tuple[int, int]) -> range:
    found = covering_words(text, span)
    return range(found[0], found[1] + 1) if found else range(0)


def _searches(
    text: Row, sentences: Sequence[EncodedSentence], events: Sequence[Event]
) -> Iterator[tuple[Search, str, list[Argument]]]:
    """Each trigger's sentence. Its neighbours too, if the passage shows that arguments were looked for in them."""
    extents = [_words(text, sentence.span) for sentence in sentences]
    homes = np.repeat(np.arange(len(extents)), list(map(len, extents)))
    # Events with one trigger and type look the same to the network, so they share a search.
    held: dict[tuple[range, str], list[Argument]] = defaultdict(list)
    for event in events:
        held[_words(text, min(event.parts or [event.trigger])), event.type] += event.arguments
    reach = any(
        homes[word] != homes[trigger[0]]
        for (trigger, _), arguments in held.items()
        for argument in arguments
        for word in _words(text, argument.span)[:1]
    )
    for (trigger, name), arguments in held.items():
        home = homes[trigger[0]]
        yield from (
            (Search(trigger, each), name, arguments) for each in extents[max(home - reach, 0) : home + reach + 1]
        )


def _side_by_side(labels: Sequence[np.ndarray], heights: Sequence[int], widths: np.ndarray) -> Tensor:
    """The rows' matrices along the diagonal of one, which is NOT_JUDGED elsewhere."""
    blocks = (torch.from_numpy(each).reshape(*shape) for each, *shape in zip(labels, heights, widths, strict=True))
    return torch.block_diag(*(block - NOT_JUDGED for block in blocks)) + NOT_JUDGED

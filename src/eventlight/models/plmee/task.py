"""Finding triggers and arguments, sentence by sentence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Argument, Document, Event, Span
from eventlight.encoding.concatenation import start_offsets
from eventlight.errors import EventlightError
from eventlight.models.plmee.decoding import role_spans_within
from eventlight.models.plmee.neighbours import widened, with_neighbours
from eventlight.protocols.ontology import spoken
from eventlight.protocols.pairs import judged_only
from eventlight.tasks.base import HostList, Task
from eventlight.tasks.columns import OfTriggers
from eventlight.tasks.lexicon import LexiconFloor
from eventlight.tasks.triggers import (
    NOT_JUDGED,
    Trigger,
    TriggerTask,
    flat,
    label_index,
    with_given,
    without_events,
    word_labels,
)
from eventlight.tasks.words import EncodedSentence, Words, characters, covering_words, encode_sentences

if TYPE_CHECKING:
    from eventlight.scoring.events import EventMetric

EventColumn = Literal[
    OfTriggers,
    "passes",  # first word, last word and type of each gold trigger
    "arguments",  # pass, role, first word and last word of each gold argument
    "looked_for",  # whether the document annotates each role
    "sentence_sizes",  # in words, in the row of a sentence with its neighbours, which is stored under "wide_"
]
EventRow = dict[EventColumn, np.ndarray]


@dataclass
class ArgumentTargets:
    """One pass for each gold trigger, over W words in all."""

    words: Words
    boundaries: Tensor  # (W, roles, 2), 1 at each argument's start and end
    types: Tensor  # (W,), the type of the word's event
    shares: Tensor  # (W,), 1 over the number of words in the word's pass
    looked_for: Tensor  # (W, roles), 0 for a role that the word's document does not annotate


@dataclass
class EventBatch:
    rows: Sequence[EventRow]
    words: Words
    labels: Tensor | None = None  # (words,), in training
    arguments: ArgumentTargets | None = None


@dataclass(eq=False)
class EventTask(TriggerTask):
    """A row is a sentence. Spans are whole words, or whole subwords with `by_subword`.

    In training, a span that ends inside a word grows to the word, and an argument outside its trigger's sentence and
    that sentence's `neighbours` is passed over. The scorer counts both as missed. With `given_triggers`, only arguments
    are predicted.
    """

    encoding_version = 4
    loss_terms = ("trigger", "argument")

    role_counts: dict[str, dict[str, int]]
    by_subword: bool = False
    given_triggers: bool = False
    knows_type: bool = False
    neighbours: int = 0

    def __post_init__(self) -> None:
        self.types = sorted(self.role_counts)
        self.roles = sorted({role for counts in self.role_counts.values() for role in counts})

    @cached_property
    def _names(self) -> dict[str, np.ndarray]:
        """For each type, the ids of "type: role, role", and of the encoder's closing tokens."""
        texts = {
            kind: f"{spoken(kind)}: {', '.join(spoken(role) for role in sorted(roles, key=roles.__getitem__)[::-1])}"
            for kind, roles in self.role_counts.items()
        }
        encoded = {kind: self.subwords.encode(text, [(0, len(text))]) for kind, text in texts.items()}
        return {kind: each.ids[len(self.subwords.prefix) : each.lengths[0]] for kind, each in encoded.items()}

    def for_type(self, row: EventRow, kind: str) -> EventRow:
        """A sentence's row for the argument pass. With `knows_type` the type's names follow it, as far as they fit."""
        if not self.knows_type or kind not in self._names:
            return row
        names = self._names[kind][: self.subwords.max_length - row["lengths"][-1]]
        lengths = np.append(row["lengths"][:-1], row["lengths"][-1] + len(names))
        return row | {"ids": np.concatenate([row["ids"], names]), "lengths": lengths}

    @property
    def decisions(self) -> tuple[str, ...]:
        return ("trigger", "argument")

    def conditions(self) -> dict[str, Task]:
        return {"gold triggers": self.on_given_events()} if self.roles and not self.given_triggers else {}

    def protocol(self) -> dict[str, Any]:
        return {
            "task": "events",
            "triggers": "gold" if self.given_triggers else "predicted",
            "spans": "exact",
            "sentences without events": "kept",
            "floor": "lexicons of the training triggers and arguments, with precision cuts chosen on dev",
        }

    def strip(self, document: Document) -> Document:
        if self.given_triggers:
            return replace(document, events=tuple(replace(event, arguments=()) for event in document.events or ()))
        return without_events(document)

    def encode(self, document: Document) -> list[EventRow]:
        return [with_given(sentence) for sentence, _ in self._sentences(document)]

    def _sentences(self, document: Document) -> Iterable[tuple[EncodedSentence, Span]]:
        """Each sentence, and the text in which its events' arguments can be found."""
        sentences = list(encode_sentences(self.subwords, document, self.by_subword))
        if not self.neighbours:
            return ((sentence, sentence.span) for sentence in sentences)
        names = max(map(len, self._names.values())) if self.knows_type else 0
        return with_neighbours(self.subwords, sentences, self.neighbours, spare=names)

    def encode_with_targets(self, document: Document) -> list[EventRow]:
        rows, document = list[EventRow](), judged_only(document)
        for encoded, (start, end) in self._sentences(document):
            (_, row, events), labels = encoded, word_labels(document, encoded, self.types)
            wide, shift = widened(row)
            # Events with one trigger and type look the same to the argument pass, so they share one.
            passes: dict[tuple[int, int, int], list[Argument]] = defaultdict(list)
            for _, event, (first, last) in reversed(events):
                passes[shift + first, shift + last, self.types.index(event.type)] += event.arguments
            arguments = [
                (number, label_index(self.roles, argument.role, "role"), *words)
                for number, held in enumerate(passes.values())
                for argument in held
                if start <= argument.span[0] and argument.span[1] <= end
                if (words := covering_words(wide, argument.span))
            ]
            if (labels != NOT_JUDGED).any():
                targets: EventRow = {"labels": labels, "passes": flat(list(passes)), "arguments": flat(arguments)}
                rows.append(row | targets | {"looked_for": flat([list(map(document.annotated.has_role, self.roles))])})
        return rows

    def loss_counts(self, row: EventRow) -> dict[str, int]:
        return {"trigger": int((row["labels"] != NOT_JUDGED).sum()), "argument": len(row["passes"]) // 3}

    def collate(self, rows: Sequence[EventRow]) -> EventBatch:
        batch = EventBatch(HostList(rows), Words.of(rows))
        if "labels" in rows[0]:
            batch.labels = torch.from_numpy(np.concatenate([row["labels"] for row in rows]))
            if self.roles and any(len(row["passes"]) for row in rows):
                batch.arguments = self._argument_targets(rows)
        return batch

    def _argument_targets(self, rows: Sequence[EventRow]) -> ArgumentTargets:
        passes = np.concatenate([row["passes"] for row in rows]).reshape(-1, 3)
        per_row = np.array([len(row["passes"]) // 3 for row in rows])
        asked = [self.for_type(widened(row)[0], self.types[kind]) for row in rows for kind in row["passes"][2::3]]
        words = Words.of(asked, passes[:, :2].tolist())
        number, role, start, end = np.concatenate([row["arguments"] for row in rows]).reshape(-1, 4).T
        number = number + np.repeat(start_offsets(per_row), [len(row["arguments"]) // 4 for row in rows])
        first_word = start_offsets(words.counts)[number]
        boundaries = torch.zeros(words.counts.sum(), len(self.roles), 2)
        boundaries[first_word + start, role, 0] = boundaries[first_word + end, role, 1] = 1
        by_pass = passes[:, 2], 1 / words.counts, np.repeat([row["looked_for"] for row in rows], per_row, axis=0)
        types, shares, looked_for = (torch.from_numpy(np.repeat(each, words.counts, axis=0)) for each in by_pass)
        return ArgumentTargets(words, boundaries, types, shares.float(), looked_for.float())

    def for_arguments(self, trigger: Trigger) -> Trigger:
        """The trigger in the row that its argument pass reads."""
        (row, shift), (first, last) = widened(trigger.row), trigger.words
        return Trigger(trigger.event, self.for_type(row, trigger.event.type), (shift + first, shift + last))

    def decode_arguments(
        self, document: Document, trigger: Trigger, boundaries: np.ndarray, threshold: float, seen_roles_only: bool
    ) -> Event:
        """The event with its arguments, from the probabilities (words, roles, 2) of a start and of an end."""
        arguments, edges = [], np.cumsum([0, *trigger.row.get("sentence_sizes", [len(boundaries)])]).tolist()
        for index in np.flatnonzero((boundaries.max(axis=0) > threshold).all(axis=1)):
            role, (starts, ends) = self.roles[index], boundaries[:, index].T
            if not seen_roles_only or role in self.role_counts.get(trigger.event.type, self.roles):
                for first, last in role_spans_within(edges, starts, ends, threshold):
                    span, score = characters(trigger.row, first, last), float(starts[first] + ends[last]) / 2
                    arguments.append(Argument(role, span, score=score, text=document.slice(span)))
        return replace(trigger.event, arguments=tuple(sorted(arguments, key=lambda argument: argument.span)))

    def metric(self) -> "EventMetric":
        from eventlight.scoring.events import EventMetric

        return EventMetric(self.types, self.roles)

    def floor(self, train: Sequence[Document], dev: Sequence[Document]) -> Callable[[Document], Document]:
        return partial(LexiconFloor(train, dev).answer, given_triggers=self.given_triggers)


def count_roles(documents: Sequence[Document]) -> dict[str, dict[str, int]]:
    """How often each event type has each role."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for event in document.events or ():
            if document.is_judged(event.trigger):
                counts[event.type].update(argument.role for argument in event.arguments)
    if not counts:
        raise EventlightError(
            'the training documents have no event. Give them "events", each with a type and a trigger.'
        )
    return {kind: dict(sorted(roles.items())) for kind, roles in sorted(counts.items())}

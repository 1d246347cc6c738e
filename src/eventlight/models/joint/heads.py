"""The joint model's heads: their losses, and their reading of a batch. Nothing here knows Lightning."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize, pad

from eventlight.document import OTHER, TENSES, UNTYPED, Argument, Document
from eventlight.models.joint.argument_head import INSIDE, ArgumentHead
from eventlight.models.joint.candidates import candidates
from eventlight.models.joint.columns import JointRow
from eventlight.models.joint.decoding import Reading, argument_spans, sigmoid
from eventlight.models.joint.entity_head import EntityHead
from eventlight.models.joint.labels import ATTRIBUTES, PAIR_LAYERS
from eventlight.models.joint.lesson_heads import LessonHeads, tagger_inputs
from eventlight.models.joint.mentions import Mentions, stem_numbers
from eventlight.models.joint.pair_head import PairHead
from eventlight.models.joint.surroundings import HEADS, Surroundings
from eventlight.models.joint.targets import PAIR_CLASSES, JointTargets
from eventlight.models.joint.task import JointTask
from eventlight.models.joint.type_head import TypeHead
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.losses import focal_loss
from eventlight.nn.pairs import normalised
from eventlight.nn.transfer import moved, sent
from eventlight.tasks.triggers import NOT_JUDGED
from eventlight.tasks.words import characters

TRIGGERS_AT_ONCE, PAIRS_AT_ONCE = 256, 1024
# The vectors in `WordVectors.views`.
VIEWS = 3


class WordVectors(NamedTuple):
    states: Tensor  # in context
    embeddings: Tensor  # before any context

    @classmethod
    def of(cls, states: Tensor, embeddings: Tensor) -> "WordVectors":
        """Both at one scale, which encoders' outputs are not."""
        return cls(*map(normalised, (states, embeddings)))

    def at(self, triggers: Tensor) -> "WordVectors":
        """The mean of each trigger's first and last word."""
        first, last = triggers.T
        return WordVectors(*((each.index_select(0, first) + each.index_select(0, last)) / 2 for each in self))

    def views(self, triggers: Tensor, sentences: Tensor) -> list[Tensor]:
        """What two events are compared by: their triggers in context and out of it, and the words around them."""
        steps = torch.arange(-8, 9, device=triggers.device)
        around = (triggers[:, :1] + steps).clamp(sentences[:, :1], sentences[:, 1:])
        nearby = self.embeddings.index_select(0, around.flatten()).unflatten(0, around.shape).sum(dim=1)
        return [*self.at(triggers), nearby]


class JointHeads(nn.Module):
    """A head for each of the task's layers, and the heads of each of its lessons."""

    lessons: Sequence[LessonHeads]
    # Where set, two triggers of different stems are not one event unless their states have at least this cosine.
    least_likeness: float | None = None

    def __init__(self, task: JointTask, encoder: TextEncoder, dropout: float) -> None:
        super().__init__()
        labels, sizes, width = task.labels, task.sizes, encoder.width
        embedding_width = encoder.embed(torch.zeros(1, dtype=torch.int64)).shape[1]
        both = width + embedding_width
        self.trigger = nn.Linear(width, 3)
        self.types = TypeHead(both, sizes.types, len(labels.types), len(labels.added_types)) if labels.types else None
        self.arguments = ArgumentHead(width, sizes.arguments, len(labels.roles), dropout) if labels.roles else None
        self.attributes = nn.Linear(width, 2 + len(TENSES)) if set(ATTRIBUTES) & set(labels.layers) else None
        self.pairs, views = nn.ModuleDict(), VIEWS + HEADS * bool(sizes.surroundings)
        for name in filter(labels.layers.__contains__, PAIR_LAYERS):
            classes, between = (2, False) if name == "coreference" else (PAIR_CLASSES, True)
            self.pairs[name] = PairHead(width, sizes.pairs, views, classes, between, dropout)
        lessons = (LessonHeads(each, width, embedding_width, sizes.arguments, dropout) for each in labels.lessons)
        self.lessons = cast(Sequence[LessonHeads], nn.ModuleList(lessons))
        is_read = sizes.surroundings and (self.attributes or self.pairs)
        self.surroundings = Surroundings(width, embedding_width, sizes.surroundings, dropout) if is_read else None
        self.entities = EntityHead(width, embedding_width, sizes.entities, dropout) if "name" in labels.layers else None

    @property
    def argument_heads(self) -> list[ArgumentHead | None]:
        """By their numbers."""
        return [self.arguments, *(each.arguments for each in self.lessons)]

    def events(self, words: WordVectors, triggers: Tensor, sentences: Tensor) -> tuple[Tensor, list[Tensor]]:
        """What the heads of attributes and pairs read of each event, and the views that two are compared by."""
        views = words.views(triggers, sentences)
        if self.surroundings is None:
            return views[0], views
        events, more = self.surroundings(*words, views[0], triggers, sentences)
        return events, views + more

    def loss_sums(self, task: JointTask, words: WordVectors, gold: JointTargets) -> dict[str, Tensor]:
        triggers = words.at(gold.triggers).states
        sums = {"trigger": _summed_cross_entropy(self.trigger(words.states), gold.tags)}
        if self.types is not None and len(gold.typed_words):
            vectors = torch.cat(words, dim=1).index_select(0, gold.typed_words)
            sums["type"] = focal_loss(self.types(vectors, _trained_types(task, vectors.device)), gold.accepted_types)
        if self.lessons and (tagger := self.lessons[-1].tagger) is not None:
            tagged = tagger.loss_sum(tagger_inputs(*words, gold.sentence_sizes), gold.lesson_tags)
            sums["type"] = sums.get("type", 0) + tagged
        if (arguments := self.argument_heads[-1]) is not None and (own := gold.arguments):
            logits = arguments(words.states, triggers.index_select(0, own.events), own.items)
            errors = binary_cross_entropy_with_logits(logits, own.boundaries, reduction="none")
            sums["argument"] = (errors.sum(dim=2) * own.looked_for).sum()
        if self.entities is not None and gold.entities:
            sums["name"] = self.entities.loss_sum(*words, gold.entities)
        events, views = self.events(words, gold.triggers, gold.sentences)
        if self.attributes is not None:
            for name, logits, labels in zip(ATTRIBUTES, self._attributes(events), gold.attributes.T, strict=True):
                sums[name] = _summed_cross_entropy(logits, labels)
        for name, pairs in gold.pairs.items():
            if name in self.pairs:
                logits = self.pairs[name](words.states, events, views, [pairs.pairs])
                sums[name] = focal_loss(logits, pairs.accepted[:, : logits.shape[1]])
        return sums

    def _attributes(self, triggers: Tensor) -> list[Tensor]:
        """The logits of no and yes for `negated` and `modal`, and those of the tenses."""
        assert self.attributes is not None
        negated, modal, tenses = self.attributes(triggers).tensor_split([1, 2], dim=1)
        return [pad(negated, (1, 0)), pad(modal, (1, 0)), tenses]

    def read(
        self,
        task: JointTask,
        words: WordVectors | None,
        documents: Sequence[Document],
        rows: Sequence[JointRow],
        least: Mapping[str, float],
    ) -> list[Reading]:
        """A reading of each document. Triggers and arguments whose score is under `least` are left out."""
        no_pairs = np.zeros((0, 2), dtype=np.int64), np.zeros((0, PAIR_CLASSES))
        asked = [name for name in self.pairs if name in task.decisions]
        readings = [Reading(document, [], pairs=dict.fromkeys(asked, no_pairs)) for document in documents]
        if words is None:
            return readings
        edges = np.cumsum([0, *(len(row["word_starts"]) for row in rows)]).tolist()
        lesson_tags = self._lesson_tags(words, rows)
        for row, (start, end) in zip(rows, pairwise(edges), strict=True):
            reading = readings[row["document"].item()]
            own = {number: each[start:end] for number, each in lesson_tags.items()}
            if self.entities is not None and "name" in task.decisions:
                states, embeddings = (each[start:end] for each in words)
                reading.entities = self.entities.find(states, embeddings, reading.document.text, row)
            tags = _array(self.trigger(words.states[start:end]).softmax(dim=1))
            triggers, reading.events = candidates(task, reading.document, row, tags, own, least)
            if reading.events:
                stems = stem_numbers(reading.document.text, row, triggers, task.subwords.rules)
                mentions = Mentions.of(row, triggers, stems)
                self._read(task, WordVectors(*(each[start:end] for each in words)), row, mentions, reading, least)
        return readings

    def _lesson_tags(self, words: WordVectors, rows: Sequence[JointRow]) -> dict[int, np.ndarray]:
        taggers = {number: each.tagger for number, each in enumerate(self.lessons, start=1) if each.tagger is not None}
        if not taggers:
            return {}
        inputs = tagger_inputs(*words, np.concatenate([row["sentence_sizes"] for row in rows]))
        return {number: _array(tagger(inputs).sigmoid()) for number, tagger in taggers.items()}

    def _read(
        self,
        task: JointTask,
        words: WordVectors,
        row: JointRow,
        mentions: Mentions,
        reading: Reading,
        least: Mapping[str, float],
    ) -> None:
        device = words.states.device
        places, sentences = (torch.from_numpy(each).to(device) for each in (mentions.triggers, mentions.sentences))
        triggers, (events, views) = words.at(places), self.events(words, places, sentences)
        if self.types is not None and "type" in task.decisions:
            scores, labels = map(_array, self.types.likeliest(torch.cat(triggers, dim=1)))
            reading.types = [(task.types[label], score) for label, score in zip(labels, scores.tolist(), strict=True)]
        if self.attributes is not None:
            negated, modal, tenses = (logits.softmax(dim=1) for logits in self._attributes(events))
            reading.attributes = _array(torch.cat([negated[:, 1:], modal[:, 1:], tenses], dim=1))
        reading.arguments = [{} for _ in reading.events]
        for number, asked in _asked_heads(task, reading).items():
            roles = {role: least[task.labels.role_threshold(role, number)] for role in task.labels.head_roles(number)}
            some, own = mentions[asked], triggers.states.index_select(0, sent(np.array(asked), device))
            read = zip(asked, some.sentences[:, 0], self._roles(number, words, own, some), strict=True)
            for place, first, scores in read:
                reading.arguments[place][number] = _arguments(reading.document, row, first, scores, roles)
        for name in reading.pairs:
            pairs = mentions.pairs(None if name == "coreference" else task.max_sentence_distance)
            asked_pairs = self._worth_asking(name, pairs, mentions, views[0])
            chosen = pairs[asked_pairs]
            parts = (mentions.paired(chosen[at : at + PAIRS_AT_ONCE]) for at in range(0, len(chosen), PAIRS_AT_ONCE))
            if len(chosen):
                logits = self.pairs[name](words.states, events, views, (moved(part, device) for part in parts))
                # The first class is no link.
                probabilities = np.eye(logits.shape[1], dtype=np.float32)[np.zeros(len(pairs), dtype=np.int64)]
                probabilities[asked_pairs] = _array(logits.softmax(dim=1))
                reading.pairs[name] = pairs, probabilities

    def _worth_asking(self, layer: str, pairs: np.ndarray, mentions: Mentions, triggers: Tensor) -> np.ndarray:
        if layer != "coreference" or self.least_likeness is None:
            return np.ones(len(pairs), dtype=bool)
        units, (first, second) = normalize(triggers, dim=1), pairs.T
        are_alike = _array(units @ units.T)[first, second] >= self.least_likeness
        return are_alike | (mentions.stems[first] == mentions.stems[second])

    def _roles(self, number: int, words: WordVectors, triggers: Tensor, mentions: Mentions) -> Iterator[np.ndarray]:
        """For each trigger, the logits of its sentence's words."""
        head = self.argument_heads[number]
        assert head is not None
        for start in range(0, len(mentions), TRIGGERS_AT_ONCE):
            some = slice(start, start + TRIGGERS_AT_ONCE)
            items = mentions[some].with_words()
            first, last = int(items.words.min()), int(items.words.max())
            items = moved(replace(items, words=items.words - first), triggers.device)
            logits = head(words.states[first : last + 1], triggers[some], items)
            yield from np.split(_array(logits), np.cumsum(items.lengths)[:-1])


def _trained_types(task: JointTask, device: torch.device) -> Tensor | None:
    """A fine-tuning moves the prototypes of its data's types alone, and that of none if it marks every event."""
    if (own := task.corrections) is None:
        return None
    return sent(np.array([task.teaches_triggers, *(name in own.types for name in task.labels.types)]), device)


def _asked_heads(task: JointTask, reading: Reading) -> dict[int, list[int]]:
    """For each argument head, the events that it answers for at some threshold of types."""
    asked: dict[int, list[int]] = {}
    for place, event in enumerate(reading.events if "argument" in task.decisions else ()):
        kinds = [event.type]
        if event.type == UNTYPED:
            kinds += [OTHER, reading.types[place][0]] if reading.types else [OTHER]
        for number in sorted({number for kind in kinds for number in task.labels.role_heads(kind).values()}):
            asked.setdefault(number, []).append(place)
    return asked


def _arguments(
    document: Document, row: JointRow, first_word: int, logits: np.ndarray, least: Mapping[str, float]
) -> list[Argument]:
    """`least` has the head's roles in order."""
    found, peaks = [], sigmoid(logits[:, :, INSIDE].max(axis=0)).tolist()
    for place, (role, threshold) in enumerate(least.items()):
        for first, last, score in argument_spans(logits[:, place], threshold) if peaks[place] > threshold else ():
            span = characters(row, first_word + first, first_word + last)
            found.append(Argument(role, span, score=score, text=document.slice(span)))
    return found


def _summed_cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    return cross_entropy(logits, labels, ignore_index=NOT_JUDGED, reduction="sum")


def _array(values: Tensor) -> np.ndarray:
    return values.cpu().numpy()

"""A passage's gold layers as arrays for the joint model. Whatever its corpus does not annotate is left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from eventlight.document import OTHER, TENSES, UNTYPED, Document, Event
from eventlight.encoding.concatenation import start_offsets
from eventlight.models.joint.argument_head import END, INSIDE, START, TriggerWords
from eventlight.models.joint.columns import JointColumn, JointRow
from eventlight.models.joint.entity_targets import EntityTargets, entity_targets
from eventlight.models.joint.labels import PAIR_LAYERS, RELATIONS
from eventlight.models.joint.mentions import Mentions, stem_numbers
from eventlight.models.joint.pair_head import EventPairs
from eventlight.tasks.triggers import NOT_JUDGED, flat, label_index
from eventlight.tasks.words import covering_words

if TYPE_CHECKING:
    from eventlight.models.joint.task import JointTask

OUTSIDE, BEGINS, CONTINUES = range(3)
# The type of a word that has none of the types that were looked for, and may have any other.
UNMARKED = -1
# A pair's class is 0 for no link, 1 for "first CAUSE or BEFORE second" and 2 for the reverse. Gold is a bit for each.
PAIR_CLASSES, NO_LINK = 3, 0b001


def targets(document: Document, row: JointRow, task: "JointTask") -> JointRow:
    """The arrays to add to the row of a passage of the document."""
    placed = ((covering_words(row, (event.parts or [event.trigger])[0]), event) for event in document.events or ())
    found = sorted(((at, each) for at, each in placed if at and document.is_judged(each.trigger)), key=lambda p: p[0])
    triggers, events = flat([words for words, _ in found]).reshape(-1, 2), [event for _, event in found]
    mentions = Mentions.of(row, triggers, stem_numbers(document.text, row, triggers, task.subwords.rules))
    near, flags = mentions.pairs(task.max_sentence_distance), (document.flags("negated"), document.flags("modal"))
    attributes = [
        (
            *(own.get(each.id, NOT_JUDGED) for own in flags),
            TENSES.index(each.tense) if each.tense in TENSES else NOT_JUDGED,
        )
        for each in events
    ]
    # The roles are those of the one argument head that is trained: the last lesson's, or else the model's own.
    head = len(task.labels.lessons)
    roles, heads = task.labels.head_roles(head), [task.labels.role_heads(each.type) for each in events]
    looked_for = [[own.get(role) == head and document.annotated.has_role(role) for role in roles] for own in heads]
    return {
        "triggers": triggers.ravel(),
        "stems": mentions.stems,
        "attributes": flat(attributes),
        **_word_labels(document, row, events, triggers, task),
        "looked_for_roles": flat(looked_for),
        "arguments": _arguments(row, events, mentions, roles),
        "coreference": _coreference(document, events, mentions),
        "causal": relation_targets(document, "causal", events, near),
        "temporal": relation_targets(document, "temporal", events, near),
        **(entity_targets(document, row) if "name" in task.decisions else {}),
    }


def _word_labels(
    document: Document, row: JointRow, events: Sequence[Event], triggers: np.ndarray, task: "JointTask"
) -> JointRow:
    annotated, types = document.annotated, task.labels.types
    tagged = task.labels.lessons[-1].types if task.corrections else []
    judged = np.array(list(map(document.is_judged, zip(row["word_starts"], row["word_ends"], strict=True))))
    # A column for each of the lesson's types, and one for continuing a trigger.
    lesson_tags = np.where(judged[:, None] & [*map(annotated.has_type, tagged), True], 0, NOT_JUDGED)
    if task.corrections and not task.teaches_triggers:
        annotated = replace(annotated, event_types=tuple(filter(annotated.has_type, task.corrections.types)))
    tags = np.where(judged & (annotated.event_types is None), OUTSIDE, NOT_JUDGED)
    kinds = np.where(judged & bool(annotated.event_types), UNMARKED, NOT_JUDGED)
    for event, (first, last) in zip(events, triggers, strict=True):
        if annotated.has_type(event.type):
            tags[first], tags[first + 1 : last + 1] = BEGINS, CONTINUES
        if event.type in tagged:
            lesson_tags[first : last + 1, tagged.index(event.type)] = lesson_tags[first + 1 : last + 1, -1] = 1
        elif event.type == UNTYPED:
            lesson_tags[first : last + 1] = NOT_JUDGED
        is_new = event.type in tagged and event.type not in types
        special = NOT_JUDGED if is_new else {UNTYPED: NOT_JUDGED, OTHER: 0}.get(event.type)
        kinds[first : last + 1] = 1 + label_index(types, event.type, "event type") if special is None else special
    return {
        "tags": tags if task.teaches_triggers else np.full_like(tags, NOT_JUDGED),
        "types": kinds,
        "looked_for_types": flat([[False, *map(annotated.has_type, types)]]),
        "lesson_tags": lesson_tags.ravel(),
    }


def _arguments(row: JointRow, events: Sequence[Event], mentions: Mentions, roles: Sequence[str]) -> np.ndarray:
    """Rows of event, role, and first and last word within the sentence. Other sentences' arguments are left out."""
    found = []
    for number, (event, (start, end)) in enumerate(zip(events, mentions.sentences, strict=True)):
        for argument in event.arguments:
            if (words := covering_words(row, argument.span)) and words[0] <= end and start <= words[1]:
                found.append((number, label_index(roles, argument.role, "role"), *(np.clip(words, start, end) - start)))
    return flat(found)


def _coreference(document: Document, events: Sequence[Event], mentions: Mentions) -> np.ndarray:
    if document.clusters is None:
        return flat([])
    leaders, pairs = document.cluster_leaders(), mentions.pairs(None)
    chains = np.array([leaders[event.id] for event in events])
    return np.column_stack([pairs, np.where(chains[pairs[:, 0]] == chains[pairs[:, 1]], 0b010, NO_LINK)]).ravel()


def relation_targets(document: Document, task: str, events: Sequence[Event], pairs: np.ndarray) -> np.ndarray:
    """Rows of two events and the classes to accept.

    Any two events have some order, so only a pair with a temporal link (VAGUE too) teaches order. A pair without a
    causal link teaches that it has none.
    """
    labels = RELATIONS[task]
    if not labels.is_annotated(document):
        return flat([])
    gold: dict[frozenset[str], int] = {}
    for first, second, classes in labels.labelled_pairs(document):
        pair = frozenset((first.id, second.id))
        gold[pair] = gold.get(pair, 0) | sum(1 << label for label in classes if label < PAIR_CLASSES)
    linked = [(link.source, link.target) for link in document.relations or () if labels.covers(link.type)]
    listed = linked if task == "temporal" else document.annotated.pairs
    judged = None if listed is None else set(map(frozenset, listed))
    named = ((i, j, frozenset((events[i].id, events[j].id))) for i, j in pairs.tolist())
    return flat([(i, j, gold.get(pair) or NO_LINK) for i, j, pair in named if judged is None or pair in judged])


@dataclass
class ArgumentTargets:
    events: Tensor  # those whose roles are annotated
    items: TriggerWords
    boundaries: Tensor  # (items, roles, 3)
    looked_for: Tensor  # (items, roles)


@dataclass
class PairTargets:
    pairs: EventPairs
    accepted: Tensor  # (pairs, classes)


@dataclass
class JointTargets:
    """The targets of several passages, whose words lie end to end."""

    tags: Tensor
    lesson_tags: Tensor  # (words, the tagger's outputs)
    sentence_sizes: np.ndarray
    typed_words: Tensor
    accepted_types: Tensor  # (typed words, 1 + types)
    triggers: Tensor  # (events, 2)
    sentences: Tensor  # (events, 2)
    attributes: Tensor  # (events, 3)
    arguments: ArgumentTargets | None
    pairs: dict[str, PairTargets]
    entities: EntityTargets | None

    @classmethod
    def of(cls, rows: Sequence[JointRow]) -> "JointTargets":
        def joined(name: JointColumn) -> np.ndarray:
            return np.concatenate([row[name] for row in rows])

        def numbered_on(name: JointColumn, columns: int, event_columns: int) -> np.ndarray:
            shift = np.arange(columns) < event_columns
            tables = (row[name].reshape(-1, columns) for row in rows)
            return np.concatenate([table + shift * first for table, first in zip(tables, first_events, strict=True)])

        parts = [Mentions.of(row, row["triggers"].reshape(-1, 2), row["stems"]) for row in rows]
        words, events = [len(row["tags"]) for row in rows], list(map(len, parts))
        mentions, first_events = Mentions.joined(parts, np.cumsum([0, *words[:-1]])), np.cumsum([0, *events[:-1]])
        types = joined("types")
        typed = np.flatnonzero(types != NOT_JUDGED)
        looked_for = np.stack([row["looked_for_types"] for row in rows])[np.repeat(range(len(rows)), words)[typed]]
        kinds = types[typed, None]
        accepted = np.where(kinds == UNMARKED, looked_for == 0, kinds == np.arange(looked_for.shape[1]))
        roles = joined("looked_for_roles").reshape(len(mentions), -1 if len(mentions) else 0)
        pairs = {
            name: PairTargets(
                mentions.paired(table[:, :2]), torch.from_numpy(table[:, 2:] >> np.arange(PAIR_CLASSES) & 1 == 1)
            )
            for name in PAIR_LAYERS
            if len(table := numbered_on(name, 3, 2))
        }
        arrays = {
            "tags": joined("tags"),
            "lesson_tags": joined("lesson_tags").reshape(sum(words), -1),
            "typed_words": typed,
            "accepted_types": accepted,
            "triggers": mentions.triggers,
            "sentences": mentions.sentences,
            "attributes": joined("attributes").reshape(-1, 3),
        }
        return cls(
            **{name: torch.from_numpy(values) for name, values in arrays.items()},
            sentence_sizes=joined("sentence_sizes"),
            arguments=_argument_targets(mentions, roles, numbered_on("arguments", 4, 1)),
            pairs=pairs,
            entities=EntityTargets.of(rows),
        )


def _argument_targets(mentions: Mentions, looked_for: np.ndarray, arguments: np.ndarray) -> ArgumentTargets | None:
    taught = np.asarray(looked_for.any(axis=1))
    if not taught.any():
        return None
    items = mentions[taught].with_words()
    shifts = np.zeros(len(mentions), dtype=np.int64)
    shifts[taught] = start_offsets(items.lengths)
    boundaries = np.zeros((len(items.words), looked_for.shape[1], 3), dtype=np.float32)
    for event, role, first, last in zip(*arguments[taught[arguments[:, 0]]].T, strict=True):
        first, last = first + shifts[event], last + shifts[event]
        boundaries[first, role, START] = boundaries[last, role, END] = boundaries[first : last + 1, role, INSIDE] = 1
    masks = np.repeat(looked_for[taught], items.lengths, axis=0).astype(np.float32)
    events = torch.from_numpy(np.flatnonzero(taught))
    return ArgumentTargets(events, items, torch.from_numpy(boundaries), torch.from_numpy(masks))

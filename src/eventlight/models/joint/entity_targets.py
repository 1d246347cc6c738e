"""A passage's gold entities as arrays for the entity head."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from eventlight.document import Document, Entity
from eventlight.models.joint.columns import JointRow
from eventlight.models.joint.entity_mentions import (
    CONTINUES,
    DESCRIPTION,
    FEATURE_SIZES,
    FIRST_KIND,
    KINDS,
    NAME,
    OUTSIDE,
    REACH,
    EntityMentions,
    EntityPairs,
    word_shapes,
)
from eventlight.names import NUMBER, chained, is_name, pronoun
from eventlight.tasks.triggers import flat
from eventlight.tasks.words import covering_words


def entity_targets(document: Document, row: JointRow) -> JointRow:
    """A document without chains teaches nothing. Of two mentions that overlap, the first counts."""
    if not (entities := chained(document)):
        return {"entity_words": flat([]), "entity_mentions": flat([]), "entity_pairs": flat([])}
    shapes = word_shapes(document.text, row)
    tags, chains, tagged = np.full(len(shapes), OUTSIDE), dict[int, int | None](), []
    for entity in entities:
        if (words := covering_words(row, entity.span)) and not tags[words[0] : words[1] + 1].any():
            chains[words[0]] = entity.chain
            if (kind := _kind(document, entity)) is not None:
                tags[words[0]], tags[words[0] + 1 : words[1] + 1] = FIRST_KIND + kind, CONTINUES
                tagged.append((*words, kind))
    table = flat(tagged).reshape(-1, 3)
    mentions = EntityMentions.of(row, table[:, :2], table[:, 2], shapes)
    pairs, own = mentions.pairs(document.text), [chains.get(first) for first in mentions.words[:, 0].tolist()]
    same = np.array([own[i] is not None and own[i] == own[j] for i, j in pairs.mentions.tolist()], dtype=np.int64)
    return {
        "entity_words": np.column_stack([tags, shapes]).ravel(),
        "entity_mentions": np.column_stack([mentions.words, mentions.forms]).ravel(),
        "entity_pairs": np.column_stack([pairs.mentions.numpy(), pairs.features.numpy(), same]).ravel(),
    }


def _kind(document: Document, entity: Entity) -> int | None:
    """None for a pronoun, which is found by its spelling, and for a type that the model lacks."""
    form = NUMBER if entity.type == NUMBER else NAME if is_name(document, entity) else DESCRIPTION
    is_tagged = (form, entity.type) in KINDS and not pronoun(document.slice(entity.span))
    return KINDS.index((form, entity.type)) if is_tagged else None


@dataclass
class EntityTargets:
    """Those of several passages, whose words lie end to end."""

    words: Tensor  # those of the passages that have entities
    tags: Tensor
    shapes: Tensor
    mentions: Tensor  # (mentions, 2)
    forms: Tensor
    pairs: EntityPairs
    accepted: Tensor  # (mentions, 2, 1 + REACH): backwards and forwards, with "none" first

    @classmethod
    def of(cls, rows: Sequence[JointRow]) -> "EntityTargets | None":
        words, mentions, pairs = [], [], []
        first_word = first_mention = 0
        for row in rows:
            if len(own := row.get("entity_words", flat([])).reshape(-1, 4)):
                words.append(np.column_stack([first_word + np.arange(len(own)), own]))
                mentions.append(row["entity_mentions"].reshape(-1, 3) + np.array([first_word, first_word, 0]))
                table = row["entity_pairs"].reshape(-1, 3 + len(FEATURE_SIZES))
                pairs.append(table + first_mention * (np.arange(table.shape[1]) < 2))
                first_mention += len(mentions[-1])
            first_word += len(row["word_starts"])
        if not words:
            return None
        word, mention, pair = (torch.from_numpy(np.concatenate(each)) for each in (words, mentions, pairs))
        same = torch.zeros(len(mention), 2 * REACH, dtype=torch.bool)
        same[pair[:, 0], pair[:, 2]] = pair[:, -1] == 1
        same = same.view(-1, 2, REACH)
        accepted = torch.cat([~same.any(dim=2, keepdim=True), same], dim=2)
        listed = EntityPairs(pair[:, :2], pair[:, 2:-1])
        return cls(word[:, 0], word[:, 1], word[:, 2:], mention[:, :2], mention[:, 2], listed, accepted)

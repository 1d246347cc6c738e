"""Mentions of people, organisations, places and numbers, and what each pronoun and description refers to."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu

from eventlight.encoding.concatenation import start_offsets
from eventlight.models.joint.columns import JointRow
from eventlight.models.joint.entity_mentions import (
    CONTINUES,
    FEATURE_SIZES,
    FIRST_KIND,
    FORMS,
    KINDS,
    OUTSIDE,
    REACH,
    SHAPES,
    TYPES,
    EntityMentions,
    EntityPairs,
    word_shapes,
)
from eventlight.models.joint.entity_targets import EntityTargets
from eventlight.nn.losses import focal_loss
from eventlight.nn.transfer import moved, sent

PAIRS_AT_ONCE = 8192


@dataclass
class EntityReading:
    """A document's mentions. Once all are found, `link` gives each the probabilities of what it refers to."""

    mentions: EntityMentions
    vectors: Tensor
    links: np.ndarray | None = None  # (mentions, 2, 1 + REACH): backwards and forwards, with "none" first

    def followed_by(self, part: "EntityReading", boundary: int) -> "EntityReading":
        """With the mentions of a later part of the document, from a character on."""
        first = int(part.mentions.spans[:, 0].searchsorted(boundary))
        return EntityReading(self.mentions + part.mentions[first:], torch.cat([self.vectors, part.vectors[first:]]))


class Features(nn.Module):
    """The sum of a vector for each of several small numbers."""

    def __init__(self, sizes: tuple[int, ...], width: int) -> None:
        super().__init__()
        self.vectors = nn.EmbeddingBag(sum(sizes), width, mode="sum")
        nn.init.normal_(self.vectors.weight, std=0.3)
        self.firsts = start_offsets(np.array(sizes))

    def forward(self, values: Tensor) -> Tensor:
        return self.vectors(values + sent(self.firsts, values.device))


class EntityHead(nn.Module):
    """A tagger of mentions, and s_ij = w ReLU(A m_i + B m_j + C (m_i * m_j) + features_ij) for pairs of them.

    A pronoun or description takes one softmax over the mentions before it, and another over the names after it. So
    "the victim" can go back to "a boy" and on to his name.
    """

    def __init__(self, in_width: int, embedding_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.word, self.shapes = nn.Linear(in_width, width), Features((SHAPES,) * 3, width)
        self.tagger = nn.Linear(width, FIRST_KIND + len(KINDS))
        self.mention, self.forms = nn.Linear(in_width + 2 * embedding_width, width), Features((len(FORMS),), width)
        self.sides, self.product = nn.Linear(width, 4 * width), nn.Linear(width, width, bias=False)
        self.features, self.dropout = Features(FEATURE_SIZES, width), nn.Dropout(dropout)
        self.scorer, self.none = nn.Linear(width, 1, bias=False), nn.Linear(width, 2)

    def tags(self, states: Tensor, shapes: Tensor) -> Tensor:
        return self.tagger(gelu(self.word(states) + self.shapes(shapes)))

    def vectors(self, states: Tensor, embeddings: Tensor, words: Tensor, forms: Tensor) -> Tensor:
        """Out of context, a name's first word shows its gender and a description's last word its kind."""
        first, last = words.T
        in_context = (states.index_select(0, first) + states.index_select(0, last)) / 2
        inputs = torch.cat([in_context, embeddings.index_select(0, first), embeddings.index_select(0, last)], dim=1)
        return self.dropout(gelu(self.mention(self.dropout(inputs)) + self.forms(forms[:, None])))

    def links(self, vectors: Tensor, pairs: EntityPairs) -> Tensor:
        """Logits shaped (mentions, 2, 1 + REACH)."""
        asking, answering, left, right = self.sides(vectors).chunk(4, dim=1)
        scores = []
        for mentions, features in zip(*(each.split(PAIRS_AT_ONCE) for each in vars(pairs).values()), strict=True):
            first, second = mentions.T
            hidden = self.product(left.index_select(0, first) * right.index_select(0, second)) + self.features(features)
            hidden = hidden + asking.index_select(0, first) + answering.index_select(0, second)
            scores.append(self.scorer(hidden.relu())[:, 0])
        cells = pairs.mentions[:, 0] * 2 * REACH + pairs.features[:, 0]
        table = vectors.new_full([len(vectors) * 2 * REACH], -torch.inf).scatter(0, cells, torch.cat(scores))
        return torch.cat([self.none(vectors)[:, :, None], table.view(-1, 2, REACH)], dim=2)

    def loss_sum(self, states: Tensor, embeddings: Tensor, gold: EntityTargets) -> Tensor:
        tags = cross_entropy(self.tags(states.index_select(0, gold.words), gold.shapes), gold.tags, reduction="sum")
        links = self.links(self.vectors(states, embeddings, gold.mentions, gold.forms), gold.pairs)
        return tags + focal_loss(links.flatten(0, 1), gold.accepted.flatten(0, 1))

    def find(self, states: Tensor, embeddings: Tensor, text: str, row: JointRow) -> EntityReading:
        shapes = word_shapes(text, row)
        tags = self.tags(states, sent(shapes, states.device)).softmax(dim=1).float().cpu().numpy()
        words = mention_words(tags, row["sentence_sizes"])
        kinds = tags[words[:, 0], FIRST_KIND:]
        # In a text that has capitals, a name has one.
        spans = zip(row["word_starts"][words[:, 0]].tolist(), row["word_ends"][words[:, 1]].tolist(), strict=True)
        plain = np.array([text[start:end] == text[start:end].lower() for start, end in spans], dtype=bool)
        kinds[plain & (not text.islower()), : len(TYPES)] = -1
        mentions = EntityMentions.of(row, words, kinds.argmax(axis=1), shapes)
        places, forms = (sent(each, states.device) for each in (mentions.words, mentions.forms))
        return EntityReading(mentions, self.vectors(states, embeddings, places, forms))

    def link(self, reading: EntityReading, text: str) -> None:
        logits = self.links(reading.vectors, moved(reading.mentions.pairs(text), reading.vectors.device))
        reading.links = logits.softmax(dim=2).float().cpu().numpy()


def mention_words(tags: np.ndarray, sentence_sizes: np.ndarray) -> np.ndarray:
    """The first and last word of each mention, from each word's probabilities."""
    inside = tags[:, OUTSIDE] < 0.5
    joins = inside & np.roll(inside, 1) & (2 * tags[:, CONTINUES] > 1 - tags[:, OUTSIDE])
    joins[start_offsets(sentence_sizes)] = False
    return np.stack([np.flatnonzero(inside & ~joins), np.flatnonzero(inside & ~np.roll(joins, -1))], axis=1)

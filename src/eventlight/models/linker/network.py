"""The linker's layers: whether two articles tell one story, and whether two of their mentions are one event."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, normalize

from eventlight.document import Document
from eventlight.models.base import ThresholdNetwork
from eventlight.models.linker.batches import DAY_SCALES, LinkBatch
from eventlight.models.linker.comparison import PAIR_FEATURES, STORY_FEATURES, TRAITS, LinkRow
from eventlight.models.linker.config import LinkerSettings
from eventlight.models.linker.joining import Scored, beside_best_story, joined
from eventlight.models.linker.profiles import STRETCHES
from eventlight.models.linker.task import LinkTask
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.transfer import moved

STORY_INPUTS = STORY_FEATURES + 1 + len(DAY_SCALES)
# Features from 0 to 1 are spread out, so that the few steps of a fit are enough.
STORY_CENTRE, STORY_SCALE, PAIR_SCALE = 0.3, 4, 3
# Small, since it learns from a hundred stories.
STORY_HIDDEN = 16
# The stretches whose vectors are also projected, so that the network learns which words go together.
PROJECTED = [STRETCHES.index("trigger"), STRETCHES.index("near")]


class Logits(NamedTuple):
    coreference: Tensor  # (P,)
    compatibility: Tensor  # (P,)
    story: Tensor  # (D,)


class LinkerNetwork(ThresholdNetwork):
    settings_class, task_class = LinkerSettings, LinkTask
    settings: LinkerSettings
    task: LinkTask

    def __init__(self, settings: LinkerSettings, task: LinkTask, encoder: TextEncoder) -> None:
        super().__init__(settings, task, encoder)
        width, hidden, extra = settings.width, settings.hidden, settings.contextual
        embedded = encoder.transformer.get_input_embeddings().embedding_dim
        self.story = nn.Sequential(nn.Linear(STORY_INPUTS, STORY_HIDDEN), nn.Tanh(), nn.Linear(STORY_HIDDEN, 1))
        sizes = [embedded] * len(PROJECTED) + [encoder.width] * extra
        self.projections = nn.ModuleList(nn.Linear(size, width) for size in sizes)
        inputs = PAIR_FEATURES + 2 * TRAITS + 2 * (len(STRETCHES) + extra) + 2 * width * len(sizes) + 1
        self.pair = nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, hidden), nn.ReLU())
        self.coreference, self.compatibility = nn.Linear(hidden, 1), nn.Linear(hidden, 1)

    def mention_vectors(self, batch: LinkBatch) -> list[Tensor]:
        """A unit vector for each stretch, in which rare subwords weigh more, and perhaps the trigger's state."""
        table = self.encoder.transformer.get_input_embeddings().weight
        ids, starts, weights = batch.windows.ids[batch.pieces], batch.stretch_starts, batch.piece_weights
        sums = embedding_bag(ids, table, starts, mode="sum", per_sample_weights=weights)
        vectors = list(sums.view(len(batch.traits), len(STRETCHES), -1).unbind(1))
        if self.settings.contextual:
            vectors.append(embedding_bag(batch.pieces, self.encoder(batch.windows), starts)[:: len(STRETCHES)])
        return [normalize(each.float(), dim=1) for each in vectors]

    def story_logits(self, features: Tensor) -> Tensor:
        return self.story((features - STORY_CENTRE) * STORY_SCALE).squeeze(1).float()

    def forward(self, batch: LinkBatch) -> Logits:
        vectors, story = self.mention_vectors(batch), self.story_logits(batch.stories)
        first, second, source = batch.first, batch.asked[batch.second], batch.sources[batch.first]
        cells = first * len(batch.asked) + batch.second
        products = [(each @ each.index_select(0, batch.asked).T).flatten().index_select(0, cells) for each in vectors]
        cosines = torch.stack(products, dim=1).float()  # (P, vectors)
        # How far a pair falls short of the new mention's best match in the same article.
        rivals = (batch.second * len(story) + source)[:, None].expand_as(cosines)
        best = cosines.new_full((len(batch.asked) * len(story), len(vectors)), -1)
        shortfalls = best.scatter_reduce(0, rivals, cosines.detach(), "amax").gather(0, rivals) - cosines
        read = [vectors[place] for place in PROJECTED] + vectors[len(STRETCHES) :]
        learned = [self.dropout(layer(each)) for layer, each in zip(self.projections, read, strict=True)]
        own = torch.cat([batch.traits, *learned], dim=1)
        one, other = own.index_select(0, first), own.index_select(0, second)
        shared = torch.cat([batch.features, cosines, shortfalls, story.sigmoid().index_select(0, source)[:, None]], 1)
        pairs = self.pair(torch.cat([PAIR_SCALE * shared, one + other, one * other], dim=1))
        return Logits(self.coreference(pairs).squeeze(1), self.compatibility(pairs).squeeze(1), story)

    def scored(self, rows: Sequence[LinkRow]) -> list[Scored]:
        """One step for each row."""
        found = []
        for part in self.task.parts(rows):
            logits = self(batch := moved(self.task.collate(part), self.device))
            found.append(torch.stack([logits.coreference.float().sigmoid(), logits.story[batch.sources[batch.first]]]))
        pairs, steps = [row["pairs"].reshape(-1, 2) for row in rows], []
        outputs = np.split(torch.cat(found, 1).cpu().numpy(), np.cumsum(list(map(len, pairs)))[:-1], 1)
        for row, own, (scores, stories) in zip(rows, pairs, outputs, strict=True):
            steps.append(beside_best_story(row["mentions"][own], scores, stories, np.equal(*row["sources"][own].T)))
        return steps

    def read(self, documents: Sequence[Document], inputs: LinkBatch | None) -> list[list[Scored]]:
        steps: list[list[Scored]] = [[] for _ in documents]
        for row, scored in zip(inputs.rows, self.scored(inputs.rows), strict=True) if inputs else ():
            steps[row["document"].item()].append(scored)
        return steps

    def decide(
        self, documents: Sequence[Document], inputs: LinkBatch | None, outputs: list[list[Scored]], threshold: float
    ) -> list[Document]:
        linked = []
        for document, steps in zip(documents, outputs, strict=True):
            mentions, chains = self.task.mentions(document), defaultdict(list)
            for event, label in zip(mentions, joined(np.arange(len(mentions)), steps, threshold).tolist(), strict=True):
                chains[label].append(event.id)
            linked.append(replace(document, clusters=tuple(tuple(each) for each in chains.values() if len(each) > 1)))
        return linked

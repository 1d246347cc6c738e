"""The coreference model's layers, its forward pass, and prediction."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from eventlight.document import Document
from eventlight.models.base import ThresholdNetwork
from eventlight.models.coreference.config import CoreferenceSettings
from eventlight.models.coreference.mention_pairs import (
    Interaction,
    LinearDetector,
    MentionDetector,
    WordFeatures,
    same_words,
    trigger_features,
)
from eventlight.models.coreference.mention_readers import BiLSTMReader, TransformerReader
from eventlight.models.coreference.mention_rows import Candidates, Mentions
from eventlight.models.coreference.task import ChainBatch, ChainTask
from eventlight.models.coreference.word_vectors import MODEL_TYPE, WordVectors
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.positions import BUCKET_STARTS, buckets
from eventlight.nn.transfer import moved
from eventlight.tasks.linking import average_link, best_first

# The interaction tensors of this many pairs exist at a time. In a step with more than MOST_KEPT, they are recomputed.
PAIRS_AT_ONCE, MOST_KEPT = 64, 1024
# Fewer, if they would have more values than this: a larger tensor is fresh memory from the system every time.
LARGEST_INTERACTION = 2**22
DISTANCE_WIDTH = 16


class CoreferenceNetwork(ThresholdNetwork):
    """Reads mentions, scores their pairs, and links them."""

    settings_class, task_class = CoreferenceSettings, ChainTask
    settings: CoreferenceSettings
    task: ChainTask

    @classmethod
    def empty_transformer(cls, config: dict[str, Any], trains: bool) -> Any:
        is_table = config.get("model_type") == MODEL_TYPE
        return WordVectors(**config) if is_table else super().empty_transformer(config, trains)

    def __init__(self, settings: CoreferenceSettings, task: ChainTask, encoder: TextEncoder) -> None:
        super().__init__(settings, task, encoder)
        width, hidden = settings.width, settings.hidden
        # One encoder for both would link less well. This comes before the marker, which the detector does not use.
        self.detector_encoder = deepcopy(encoder) if self.task.any_word else None
        word_width = self._build_bilstm() if settings.word_vectors else self._build_projection()
        length = 2 * settings.window + 1
        self.interaction = Interaction(length, width, settings.channels, hidden) if settings.interaction else None
        self.pooled = None if settings.interaction else nn.Linear(2 * width, hidden)
        self.compatibility_head = nn.Linear(hidden, 1)
        self.distances = nn.Embedding(len(BUCKET_STARTS) + 1, DISTANCE_WIDTH)
        auxiliary = DISTANCE_WIDTH + word_width * (3 if settings.trigger_states else 1)
        self.coreference_head = nn.Sequential(
            nn.Linear(hidden + auxiliary, hidden), nn.ReLU(), self.dropout, nn.Linear(hidden, 1)
        )
        self.detector = self._build_detector() if self.task.detects else None

    def _build_detector(self) -> nn.Module:
        settings, classes, is_open = self.settings, len(self.task.detector_labels), self.task.any_word
        width = self.encoder.width if is_open else self.encoder.embed(torch.zeros(1, dtype=torch.int64)).shape[1]
        if is_open and not (settings.detector_lstm or settings.word_vectors):
            return LinearDetector(width, classes, settings.dropout)
        return MentionDetector(width, settings.hidden // 2, classes, settings.dropout)

    def _build_bilstm(self) -> int:
        """Create the layers of the paper's reader, and return the width of its words."""
        self.features = WordFeatures(filters=100)
        word_width, flags = self.encoder.width + self.features.width, 1 + self.settings.exact_match
        self.lstm = nn.LSTM(word_width + flags, self.settings.width // 2, batch_first=True, bidirectional=True)
        return word_width

    def _build_projection(self) -> int:
        """Create the layers of the transformer's reader, and return the width of its words."""
        self.projection = nn.Linear(self.encoder.width, self.settings.width)
        if self.settings.interaction:
            # It starts by keeping the angles between words, at a size whose products the CNN can see.
            nn.init.orthogonal_(self.projection.weight, gain=4)
            nn.init.zeros_(self.projection.bias)
        if not self.encoder.has_segments:
            self.encoder.add_marker()
        return self.encoder.width

    @property
    def mention_reader(self) -> BiLSTMReader | TransformerReader:
        """Made on each use, so that a subclass can replace its layers."""
        if self.settings.word_vectors:
            return BiLSTMReader(self.features, self.lstm, self.dropout, self.settings.exact_match)
        return TransformerReader(self.projection, self.dropout)

    # The paper's method

    def forward(self, batch: ChainBatch) -> tuple[Tensor, Tensor]:
        """Each pair's logits of compatibility and of coreference."""
        if (mentions := batch.mentions) is None:
            return batch.labels * 0, batch.labels * 0
        vectors = mentions.words.pool(self.encoder(mentions.words.windows)).float()  # (words, encoder width)
        words = self.mention_reader.words(mentions, vectors)  # (words, word width)
        states = self.mention_states(mentions, words)  # (mentions, slots, width)
        triggers = self.dropout(mentions.at_triggers(words))  # (mentions, word width)
        heads = partial(self.pair_logits, mentions, states, triggers)
        logits = _in_chunks(heads, batch, mentions.length**2 * self.settings.width)  # (pairs, 2)
        return logits[:, 0], logits[:, 1]

    def mention_states(self, mentions: Mentions, vectors: Tensor) -> Tensor:
        """What is computed once for each mention, and shared by all its pairs."""
        return self.mention_reader.mentions(mentions, vectors)

    def pair_vectors(self, mentions: Mentions, states: Tensor, pairs: Tensor) -> Tensor:
        """The interaction of each pair's two mentions, (pairs, hidden)."""
        (first, second), forms = (states.index_select(0, side) for side in pairs.T), mentions.forms[pairs.T]
        same = same_words(forms) & self.settings.exact_match
        first, second = self.mention_reader.pairs(first, second, forms, same)
        if self.interaction is not None:
            return self.interaction(first, second, same)
        assert self.pooled is not None
        return self.pooled(torch.cat([first.amax(dim=1), second.amax(dim=1)], dim=1))

    def pair_logits(
        self, mentions: Mentions, states: Tensor, triggers: Tensor, pairs: Tensor, distances: Tensor
    ) -> Tensor:
        """The two heads. That of coreference also reads the sentence distance, and compares the triggers."""
        pair = self.dropout(self.pair_vectors(mentions, states, pairs).relu())
        first, second = (triggers.index_select(0, side) for side in pairs.T)
        auxiliary = self.distances(buckets(distances)), trigger_features(first, second, self.settings.trigger_states)
        compatibility = self.compatibility_head(pair)
        coreference = self.coreference_head(torch.cat([pair, *auxiliary], dim=1))
        return torch.cat([compatibility, coreference], dim=1)

    def detect(self, candidates: Candidates) -> Tensor:
        """The logits of no event and of each type. The detector shares no trained weight with the rest."""
        assert self.detector is not None
        windows = candidates.words.windows
        own = self.detector_encoder
        states = self.encoder.embed(windows.ids).detach() if own is None else own(windows).float()
        vectors = candidates.words.pool(states)
        with torch.autocast(self.device.type, enabled=False):
            return self.detector(vectors, candidates.characters, torch.from_numpy(candidates.sizes), candidates.places)

    # Prediction

    def batch_of(self, documents: Sequence[Document]) -> ChainBatch:
        rows = [row for document in documents for row in self.task.encode(document)]
        return moved(self.task.collate(rows), self.device)

    def read(
        self, documents: Sequence[Document], inputs: ChainBatch | None
    ) -> list[tuple[Document, np.ndarray, np.ndarray]]:
        """Each document with its mentions, its pairs of them, and their scores."""
        if inputs is None:
            return []
        if any(document.events is None for document in documents):
            logits = [self.detect(moved(part, self.device)) for part in Candidates.parts(inputs.rows)]
            detected = torch.cat(logits) if logits else None
            documents = self.task.with_mentions(documents, inputs, detected, self.settings.mention_threshold)
            inputs = self.batch_of(documents)
        pairs = [row["pairs"].reshape(-1, 2) for row in inputs.rows]
        coreference = torch.cat([self(part)[1] for part in self.in_parts(inputs)])
        scores = np.split(coreference.sigmoid().cpu().numpy(), np.cumsum(list(map(len, pairs)))[:-1])
        return list(zip(documents, pairs, scores, strict=True))

    def decide(self, documents: Sequence[Document], inputs: Any, outputs: Any, threshold: float) -> list[Document]:
        link = best_first if self.settings.linking == "best-first" else average_link
        return [
            self.task.with_chains(each, link(len(self.task.mentions(each)), pairs, scores, threshold), pairs, scores)
            for each, pairs, scores in outputs
        ]


def _in_chunks(heads: Callable[[Tensor, Tensor], Tensor], batch: ChainBatch, values_per_pair: int) -> Tensor:
    """heads(pairs, distances), a few pairs at a time, which bounds the memory that interaction tensors take."""
    recomputed = torch.is_grad_enabled() and len(batch.pairs) > MOST_KEPT
    run = partial(checkpoint, heads, use_reentrant=False) if recomputed else heads
    size = min(PAIRS_AT_ONCE, 1 + LARGEST_INTERACTION // values_per_pair)
    return torch.cat(list(map(run, batch.pairs.split(size), batch.distances.split(size)))).float()

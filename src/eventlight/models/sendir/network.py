"""SENDIR's layers, its forward pass, and prediction."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from eventlight.document import Document
from eventlight.models.base import ThresholdNetwork
from eventlight.models.sendir.between import Between
from eventlight.models.sendir.config import SENDIRSettings
from eventlight.models.sendir.pair_memory import PairMemory
from eventlight.models.sendir.similarity import Similarity
from eventlight.models.sendir.sparse_attention import SparseEvents, sparse_mask
from eventlight.models.sendir.support_attention import SupportAttention, discriminate
from eventlight.models.sendir.task import Passage, RelationBatch, RelationTask
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.pairs import PairVectors, cells
from eventlight.nn.positions import Positions
from eventlight.nn.recurrent import through_lstm


class SENDIRNetwork(ThresholdNetwork):
    """Sparse event representations, and reasoning over pairs."""

    settings_class, task_class = SENDIRSettings, RelationTask
    settings: SENDIRSettings
    task: RelationTask

    def __init__(self, settings: SENDIRSettings, task: RelationTask, encoder: TextEncoder) -> None:
        super().__init__(settings, task, encoder)
        classes = len(task.labels.names)
        lstm_width = encoder.width if settings.residual else settings.width
        self.lstm = nn.LSTM(encoder.width, lstm_width // 2, bidirectional=True) if settings.lstm else None
        token_width = 2 * self.lstm.hidden_size if self.lstm else encoder.width
        contexts = settings.local_context, settings.mask is not None
        self.sparse_events = SparseEvents(token_width, settings.width, *contexts, settings.dropout, settings.selective)
        self.pair = PairVectors(settings.width, settings.pair_width)
        self.places = Positions(token_width) if settings.positions else None
        self.distances = Positions(settings.pair_width) if settings.positions else None
        self.reasoner = (
            SupportAttention(settings.pair_width, selective=settings.selective) if settings.reasoning else None
        )
        self.classifier = nn.Linear(settings.pair_width, classes)
        self.similarity = Similarity(settings.pair_width) if settings.similarity else None
        self.memory = PairMemory(classes) if settings.memory else None
        views = encoder.width + encoder.embed(torch.zeros(1, dtype=torch.int64)).shape[1]
        self.between = Between(views, settings.pair_width, settings.dropout) if settings.between else None

    # The paper's method

    def forward(self, batch: RelationBatch) -> list[Tensor]:
        """For each passage, the logits of its candidate pairs, (P, classes)."""
        tokens = self.encoder(batch.sentences).index_select(0, batch.positions)
        tokens = tokens.to(next(self.classifier.parameters()).dtype)
        lengths = np.array([len(passage.token_sentences) for passage in batch.passages])
        # The layers above the encoder are small, and squared attention overflows in float16.
        with torch.autocast(self.device.type, enabled=False):
            both = (each.split(lengths.tolist()) for each in (tokens, self.in_document(tokens, lengths)))
            # Pairs go one passage at a time: padded to a common size, each would cost as much as the largest.
            pairs = list(map(self.passage_pairs, *both, batch.passages))
            return [self.classifier(self.dropout(each)) for each in self._with_between(pairs, tokens, batch)]

    def in_document(self, tokens: Tensor, lengths: np.ndarray) -> Tensor:
        """Sentences were encoded alone, and the BiLSTM joins them. The passages' subwords lie end to end."""
        if self.lstm is None:
            return tokens
        return self._with_residual(through_lstm(self.lstm, self.dropout(tokens), lengths), tokens)

    def passage_pairs(self, tokens: Tensor, states: Tensor, passage: Passage) -> Tensor:
        """From a passage's subwords, before and after the BiLSTM."""
        events = self.events(states, passage)  # (N, width)
        return self.pairs(events, tokens, passage)  # (P, pair width)

    def events(self, tokens: Tensor, passage: Passage) -> Tensor:
        """The sparse event representation: from subwords (T, token width) to events (N, width)."""
        events = self._with_places(passage.at_triggers(tokens), passage)
        sentences, mask = passage.event_sentences, self.settings.mask
        own_sentence = sentences[:, None] == passage.token_sentences  # (N, T), for the local context
        sees = mask and sparse_mask(mask, sentences, passage.sentence_count, passage.draw)  # (N, N), for the global one
        return self.sparse_events(events, tokens, own_sentence, sees)

    def pairs(self, events: Tensor, tokens: Tensor, passage: Passage) -> Tensor:
        """Discriminative reasoning: from events (N, width) to the candidate pairs (P, pair width)."""
        first, second, extra = passage.first, passage.second, self._pair_features(tokens, passage)
        if self.reasoner is None:
            return self.pair.of_listed(events, first, second, extra)
        matrix = self.pair(events[:, None], events[None], extra)  # (N, N, pair width)
        own, reasoned = cells(matrix, first, second), self.reasoner(matrix, first, second, passage.depth)
        distances = passage.event_sentences[second] - passage.event_sentences[first]
        return discriminate(own, reasoned, distances, self.settings)

    def read(self, documents: Sequence[Document], inputs: RelationBatch | None) -> list[tuple[Passage, Tensor]]:
        if inputs is None:
            return []
        outputs = zip(inputs.passages, (each for part in self.in_parts(inputs) for each in self(part)), strict=True)
        return [(passage, self._with_memory(logits, passage)) for passage, logits in outputs]

    def decide(self, documents: Sequence[Document], inputs: Any, outputs: Any, threshold: float) -> list[Document]:
        return self.task.decode(documents, outputs, threshold, self.settings.links_per_event)

    # Beyond the paper. With the default settings, none of these changes anything.

    def _with_residual(self, states: Tensor, tokens: Tensor) -> Tensor:
        return tokens + states if self.settings.residual else states

    def _with_between(self, pairs: list[Tensor], tokens: Tensor, batch: RelationBatch) -> list[Tensor]:
        if self.between is None:
            return pairs
        sizes = [len(passage.token_sentences) for passage in batch.passages]
        embeddings = self.encoder.embed(batch.sentences.ids.index_select(0, batch.positions)).detach()
        parts = zip(pairs, tokens.split(sizes), embeddings.to(tokens.dtype).split(sizes), batch.passages, strict=True)
        return [self.between(*views, *passage.pair_places()) for *views, passage in parts]

    def _with_places(self, events: Tensor, passage: Passage) -> Tensor:
        if self.places is None:
            return events
        return events + self.places.of_events(passage.event_sentences, passage.first_event)

    def _pair_features(self, tokens: Tensor, passage: Passage) -> Tensor | None:
        """What `positions` and `similarity` add to every pair, shaped (N, N, pair width)."""
        features = []
        if self.distances is not None:
            features.append(self.distances.of_pairs(passage.event_sentences))
        if self.similarity is not None:
            features.append(self.similarity(passage.at_triggers(tokens)))
        return sum(features[1:], features[0]) if features else None

    def _with_memory(self, logits: Tensor, passage: Passage) -> Tensor:
        return logits if self.memory is None else logits.lerp(self.memory(passage), self.settings.memory)

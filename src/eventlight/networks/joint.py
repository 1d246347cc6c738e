"""The joint model's one pass of the encoder, and prediction."""

from collections.abc import Mapping, Sequence
from functools import partial

import torch
from torch import Tensor, nn

from eventlight.document import Document
from eventlight.networks.base import FIRST_THRESHOLD, DocumentNetwork
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.transfer import moved
from eventlight.tasks.columns import JointRow
from eventlight.tasks.joint import JointBatch, JointTask
from eventlight.tasks.joint_decoding import Reading, decode
from eventlight.tasks.joint_heads import JointHeads, WordVectors
from eventlight.tasks.joint_labels import LAYERS
from eventlight.tasks.joint_parts import read_in_parts, sentence_runs

__all__: list[str] = []


class JointNetwork(DocumentNetwork):
    """Every layer from one pass of one encoder. `Joint` describes the settings."""

    task_class = JointTask
    task: JointTask
    # One for each of `LAYERS`. As a buffer, they are stored with the weights that they were chosen for.
    chosen_thresholds: Tensor

    def _set_up(self) -> None:
        super()._set_up()
        self.register_buffer("chosen_thresholds", torch.full([len(LAYERS)], FIRST_THRESHOLD))

    def build_network(self, encoder: TextEncoder) -> None:
        self.encoder, self.dropout = encoder, nn.Dropout(self.settings.dropout)
        self.heads = JointHeads(self.task, encoder, self.settings.dropout)

    def forward(self, batch: JointBatch) -> WordVectors:
        """The one pass of the encoder."""
        words = batch.words
        states, embeddings = self.encoder(words.windows), self.encoder.embed(words.windows.ids).detach()
        return WordVectors.of(self.dropout(words.pool(states.float())), words.pool(embeddings))

    # Prediction

    @property
    def layer_thresholds(self) -> dict[str, float]:
        """Dev's choice for each layer that the model has, or the user's."""
        chosen = dict(zip(LAYERS, self.chosen_thresholds.tolist(), strict=True))
        return {name: self.thresholds.get(name, round(chosen[name], 6)) for name in self.task.decisions}

    def read(
        self, documents: Sequence[Document], inputs: JointBatch | None, least: Mapping[str, float]
    ) -> list[Reading]:
        rows = inputs.rows if inputs else ()
        if all(len(sentence_runs(row)) == 1 for row in rows):
            return self.heads.read(self.task, self(inputs) if inputs else None, documents, rows, least)
        readings = self.heads.read(self.task, None, documents, (), least)
        for row in rows:
            document = documents[place := row["document"].item()]
            readings[place] = read_in_parts(document, row, partial(self._read_part, document, least))
        return readings

    def _read_part(self, document: Document, least: Mapping[str, float], row: JointRow) -> Reading:
        words = self(moved(self.task.collate([row]), self.device))
        return self.heads.read(self.task, words, [document], [row], least)[0]

    def decide(self, reading: Reading, thresholds: Mapping[str, float]) -> Document:
        return decode(reading, thresholds, self.task.labels.roles, self.task.given_triggers)

    def annotate(self, documents: Sequence[Document], inputs: JointBatch | None) -> list[Document]:
        thresholds = self.layer_thresholds
        return [self.decide(reading, thresholds) for reading in self.read(documents, inputs, thresholds)]

"""The joint model's one pass of the encoder, and prediction."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor

from eventlight.document import Document
from eventlight.models.base import FIRST_THRESHOLD, Network, Thresholds
from eventlight.models.joint.columns import JointRow
from eventlight.models.joint.config import JointSettings
from eventlight.models.joint.decoding import Reading, decode
from eventlight.models.joint.heads import JointHeads, WordVectors
from eventlight.models.joint.labels import LAYERS, lesson_threshold
from eventlight.models.joint.parts import read_in_parts, sentence_runs
from eventlight.models.joint.task import JointBatch, JointTask
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.transfer import moved
from eventlight.tasks.batches import DocumentBatch
from eventlight.tasks.words import covering_words


class JointNetwork(Network):
    """Every layer from one pass of one encoder."""

    settings_class, task_class = JointSettings, JointTask
    settings: JointSettings
    task: JointTask
    # One for each of `LAYERS`. As a buffer, they are stored with the weights that they were chosen for.
    chosen_thresholds: Tensor

    def __init__(self, settings: JointSettings, task: JointTask, encoder: TextEncoder) -> None:
        super().__init__(settings, task, encoder)
        self.register_buffer("chosen_thresholds", torch.full([len(LAYERS)], FIRST_THRESHOLD))
        self.heads = JointHeads(task, encoder, settings.dropout)

    def forward(self, batch: JointBatch) -> WordVectors:
        """The one pass of the encoder."""
        words = batch.words
        states, embeddings = self.encoder(words.windows), self.encoder.embed(words.windows.ids).detach()
        return WordVectors.of(self.dropout(words.pool(states.float())), words.pool(embeddings))

    @torch.no_grad()
    def trigger_vectors(self, documents: Sequence[Document]) -> Tensor:
        """What the type head reads of each of the documents' own events."""
        vectors = []
        with self.evaluating():
            for document, row in ((each, row) for each in documents for row in self.task.encode(each)):
                places = list(filter(None, (covering_words(row, event.trigger) for event in document.events or ())))
                words = self(moved(self.task.collate([row]), self.device))
                vectors.append(torch.cat(words.at(torch.tensor(places, device=self.device).long().view(-1, 2)), dim=1))
        return torch.cat(vectors)

    # Prediction

    @property
    def thresholds(self) -> dict[str, float]:
        chosen = dict(zip(LAYERS, self.chosen_thresholds.tolist(), strict=True))
        chosen = {name: chosen[name] for name in self.task.decisions}
        labels = self.task.labels
        for number, (lesson, heads) in enumerate(zip(labels.lessons, self.heads.lessons, strict=True), start=1):
            used = {"type": lesson.types, "argument": set(lesson.role_names) - set(labels.roles)}
            own = zip(used, heads.thresholds.tolist(), strict=True)
            chosen |= {lesson_threshold(layer, number): value for layer, value in own if used[layer]}
        return {name: round(value, 6) for name, value in chosen.items()}

    def keep_thresholds(self, chosen: Thresholds) -> None:
        """Store them with the weights."""
        self.chosen_thresholds.copy_(torch.tensor([chosen.get(name, FIRST_THRESHOLD) for name in LAYERS]))
        for number, heads in enumerate(self.heads.lessons, start=1):
            names = (lesson_threshold(layer, number) for layer in ("type", "argument"))
            heads.thresholds.copy_(torch.tensor([chosen.get(name, FIRST_THRESHOLD) for name in names]))

    def predict_batch(self, batch: DocumentBatch, thresholds: Thresholds | None = None) -> list[Document]:
        """A layer's threshold holds for the lessons too. Their taggers decide both triggers and types."""
        asked = dict(thresholds or {})
        for number in range(1, len(self.task.labels.lessons) + 1):
            for layer, names in (("type", ("trigger", "type")), ("argument", ("argument",))):
                if given := [asked[name] for name in names if name in asked]:
                    asked[lesson_threshold(layer, number)] = max(given)
        return super().predict_batch(batch, asked)

    def read(self, documents: Sequence[Document], inputs: JointBatch | None, least: Thresholds) -> list[Reading]:
        readings = self._read(documents, inputs, least)
        # Entities are linked over the whole of a document, even where it was read in parts.
        for reading in readings:
            if reading.entities and self.heads.entities:
                self.heads.entities.link(reading.entities, reading.document.text)
        return readings

    def _read(self, documents: Sequence[Document], inputs: JointBatch | None, least: Thresholds) -> list[Reading]:
        rows = inputs.rows if inputs else ()
        if all(len(sentence_runs(row)) == 1 for row in rows):
            return self.heads.read(self.task, self(inputs) if inputs else None, documents, rows, least)
        readings = self.heads.read(self.task, None, documents, (), least)
        for row in rows:
            document = documents[place := row["document"].item()]
            readings[place] = read_in_parts(document, row, partial(self._read_part, document, least))
        return readings

    def _read_part(self, document: Document, least: Thresholds, row: JointRow) -> Reading:
        words = self(moved(self.task.collate([row]), self.device))
        return self.heads.read(self.task, words, [document], [row], least)[0]

    def decide(self, reading: Reading, thresholds: Thresholds) -> Document:
        return decode(reading, thresholds, self.task.labels, self.task.given_triggers)

    def annotate(self, documents: Sequence[Document], inputs: Any, thresholds: Thresholds) -> list[Document]:
        return [self.decide(reading, thresholds) for reading in self.read(documents, inputs, thresholds)]

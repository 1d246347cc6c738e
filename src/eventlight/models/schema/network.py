"""The schema model's layers. One encoder reads sentences and descriptions, alone and together, for two heads."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from torch import Tensor

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.models.base import Network, Thresholds
from eventlight.models.schema.config import SchemaSettings
from eventlight.models.schema.passes import Passes
from eventlight.models.schema.reader import SchemaReader
from eventlight.models.schema.role_head import RoleHead
from eventlight.models.schema.task import SchemaTask
from eventlight.models.schema.trigger_head import TriggerHead
from eventlight.models.schema.tuning import Tuning
from eventlight.nn.encoder import TextEncoder
from eventlight.schema import Schema
from eventlight.tasks.words import Words


class SchemaNetwork(Network):
    """No weight belongs to a type or a role, so a `SchemaReader` can apply it to any schema."""

    settings_class, task_class = SchemaSettings, SchemaTask
    settings: SchemaSettings
    task: SchemaTask

    def __init__(self, settings: SchemaSettings, task: SchemaTask, encoder: TextEncoder) -> None:
        super().__init__(settings, task, encoder)
        encoder.add_marker()
        self.trigger_head = TriggerHead(encoder.width)
        self.role_head = RoleHead(encoder.width, settings.width)

    def forward(self, words: Words) -> Tensor:
        """Each word's state, shaped (words, width). A description counts as one word."""
        return self.dropout(words.pool(self.encoder(words.windows))).float()

    def embeddings(self, words: Words) -> Tensor:
        """Each word's vector before any context."""
        return words.pool(self.encoder.embed(words.windows.ids)).detach().float()

    def annotate(self, documents: Sequence[Document], inputs: Any, thresholds: Thresholds) -> list[Document]:
        """Each document is read for the types that the task gives it, and in every sentence."""
        passes, annotated = Passes(self), []
        for kinds, some in groupby(documents, self.task.kinds):
            if not kinds:
                raise EventlightError(
                    "this schema model has no event types of its own. Give it a schema: --schema FILE (schema=...)."
                )
            reader = SchemaReader(self, Schema(kinds), tuning=Tuning(least_guess=None), passes=passes)
            annotated += (reader.fill if self.task.given_triggers else reader.find)(list(some), thresholds)
        return annotated

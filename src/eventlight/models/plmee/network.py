"""PLMEE's layers, its two passes, and prediction."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.models.base import ThresholdNetwork, Thresholds
from eventlight.models.plmee.config import PLMEESettings
from eventlight.models.plmee.role_weights import rf_ief
from eventlight.models.plmee.task import EventBatch, EventTask
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.transfer import moved
from eventlight.tasks.span_decoding import likeliest
from eventlight.tasks.triggers import Trigger, decode_triggers, given_triggers, with_events
from eventlight.tasks.words import Words

# Triggers whose arguments are predicted in one pass.
TRIGGERS_AT_ONCE = 128
# Nearly every word is no boundary. Starting at those odds spares the first steps from having to learn that.
BOUNDARY_BIAS = -4.0

# A trigger with the probabilities of its row's boundaries, or None if the model has no roles.
Found = tuple[Trigger, np.ndarray | None]


class PLMEENetwork(ThresholdNetwork):
    """Triggers, and then one more pass for each trigger's arguments."""

    settings_class, task_class = PLMEESettings, EventTask
    settings: PLMEESettings
    task: EventTask
    role_importance: Tensor

    def __init__(self, settings: PLMEESettings, task: EventTask, encoder: TextEncoder) -> None:
        super().__init__(settings, task, encoder)
        self.trigger_classifier = nn.Linear(encoder.width, 1 + len(self.task.types))
        if self.task.roles:
            self._build_argument_extractor(encoder)

    def _build_argument_extractor(self, encoder: TextEncoder) -> None:
        settings, types, roles = self.settings, self.task.types, self.task.roles
        self.argument_encoder = None if settings.shared_encoder else deepcopy(encoder)
        if settings.marker == "segment" and not encoder.has_segments:
            raise EventlightError("this encoder has no second segment embedding. Pass --model.marker vector.")
        if settings.marker == "vector" or not encoder.has_segments:
            (self.argument_encoder or encoder).add_marker()
        self.boundary_classifier = nn.Linear(encoder.width, 2 * len(roles))
        nn.init.constant_(self.boundary_classifier.bias, BOUNDARY_BIAS)
        counts = torch.tensor([[self.task.role_counts[kind].get(role, 0) for role in roles] for kind in types])
        importance = rf_ief(counts) if settings.role_weights == "rf-ief" else torch.full(counts.shape, 1 / len(roles))
        if settings.knows_type:
            importance = normalize(importance * (counts > 0), p=1)
        self.register_buffer("role_importance", importance, persistent=False)

    # The paper's method

    def forward(self, words: Words) -> Tensor:
        """The trigger extractor: each word's logits of no event and of each type, shaped (words, 1 + types)."""
        return self.trigger_classifier(self.dropout(words.pool(self.encoder(words.windows)))).float()

    def boundaries(self, words: Words) -> Tensor:
        """The argument extractor: for a marked trigger, the logits of each role's start and end, (words, roles, 2)."""
        states = words.pool((self.argument_encoder or self.encoder)(words.windows))
        return self.boundary_classifier(self.dropout(states)).unflatten(1, (-1, 2)).float()

    # Prediction

    @property
    def uses_threshold(self) -> bool:
        return bool(self.task.roles)

    @property
    def decision(self) -> str:
        return "argument"

    def read(self, documents: Sequence[Document], inputs: EventBatch | None) -> list[Found]:
        return list(self._found(documents, inputs, None))

    def annotate(self, documents: Sequence[Document], inputs: Any, thresholds: Thresholds) -> list[Document]:
        # Decoded as they come, so that a long document's probabilities are not all held at once.
        found = self._found(documents, inputs, thresholds.get("trigger"))
        return self.decide(documents, inputs, found, thresholds["argument"])

    def decide(
        self, documents: Sequence[Document], inputs: Any, outputs: Iterable[Found], threshold: float
    ) -> list[Document]:
        rules = threshold, self.settings.seen_roles_only or self.settings.knows_type
        triggers = [
            trigger
            if own is None
            else replace(trigger, event=self.task.decode_arguments(documents[trigger.document], trigger, own, *rules))
            for trigger, own in outputs
        ]
        return with_events(documents, triggers)

    def _found(self, documents: Sequence[Document], inputs: EventBatch | None, least: float | None) -> Iterator[Found]:
        triggers = [] if inputs is None else self._triggers(documents, inputs, least)
        for start in range(0, len(triggers), TRIGGERS_AT_ONCE):
            some = list(map(self.task.for_arguments, triggers[start : start + TRIGGERS_AT_ONCE]))
            yield from zip(some, self._boundaries_of(some) if self.task.roles else [None] * len(some), strict=True)

    def _triggers(self, documents: Sequence[Document], inputs: EventBatch, least: float | None) -> list[Trigger]:
        if self.task.given_triggers:
            return given_triggers(documents, inputs.rows)
        parts = [likeliest(self(part.words), least) for part in self.in_parts(inputs)]
        scores, labels = (inputs.words.split(torch.cat(column)) for column in zip(*parts, strict=True))
        return decode_triggers(documents, inputs.rows, labels, scores, self.task.types)

    def _boundaries_of(self, triggers: Sequence[Trigger]) -> list[np.ndarray]:
        words = Words.of([trigger.row for trigger in triggers], [trigger.words for trigger in triggers])
        return words.split(self.boundaries(moved(words, self.device)).sigmoid())

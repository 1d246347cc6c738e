"""SENDIR: Yuan et al., ACL 2023, "Discriminative Reasoning with Sparse Event Representation for Document-level
Event-Event Relation Extraction"."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from eventlight.document import Document
from eventlight.encoding.subwords import Subwords
from eventlight.errors import located
from eventlight.lightning_modules.thresholds import ThresholdModule
from eventlight.models.sendir.config import LossSettings, SENDIRSettings
from eventlight.models.sendir.network import SENDIRNetwork
from eventlight.models.sendir.task import RelationBatch, RelationTask, learn_labels, usual_distance
from eventlight.nn.losses import focal_loss
from eventlight.training.interfaces import data_of
from eventlight.training.optimization import Optimization

HOLDS_STEMS = "hashes of the training triggers' stems, which a word list reverses"


class SENDIR(ThresholdModule):
    """Labels the causal or the temporal relations between a document's given events.

    Sentences are encoded, `events` gives each event a local and a global context, `pairs` reasons over the pairs that
    share an event, and a linear layer classifies each pair.

    Args:
        encoder: A Hugging Face model's name, a folder, or an exported model to fine-tune.
        optimization: The optimiser, its schedule and early stopping.
        settings: The fields of `SENDIRSettings`.
    """

    network_class = SENDIRNetwork
    network: SENDIRNetwork
    settings: SENDIRSettings
    task: RelationTask

    def __init__(
        self, encoder: str = "google-bert/bert-base-uncased", optimization: Optimization | None = None, **settings: Any
    ) -> None:
        super().__init__(SENDIRSettings(**settings), encoder, optimization)

    def learn_task(self, documents: Sequence[Document], subwords: Subwords) -> RelationTask:
        settings = self.settings
        labels = learn_labels(documents, settings.task, settings.relation_types or ())
        distance = (
            usual_distance(documents) if settings.max_sentence_distance is None else settings.max_sentence_distance
        )
        return RelationTask(
            subwords, labels, distance, settings.max_events, settings.eventless_sentences, settings.window_sentences
        )

    def label_rows(self) -> dict[str, list[str]]:
        return dict.fromkeys(("classifier", "memory.classify.3"), self.task.labels.names)

    def loss_sums(self, inputs: RelationBatch) -> dict[str, Tensor]:
        accepted = torch.cat([passage.accepted for passage in inputs.passages if passage.accepted is not None])
        loss = relation_loss(torch.cat(self.network(inputs)).float(), accepted, self.settings)
        # The memory has a loss of its own: beside a network that has learnt the training set, it would go unused.
        if (memory := self.network.memory) is not None:
            with torch.autocast(self.device.type, enabled=False):
                loss = loss + relation_loss(torch.cat(list(map(memory, inputs.passages))), accepted, self.settings)
        return {"relation": loss}

    def facts(self) -> dict[str, Any]:
        return super().facts() | ({"holds": HOLDS_STEMS} if self.settings.memory else {})

    def setup(self, stage: str) -> None:
        super().setup(stage)
        if stage == "fit" and self.network.memory is not None:
            data = data_of(self.trainer)
            with located(data.place("train")):
                self.network.memory.remember(self.task.training_passages(data.documents("train")))


def relation_loss(logits: Tensor, accepted: Tensor, settings: LossSettings) -> Tensor:
    gamma = settings.focal_gamma if settings.loss == "focal" else 0.0
    return focal_loss(logits, accepted, gamma, None if settings.loss == "plain" else settings.positive_weight)

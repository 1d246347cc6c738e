"""PLMEE: Yang et al., ACL 2019, "Exploring Pre-trained Language Models for Event Extraction and Generation"."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor
from torch.nn.functional import cross_entropy

from eventlight.document import Document
from eventlight.encoding.sentences import with_sentences
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.lightning_modules.thresholds import ThresholdModule
from eventlight.models.plmee.config import PLMEESettings
from eventlight.models.plmee.network import PLMEENetwork
from eventlight.models.plmee.role_weights import boundary_loss
from eventlight.models.plmee.task import EventBatch, EventTask, count_roles
from eventlight.tasks.triggers import NOT_JUDGED
from eventlight.training.optimization import Optimization


class PLMEE(ThresholdModule):
    """Finds each sentence's triggers and, in one more pass for each trigger, its arguments.

    Args:
        encoder: A Hugging Face model's name, a folder, or an exported model to fine-tune.
        optimization: The optimiser, its schedule and early stopping.
        settings: The fields of `PLMEESettings`.
    """

    network_class = PLMEENetwork
    network: PLMEENetwork
    settings: PLMEESettings
    task: EventTask

    def __init__(
        self, encoder: str = "google-bert/bert-base-cased", optimization: Optimization | None = None, **settings: Any
    ) -> None:
        super().__init__(PLMEESettings(**settings), encoder, optimization)

    def learn_task(self, documents: Sequence[Document], subwords: Subwords) -> EventTask:
        settings, roles = self.settings, count_roles(documents)
        if settings.neighbours and all(len(with_sentences(each).sentences or ()) < 2 for each in documents):
            raise EventlightError("every training document is one sentence, so none has neighbours. Set that to 0.")
        return EventTask(subwords, roles, settings.units == "subword", False, settings.knows_type, settings.neighbours)

    def label_rows(self) -> dict[str, list[str]]:
        ends = [f"{role} {end}" for role in self.task.roles for end in ("start", "end")]
        return {"trigger_classifier": ["", *self.task.types], "boundary_classifier": ends}

    def loss_sums(self, inputs: EventBatch) -> dict[str, Tensor]:
        assert inputs.labels is not None
        logits = self.network(inputs.words)
        sums = {"trigger": cross_entropy(logits, inputs.labels, ignore_index=NOT_JUDGED, reduction="sum")}
        if gold := inputs.arguments:
            # I(r, v) / |S|, shaped (words, roles), and 0 for a role that the document does not annotate.
            weights = self.network.role_importance[gold.types] * gold.shares[:, None] * gold.looked_for
            loss = boundary_loss(self.network.boundaries(gold.words), gold.boundaries, weights)
            sums["argument"] = self.settings.argument_weight * loss
        return sums

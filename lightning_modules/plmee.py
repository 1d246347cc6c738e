"""PLMEE: Yang et al., ACL 2019, "Exploring Pre-trained Language Models for Event Extraction and Generation"."""

from collections.abc import Sequence
from typing import Literal

from torch import Tensor
from torch.nn.functional import cross_entropy

from eventlight.document import Document
from eventlight.encoding.sentences import with_sentences
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.lightning_modules.thresholds import ThresholdModule
from eventlight.networks.plmee import PLMEENetwork
from eventlight.nn.role_weights import boundary_loss
from eventlight.tasks.events import EventBatch, EventTask, count_roles
from eventlight.tasks.triggers import NOT_JUDGED
from eventlight.training.optimization import Optimization

__all__ = ["PLMEE"]


class PLMEE(PLMEENetwork, ThresholdModule):
    """Finds each sentence's triggers and, in one more pass for each trigger, its arguments.

    Args:
        encoder: A Hugging Face model's name, a folder, or an exported model to fine-tune.
        shared_encoder: Whether the two stages use one encoder. The paper gives each its own.
        marker: How the trigger is marked in the argument pass: by "segment" id 1, or by adding a learned "vector" to
            its embeddings. "auto" uses the segment id if the encoder has one.
        role_weights: How roles are weighted in the loss: by "rf-ief" (role frequency times inverse event frequency),
            or "equal" for the paper's ablation PLMEE(-).
        argument_weight: The weight of the argument loss, relative to the trigger loss.
        threshold: The probability above which a word starts or ends an argument. With null, it is tuned on the
            dev set.
        seen_roles_only: Whether an event may only have roles that its type had in training. Not in the paper.
        units: What spans are made of. With "subword" they can start and end inside a word.
        dropout: The dropout rate in the encoder and before the classifiers.
        optimization: The optimiser, its schedule and early stopping.
        knows_type: Whether the argument pass reads the names of the event's type and of its roles, and is trained on
            those roles alone. It implies `seen_roles_only`. Not in the paper.
        neighbours: How many sentences on each side of the trigger's the argument pass also reads, and finds arguments
            in. It reads fewer where they do not fit the encoder. Not in the paper.
    """

    def __init__(
        self,
        encoder: str = "google-bert/bert-base-cased",
        shared_encoder: bool = False,
        marker: Literal["auto", "segment", "vector"] = "auto",
        role_weights: Literal["rf-ief", "equal"] = "rf-ief",
        argument_weight: float = 1.0,
        threshold: float | None = 0.5,
        seen_roles_only: bool = False,
        units: Literal["word", "subword"] = "word",
        dropout: float = 0.1,
        optimization: Optimization | None = None,
        knows_type: bool = False,
        neighbours: int = 0,
    ) -> None:
        super().__init__(encoder, dropout, optimization, threshold)
        if argument_weight <= 0 or neighbours < 0:
            raise EventlightError("argument_weight must be above 0, and neighbours cannot be negative.")
        self.save_hyperparameters()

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
        sums = {"trigger": cross_entropy(self(inputs.words), inputs.labels, ignore_index=NOT_JUDGED, reduction="sum")}
        if gold := inputs.arguments:
            # I(r, v) / |S|, shaped (words, roles), and 0 for a role that the document does not annotate.
            weights = self.role_importance[gold.types] * gold.shares[:, None] * gold.looked_for
            loss = boundary_loss(self.boundaries(gold.words), gold.boundaries, weights)
            sums["argument"] = self.settings.argument_weight * loss
        return sums

"""Event coreference across documents, with the transfer of argument compatibility of Huang et al., NAACL 2019."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from eventlight.document import Document
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.lightning_modules.thresholds import ThresholdModule
from eventlight.models.linker.batches import LinkBatch
from eventlight.models.linker.config import LinkerSettings
from eventlight.models.linker.network import LinkerNetwork
from eventlight.models.linker.task import LinkTask
from eventlight.nn.transfer import moved
from eventlight.training.optimization import Optimization


class Linker(ThresholdModule):
    """Links event mentions across articles. `RelabelPairs` pretrains it on argument compatibility.

    One head scores whether two articles tell the same story. Two more score a pair of their mentions: whether its
    arguments are compatible, and whether it corefers.

    Args:
        encoder: A Hugging Face model's name, a folder, or an exported model to fine-tune.
        optimization: The optimiser, its schedule and early stopping.
        settings: The fields of `LinkerSettings`.
    """

    network_class = LinkerNetwork
    network: LinkerNetwork
    settings: LinkerSettings
    task: LinkTask

    def __init__(
        self,
        encoder: str = "sentence-transformers/all-MiniLM-L6-v2",
        optimization: Optimization | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(LinkerSettings(**settings), encoder, optimization)

    def learn_task(self, documents: Sequence[Document], subwords: Subwords) -> LinkTask:
        if not any(len(cluster) > 1 for document in documents for cluster in document.clusters or ()):
            raise EventlightError('the training documents have no chain. Name each event\'s in its "meta.chain".')
        settings = self.settings
        return LinkTask(
            subwords, settings.window, settings.candidates, settings.max_antecedents, settings.spacy_pipeline
        )

    def loss_sums(self, inputs: LinkBatch) -> dict[str, Tensor]:
        logits, counts = self.network(inputs), list(map(self.task.loss_counts, inputs.rows))
        terms = {
            "coreference": (logits.coreference, inputs.labels, 1 - inputs.mined),
            "story": (logits.story, inputs.story_labels.clamp(min=0), (inputs.story_labels >= 0).float()),
            "compatibility": (logits.compatibility, inputs.labels, inputs.mined),
        }
        return {
            name: binary_cross_entropy_with_logits(*term, reduction="sum")
            for name, term in terms.items()
            if any(each[name] for each in counts)
        }

    @torch.no_grad()
    def score_pairs(self, pairs: Sequence[Document]) -> list[float]:
        """The probability that the two mentions of each document corefer."""
        with self.evaluating():
            batch = self.task.collate(list(self.task.rows(pairs, targets=False)))
            return self.network(moved(batch, self.device)).coreference.sigmoid().tolist()

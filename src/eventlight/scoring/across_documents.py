"""CoNLL F1 of chains across documents, which a bundle of articles has as its clusters."""

import numpy as np

from eventlight.document import Document
from eventlight.protocols.pairs import keep_events
from eventlight.scoring.coreference import CoreferenceMetric

PARTS = ("muc", "b_cubed", "ceaf_e")


class LinkingMetric(CoreferenceMetric):
    """The mean of MUC, B-cubed and CEAF-e, also with each side's singletons removed. Mentions align on their span."""

    headline = "linking/conll_f1"

    def __init__(self) -> None:
        super().__init__(typed=False, shape=(1, 2, 6, 4))

    def count(self, predicted: Document, gold: Document) -> np.ndarray:
        chained = _without_singletons(predicted), _without_singletons(gold)
        return np.stack([super().count(predicted, gold), super().count(*chained)], axis=1)

    @staticmethod
    def scores(counts: np.ndarray) -> dict[str, float]:
        whole, chained = (CoreferenceMetric.scores(counts[:, side]) for side in range(2))
        means = {
            name: float(np.mean([scores[f"coreference/{part}_f1"] for part in PARTS]))
            for name, scores in (("linking/conll_f1", whole), ("linking/no_singletons_f1", chained))
        }
        return means | {
            name.replace("coreference", "linking"): value
            for name, value in whole.items()
            if name.removeprefix("coreference/").startswith((*PARTS, "link", "mention"))
        }

    def by_label(self, counts: np.ndarray) -> dict[str, dict[str, float]]:
        return super().by_label(counts[:, 0])


def _without_singletons(document: Document) -> Document:
    chained = {name for cluster in document.clusters or () if len(cluster) > 1 for name in cluster}
    return keep_events(document, lambda event: event.id in chained)

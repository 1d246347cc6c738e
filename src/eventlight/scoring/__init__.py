"""Scores, as torchmetrics Metrics that compare predicted documents with gold ones."""

from eventlight.scoring.across_documents import LinkingMetric
from eventlight.scoring.coreference import CoreferenceMetric
from eventlight.scoring.events import EventMetric
from eventlight.scoring.joint import JointMetric
from eventlight.scoring.metric import DocumentMetric
from eventlight.scoring.relations import RelationMetric
from eventlight.scoring.types import TriggerMetric, TypeMetric

__all__ = ["EventMetric"]

# The only classes that stored counts can name.
METRICS: dict[str, type[DocumentMetric]] = {
    metric.__name__: metric
    for metric in (
        CoreferenceMetric,
        EventMetric,
        JointMetric,
        LinkingMetric,
        RelationMetric,
        TriggerMetric,
        TypeMetric,
    )
}

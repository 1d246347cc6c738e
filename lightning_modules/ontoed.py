"""OntoED: Deng et al., ACL 2021, "OntoED: Low-resource Event Detection with Ontology Embedding"."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from eventlight.document import Document
from eventlight.encoding.cache import Row
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.lightning_modules.thresholds import ThresholdModule
from eventlight.models.ontoed.config import OntoEDSettings
from eventlight.models.ontoed.network import OntoEDNetwork
from eventlight.models.ontoed.report import report_ontology
from eventlight.models.ontoed.task import TypeBatch, TypeTask
from eventlight.nn.losses import focal_loss
from eventlight.protocols.draws import CANDIDATE_TYPES, event_types
from eventlight.protocols.ontology import Ontology, instance_relations
from eventlight.tasks.triggers import NOT_JUDGED
from eventlight.training.interfaces import TrainingData, data_of
from eventlight.training.optimization import Optimization

# A prototype starts from about this many of its instances. More would take a pass over the corpus and change little.
STARTING_INSTANCES = 16


class OntoED(ThresholdModule):
    """Finds and types triggers by their distance to prototypes, which share knowledge along an ontology.

    Args:
        encoder: A Hugging Face model's name, a folder, or an exported model to fine-tune.
        optimization: The optimiser, its schedule and early stopping.
        settings: The fields of `OntoEDSettings`.
    """

    network_class = OntoEDNetwork
    network: OntoEDNetwork
    settings: OntoEDSettings
    task: TypeTask

    def __init__(
        self, encoder: str = "google-bert/bert-base-uncased", optimization: Optimization | None = None, **settings: Any
    ) -> None:
        super().__init__(OntoEDSettings(**settings), encoder, optimization)
        self._ontology: Ontology | None = None
        self._zero_shot = False

    def build_for(self, data: TrainingData) -> None:
        if is_new := not self.is_built:
            self._ontology = data.ontology()
            self._zero_shot = any(CANDIDATE_TYPES in document.meta for document in data.documents("dev"))
        super().build_for(data)
        if is_new:
            self._warn_of_unusable_types()

    def _warn_of_unusable_types(self) -> None:
        if lost := [name for name, usable in zip(self.task.types, self.network.usable[1:], strict=True) if not usable]:
            warnings.warn(
                f'the model cannot predict {len(lost)} of the types, such as "{lost[0]}". A type needs a training '
                "instance, a link in the ontology, or its name with --model.name_weight.",
                stacklevel=1,
            )

    def learn_task(self, documents: Sequence[Document], subwords: Subwords) -> TypeTask:
        settings, instances = self.settings, event_types(documents)
        if not instances:
            raise EventlightError('the training documents have no event. Give them "events", with types and triggers.')
        ontology = replace(self._ontology or Ontology.of(sorted(instances)), infers=settings.correlation_inference)
        pairs = settings.instance_relations and any(map(instance_relations, documents))
        if pairs:
            ontology = ontology.completed(documents, settings.min_instances)
        report_ontology(ontology, instances, settings, pairs)
        return TypeTask(subwords, ontology, instances, settings.triggers == "given", pairs, self._zero_shot)

    def facts(self) -> dict[str, Any]:
        facts = super().facts() | {"triples": self.task.ontology.counts()}
        if self.network.embedding is not None and self.settings.truth_values:
            kinds = zip(("sub", "inverse", "transitive"), self.network.embedding.truth_values(), strict=True)
            facts["truth values"] = {kind: values.tolist() for kind, values in kinds}
        return facts

    def loss_sums(self, inputs: TypeBatch) -> dict[str, Tensor]:
        """L = alpha (gamma L_ED + (1 - gamma) L_RE) + beta L_OL + L_ER."""
        settings, network = self.settings, self.network
        (words, sentences), prototypes = network.vectors(inputs), network.prototypes()
        labels = inputs.types if self.task.given_triggers else inputs.labels
        assert labels is not None
        # A type without instances would only ever be the wrong answer, so it is left out.
        logits = network(network.candidates(inputs, words), prototypes, network.taught)
        detection = cross_entropy(logits, labels, ignore_index=NOT_JUDGED, reduction="sum")
        sums = {"detection": settings.alpha * settings.gamma * detection}
        if network.pair_classifier is not None and inputs.pairs is not None and inputs.accepted is not None:
            # With [CLS] alone, two instances in one sentence would be the same.
            instances = sentences + inputs.instances.pool(words)
            logits = network.pair_classifier(*(instances.index_select(0, side) for side in inputs.pairs.T)).float()
            sums["instance_relation"] = settings.alpha * (1 - settings.gamma) * focal_loss(logits, inputs.accepted)
        if network.embedding is not None:
            with torch.autocast(self.device.type, enabled=False):
                triples = network.embedding.triple_loss(prototypes[1:], settings.triple_scale)
                sums["triple"] = len(inputs.rows) * settings.beta * triples
                if settings.correlation_inference:
                    sums["constraint"] = len(inputs.rows) * network.embedding.constraint_loss(settings.psi)
        return sums

    def has_loss(self, row: Row) -> bool:
        return all(self.task.types[label - 1] in self.task.instances for label in row["types"].tolist() if label > 0)

    def on_fit_start(self) -> None:
        self._start_prototypes()

    def on_train_start(self) -> None:
        # `Tuner.lr_find` trains before the fit starts.
        self._start_prototypes()

    def _start_prototypes(self) -> None:
        if not self.network.started:
            rows = data_of(self.trainer).training_set(self.task, ("train",)).rows
            means: Any = (
                self.network.instance_means(rows, STARTING_INSTANCES).cpu() if self.trainer.is_global_zero else None
            )
            with torch.no_grad():
                self.network.own_prototypes.copy_(self.trainer.strategy.broadcast(means))
            self.network.started.fill_(True)

"""OntoED: Deng et al., ACL 2021, "OntoED: Low-resource Event Detection with Ontology Embedding"."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

from eventlight.document import Document
from eventlight.encoding.cache import Row
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.lightning_modules.ontology_report import report_ontology
from eventlight.lightning_modules.thresholds import ThresholdModule
from eventlight.networks.ontoed import OntoEDNetwork
from eventlight.nn.losses import focal_loss
from eventlight.nn.transfer import moved
from eventlight.protocols.draws import CANDIDATE_TYPES, event_types
from eventlight.protocols.ontology import Ontology, instance_relations
from eventlight.tasks.triggers import NO_EVENT, NOT_JUDGED
from eventlight.tasks.types import TypeBatch, TypeTask
from eventlight.training.interfaces import TrainingData, data_of
from eventlight.training.optimization import Optimization

__all__ = ["OntoED"]

# A prototype starts from about this many of its instances. More would take a pass over the corpus and change little.
STARTING_INSTANCES = 16
ROWS_AT_ONCE = 64


class OntoED(OntoEDNetwork, ThresholdModule):
    """Finds and types triggers by their distance to prototypes, which share knowledge along an ontology.

    Args:
        encoder: A Hugging Face model's name, a folder, or an exported model to fine-tune.
        triggers: Whether triggers are "predicted" from bare text, or "given" and only typed.
        width: The size of prototypes. Null keeps the encoder's vectors as they are.
        instance_relations: Whether to train a classifier of relations between event instances, and to lift the
            training data's relations to their types. This is part of the paper's ontology population.
        ontology_embedding: Whether to learn a matrix for each relation, propagate prototypes, and use the triple loss.
        correlation_inference: Whether the axioms add triples and constrain the matrices.
        min_instances: How often a relation must hold between two types' instances to be lifted to the types.
        own_weight: lambda, the weight of a type's own prototype. The propagated one gets 1 minus this.
        alpha: The weight of ontology population's loss, which is detection plus instance relations.
        beta: The weight of the triple loss.
        gamma: The weight of detection within ontology population's loss. Instance relations get 1 minus this.
        psi: The weights of the sub, inverse and transitive constraints.
        name_weight: The weight of a type's encoded name and description in its prototype; 0 is off. Not in the paper.
        scale: If set, vectors have unit length and distances are multiplied by this. Not in the paper.
        threshold: A word's likeliest type is kept when `p(type) / (p(type) + p(no event))` is above this. With null,
            it is tuned on the dev set.
        dropout: The dropout rate in the encoder and on its output.
        optimization: The optimiser, its schedule and early stopping.
        truth_values: Whether an inferred triple counts only as much as the truth value of the axiom that gave it, in
            propagation and in the triple loss. If not, it counts as much as a stated one.
    """

    def __init__(
        self,
        encoder: str = "google-bert/bert-base-uncased",
        triggers: Literal["predicted", "given"] = "predicted",
        width: int | None = 50,
        instance_relations: bool = True,
        ontology_embedding: bool = True,
        correlation_inference: bool = True,
        min_instances: int = 1,
        own_weight: float = 0.5,
        alpha: float = 1.5,
        beta: float = 1.0,
        gamma: float = 0.5,
        psi: tuple[float, float, float] = (0.5, 0.5, 1.0),
        name_weight: float = 0.0,
        scale: float | None = None,
        threshold: float | None = 0.5,
        dropout: float = 0.2,
        optimization: Optimization | None = None,
        truth_values: bool = False,
    ) -> None:
        super().__init__(encoder, dropout, optimization, threshold)
        if not (0 < own_weight <= 1 and 0 < gamma <= 1 and 0 <= name_weight < 1):
            raise EventlightError("own_weight and gamma are above 0 and at most 1, and name_weight from 0 to under 1.")
        if min(alpha, 1 if scale is None else scale, 1 if width is None else width) <= 0 or min(beta, *psi) < 0:
            raise EventlightError("alpha, scale and width are above 0, and beta and psi are not negative.")
        self.save_hyperparameters()
        self._ontology: Ontology | None = None
        self._zero_shot = False

    def build_for(self, data: TrainingData) -> None:
        if self.task is not None:
            super().build_for(data)
            return
        self._ontology = data.ontology()
        self._zero_shot = any(CANDIDATE_TYPES in document.meta for document in data.documents("dev"))
        super().build_for(data)
        self._warn_of_unusable_types()

    def _warn_of_unusable_types(self) -> None:
        if lost := [name for name, usable in zip(self.task.types, self.usable[1:], strict=True) if not usable]:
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
        if self.embedding is not None and self.settings.truth_values:
            kinds = zip(("sub", "inverse", "transitive"), self.embedding.truth_values(), strict=True)
            facts["truth values"] = {kind: values.tolist() for kind, values in kinds}
        return facts

    def loss_sums(self, inputs: TypeBatch) -> dict[str, Tensor]:
        """L = alpha (gamma L_ED + (1 - gamma) L_RE) + beta L_OL + L_ER."""
        settings, (words, sentences), prototypes = self.settings, self.vectors(inputs), self.prototypes()
        labels = inputs.types if self.task.given_triggers else inputs.labels
        assert labels is not None
        # A type without instances would only ever be the wrong answer, so it is left out.
        logits = self(self._candidates(inputs, words), prototypes, self.taught)
        detection = cross_entropy(logits, labels, ignore_index=NOT_JUDGED, reduction="sum")
        sums = {"detection": settings.alpha * settings.gamma * detection}
        if self.pair_classifier is not None and inputs.pairs is not None and inputs.accepted is not None:
            # With [CLS] alone, two instances in one sentence would be the same.
            instances = sentences + inputs.instances.pool(words)
            logits = self.pair_classifier(*(instances.index_select(0, side) for side in inputs.pairs.T)).float()
            sums["instance_relation"] = settings.alpha * (1 - settings.gamma) * focal_loss(logits, inputs.accepted)
        if self.embedding is not None:
            with torch.autocast(self.device.type, enabled=False):
                sums["triple"] = len(inputs.rows) * settings.beta * self.embedding.triple_loss(prototypes[1:])
                if settings.correlation_inference:
                    sums["constraint"] = len(inputs.rows) * self.embedding.constraint_loss(settings.psi)
        return sums

    def has_loss(self, row: Row) -> bool:
        return all(self.task.types[label - 1] in self.task.instances for label in row["types"].tolist() if label > 0)

    def on_fit_start(self) -> None:
        self._start_prototypes()

    def on_train_start(self) -> None:
        # `Tuner.lr_find` trains before the fit starts.
        self._start_prototypes()

    def _start_prototypes(self) -> None:
        if not self.started:
            rows = data_of(self.trainer).training_set(self.task, ("train",)).rows
            means: Any = self.instance_means(rows, STARTING_INSTANCES).cpu() if self.trainer.is_global_zero else None
            with torch.no_grad():
                self.own_prototypes.copy_(self.trainer.strategy.broadcast(means))
            self.started.fill_(True)

    @torch.no_grad()
    def instance_means(self, rows: Sequence[Any], enough: int | None) -> Tensor:
        """The mean vector of each label's words, shaped as `own_prototypes`. It is 0 for a label with none."""
        seen: Counter[int] = Counter()
        chosen = []
        for index in np.random.default_rng(0).permutation(len(rows)).tolist():
            labels = [*rows[index]["types"].tolist(), NO_EVENT]
            if enough is None or any(seen[label] < enough for label in labels):
                seen.update(labels)
                chosen.append(rows[index])
        sums, counts = torch.zeros_like(self.own_prototypes), self.own_prototypes.new_zeros(len(self.own_prototypes))
        with self.evaluating():
            for start in range(0, len(chosen), ROWS_AT_ONCE):
                batch = moved(self.task.collate(chosen[start : start + ROWS_AT_ONCE]), self.device)
                judged = batch.labels != NOT_JUDGED
                members = one_hot(batch.labels[judged], len(sums)).T.float()
                sums, counts = sums + members @ self.vectors(batch)[0][judged], counts + members.sum(dim=1)
        return self.prototype_space.place(sums / counts.clamp(min=1)[:, None])

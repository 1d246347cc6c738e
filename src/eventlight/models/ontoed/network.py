"""OntoED's layers, its prototypes, and prediction."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot

from eventlight.document import Document
from eventlight.models.base import ThresholdNetwork
from eventlight.models.ontoed.config import OntoEDSettings
from eventlight.models.ontoed.ontology_embedding import OntologyEmbedding
from eventlight.models.ontoed.task import PAIR_CLASSES, TypeBatch, TypeTask
from eventlight.nn.encoder import TextEncoder
from eventlight.nn.prototypes import InstanceRelations, PrototypeSpace
from eventlight.nn.transfer import moved
from eventlight.tasks.triggers import NO_EVENT, NOT_JUDGED, with_events

ROWS_AT_ONCE = 64


class Kept(nn.Module):
    """Holds the prototypes, which take a pass over every type's name, until a weight is moved or changed."""

    weights: object = None

    def forward(self, network: nn.Module, compute: Callable[[], Tensor]) -> Tensor:
        weights = [(each.data_ptr(), each.is_inference() or each._version) for each in network.parameters()]
        if weights != self.weights:
            self.value, self.weights = compute(), weights
        return self.value

    def train(self, mode: bool = True) -> Self:
        # A fused optimiser's steps leave no trace in the weights' versions, but a switch of mode follows them.
        self.weights = None
        return super().train(mode)

    def _load_from_state_dict(self, *arguments: Any) -> None:
        self.weights = None


class OntoEDNetwork(ThresholdNetwork):
    """Types words by their distance to prototypes."""

    settings_class, task_class = OntoEDSettings, TypeTask
    settings: OntoEDSettings
    task: TypeTask
    taught: Tensor
    usable: Tensor
    started: Tensor

    def __init__(self, settings: OntoEDSettings, task: TypeTask, encoder: TextEncoder) -> None:
        super().__init__(settings, task, encoder)
        ontology, width = task.ontology, settings.width or encoder.width
        self.projection = nn.Linear(encoder.width, width, bias=False) if settings.width else nn.Identity()
        # Row 0 is "no event", which the paper leaves out.
        self.own_prototypes = nn.Parameter(torch.randn(1 + len(ontology.types), width) / width**0.5)
        self.pair_classifier = InstanceRelations(width, len(PAIR_CLASSES)) if self.task.pairs else None
        taught = np.array([name in self.task.instances for name in ontology.nodes])
        known = taught | (np.arange(len(taught)) < len(ontology.types)) & bool(settings.name_weight)
        embeds = settings.ontology_embedding and ontology.triples
        axioms = ontology.axioms() if settings.truth_values else None
        squared = settings.penalty == "squared"
        self.embedding = OntologyEmbedding(ontology.links(), known, width, axioms, squared) if embeds else None
        for name, nodes in {"taught": taught, "usable": self.embedding.reached if self.embedding else known}.items():
            outcomes = [not self.task.given_triggers, *nodes[: len(ontology.types)].tolist()]
            self.register_buffer(name, torch.tensor(outcomes), persistent=False)
        self._names = self.task.names() if settings.name_weight else None
        self.prototype_space, self.kept_prototypes = PrototypeSpace(settings.scale), Kept()
        self.register_buffer("started", torch.tensor(False))

    @property
    def uses_threshold(self) -> bool:
        return not self.task.given_triggers

    # The paper's method

    def vectors(self, batch: TypeBatch) -> tuple[Tensor, Tensor]:
        """X^t of each word, and the [CLS] vector of each instance's sentence."""
        states = self.encoder(batch.words.windows)
        words, sentences = batch.words.pool(states), states.index_select(0, batch.instances.openings)
        return self._projected(self.dropout(words)), self._projected(self.dropout(sentences))

    def prototypes(self) -> Tensor:
        """The prototypes of "no event", the types and the other supertypes, after propagation."""
        no_event, types = self.prototype_space.place(self.own_prototypes).tensor_split([1])
        if self.settings.name_weight:
            types = self._with_names(types)
        with torch.autocast(self.device.type, enabled=False):
            if self.embedding is not None:
                types = self.embedding.mix(types, self.settings.own_weight, self.prototype_space)
            return torch.cat([no_event, types])

    def forward(self, vectors: Tensor, prototypes: Tensor, allowed: Tensor) -> Tensor:
        """Logits -||X - P_k|| of "no event" and each type, shaped (vectors, 1 + types)."""
        return self.prototype_space.logits(vectors, prototypes, allowed)

    def _projected(self, states: Tensor) -> Tensor:
        return self.prototype_space.place(self.projection(states).float())

    def candidates(self, batch: TypeBatch, words: Tensor) -> Tensor:
        return self.prototype_space.place(batch.instances.pool(words)) if self.task.given_triggers else words

    def _with_names(self, prototypes: Tensor) -> Tensor:
        """Not in the paper: mix in each type's encoded name and description. A type without instances has only that."""
        texts, members = moved(self._names, self.device)
        encoded = self._projected(texts.pool(self.encoder(texts.windows)))
        with torch.autocast(self.device.type, enabled=False):
            share = torch.where(self.taught[1:, None], self.settings.name_weight, 1.0)
            return self.prototype_space.place(prototypes.lerp(members @ encoded, share))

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

    # Prediction

    def read(self, documents: Sequence[Document], inputs: TypeBatch | None) -> Tensor | None:
        if inputs is None:
            return None
        prototypes = self.kept_prototypes(self, self.prototypes)
        candidates = (self.candidates(part, self.vectors(part)[0]) for part in self.in_parts(inputs))
        return torch.cat([self(each, prototypes, self.usable) for each in candidates])

    def decide(self, documents: Sequence[Document], inputs: Any, outputs: Any, threshold: float) -> list[Document]:
        return with_events(documents, []) if inputs is None else self.task.decode(documents, inputs, outputs, threshold)

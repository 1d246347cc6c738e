"""OntoED's settings."""

from dataclasses import dataclass
from typing import Literal

from eventlight.errors import EventlightError
from eventlight.models.base import ThresholdSettings


@dataclass(frozen=True, kw_only=True)
class OntoEDSettings(ThresholdSettings):
    """
    Args:
        threshold: A word's likeliest type is kept when `p(type) / (p(type) + p(no event))` is above this. With null,
            dev chooses it.
        triggers: Whether triggers are "predicted" from bare text, or "given" and only typed.
        width: The size of prototypes. Null keeps the encoder's vectors as they are.
        instance_relations: Whether to train a classifier of relations between event instances, and to lift the
            training data's relations to their types. This is part of the paper's ontology population.
        ontology_embedding: Whether to learn a matrix for each relation, propagate prototypes, and use the triple loss.
        correlation_inference: Whether the axioms add triples and constrain the matrices.
        truth_values: Whether an inferred triple counts only as much as the truth value of the axiom that gave it, in
            propagation and in the triple loss. If not, it counts as much as a stated one.
        min_instances: How often a relation must hold between two types' instances to be lifted to the types.
        own_weight: lambda, the weight of a type's own prototype. The propagated one gets 1 minus this.
        alpha: The weight of ontology population's loss, which is detection plus instance relations. Detection's is a
            mean over all words, so at the paper's 1.5 the triple loss drowns it, and sibling types merge.
        beta: The weight of the triple loss.
        gamma: The weight of detection within ontology population's loss. Instance relations get 1 minus this.
        psi: The weights of the sub, inverse and transitive constraints.
        penalty: How far the matrices are from an axiom. "squared" is the squared Frobenius distance, divided by the
            width. The paper's "distance" pulls as hard near the identity as far from it, so no matrix leaves it.
        triple_scale: The triple loss gives prototypes unit length and multiplies its logits by this. With null it
            takes them as they are, as the paper does, and its strength depends on their length.
        name_weight: The weight of a type's encoded name and description in its prototype; 0 is off. Not in the paper.
        scale: If set, vectors have unit length and distances are multiplied by this. Not in the paper.
    """

    threshold: float | None = None
    triggers: Literal["predicted", "given"] = "predicted"
    width: int | None = None
    instance_relations: bool = True
    ontology_embedding: bool = True
    correlation_inference: bool = True
    truth_values: bool = False
    min_instances: int = 1
    own_weight: float = 0.9
    alpha: float = 75.0
    beta: float = 1.0
    gamma: float = 0.9
    psi: tuple[float, float, float] = (0.5, 0.5, 1.0)
    name_weight: float = 0.3
    scale: float | None = 16.0
    penalty: Literal["squared", "distance"] = "squared"
    triple_scale: float | None = 8.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (0 < self.own_weight <= 1 and 0 < self.gamma <= 1 and 0 <= self.name_weight < 1):
            raise EventlightError("own_weight and gamma are above 0 and at most 1, and name_weight from 0 to under 1.")
        sizes = (each for each in (self.alpha, self.scale, self.triple_scale, self.width) if each is not None)
        if min(sizes) <= 0 or min(self.beta, *self.psi) < 0:
            raise EventlightError("alpha, width and both scales are above 0, and beta and psi are not negative.")

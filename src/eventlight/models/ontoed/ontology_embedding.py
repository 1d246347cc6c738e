"""OntoED's relation matrices: propagating prototypes along triples, the triples' truth, and the axioms' constraints."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, pad, softplus

from eventlight.nn.prototypes import PrototypeSpace
from eventlight.protocols.ontology import INVERSE, RELATIONS, SUB, TRANSITIVE

# Added to the numerator and the denominator of a constraint's truth value, F_p. Without it the worst axiom would
# give log 0, and a kind with a single axiom 0 / 0.
SLACK = 1.0


class OntologyEmbedding(nn.Module):
    """A matrix M_r for each relation, over the `links` (relations, heads, tails) of an ontology's nodes.

    `known` says which nodes have a prototype of their own. `reached` are those and the nodes that links lead to.
    With `axioms`, which numbers the axiom behind each inferred link, such a link counts only as much as its axiom's
    truth value. `squared` chooses how `truth_values` measures a constraint's gap.
    """

    links: Tensor
    waves: Tensor
    axioms: Tensor | None

    def __init__(
        self, links: np.ndarray, known: np.ndarray, width: int, axioms: np.ndarray | None = None, squared: bool = True
    ) -> None:
        super().__init__()
        self.squared = squared
        # Near the identity, a type starts out like its neighbours, and every constraint holds.
        self.matrices = nn.Parameter(torch.eye(width) + torch.randn(len(RELATIONS), width, width) * 0.01 / width)
        waves = [known]
        while ((further := waves[-1] | links[:, waves[-1]].any(axis=(0, 1))) != waves[-1]).any():
            waves.append(further)
        self.reached: np.ndarray = waves[-1]
        self.register_buffer("links", torch.from_numpy(links).float(), persistent=False)
        self.register_buffer("waves", torch.from_numpy(np.stack(waves)), persistent=False)
        self.register_buffer("axioms", None if axioms is None else torch.from_numpy(axioms), persistent=False)

    def forward(self, prototypes: Tensor) -> Tensor:
        """P*_t = the mean of P_h M_r over the triples (h, r, t), or P_t where it has none. Shaped (nodes, width).

        First, nodes without a prototype get one in this way from those that have, nearest first.
        """
        weights = self.link_weights()
        for known in self.waves[:-1]:
            prototypes = torch.where(known[:, None], prototypes, self._inherited(prototypes, known, weights))
        return self._inherited(prototypes, self.waves[-1], weights)

    def mix(self, own: Tensor, own_weight: float, space: PrototypeSpace) -> Tensor:
        """lambda P + (1 - lambda) P*, from the types' own prototypes to those of all nodes, (nodes, width).

        lambda is `own_weight`, or 0 for a node without a prototype of its own.
        """
        known = self.waves[0]
        own = pad(own, (0, 0, 0, len(known) - len(own)))
        share = known.to(own)[:, None] * own_weight
        return space.place(share * own + (1 - share) * space.place(self(own)))

    def link_weights(self) -> Tensor:
        """1 for a stated triple and F_p for an inferred one. No gradient: spoiling an axiom must not lower a loss."""
        if self.axioms is None:
            return self.links
        with torch.no_grad():
            return self.links * pad(torch.cat(self.truth_values()), (1, 0), value=1.0)[self.axioms]

    def _inherited(self, prototypes: Tensor, known: Tensor, weights: Tensor) -> Tensor:
        links = weights * known[:, None]
        counts = links.sum(dim=(0, 1))[:, None]
        sums = links.flatten(0, 1).T @ (prototypes @ self.matrices).flatten(0, 1)
        return torch.where(counts > 0, sums / counts.where(counts > 0, 1), prototypes)

    def triple_loss(self, prototypes: Tensor, scale: float | None) -> Tensor:
        """The cross-entropy of sigmoid(P_h^T M_r P_t), over each true triple and a false one with another tail.

        The false one is not sampled: its loss is the mean over all possible false tails. With a `scale`, prototypes
        have unit length and the logits are multiplied by it.
        """
        if scale is not None:
            prototypes = normalize(prototypes, dim=1) * scale**0.5
        logits = prototypes @ self.matrices @ prototypes.T  # (relations, heads, tails)
        usable = (
            self.waves[-1][:, None]
            & self.waves[-1]
            & ~torch.eye(len(prototypes), dtype=torch.bool, device=logits.device)
        )
        true, false = self.link_weights() * usable, (1 - self.links) * usable
        false = false * true.sum(dim=2, keepdim=True) / false.sum(dim=2, keepdim=True).clamp(min=1)
        return (true * softplus(-logits) + false * softplus(logits)).sum() / (true.sum() + false.sum()).clamp(min=1)

    def constraint_loss(self, weights: tuple[float, float, float]) -> Tensor:
        """-sum psi log F_p, with a weight psi for each kind of axiom."""
        kinds = zip(weights, self.truth_values(), strict=True)
        return torch.stack([-weight * truths.log().sum() for weight, truths in kinds]).sum()

    def truth_values(self) -> list[Tensor]:
        """F_p = (F_max - F') / (F_max - F_min) of the sub, of the inverse and of the transitive axioms.

        F' is the Frobenius distance between the sides of M_1 = M_2, M_1 M_2 = I or M M = M. F_max and F_min, over one
        kind of axiom, are constants of the step: otherwise spoiling the worst axiom would lower the loss.

        Only the identity is both transitive and invertible, and a distance's slope does not fall as it nears 0. So
        it pins the matrices there. If `squared`, F' is the distance's square over the width, which gives way to data.
        """
        of = dict(zip(RELATIONS, self.matrices, strict=True))
        identity = torch.eye(self.matrices.shape[1], device=self.matrices.device)
        gaps = (
            [of[narrow] - of[wide] for narrow, wide in SUB],
            [of[forward] @ of[backward] - identity for forward, backward in INVERSE],
            [of[relation] @ of[relation] - of[relation] for relation in TRANSITIVE],
        )
        truths = []
        for group in gaps:
            sizes = torch.linalg.matrix_norm(torch.stack(group))
            if self.squared:
                sizes = sizes.square() / len(identity)
            least, most = sizes.detach().aminmax()
            truths.append((most - sizes + SLACK) / (most - least + SLACK))
        return truths

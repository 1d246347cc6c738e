"""Each word's logit for each role of a trigger: the network's, from the description, with weights that examples move.

The examples are fitted by the training loss, with a Gaussian prior around the network's own weights.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from eventlight.models.schema.descriptions import of_role
from eventlight.models.schema.passes import Passes, Sentence
from eventlight.models.schema.role_head import Search, Searches, role_loss
from eventlight.models.schema.shown import Shown
from eventlight.models.schema.tuning import Tuning
from eventlight.schema import PLACE, TIME, EventType, Schema
from eventlight.schema.scores import overlap
from eventlight.tasks.triggers import NOT_JUDGED

if TYPE_CHECKING:
    from eventlight.models.schema.network import SchemaNetwork

MOST_STEPS = 40


class Question(NamedTuple):
    """What fills this trigger's roles in `sentence`? That is the trigger's `home`, or its neighbour on one `side`."""

    home: Sentence
    trigger: range
    sentence: Sentence
    side: int = 0


def fillers(network: "SchemaNetwork", question: Question) -> Tensor:
    """Its words' vectors: the role head's, and then their embeddings. Alone, so that no batch changes them."""
    home, trigger, sentence, side = question
    ordered = {-1: [sentence, home], 0: [home], 1: [home, sentence]}[side]
    at_home, at = len(sentence) * (side < 0), len(home) * (side > 0)
    search = Search(range(at_home + trigger.start, at_home + trigger.stop), range(at, at + len(sentence)))
    states, searches = torch.cat([each.states for each in ordered]), Searches.of([search], network.device)
    return torch.cat([network.role_head.fillers(states, searches), sentence.vectors.embeddings], dim=1)


def described_roles(passes: Passes, schema: Schema) -> list[Tensor]:
    """For each type, the weights (roles, width of `fillers`) that its roles' descriptions give."""
    states = passes.descriptions([of_role(kind, role) for kind in schema.types for role in kind.roles])
    weights = pad(passes.network.role_head.roles(states), (0, states.shape[1]))
    return list(weights.split([len(kind.roles) for kind in schema.types]))


def may_share(kind: EventType) -> np.ndarray:
    """Which two roles may have a word in common: those that do in an example, and a text with a value inside it."""
    names = [role.name for role in kind.roles]
    shares = np.zeros((len(names), len(names)), dtype=bool)
    for (row, first), (column, second) in product(enumerate(kind.roles), repeat=2):
        is_counted = {first.type, second.type} == {"text", "number"}
        shares[row, column] = is_counted or (first in (TIME, PLACE) and first.type == second.type and row != column)
    for first_argument, second_argument in (
        pair for each in kind.examples for pair in product(each.arguments, repeat=2)
    ):
        if first_argument.role != second_argument.role and overlap(first_argument.span, second_argument.span):
            shares[names.index(first_argument.role), names.index(second_argument.role)] = True
    return shares | shares.T


def fit_roles(passes: Passes, schema: Schema, shown: Sequence[Shown], tuning: Tuning) -> dict[str, Tensor]:
    """What to add to the weights of the types' roles, by the type's number. Roles of one name learn together too."""
    from scipy.optimize import minimize

    # A user who marks no role at all has said nothing about roles.
    kinds = sorted({each.kind for each in shown if each.example.arguments})
    if not kinds:
        return {}
    spread, priors = _spread(passes.network, tuning), described_roles(passes, schema)
    names = sorted({role.name.casefold() for kind in kinds for role in schema.types[kind].roles})
    count, lessons = len(names), {}
    for kind in kinds:
        own = schema.types[kind]
        asked = [pair for each in shown if each.is_event and each.kind == kind for pair in _questions(each, own)]
        questions, labels = zip(*asked, strict=True)
        vectors = torch.cat([fillers(passes.network, each) for each in questions])
        rows = (
            [names.index(role.name.casefold()) for role in own.roles],
            list(range(count, count := count + len(own.roles))),
        )
        logits = vectors @ priors[kind].T + tuning.role_shift
        lessons[kind] = vectors.cpu() * spread, logits.cpu(), torch.from_numpy(np.concatenate(labels)), rows

    def added(free: Tensor, rows: tuple[list[int], list[int]]) -> Tensor:
        return tuning.shared * free[rows[0]] + free[rows[1]]

    def loss_and_gradient(values: np.ndarray) -> tuple[float, np.ndarray]:
        free = torch.from_numpy(values).float().view(count, -1)
        loss, gradient = float(free.square().sum()) / 2, free.clone()
        for vectors, logits, labels, rows in lessons.values():
            with torch.enable_grad():
                moved_logits = (logits + vectors @ added(free, rows).T).requires_grad_()
                (own_loss := role_loss(moved_logits, labels, tuning.filler_weight)).backward()
            assert moved_logits.grad is not None
            own_gradient = moved_logits.grad.T @ vectors
            gradient[rows[0]] += tuning.shared * own_gradient
            gradient[rows[1]] += own_gradient
            loss += own_loss.item()
        return loss, gradient.double().numpy().ravel()

    options = {"maxiter": MOST_STEPS, "ftol": 1e-4}
    best = minimize(loss_and_gradient, np.zeros(count * len(spread)), jac=True, method="L-BFGS-B", options=options).x
    free = torch.from_numpy(best).float().view(count, -1)
    return {f"roles.{kind}": added(free, rows) * spread for kind, (*_, rows) in lessons.items()}


def _spread(network: "SchemaNetwork", tuning: Tuning) -> Tensor:
    """The prior's standard deviation for each component of `fillers`. The head's own bias stays as it is."""
    widths = [network.settings.width, network.encoder.width, 1, network.encoder.width]
    return torch.tensor([tuning.standing, tuning.meaning, 0, tuning.embedding]).repeat_interleave(torch.tensor(widths))


def _questions(shown: Shown, kind: EventType) -> Iterator[tuple[Question, np.ndarray]]:
    """One for the trigger's sentence and for each neighbour, with the labels (words, roles) that the example gives."""
    (home, trigger), sentences = shown.trigger, list(shown.sentences.items())
    names, marked = [role.name for role in kind.roles], {each.role for each in shown.example.arguments}
    at_home = [sentence for _, sentence in sentences].index(home)
    for number, (start, sentence) in enumerate(sentences):
        if abs(number - at_home) <= 1:
            labels = np.zeros((len(sentence), len(names)), dtype=np.int64)
            for argument in shown.example.arguments:
                labels[sentence.words_in(argument.span, start), names.index(argument.role)] = 1
            # Users often leave the time and the place unmarked.
            unsaid = [names.index(name) for name in (TIME.name, PLACE.name) if name not in marked]
            labels[np.ix_(np.flatnonzero(~labels.any(axis=1)).tolist(), unsaid)] = NOT_JUDGED
            yield Question(home, trigger, sentence, number - at_home), labels


def with_examples(described: Sequence[Tensor], fitted: Mapping[str, Tensor]) -> list[Tensor]:
    return [weights + fitted.get(f"roles.{kind}", 0) for kind, weights in enumerate(described)]

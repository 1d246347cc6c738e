"""Each word's logit for each role of a trigger: the network's, from the description, with weights that examples move.

The examples are fitted by the training loss, with a Gaussian prior around the network's own weights.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from eventlight.models.schema.passes import Passes, Question
from eventlight.models.schema.role_head import role_loss
from eventlight.models.schema.shown import Shown
from eventlight.models.schema.tuning import Tuning
from eventlight.schema import PLACE, TIME, EventType, Schema
from eventlight.schema.scores import overlap
from eventlight.tasks.span_decoding import label_runs
from eventlight.tasks.triggers import NOT_JUDGED

if TYPE_CHECKING:
    from eventlight.models.schema.network import SchemaNetwork

MOST_STEPS, LEAST_IN_PHRASE = 40, -2.0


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
    spread = _spread(passes.network, tuning)
    names = sorted({role.name.casefold() for kind in kinds for role in schema.types[kind].roles})
    count, lessons = len(names), {}
    for kind in kinds:
        own = schema.types[kind]
        asked = [pair for each in shown if each.is_event and each.kind == kind for pair in _questions(each, own)]
        questions, labels = zip(*asked, strict=True)
        answers = passes.answers(questions)
        logits, vectors = (torch.cat(each).cpu() for each in zip(*answers, strict=True))
        lenient = [_lenient(marks, each.logits.cpu().numpy()) for marks, each in zip(labels, answers, strict=True)]
        rows = (
            [names.index(role.name.casefold()) for role in own.roles],
            list(range(count, count := count + len(own.roles))),
        )
        lessons[kind] = vectors * spread, logits + tuning.role_shift, torch.from_numpy(np.concatenate(lenient)), rows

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


def _lenient(labels: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """Users mark "workers" or "300 of its workers". What the network would add to a marked span is no mistake."""
    labels, is_unmarked = labels.copy(), (labels != 1).all(axis=1)
    for marks, own in zip(labels.T, logits.T, strict=True):
        for first, last in label_runs(((own > LEAST_IN_PHRASE) | (marks == 1)).astype(int)):
            if 1 in marks[run := slice(first, last + 1)]:
                marks[run][is_unmarked[run]] = NOT_JUDGED
    return labels


def _spread(network: "SchemaNetwork", tuning: Tuning) -> Tensor:
    """The prior's standard deviation for each component of `fillers`. The head's own bias stays as it is."""
    widths = [network.settings.width, network.encoder.width, 1, network.encoder.width]
    return torch.tensor([tuning.standing, tuning.meaning, 0, tuning.embedding]).repeat_interleave(torch.tensor(widths))


def _questions(shown: Shown, kind: EventType) -> Iterator[tuple[Question, np.ndarray]]:
    """One for the trigger's sentence and one with its neighbours, each with its labels (words, roles)."""
    (home, trigger), sentences = shown.trigger, list(shown.sentences.items())
    names, marked = [role.name for role in kind.roles], {each.role for each in shown.example.arguments}
    at_home = [sentence for _, sentence in sentences].index(home)
    labels = [np.zeros((len(sentence), len(names)), dtype=np.int64) for _, sentence in sentences]
    for own, (start, sentence) in zip(labels, sentences, strict=True):
        for argument in shown.example.arguments:
            own[sentence.words_in(argument.span, start), names.index(argument.role)] = 1
        # Users often leave the time and the place unmarked.
        unsaid = [names.index(name) for name in (TIME.name, PLACE.name) if name not in marked]
        own[np.ix_(np.flatnonzero(~own.any(axis=1)).tolist(), unsaid)] = NOT_JUDGED
    yield Question(kind, (home,), 0, trigger), labels[at_home]
    if sentences[1:]:
        near = slice(max(at_home - 1, 0), at_home + 2)
        question = Question(kind, tuple(each for _, each in sentences[near]), at_home - near.start, trigger)
        yield question, np.concatenate(labels[near])

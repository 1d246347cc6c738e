"""Making a trained joint model's scores probabilities on dev, and choosing its thresholds again.

A layer's logits are multiplied by one number, and its "none" is shifted by another. Both are folded into the layer's
last weights, so a calibrated model is stored and run as any other.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn.functional import one_hot

from eventlight.document import UNTYPED, Argument, Document, Event
from eventlight.lightning_modules.joint import Joint
from eventlight.lightning_modules.thresholds import GRID
from eventlight.models.joint.argument_head import INSIDE
from eventlight.models.joint.decoding import Reading
from eventlight.models.joint.heads import JointHeads
from eventlight.models.joint.labels import RELATIONS
from eventlight.models.joint.targets import relation_targets
from eventlight.scoring.joint import matched
from eventlight.tasks.batches import PredictionSet

FINE_GRID = (*GRID, 0.45, 0.55, 0.35, 0.65, 0.25, 0.75, 0.15)
# Only scores above this are fitted, since nobody sees the others.
LEAST_SCORE = 0.15
LEAST_ANSWERS = 50
# Types take the lowest threshold that reaches this precision, unless more than this share would be `other`.
TYPE_PRECISION, MOST_OTHER = 0.88, 0.18

Dev = Sequence[tuple[Reading, Document]]


class Answer(NamedTuple):
    """The probability of each class, with "none" first, and the right one."""

    probabilities: Sequence[float]
    right: int


def calibrate(model: Joint, documents: Sequence[Document]) -> dict[str, tuple[float, float]]:
    """Change the model in place. Returns each layer's scale and shift."""
    answers = defaultdict[str, dict[object, list[Answer]]](lambda: defaultdict(list))
    for reading, gold in _read(model, documents):
        for layer, answer in _answers(reading, gold, model.network.thresholds["trigger"]):
            if max(answer.probabilities[1:]) > LEAST_SCORE:
                answers[layer][gold.meta.get("corpus")].append(answer)
    enough = {
        layer: list(own.values()) for layer, own in answers.items() if sum(map(len, own.values())) >= LEAST_ANSWERS
    }
    fitted = {layer: scale_and_shift(corpora) for layer, corpora in enough.items()}
    with torch.no_grad():
        for layer, (scale, shift) in fitted.items():
            _fold(model.network.heads, layer, scale, shift)
        if model.network.heads.types is not None:
            model.network.heads.types.rivalry.fill_(1)
    model.choose_thresholds(dev := _read(model, documents), FINE_GRID)
    if "type" in (chosen := model.network.thresholds):
        model.network.keep_thresholds(chosen | {"type": _type_threshold(dev, chosen)})
    return fitted


@torch.no_grad()
def _read(model: Joint, documents: Sequence[Document]) -> Dev:
    batches = PredictionSet(model.task, documents, list(model.task.rows(documents, targets=False)))
    with model.evaluating():
        return [each for batch in batches for each in model.readings(batch.to(model.device))]


def scale_and_shift(corpora: Sequence[Sequence[Answer]]) -> tuple[float, float]:
    """Those that make the right classes likeliest. A corpus counts as the square root of its answers."""
    answers = [answer for own in corpora for answer in own]
    logits = torch.tensor(np.array([each.probabilities for each in answers], dtype=float)).clamp(min=1e-7).log()
    right = torch.tensor([each.right for each in answers])
    weights = torch.cat([torch.full([len(own)], len(own) ** -0.5) for own in corpora])
    values = torch.zeros(2, dtype=logits.dtype, requires_grad=True)
    none = one_hot(torch.tensor(0), logits.shape[1])
    optimizer = torch.optim.LBFGS([values], max_iter=50, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        losses = nn.functional.cross_entropy(values[0].exp() * logits + values[1] * none, right, reduction="none")
        # The penalty keeps both finite where every answer is right.
        (total := (weights * losses).sum() / weights.sum() + 1e-3 * values.square().sum()).backward()
        return total

    optimizer.step(loss)
    return values[0].exp().item(), values[1].item()


def _fold(heads: JointHeads, layer: str, scale: float, shift: float) -> None:
    names = {"trigger": "trigger", "argument": "arguments.classifier"}
    last = heads.get_submodule(names.get(layer, f"pairs.{layer}.classifier"))
    last.get_parameter("weight").mul_(scale)
    bias = last.get_parameter("bias").mul_(scale)
    if layer == "argument":
        bias[INSIDE::3] -= shift
    else:
        bias[0] += shift


def _gold_events(reading: Reading, gold: Document, least: float) -> dict[int, Event | None]:
    """For each judged candidate above the threshold, by its place, its gold event."""
    places = [
        at for at, each in enumerate(reading.events) if (each.score or 0) > least and gold.is_judged(each.trigger)
    ]
    wanted = [event for event in gold.events or () if gold.is_judged(event.trigger)]
    match = matched([reading.events[place].trigger for place in places], [event.trigger for event in wanted])
    return {place: wanted[match[at]] if at in match else None for at, place in enumerate(places)}


def _answers(reading: Reading, gold: Document, trigger_threshold: float) -> Iterator[tuple[str, Answer]]:
    """Where the document marks every event, a trigger that matches none is wrong, and so are its links."""
    complete = gold.annotated.event_types is None
    for place, event in _gold_events(reading, gold, LEAST_SCORE).items() if complete else ():
        yield "trigger", _yes_or_no(reading.events[place].score, event is not None)
    events = {at: each for at, each in _gold_events(reading, gold, trigger_threshold).items() if each or complete}
    for place, event in events.items():
        if event:
            yield from (("argument", each) for each in _roles(reading.arguments[place].get(0, ()), event, gold))
    named = [events.get(at) or replace(each, id=f"\0{at}") for at, each in enumerate(reading.events)]
    for layer, (pairs, probabilities) in reading.pairs.items():
        judged = np.isin(pairs, list(events)).all(axis=1)
        scores = dict(zip(map(tuple, pairs[judged].tolist()), probabilities[judged].tolist(), strict=True))
        if layer in RELATIONS:
            for first, second, classes in relation_targets(gold, layer, named, pairs[judged]).reshape(-1, 3).tolist():
                yield layer, Answer(scores[first, second], classes.bit_length() - 1)
        elif gold.clusters is not None:
            leaders = gold.cluster_leaders()
            chains = [leaders.get(each.id, each.id) for each in named]
            yield from ((layer, Answer(own, int(chains[i] == chains[j]))) for (i, j), own in scores.items())


def _roles(found: Sequence[Argument], event: Event, gold: Document) -> Iterator[Answer]:
    for role in filter(gold.annotated.has_role, sorted({each.role for each in found})):
        guessed, given = ([each for each in side if each.role == role] for side in (found, event.arguments))
        match = matched([each.span for each in guessed], [each.span for each in given])
        yield from (_yes_or_no(each.score, place in match) for place, each in enumerate(guessed))


def _yes_or_no(score: float | None, right: bool) -> Answer:
    return Answer((1 - (score or 0), score or 0), int(right))


def _type_threshold(dev: Dev, chosen: dict[str, float]) -> float:
    """F1 would give nearly every event a type, and a wrong type does more harm in a table than `other`."""
    typed = [
        (reading.types[place][1], reading.types[place][0] == event.type)
        for reading, gold in dev
        for place, event in _gold_events(reading, gold, chosen["trigger"]).items()
        if event and event.type != UNTYPED
    ]
    if len(typed) < LEAST_ANSWERS:
        return chosen["type"]
    scores, right = np.array(typed).T
    allowed = [each for each in sorted(FINE_GRID) if (scores <= each).mean() <= MOST_OTHER] or [min(FINE_GRID)]
    return next((each for each in allowed if right[scores > each].mean() >= TYPE_PRECISION), allowed[-1])

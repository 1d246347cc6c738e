"""From a slice's loss sums to its share of the batch's loss, for the task's terms and for any that a subclass adds."""

from collections.abc import Mapping

import torch
from torch import Tensor

from eventlight.errors import EventlightError, unknown
from eventlight.training.batches import TrainingSlice
from eventlight.training.interfaces import TaskModule


def denominator(term: str, counts: Mapping[str, int], items: int, shared: Mapping[str, str]) -> int:
    """The count of a task's term. An added term takes that of the term which `shared` names, or else `items`."""
    if term not in shared:
        return counts.get(term, items)
    if shared[term] not in counts:
        raise unknown("term in loss_denominators", shared[term], counts)
    return counts[shared[term]]


def shares(module: TaskModule, batch: TrainingSlice, zero: Tensor) -> dict[str, Tensor]:
    """Every term of the task, in its order, and then the added terms that this slice has."""
    sums = {} if batch.inputs is None else module.loss_sums(batch.inputs)
    terms = {}
    for term in dict.fromkeys([*batch.denominators, *sums]):
        total = sums.get(term, 0)
        if term in sums and not (torch.is_tensor(total) and total.ndim == 0):
            found = f"has the shape {tuple(total.shape)}" if torch.is_tensor(total) else f"is a {type(total).__name__}"
            raise EventlightError(
                f'the loss term "{term}" {found}. `loss_sums` returns scalar tensors, as `.sum()` does.'
            )
        terms[term] = zero + total / denominator(term, batch.denominators, batch.items, module.loss_denominators)
    return terms


def logged(split: str, terms: Mapping[str, float]) -> dict[str, float]:
    """The loss and, where it has several, its terms, under the names that loggers get."""
    parts = {f"{split}/{term}_loss": loss for term, loss in terms.items()}
    return {f"{split}/loss": sum(terms.values()), **(parts if len(parts) > 1 else {})}

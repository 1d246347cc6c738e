"""Starting a fit from an exported model, whose labels need not be the new data's."""

import logging
import re
from typing import TYPE_CHECKING, Any, TypeVar

import torch

from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError, first_line
from eventlight.nn.pretrained import empty_transformer, with_dropout
from eventlight.storage.exported import StoredModel

if TYPE_CHECKING:
    from eventlight.lightning_modules.base import DocumentModule

log = logging.getLogger(__name__)

Module = TypeVar("Module", bound="DocumentModule")

TRANSFORMER = "encoder.transformer."
MOST_LISTED = 12


def exported_encoder(start: StoredModel, dropout: float) -> tuple[Any, Subwords]:
    config, weights = start.description["encoder_config"], start.weights
    try:
        transformer = empty_transformer(config | with_dropout(config, dropout))
        transformer.load_state_dict(
            {name.removeprefix(TRANSFORMER): each for name, each in weights.items() if name.startswith(TRANSFORMER)}
        )
        return transformer, start.subwords()
    except Exception as error:
        raise EventlightError(f"{start.source} has no transformer to start from: {first_line(error)}.") from None


def is_of_same_class(module: "DocumentModule", start: StoredModel) -> bool:
    return start.name in [kind.__name__ for kind in type(module).__mro__]


def old_module(module: Module, start: StoredModel) -> Module:
    """The starting model as its own class, which lacks the layers that the module's subclass adds."""
    kind: Any = next(each for each in type(module).__mro__ if each.__name__ == start.name)
    return kind.from_stored(start)


@torch.no_grad()
def take_over_layers(module: "DocumentModule", start: StoredModel) -> None:
    """From a model of the same class: every layer of the same shape, and the rows of the labels that both know."""
    if not is_of_same_class(module, start):
        log.info(f"Starting from the encoder of {start.source}.")
        return
    old = old_module(module, start)
    weights, (old_rows, new_rows) = dict(old.named_parameters()), (each.label_rows() for each in (old, module))
    fresh, shared = [], set()
    for name, weight in module.named_parameters():
        layer = name.removesuffix(".weight").removesuffix(".bias")
        if name in weights and layer in new_rows and weights[name].shape[1:] == weight.shape[1:]:
            for row, label in enumerate(new_rows[layer]):
                if label in old_rows[layer]:
                    weight[row] = weights[name][old_rows[layer].index(label)]
                    shared.add(label)
        elif name in weights and weights[name].shape == weight.shape:
            weight.copy_(weights[name])
        else:
            fresh.append(layer.partition(".")[0])
    labels = sorted({re.sub(" (start|end|inside)$", "", label) for label in shared} - {""})
    known = ", ".join(labels[:MOST_LISTED]) + f" and {len(labels) - MOST_LISTED} more" * (len(labels) > MOST_LISTED)
    rows = f" Labels carried over: {known or 'none'}." if new_rows else ""
    log.info(f"Starting from {start.source}.{rows} New layers: {', '.join(dict.fromkeys(fresh)) or 'none'}.")

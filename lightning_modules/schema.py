"""The schema model: it learns to read a type's description, so that it can find types that it has never seen."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from eventlight.document import Document
from eventlight.encoding.subwords import Subwords
from eventlight.errors import EventlightError
from eventlight.lightning_modules.base import DocumentModule
from eventlight.models.schema.config import SchemaSettings
from eventlight.models.schema.descriptions import DEFINED, definitions
from eventlight.models.schema.lesson_batches import Lessons
from eventlight.models.schema.network import SchemaNetwork
from eventlight.models.schema.role_head import role_loss
from eventlight.models.schema.task import SchemaTask
from eventlight.schema import PLACE, TIME, EventType, Role
from eventlight.tasks.triggers import NOT_JUDGED
from eventlight.training.optimization import Optimization


class SchemaModel(DocumentModule):
    """Matches each word with the descriptions of types, and each trigger's sentence with those of its roles.

    Args:
        encoder: A Hugging Face model's name, a folder, or an exported model to fine-tune.
        optimization: The optimiser, its schedule and early stopping.
        settings: The fields of `SchemaSettings`.
    """

    network_class = SchemaNetwork
    network: SchemaNetwork
    settings: SchemaSettings
    task: SchemaTask

    def __init__(
        self,
        encoder: str = "sentence-transformers/all-MiniLM-L6-v2",
        optimization: Optimization | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(SchemaSettings(**settings), encoder, optimization)

    def learn_task(self, documents: Sequence[Document], subwords: Subwords) -> SchemaTask:
        """The types of documents that define none are known by their names, and by those of their roles."""
        if not any(document.events for document in documents):
            raise EventlightError('the training documents have no event. Give them "events", with types and triggers.')
        roles: dict[str, set[str]] = {}
        for event in (event for each in documents if DEFINED not in each.meta for event in each.events or ()):
            roles.setdefault(event.type, set()).update(argument.role for argument in event.arguments)
        own = {name: sorted(names - {TIME.name, PLACE.name}) for name, names in sorted(roles.items())}
        return SchemaTask(subwords, definitions(EventType(name, "", tuple(map(Role, own[name]))) for name in own))

    def loss_sums(self, inputs: Lessons) -> dict[str, Tensor]:
        network, states = self.network, self.network(inputs.words)
        triggers, roles = network.trigger_head, network.role_head
        with torch.autocast(self.device.type, enabled=False):
            words = triggers.words(states.index_select(0, inputs.text))
            logits = words @ triggers.prototypes(states.index_select(0, inputs.types)).T  # (words, types)
            guesses = triggers.guessed_words(network.embeddings(inputs.words).index_select(0, inputs.text))
            checks = triggers.checked(*(states.index_select(0, each) for each in (inputs.checked, inputs.checkers)))
            sums = {
                "trigger": _cross_entropy(logits, inputs.trigger_labels),
                "check": _cross_entropy(checks, inputs.check_labels),
                "guess": (guesses - words.detach()).square().sum(),
            }
            if inputs.searches:
                logits = roles.fillers(states, inputs.searches) @ roles.roles(states.index_select(0, inputs.roles)).T
                own = logits.gather(1, inputs.own_roles)  # (searched words, the most roles of a type)
                sums["argument"] = self.settings.argument_weight * role_loss(own, inputs.role_labels)
        return sums


def _cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(
        logits, labels.eq(1).float(), labels.ne(NOT_JUDGED).float(), reduction="sum"
    )

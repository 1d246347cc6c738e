"""What a joint model can predict, and which of that a document teaches."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from eventlight.document import OTHER, UNTYPED, Document
from eventlight.errors import EventlightError
from eventlight.protocols.relation_types import RelationLabels

ATTRIBUTES = ("negated", "modal", "tense")
RELATIONS = {"causal": RelationLabels("causal"), "temporal": RelationLabels("temporal")}
PAIR_LAYERS: Final = ("coreference", "causal", "temporal")
LAYERS = ("trigger", "type", "argument", *ATTRIBUTES, *PAIR_LAYERS)


@dataclass(frozen=True)
class JointLabels:
    """`layers` are those that some training document annotates. The model has heads for them alone.

    `added_types` were taught by `add_type`, without training.
    """

    layers: list[str]
    types: list[str]
    roles: list[str]
    added_types: list[str] = field(default_factory=list)

    @classmethod
    def learn(cls, documents: Sequence[Document]) -> "JointLabels":
        events = [event for document in documents for event in document.events or ()]
        if not events:
            raise EventlightError('the training documents have no event. Give them "events", with triggers.')
        for link in (link for document in documents for link in document.relations or ()):
            if not any(labels.covers(link.type) for labels in RELATIONS.values()):
                raise EventlightError(
                    f'the joint model knows causes and order, and not the relation type "{link.type}". '
                    "Take those links out, or train SENDIR on them."
                )
        types = sorted({event.type for event in events} - {UNTYPED, OTHER})
        roles = sorted({argument.role for event in events for argument in event.arguments})
        found = {
            "trigger": True,
            "type": types,
            "argument": roles,
            "coreference": any(document.clusters for document in documents),
            **{name: any(getattr(event, name) for event in events) for name in ATTRIBUTES},
            **{name: any(map(labels.labelled_pairs, documents)) for name, labels in RELATIONS.items()},
        }
        return cls([name for name in LAYERS if found[name]], types, roles)

    def __or__(self, other: "JointLabels") -> "JointLabels":
        layers = [name for name in LAYERS if name in (*self.layers, *other.layers)]
        types, added = {*self.types, *other.types}, {*self.added_types, *other.added_types}
        return JointLabels(layers, sorted(types), sorted({*self.roles, *other.roles}), sorted(added - types))

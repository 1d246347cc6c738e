"""What a joint model can predict, and which of that a document teaches."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

from eventlight.document import OTHER, UNTYPED, Document
from eventlight.errors import EventlightError
from eventlight.names import chained
from eventlight.protocols.relation_types import RelationLabels

ATTRIBUTES = ("negated", "modal", "tense")
RELATIONS = {"causal": RelationLabels("causal"), "temporal": RelationLabels("temporal")}
PAIR_LAYERS: Final = ("coreference", "causal", "temporal")
LAYERS = ("trigger", "type", "argument", *ATTRIBUTES, *PAIR_LAYERS, "name")


def lesson_threshold(layer: str, number: int) -> str:
    """The name of a lesson's threshold for "type" or "argument"."""
    return f"{layer}, lesson {number}"


@dataclass(frozen=True)
class Lesson:
    """The labels of the heads that one fine-tuning added. `roles` are by type, and UNTYPED's are for every event."""

    types: list[str]
    roles: dict[str, list[str]]

    @cached_property
    def role_names(self) -> list[str]:
        return sorted({role for own in self.roles.values() for role in own})

    def covers(self, other: "Lesson") -> bool:
        """Whether it leaves an earlier lesson nothing to answer."""
        has_roles = all(set(own) <= set(self.roles.get(kind, ())) for kind, own in other.roles.items())
        return has_roles and set(other.types) <= set(self.types)


@dataclass(frozen=True)
class JointLabels:
    """`layers` are those that some training document annotates. The model has heads for them alone.

    `added_types` were taught by `add_type`, without training. `types` and `roles` are those of the model's own heads,
    which have the number 0. The `lessons` are numbered from 1.
    """

    layers: list[str]
    types: list[str]
    roles: list[str]
    added_types: list[str] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)
    # Also from `add_type`, by name. The pipeline has the schema model read them, and no head here knows them.
    described_types: dict[str, dict[str, str]] = field(default_factory=dict)

    @cached_property
    def type_heads(self) -> dict[str, int]:
        """For each of the lessons' types, the number of the latest that has it."""
        return {name: number for number, each in enumerate(self.lessons, start=1) for name in each.types}

    def role_heads(self, kind: str) -> dict[str, int]:
        """The roles of an event of this type, each with the number of the head that answers for it."""
        heads = dict.fromkeys(self.roles, 0)
        for key in (UNTYPED, kind):
            for number, lesson in enumerate(self.lessons, start=1):
                heads |= dict.fromkeys(lesson.roles.get(key, ()), number)
        return heads

    def head_roles(self, number: int) -> list[str]:
        return self.lessons[number - 1].role_names if number else self.roles

    def type_threshold(self, kind: str) -> str:
        """The name of the threshold for a candidate of a lesson's type, or for an untyped one."""
        return "trigger" if kind == UNTYPED else lesson_threshold("type", self.type_heads[kind])

    def role_threshold(self, role: str, head: int) -> str:
        return "argument" if role in self.roles else lesson_threshold("argument", head)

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
            "name": any(map(chained, documents)),
            **{name: any(getattr(event, name) for event in events) for name in ATTRIBUTES},
            **{name: any(map(labels.labelled_pairs, documents)) for name, labels in RELATIONS.items()},
        }
        return cls([name for name in LAYERS if found[name]], types, roles)

    def __or__(self, other: "JointLabels") -> "JointLabels":
        """Without lessons, whose heads are of no use on another encoder."""
        types, added = {*self.types, *other.types}, {*self.added_types, *other.added_types}
        roles = sorted({*self.roles, *other.roles})
        labelled = {"type": types, "argument": roles}
        layers = [name for name in LAYERS if name in (*self.layers, *other.layers) and labelled.get(name, True)]
        described = {
            name: own for name, own in (self.described_types | other.described_types).items() if name not in types
        }
        return JointLabels(layers, sorted(types), roles, sorted(added - types), described_types=described)

"""What a fine-tuning teaches: new heads for new labels, and corrections to the heads that the model had."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from eventlight.document import OTHER, UNTYPED, Document, Event
from eventlight.errors import EventlightError
from eventlight.models.joint.labels import LAYERS, JointLabels, Lesson
from eventlight.protocols.pairs import keep_events


@dataclass(frozen=True)
class Corrections:
    """What a fine-tuning trains outside its lesson.

    Attributes:
        layers: Those whose own heads are trained.
        types: Those whose prototypes are trained.
        new_layers: Those that the starting model lacked, so that dev chooses their thresholds.
        encoder: Whether that is trained too.
    """

    layers: list[str]
    types: list[str]
    new_layers: list[str]
    encoder: bool


def marks_every_event(documents: Sequence[Document]) -> bool:
    """Whether a corpus shows that it does: it has events of no type of interest, or it has nothing but triggers."""
    whole = [each for each in documents if each.annotated.event_types is None]
    if any(event.type == OTHER for each in whole for event in each.events or ()):
        return True
    return bool(whole) and JointLabels.learn(documents).layers == ["trigger"]


def with_lesson(old: JointLabels, documents: Sequence[Document], complete: bool) -> tuple[JointLabels, Corrections]:
    """The labels of a model that is fine-tuned on the documents. Its last lesson is theirs."""
    marked = JointLabels.learn(documents)
    roles = defaultdict(set)
    for event in (event for document in documents for event in document.events or ()):
        for role in (argument.role for argument in event.arguments):
            is_general = complete and role in old.roles and event.type in (*old.types, OTHER, UNTYPED)
            roles[UNTYPED if is_general else event.type].add(role)
    # The model's own types are tagged too, since their prototypes alone cannot learn a word that they get badly wrong.
    lesson = Lesson(marked.types, {name: sorted(roles[name]) for name in sorted(roles)})
    layers = [name for name in LAYERS if name in (*old.layers, *marked.layers)]
    own_types = [name for name in marked.types if name in old.types]
    trained = {"trigger": complete, "type": own_types, "argument": False}
    corrections = Corrections(
        [name for name in marked.layers if trained.get(name, True)],
        own_types,
        [name for name in layers if name not in old.layers],
        complete and _repeats_what_is_known(old, marked),
    )
    if not (corrections.layers or lesson.types or lesson.roles):
        raise EventlightError(
            'the documents have only triggers, and "event_types" under "annotated" says that they lack some. '
            "Give the events types, or remove that key."
        )
    earlier = [each for each in old.lessons if not lesson.covers(each)]
    added = [name for name in old.added_types if name not in marked.types]
    described = {name: own for name, own in old.described_types.items() if name not in marked.types}
    labels = replace(old, layers=layers, added_types=added, lessons=[*earlier, lesson], described_types=described)
    return labels, corrections


def _repeats_what_is_known(old: JointLabels, marked: JointLabels) -> bool:
    """Whether a corpus has the model's own types and roles and all that it was taught since, as its predictions do."""
    taught = {name for each in old.lessons for name in (*each.types, *each.role_names)} - {*old.types, *old.roles}
    pairs = ((old.types, marked.types), (old.roles, marked.roles))
    has_own = all(not known or not set(known).isdisjoint(found) for known, found in pairs)
    return has_own and taught <= {*marked.types, *marked.roles}


@dataclass(frozen=True)
class Scope:
    """The types and roles that a corpus marks. It cannot judge what a fine-tuned model finds besides."""

    types: frozenset[str]
    roles: frozenset[str]

    @classmethod
    def of(cls, documents: Sequence[Document], complete: bool) -> "Scope":
        events = [event for document in documents for event in document.events or ()]
        types = {event.type for event in events} | ({UNTYPED} if complete else set())
        return cls(frozenset(types), frozenset(argument.role for event in events for argument in event.arguments))

    def within(self, predicted: Document) -> Document:
        def narrowed(event: Event) -> Event:
            return replace(event, arguments=tuple(each for each in event.arguments if each.role in self.roles))

        # A document that lists its types is scored on them alone, and events without a type could be of any.
        if predicted.annotated.event_types is None and not self.types & {UNTYPED, OTHER}:
            predicted = keep_events(predicted, lambda event: event.type in self.types)
        return replace(predicted, events=predicted.events and tuple(map(narrowed, predicted.events)))

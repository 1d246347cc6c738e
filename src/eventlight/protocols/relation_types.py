"""What relation labels mean, and the classes of an event pair that follow from that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from eventlight.document import Document, Event, Relation
from eventlight.errors import EventlightError

NO_RELATION = 0


@dataclass(frozen=True)
class RelationType:
    """A kind of relation. Names are matched in any letter case.

    Args:
        name: The label, read as "source NAME target".
        task: The group of types that one model predicts, such as causal or temporal.
        inverse: The label that says the same with source and target swapped.
        symmetric: Whether swapping source and target changes nothing.
        aliases: Other spellings of `name`.
        inverse_aliases: Other spellings of the inverse.
        no_relation: Whether the label says that the pair has no relation, as VAGUE does.
    """

    name: str
    task: str
    inverse: str | None = None
    symmetric: bool = False
    aliases: list[str] = field(default_factory=list)
    inverse_aliases: list[str] = field(default_factory=list)
    no_relation: bool = False


BUILT_IN = (
    RelationType(
        "CAUSE", "causal", aliases=["PRECONDITION", "CLINK", "null"], inverse_aliases=["CAUSEDBY", "FALLING_ACTION"]
    ),
    RelationType("BEFORE", "temporal", inverse="AFTER"),
    RelationType("EQUAL", "temporal", symmetric=True),
    RelationType("VAGUE", "temporal", symmetric=True, no_relation=True),
)


def text_order(event: Event) -> tuple[int, int, str, str]:
    """Pairs are ordered by position alone, so that their order cannot give a label away."""
    return *event.trigger, event.type, event.id


class RelationLabels:
    """The classes of a pair of events in text order, for one task. Class 0 is "no relation".

    `declared` types come on top of the built-in ones, and replace those whose name they use.
    """

    def __init__(self, task: str, declared: Sequence[RelationType] = (), directed: bool = True) -> None:
        self.task, self.declared, self.directed = task, tuple(declared), directed
        self._meanings = meanings(declared)
        types = {kind.name: kind for kind, _ in self._meanings.values() if kind.task == task and not kind.no_relation}
        if not types:
            tasks = ", ".join(dict.fromkeys(kind.task for kind, _ in self._meanings.values()))
            raise EventlightError(f'no relation type belongs to the task "{task}". The tasks are: {tasks}.')
        self.names = ["no relation"]
        self._classes: list[tuple[RelationType, bool]] = []
        for kind in types.values():
            self._classes.append((kind, False))
            self.names.append(kind.name)
            if directed and not kind.symmetric:
                self._classes.append((kind, True))
                self.names.append(kind.inverse or f"{kind.name} reversed")

    def covers(self, type_name: str) -> bool:
        """Whether a label belongs to this task."""
        meaning = self._meanings.get(type_name.casefold())
        return meaning is not None and meaning[0].task == self.task

    def is_annotated(self, document: Document) -> bool:
        judged = document.annotated.relation_types
        return document.relations is not None and (judged is None or any(map(self.covers, judged)))

    def labelled_pairs(self, document: Document) -> list[tuple[Event, Event, frozenset[int]]]:
        """This task's relations as two events in text order and a class, or two classes if either direction will do."""
        events = {event.id: event for event in document.events or ()}
        pairs = []
        for relation in document.relations or ():
            kind, inverted = _meaning(self._meanings, relation.type, document)
            if kind.task != self.task or kind.no_relation:
                continue
            first, second = sorted((events[relation.source], events[relation.target]), key=text_order)
            classes = [index for index, (other, _) in enumerate(self._classes, start=1) if other == kind]
            if relation.directed and len(classes) == 2:
                classes = [classes[inverted != (first.id != relation.source)]]
            pairs.append((first, second, frozenset(classes)))
        return pairs

    def relation(self, first: Event, second: Event, label: int, score: float | None = None) -> Relation:
        """The relation that a class stands for."""
        kind, backwards = self._classes[label - 1]
        if backwards and kind.inverse is None:
            return Relation(second.id, first.id, kind.name, score=score)
        return Relation(first.id, second.id, self.names[label], self.directed, score)


def first_task(documents: Iterable[Document], declared: Sequence[RelationType] = ()) -> str | None:
    """Of the tasks that the documents have relations for, the one whose type is declared first."""
    known = meanings(declared)
    present = {
        _meaning(known, relation.type, document)[0].task
        for document in documents
        for relation in document.relations or ()
    }
    return next((kind.task for kind in (*declared, *BUILT_IN) if kind.task in present), None)


def meanings(declared: Sequence[RelationType]) -> dict[str, tuple[RelationType, bool]]:
    """Each spelling's type, and whether it names the inverse."""

    def spellings(kind: RelationType) -> dict[str, tuple[RelationType, bool]]:
        inverse = {name.casefold(): (kind, True) for name in filter(None, (kind.inverse, *kind.inverse_aliases))}
        return inverse | {name.casefold(): (kind, False) for name in (kind.name, *kind.aliases)}

    own = {name: meaning for kind in declared for name, meaning in spellings(kind).items()}
    kept = [kind for kind in BUILT_IN if kind.name.casefold() not in own]
    return {name: meaning for kind in kept for name, meaning in spellings(kind).items()} | own


def _meaning(
    meanings: dict[str, tuple[RelationType, bool]], name: str, document: Document
) -> tuple[RelationType, bool]:
    if name.casefold() not in meanings:
        raise EventlightError(
            f'document "{document.id}" has the unknown relation type "{name}". Known: {", ".join(meanings).upper()}.\n'
            "Correct it, or declare it under the recipe's model.init_args.relation_types, "
            "as in [{name: ENABLES, task: causal}]."
        )
    return meanings[name.casefold()]

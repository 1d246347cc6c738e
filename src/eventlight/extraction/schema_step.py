"""A schema in a pipeline. Its reader finds the events, and the other models then describe those alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from eventlight.document import Argument, Document, Event, changed
from eventlight.models.schema.reader import SchemaReader
from eventlight.protocols.pairs import keep_events
from eventlight.schema import PLACE, TIME, Schema
from eventlight.schema.scores import overlap

# The thresholds that are the reader's. The other models keep their own for these.
SCHEMA_DECISIONS = ("trigger", "argument")
# In front of the schema's roles while other models run, which would replace a role that they have too.
OURS = "schema:"

Models = Callable[[list[Document]], list[Document]]


@dataclass(frozen=True)
class SchemaStep:
    reader: SchemaReader
    thresholds: Mapping[str, float]

    def events(self, documents: Sequence[Document], given: bool) -> list[Document]:
        """With the schema's events alone. `given` ones keep their triggers, and types match in any letter case."""
        if not given:
            return self.reader.find(documents, self.thresholds)
        return self.reader.fill([self._own_events(each) for each in documents], self.thresholds)

    def described(self, documents: Sequence[Document], models: Models) -> list[Document]:
        """With the layers that `models` add. They do not read a document that has no event."""
        done = iter(models([_with_marked_roles(each) for each in documents if each.events]))
        return [
            self._joined(each, next(done)) if each.events else changed(each, relations=(), clusters=())
            for each in documents
        ]

    def _own_events(self, document: Document) -> Document:
        names = {name.casefold(): name for name in self.reader.schema.names}
        kept = keep_events(document, lambda event: event.type.casefold() in names)
        events = (changed(each, type=names[each.type.casefold()], arguments=()) for each in kept.events or ())
        return changed(kept, events=tuple(events))

    def _joined(self, found: Document, described: Document) -> Document:
        types = {event.id: event.type for event in found.events or ()}
        events = tuple(self._event(changed(each, type=types[each.id])) for each in described.events or ())
        return _with_clusters_by_type(changed(described, events=events))

    def _event(self, event: Event) -> Event:
        """The reader's roles. Time and Place are the other models' if they find any, since they know far more news."""
        kinds = {role.name: role.type for role in self.reader.schema[event.type].roles}
        own = [
            changed(each, role=each.role.removeprefix(OURS)) for each in event.arguments if each.role.startswith(OURS)
        ]
        general = [each for each in event.arguments if each.role in (TIME.name, PLACE.name)]
        # "By Friday" is the deadline that the schema asks for, and then not the event's time.
        general = [each for each in general if not any(_is_other_role(each, other, kinds) for other in own)]
        own = [each for each in own if each.role not in {other.role for other in general}]
        arguments = (
            changed(each, name=None) if kinds[each.role] in ("date", "money") else each for each in (*own, *general)
        )
        return changed(event, arguments=tuple(sorted(arguments, key=lambda each: (each.span, each.role))))


def role_types(schema: Schema, document: Document) -> dict[str, dict[str, str]]:
    """The type of each role's values, for the event types that a document has."""
    present = {event.type for event in document.events or ()}
    return {kind.name: {role.name: role.type for role in kind.roles} for kind in schema.types if kind.name in present}


def _is_other_role(general: Argument, own: Argument, kinds: Mapping[str, str]) -> bool:
    return own.role != general.role and kinds[own.role] == kinds[general.role] and overlap(general.span, own.span)


def _with_marked_roles(document: Document) -> Document:
    def marked(event: Event) -> Event:
        return changed(event, arguments=tuple(changed(each, role=OURS + each.role) for each in event.arguments))

    return changed(document, events=tuple(map(marked, document.events or ())))


def _with_clusters_by_type(document: Document) -> Document:
    """Two of a schema's types are two events, however alike their words are."""
    types, clusters, scores = {event.id: event.type for event in document.events or ()}, [], list[float]()
    for place, cluster in enumerate(document.clusters or ()):
        for name in dict.fromkeys(map(types.get, cluster)):
            if len(part := tuple(each for each in cluster if types[each] == name)) > 1:
                clusters.append(part)
                scores += (document.cluster_scores or ())[place : place + 1]
    return (
        changed(document, clusters=tuple(clusters), cluster_scores=tuple(scores) or None)
        if document.clusters
        else document
    )

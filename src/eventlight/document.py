"""The one document type. Readers produce it, models take and return it, and scorers compare two of them.

Offsets count Unicode characters of `Document.text`, end exclusive. A layer that is `None` is unannotated;
an empty one is annotated as having nothing.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import date
from functools import cache
from itertools import chain, pairwise
from typing import Any, TypeVar

from eventlight.errors import EventlightError
from eventlight.limits import LONGEST_TEXT, MOST_EVENTS

Span = tuple[int, int]
Part = TypeVar("Part")
# A number, or the parts of a sum of money, a date or a place.
Value = float | Mapping[str, Any]
# The type of an event whose corpus gives it none, and of one that has none of a model's types.
UNTYPED, OTHER = "Event", "other"
TENSES = ("past", "present", "future")
_SEQUENCES, _PLAIN = (list, tuple), {str, int, float, bool}


def _as_tuples(value: Any) -> Any:
    # Every copy of a document comes here with all its tokens. A tuple that hashes holds no list, and that is quick.
    if type(value) is tuple:
        if not value or isinstance(value[0], _Frozen):
            return value
        with suppress(TypeError):
            hash(value)
            return value
    return tuple(map(_as_tuples, value)) if isinstance(value, _SEQUENCES) else value


class _Frozen:
    """Turns the lists that callers pass into tuples, so that nothing changes after it was validated."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, _SEQUENCES):
                object.__setattr__(self, name, _as_tuples(value))


@dataclass(frozen=True)
class Argument(_Frozen):
    """A span in one role of an event. A span with two roles is two arguments.

    `name` is the fullest name that the document gives its entity, and `value` what it says in a schema's typed role.
    """

    role: str
    span: Span
    head: Span | None = None
    score: float | None = None
    text: str | None = None
    name: str | None = None
    value: Value | None = field(default=None, hash=False)


@dataclass(frozen=True)
class Entity(_Frozen):
    """A mention. Those of one entity have one `chain`, and `name` is the fullest that the document gives it."""

    type: str
    span: Span
    head: Span | None = None
    score: float | None = None
    text: str | None = None
    name: str | None = None
    chain: int | None = None


@dataclass(frozen=True)
class When:
    """The first and the last day on which an event may have happened, each as YYYY-MM-DD."""

    start: str
    end: str

    def __post_init__(self) -> None:
        with suppress(TypeError, ValueError):
            days = [date.fromisoformat(day).isoformat() for day in (self.start, self.end)]
            if sorted(days) == [self.start, self.end]:
                return
        raise EventlightError(f'"when" runs from one YYYY-MM-DD to the same or a later one, not {vars(self)}.')


@dataclass(frozen=True)
class Event(_Frozen):
    """An event mention. A discontinuous trigger lists its `parts`, and `trigger` is their hull.

    The text denies a `negated` event, and gives a `modal` one as only possible. `tense` is one of `TENSES`.
    `salience`, from 0 to 1, says how much its document is about it.
    """

    id: str
    type: str
    trigger: Span
    arguments: tuple[Argument, ...] = ()
    parts: tuple[Span, ...] | None = None
    score: float | None = None
    text: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict, hash=False)
    negated: bool | None = None
    modal: bool | None = None
    tense: str | None = None
    when: When | None = None
    salience: float | None = None


@dataclass(frozen=True)
class Relation(_Frozen):
    """A link between two events, read as "source TYPE target"."""

    source: str
    target: str
    type: str
    directed: bool = True
    score: float | None = None


@dataclass(frozen=True)
class ClusterRelation(Relation):
    """A link between two clusters, each named by its first mention, with the links between mentions for and against."""

    evidence: tuple[tuple[str, str], ...] = ()
    against: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Annotated(_Frozen):
    """What the annotators judged. Anything outside it is neither trained on nor scored; `None` sets no limit.

    With `event_types`, a word that is not marked may still be an event of another type. With `roles`, an event may
    have arguments in other roles that are not marked.
    """

    spans: tuple[Span, ...] | None = None
    relation_types: tuple[str, ...] | None = None
    pairs: tuple[tuple[str, str], ...] | None = None
    event_types: tuple[str, ...] | None = None
    roles: tuple[str, ...] | None = None

    def has_type(self, name: str) -> bool:
        """Whether every event of this type is marked."""
        return self.event_types is None or name in self.event_types

    def has_role(self, name: str) -> bool:
        """Whether every argument in this role is marked."""
        return self.roles is None or name in self.roles


@dataclass(frozen=True)
class MadeBy:
    """Digests of the models and the schema that predicted a document's layers.

    With `made_id`, the document came without an id, so the same id may name another document in another run.
    `role_types` gives the schema's type of value for each role, by the event types that the document has.
    """

    model: str
    schema: str | None = None
    made_id: bool = False
    role_types: Mapping[str, Mapping[str, str]] | None = field(default=None, hash=False)


@dataclass(frozen=True)
class Document(_Frozen):
    """A text and its layers. Constructing one checks every offset and reference."""

    id: str
    text: str
    date: str | None = None
    sentences: tuple[Span, ...] | None = None
    tokens: tuple[Span, ...] | None = None
    tags: tuple[str, ...] | None = None
    entities: tuple[Entity, ...] | None = None
    events: tuple[Event, ...] | None = None
    relations: tuple[Relation, ...] | None = None
    clusters: tuple[tuple[str, ...], ...] | None = None
    annotated: Annotated = Annotated()
    meta: Mapping[str, Any] = field(default_factory=dict, hash=False)
    cluster_scores: tuple[float, ...] | None = None
    cluster_relations: tuple[ClusterRelation, ...] | None = None
    # Where set, order was predicted for events up to this many sentences apart, and implied links were left out.
    order_within: int | None = None
    made_by: MadeBy | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.text) > LONGEST_TEXT or len(self.events or ()) > MOST_EVENTS:
            raise EventlightError(
                f"a document has at most {LONGEST_TEXT:,} characters and {MOST_EVENTS:,} events. Split it."
            )
        self._check_spans()
        self._check_references()

    def to_dict(self) -> dict[str, Any]:
        """The document as plain lists and dicts, as a line of JSONL holds it."""
        return plain(self)

    def slice(self, span: Span) -> str:
        """The text of a span."""
        return self.text[span[0] : span[1]]

    def sentence_index(self, span: Span) -> int:
        """The number of the sentence in which a span starts."""
        return max(bisect_right(self.sentences or (), span[0], key=lambda sentence: sentence[0]) - 1, 0)

    def is_judged(self, span: Span) -> bool:
        """Whether a span lies in the annotated part of the text."""
        judged = self.annotated.spans
        return judged is None or any(start <= span[0] and span[1] <= end for start, end in judged)

    def flags(self, name: str) -> dict[str, bool]:
        """`negated` or `modal`, by event id. Where some events have it, it is false for those that do not."""
        values = {event.id: getattr(event, name) for event in self.events or ()}
        return {} if set(values.values()) <= {None} else {event: bool(value) for event, value in values.items()}

    def cluster_leaders(self) -> dict[str, str]:
        """For each event's id, the first id in its cluster. An event in none is its own leader."""
        alone = {event.id: event.id for event in self.events or ()}
        return alone | {name: cluster[0] for cluster in self.clusters or () for name in cluster}

    def _check_spans(self) -> None:
        for name, layer in (("sentence", self.sentences or ()), ("token", self.tokens or ())):
            self._check_span(name, *layer)
            for first, second in pairwise(layer):
                if second[0] < first[1]:
                    raise EventlightError(
                        f"{name} {list(second)} starts before {name} {list(first)} ends. "
                        f"List {name}s in text order, without overlap."
                    )
        if self.tags is not None and len(self.tags) != len(self.tokens or ()):
            raise EventlightError(f"{len(self.tags)} tags for {len(self.tokens or ())} tokens. Give one tag a token.")
        for span in self.annotated.spans or ():
            self._check_span("annotated span", span)
        for entity in self.entities or ():
            self._check_span(f"{entity.type} entity", entity.span, entity.head)
        for event in self.events or ():
            self._check_span(f"event {event.id}'s trigger", event.trigger, *event.parts or ())
            if event.parts and (min(event.parts)[0], max(end for _, end in event.parts)) != event.trigger:
                raise EventlightError(f"event {event.id}'s trigger must run from its first part to its last.")
            for argument in event.arguments:
                self._check_span(f"event {event.id}'s {argument.role} argument", argument.span, argument.head)

    def _check_span(self, what: str, *spans: Span | None) -> None:
        for start, end in filter(None, spans):
            if end > len(self.text):
                cause = f"ends past the text ({len(self.text)} characters)"
            elif start < 0:
                cause = "starts before the text"
            elif start >= end:
                cause = "is empty or runs backwards"
            else:
                continue
            raise EventlightError(f"{what} [{start}, {end}] {cause}.\nOffsets count characters, end exclusive.")

    def _check_references(self) -> None:
        ids = [event.id for event in self.events or ()]
        if repeated := _repeated(ids):
            raise EventlightError(f'two events have the id "{repeated}". Give each its own.')
        known = set(ids)
        if self.cluster_scores is not None and len(self.cluster_scores) != len(self.clusters or ()):
            raise EventlightError('"cluster_scores" must have one score for each cluster. Correct it, or leave it out.')
        links = [
            (link.source, link.target)
            for link in (*(self.relations or ()), *(self.cluster_relations or ()))
            # Links are many, so only the faulty ones go on to be told apart.
            if link.source not in known or link.target not in known or link.source == link.target
        ]
        for what, groups in (("relation", links), ("cluster", self.clusters), ("annotated pair", self.annotated.pairs)):
            for group in groups or ():
                if missing := [name for name in group if name not in known]:
                    raise EventlightError(
                        f'{what} {list(group)} names "{missing[0]}", which is not the id of an event in this document.'
                    )
                if repeated := _repeated(group):
                    raise EventlightError(f'{what} {list(group)} names "{repeated}" twice. It links different events.')
        if repeated := _repeated(chain.from_iterable(self.clusters or ())):
            raise EventlightError(f'event "{repeated}" is in two clusters. Merge them.')


def changed(item: Part, **values: Any) -> Part:
    """`dataclasses.replace` without its checks, which take ten times as long, for values that cannot fail them."""
    copy = object.__new__(type(item))
    vars(copy).update(vars(item), **values)
    return copy


def in_text_order(events: Iterable[Event] | None) -> tuple[Event, ...]:
    return tuple(sorted(events or (), key=lambda event: event.trigger))


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


@cache
def field_defaults(kind: Any) -> dict[str, Any]:
    return {each.name: {} if each.name == "meta" else each.default for each in fields(kind)}


def plain(value: Any) -> Any:
    """A document or a part of one as JSON-ready lists and dicts, without the fields that have their default."""
    if isinstance(value, tuple):
        return [item if type(item) in _PLAIN else plain(item) for item in value]
    if is_dataclass(value):
        kind: Any = type(value)
        defaults = field_defaults(kind)
        return {
            name: item if type(item) in _PLAIN else plain(item)
            for name, item in vars(value).items()
            if item != defaults[name]
        }
    return value

"""Event types, their hierarchy, the relations between them, and what OWL 2's axioms infer from those."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from eventlight.document import Document
from eventlight.errors import EventlightError, unknown
from eventlight.protocols.relation_types import BUILT_IN

HIERARCHY = ("SUBSUPER", "SUPERSUB", "COSUPER")
BETWEEN_INSTANCES = ("BEFORE", "AFTER", "EQUAL", "CAUSE", "CAUSEDBY")
RELATIONS = (*HIERARCHY, *BETWEEN_INSTANCES)

SUB = (("CAUSE", "BEFORE"),)
INVERSE = (("SUBSUPER", "SUPERSUB"), ("BEFORE", "AFTER"), ("CAUSE", "CAUSEDBY"))
TRANSITIVE = (*HIERARCHY, "BEFORE", "AFTER", "EQUAL")
# Axioms are numbered from 1, through SUB, INVERSE and TRANSITIVE. A triple that needs none has this number.
NO_AXIOM = 0

ORIGINS = ("hierarchy", "given", "lifted", "inferred")

_CAUSE = BUILT_IN[0]
SPELLINGS = (
    {name.casefold(): name for name in BETWEEN_INSTANCES}
    | dict.fromkeys(map(str.casefold, _CAUSE.aliases), "CAUSE")
    | dict.fromkeys(map(str.casefold, _CAUSE.inverse_aliases), "CAUSEDBY")
)


class Triple(NamedTuple):
    head: str
    relation: str
    tail: str


@dataclass(frozen=True)
class Ontology:
    """What is known about event types apart from their instances. It holds no corpus text.

    Attributes:
        types: The types that can be predicted. A supertype need not be one.
        supertypes: The parent of each type or supertype that has one.
        descriptions: A sentence on some types.
        given: Triples that the user stated.
        lifted: Triples lifted from relations between training instances.
        infers: Whether the axioms add triples.
    """

    types: tuple[str, ...] = ()
    supertypes: Mapping[str, str] = field(default_factory=dict)
    descriptions: Mapping[str, str] = field(default_factory=dict)
    given: tuple[Triple, ...] = ()
    lifted: tuple[Triple, ...] = ()
    infers: bool = False

    def __post_init__(self) -> None:
        for start in self.supertypes:
            path = [start]
            while path[-1] in self.supertypes:
                path.append(self.supertypes[path[-1]])
                if path[-1] in path[:-1]:
                    raise EventlightError(f"the hierarchy has a cycle: {' under '.join(path)}. Remove one supertype.")
        for head, relation, tail in self.given:
            if relation not in RELATIONS:
                raise unknown("relation", relation, RELATIONS)
            if missing := [name for name in (head, tail) if name not in self.nodes]:
                raise unknown("type", missing[0], self.nodes)
            if head == tail:
                raise EventlightError(f'"{head} {relation} {tail}" relates a type to itself. Remove it.')

    @classmethod
    def of(
        cls,
        types: Iterable[str],
        supertypes: Mapping[str, str] | None = None,
        descriptions: Mapping[str, str] | None = None,
        given: Iterable[Triple] = (),
    ) -> "Ontology":
        """A type with no stated supertype has the one in its name, as in `Life.Die`. A SUBSUPER triple states one."""
        types, given, parents = tuple(dict.fromkeys(types)), tuple(dict.fromkeys(given)), dict(supertypes or {})
        stated = [
            (head, tail) if name == "SUBSUPER" else (tail, head) for head, name, tail in given if name in HIERARCHY[:2]
        ]
        for child, parent in stated:
            if parents.setdefault(child, parent) != parent:
                raise EventlightError(f'"{child}" has two supertypes, "{parents[child]}" and "{parent}". Keep one.')
        for name in (*types, *parents.values()):
            while name not in parents and (parent := name.rpartition(".")[0]):
                parents[name], name = parent, parent
        if strays := [child for child, _ in stated if child not in (*types, *parents.values())]:
            raise unknown("type", strays[0], types)
        others = tuple(triple for triple in given if triple.relation not in ("SUBSUPER", "SUPERSUB"))
        return cls(types, parents, dict(descriptions or {}), others)

    @classmethod
    def from_settings(cls, stored: Mapping[str, Any]) -> "Ontology":
        given, lifted = (tuple(Triple(*triple) for triple in stored[name]) for name in ("given", "lifted"))
        return cls(
            tuple(stored["types"]), stored["supertypes"], stored["descriptions"], given, lifted, stored["infers"]
        )

    def settings(self) -> dict[str, Any]:
        triples = {"given": list(map(list, self.given)), "lifted": list(map(list, self.lifted))}
        names = {"types": list(self.types), "supertypes": dict(self.supertypes)}
        return names | {"descriptions": dict(self.descriptions), **triples, "infers": self.infers}

    def completed(self, documents: Sequence[Document], least: int = 1) -> "Ontology":
        """With each relation that holds between instances of two types at least `least` times lifted to the types."""
        seen: Counter[Triple] = Counter()
        for document in documents:
            types = {event.id: event.type for event in document.events or () if document.is_judged(event.trigger)}
            links = (link for link in instance_relations(document) if {link.head, link.tail} <= types.keys())
            seen.update(Triple(types[source], relation, types[target]) for source, relation, target in links)
        lifted = (triple for triple, count in seen.items() if count >= least and triple.head != triple.tail)
        return replace(self, lifted=tuple(sorted(lifted)))

    @cached_property
    def nodes(self) -> tuple[str, ...]:
        """The types, and then the supertypes that are none."""
        return tuple(dict.fromkeys([*self.types, *sorted({*self.supertypes, *self.supertypes.values()})]))

    @cached_property
    def triples(self) -> dict[Triple, str]:
        """Every triple, with the first of `ORIGINS` that gives it."""
        children: dict[str, list[str]] = {}
        found: dict[Triple, str] = {}
        for child, parent in sorted(self.supertypes.items()):
            children.setdefault(parent, []).append(child)
            found[Triple(child, "SUBSUPER", parent)] = found[Triple(parent, "SUPERSUB", child)] = "hierarchy"
        for siblings in children.values():
            found |= {Triple(first, "COSUPER", second): "hierarchy" for first, second in permutations(siblings, 2)}
        for origin, triples in (("given", self.given), ("lifted", self.lifted)):
            found |= {triple: origin for triple in triples if triple not in found}
        if self.infers:
            for relation, head, tail in np.argwhere(_inferred(self._matrix(found))):
                found.setdefault(Triple(self.nodes[head], RELATIONS[relation], self.nodes[tail]), "inferred")
        return found

    def links(self) -> np.ndarray:
        """Whether each triple holds, shaped (relations, heads, tails) over `nodes`."""
        return self._matrix(self.triples)

    def axioms(self) -> np.ndarray:
        """The number of the axiom that first gave each inferred triple, and otherwise NO_AXIOM. Shaped as `links`."""
        stated = self._matrix(triple for triple, origin in self.triples.items() if origin != "inferred")
        return _inferred(stated) if self.infers else np.full(stated.shape, NO_AXIOM)

    def _matrix(self, triples: Iterable[Triple]) -> np.ndarray:
        place = {name: index for index, name in enumerate(self.nodes)}
        links = np.zeros((len(RELATIONS), len(place), len(place)), dtype=bool)
        for head, relation, tail in triples:
            links[RELATIONS.index(relation), place[head], place[tail]] = True
        return links

    def counts(self) -> dict[str, dict[str, int]]:
        """How many triples each relation has, by origin."""
        counts = Counter((triple.relation, origin) for triple, origin in self.triples.items())
        return {relation: {origin: counts[relation, origin] for origin in ORIGINS} for relation in RELATIONS}


def _inferred(links: np.ndarray) -> np.ndarray:
    """The number of the axiom that first gives each further link. No link from a type to itself counts."""
    links, axioms, count = links.copy(), np.full(links.shape, NO_AXIOM), -1
    while count != (count := links.sum()):
        for axiom, relation, implied in _implications(dict(zip(RELATIONS, links, strict=True))):
            place = RELATIONS.index(relation)
            axioms[place, implied & ~links[place]] = axiom
            links[place] |= implied
    return np.where(np.eye(links.shape[1], dtype=bool), NO_AXIOM, axioms)


def _implications(of: Mapping[str, np.ndarray]) -> Iterator[tuple[int, str, np.ndarray]]:
    """Each axiom's number, with a relation and the links of it that follow from those so far."""
    for axiom, (narrow, wide) in enumerate(SUB, start=1):
        yield axiom, wide, of[narrow]
    for axiom, (forward, backward) in enumerate(INVERSE, start=1 + len(SUB)):
        yield axiom, forward, of[backward].T
        yield axiom, backward, of[forward].T
    for axiom, relation in enumerate(TRANSITIVE, start=1 + len(SUB) + len(INVERSE)):
        steps = of[relation].astype(np.float32)
        yield axiom, relation, steps @ steps > 0


def instance_relations(document: Document) -> list[Triple]:
    """The document's relations that the ontology has a name for, between event ids. Direction must be known."""
    named = ((link, SPELLINGS.get(link.type.casefold())) for link in document.relations or ())
    return [
        Triple(link.source, name, link.target) for link, name in named if name and (link.directed or name == "EQUAL")
    ]


def spoken(type_name: str) -> str:
    """A type's own name as words: `Movement.Transport-Person` and `TransportPerson` are "transport person"."""
    own = type_name.rstrip(".").rpartition(".")[2]
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", own))).lower() or type_name

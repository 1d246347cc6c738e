"""An ontology from the user's YAML, and to Turtle."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import quote

from eventlight.errors import EventlightError, located, unknown
from eventlight.files import read_yaml, write_text
from eventlight.protocols.ontology import INVERSE, RELATIONS, SUB, TRANSITIVE, Ontology, Triple, spoken

TERMS, TYPES = "urn:eventlight:term:", "urn:eventlight:type:"


def read_ontology(path: Path, seen: Iterable[str] = ()) -> Ontology:
    """The file's ontology over its own types and the `seen` ones of the training data, whose spelling it takes."""
    content, seen = read_yaml(path), list(seen)
    spellings = {name.casefold(): name for name in seen}

    def spelt(name: object) -> str:
        if not isinstance(name, str | int) or isinstance(name, bool) or not (written := str(name).strip()):
            raise EventlightError(f"{name!r} cannot name a type. Write the name in quotes.")
        return written if written in seen else spellings.setdefault(written.casefold(), written)

    with located(path):
        content = _keys(content, "the file", ("types", "relations"))
        listed = content.get("types") or {}
        listed = dict.fromkeys(map(spelt, listed)) if isinstance(listed, list) else listed
        if not isinstance(listed, dict):
            raise EventlightError('"types" must map each name to its supertype and description, or list names.')
        entries = {
            spelt(name): _keys(
                {"description": entry} if isinstance(entry, str) else entry, name, ("supertype", "description")
            )
            for name, entry in listed.items()
        }
        supertypes = {name: spelt(entry["supertype"]) for name, entry in entries.items() if entry.get("supertype")}
        descriptions = {name: str(entry["description"]) for name, entry in entries.items() if entry.get("description")}
        if not isinstance(relations := content.get("relations") or [], list):
            raise EventlightError('"relations" must be a list, as in "- [Storm, CAUSE, Flood]".')
        given = [Triple(spelt(head), relation, spelt(tail)) for head, relation, tail in map(parse_triple, relations)]
        parents = Ontology.of([*seen, *entries], supertypes, given=given).supertypes.values()
        # A supertype is predicted only if the data has instances of it.
        types = {*seen, *(name for name in entries if name not in parents)}
        for name in sorted(types - set(seen)):
            slips = [known for known in seen if spoken(known) == name.lower()] or get_close_matches(name, seen, 1, 0.94)
            if slips and slips[0] not in entries:
                raise EventlightError(
                    f'the type "{name}" is not in the data, and "{slips[0]}" is. If they differ, list both.'
                )
        return Ontology.of(sorted(types), supertypes, descriptions, given)


def parse_triple(written: object) -> Triple:
    """From a list of three, or from "HEAD RELATION TAIL"."""
    parts = written.split() if isinstance(written, str) else written
    if not isinstance(parts, list | tuple) or len(parts) != 3:
        raise EventlightError(f"{written!r} is no triple. Write a type, a relation and a type: Storm CAUSE Flood.")
    return Triple(parts[0], str(parts[1]).strip().upper(), parts[2])


def _keys(entry: Any, owner: object, allowed: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(entry or {}, dict):
        raise EventlightError(f"{owner} must be a mapping with {' or '.join(allowed)}.")
    keyed = {str(key).strip().lower(): value for key, value in (entry or {}).items()}
    if wrong := [key for key in keyed if key not in allowed]:
        raise unknown("key", wrong[0], allowed)
    return keyed


def write_turtle(ontology: Ontology, instances: Mapping[str, int], path: Path) -> None:
    """Types are OWL classes. Each triple is stated, and an `owl:Axiom` on it gives its origin."""
    from rdflib import OWL, RDF, RDFS, BNode, Graph, Literal, Namespace

    graph, term, kind = Graph(), Namespace(TERMS), Namespace(TYPES)
    graph.bind("el", term)
    graph.bind("type", kind)
    node = {name: kind[quote(name, safe="")] for name in ontology.nodes}

    def describe(subject: Any, facts: Mapping[Any, Any]) -> None:
        for predicate, value in facts.items():
            if value is not None:
                graph.add((subject, predicate, value))

    for relation in RELATIONS:
        describe(term[relation], {RDF.type: OWL.TransitiveProperty if relation in TRANSITIVE else OWL.ObjectProperty})
    for predicate, pairs in ((RDFS.subPropertyOf, SUB), (OWL.inverseOf, INVERSE)):
        for first, second in pairs:
            graph.add((term[first], predicate, term[second]))
    for name, subject in node.items():
        texts = {RDFS.label: name, RDFS.comment: ontology.descriptions.get(name), term.instances: instances.get(name)}
        describe(subject, {predicate: Literal(text) for predicate, text in texts.items() if text is not None})
        describe(subject, {RDF.type: OWL.Class, RDFS.subClassOf: node.get(ontology.supertypes.get(name, ""))})
    for number, ((head, relation, tail), origin) in enumerate(ontology.triples.items()):
        graph.add((node[head], term[relation], node[tail]))
        if origin != "hierarchy":
            about = {
                OWL.annotatedSource: node[head],
                OWL.annotatedProperty: term[relation],
                OWL.annotatedTarget: node[tail],
            }
            describe(BNode(f"t{number}"), {RDF.type: OWL.Axiom, **about, term.origin: Literal(origin)})
    write_text(path, graph.serialize(format="turtle"))

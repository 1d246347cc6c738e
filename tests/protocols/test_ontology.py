from collections import Counter
from dataclasses import replace

import pytest
from rdflib import OWL, RDFS, Graph, Literal, Namespace

from eventlight import Document, Event, EventlightError, Relation
from eventlight.formats import read
from eventlight.formats.corpora.ontoevent import read_ontoevent_types
from eventlight.protocols.ontology import Ontology, Triple, spoken
from eventlight.protocols.ontology_files import TERMS, TYPES, read_ontology, write_turtle
from tests.paths import real_data


def triples(ontology, origin):
    return {" ".join(triple) for triple, own in ontology.triples.items() if own == origin}


def test_names_give_the_hierarchy_both_ways_and_siblings():
    assert triples(Ontology.of(["L.a", "L.b", "c"]), "hierarchy") == {
        *("L.a SUBSUPER L", "L SUPERSUB L.a", "L.b SUBSUPER L", "L SUPERSUB L.b", "L.a COSUPER L.b", "L.b COSUPER L.a")
    }


def test_each_axiom_on_a_worked_example():
    given = [Triple("a", "CAUSE", "b"), Triple("c", "AFTER", "b"), Triple("a", "EQUAL", "d"), Triple("d", "EQUAL", "e")]
    ontology = Ontology.of("abcde", given=given)
    assert triples(ontology, "inferred") == set()
    assert triples(replace(ontology, infers=True), "inferred") == {
        "a BEFORE b",  # sub
        *("b CAUSEDBY a", "b AFTER a", "b BEFORE c"),  # inverse
        *("a BEFORE c", "c AFTER a", "a EQUAL e"),  # transitive
    }


def test_the_axioms_grow_ontoevents_36_triples_to_86():
    documents = read(real_data("ontoevent"), "ontoevent").documents
    ontology = Ontology.of(read_ontoevent_types(real_data("ontoevent"))).completed(documents)
    assert len(ontology.lifted) == 36
    assert Counter(triple.relation for triple in replace(ontology, infers=True).triples) == {
        **{"BEFORE": 26, "AFTER": 26, "EQUAL": 16, "CAUSE": 9, "CAUSEDBY": 9},
        **{"SUBSUPER": 100, "SUPERSUB": 100, "COSUPER": 2 * 467},
    }


def test_relations_between_instances_are_lifted_to_their_types():
    events = [Event(name, name[0], (place, place + 1)) for place, name in enumerate(["a1", "a2", "b", "c"])]
    links = [("a1", "b", "cause"), ("a2", "b", "CLINK"), ("a1", "a2", "BEFORE"), ("c", "b", "FALLING_ACTION")]
    relations = [*(Relation(*link) for link in links), Relation("a1", "c", "CAUSE", False), Relation("b", "c", "VAGUE")]
    documents = [Document("d", "1234", events=events, relations=relations)]
    assert triples(Ontology.of("abc").completed(documents), "lifted") == {"a CAUSE b", "c CAUSEDBY b"}
    assert triples(Ontology.of("abc").completed(documents, least=2), "lifted") == {"a CAUSE b"}


YAML = """\
Types:
  Storm: {supertype: Weather, Description: A gale strikes.}
  FLOOD: Water covers land.
  Weather: {supertype: Nature}
  Drought: {supertype: weather}
relations:
  - [storm, cause, Flood]
  - Drought BEFORE Flood
"""


def test_a_file_may_have_a_bom_crlf_and_other_letter_cases(tmp_path):
    (tmp_path / "o.yaml").write_text(YAML, encoding="utf-8-sig", newline="\r\n")
    assert read_ontology(tmp_path / "o.yaml", ["Flood", "Life.Die", "Storm"]) == Ontology(
        ("Drought", "Flood", "Life.Die", "Storm"),
        {"Storm": "Weather", "Drought": "Weather", "Weather": "Nature", "Life.Die": "Life"},
        {"Storm": "A gale strikes.", "Flood": "Water covers land."},
        (Triple("Storm", "CAUSE", "Flood"), Triple("Drought", "BEFORE", "Flood")),
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("types: {a: {supertype: b}, b: {supertype: a}}", "cycle: a under b under a"),
        ("relations: [[Storm, CAUSE, Flod]]", 'unknown type "Flod". Did you mean "Flood"'),
        ("relations: [[Storm, CAUSES, Flood]]", 'unknown relation "CAUSES". Did you mean "CAUSE"'),
        ("relations: [[Storm, Flood]]", "is no triple"),
        ("relations: [[Storm, SUBSUPER, A], [B, SUPERSUB, Storm]]", "two supertypes"),
        ("types: {Storm: {parent: Weather}}", 'unknown key "parent"'),
        ("types: [Die]", '"Die" is not in the data, and "Life.Die" is'),
        ("types: {no: {}}", "in quotes"),
    ],
)
def test_a_wrong_ontology_gets_a_clear_error(content, message, tmp_path):
    (tmp_path / "o.yaml").write_text(content)
    with pytest.raises(EventlightError, match=f"o.yaml: .*{message}"):
        read_ontology(tmp_path / "o.yaml", ["Flood", "Life.Die", "Storm"])


def test_turtle_reads_back_with_inferred_triples_marked(tmp_path):
    odd = 'W.a "b"> .'
    ontology = replace(Ontology.of([odd, "W.c"], {odd: "W"}, {odd: '"""'}, [Triple(odd, "CAUSE", "W.c")]), infers=True)
    write_turtle(ontology, {"W.c": 3}, tmp_path / "o.ttl")
    graph, term = Graph().parse(tmp_path / "o.ttl"), Namespace(TERMS)

    def name(axiom, part):
        node = graph.value(axiom, OWL[f"annotated{part}"])
        return str(graph.value(node, RDFS.label) or node.removeprefix(TERMS))

    marked = graph.subjects(term.origin, Literal("inferred"))
    found = {" ".join(name(axiom, part) for part in ("Source", "Property", "Target")) for axiom in marked}
    assert found == triples(ontology, "inferred") == {f"{odd} BEFORE W.c", f"W.c AFTER {odd}", f"W.c CAUSEDBY {odd}"}
    assert graph.value(Namespace(TYPES)["W.c"], term.instances) == Literal(3)


def test_a_types_name_is_read_as_words():
    names = ["Movement.Transport-Person", "EndPosition", "adverse_event", "地震"]
    assert list(map(spoken, names)) == ["transport person", "end position", "adverse event", "地震"]

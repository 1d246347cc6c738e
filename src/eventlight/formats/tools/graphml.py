"""Writing the event graph as GraphML, for Gephi, Cytoscape or NetworkX."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from lxml import etree

from eventlight.compression import creating
from eventlight.document import Document
from eventlight.graph import edges, nodes
from eventlight.reading.xml_files import NOT_IN_XML, Element

Value = TypeVar("Value")

NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
KEYS = {
    "node": {
        "document": "string",
        "event": "string",
        "label": "string",
        "type": "string",
        "mentions": "string",
        "score": "double",
        "negated": "boolean",
        "when_start": "string",
        "when_end": "string",
    },
    "edge": {"label": "string", "type": "string", "directed": "boolean", "score": "double", "evidence": "int"},
}


def write_graphml(documents: Iterable[Document], path: Path) -> None:
    """One graph for all documents. Few tools read a mixed graph, so an edge's `directed` is one of its attributes."""
    with creating(path) as output, etree.xmlfile(output, encoding="utf-8") as file:
        file.write_declaration()
        with file.element("graphml", xmlns=NAMESPACE):
            for kind, keys in KEYS.items():
                for name, held in keys.items():
                    key = {"id": f"{kind}.{name}", "for": kind, "attr.name": name, "attr.type": held}
                    file.write(etree.Element("key", key), "\n")
            with file.element("graph", edgedefault="directed"):
                for number, document in enumerate(documents):
                    for element in _elements(document, f"d{number}"):
                        file.write(element, "\n")


def _elements(document: Document, prefix: str) -> Iterator[Element]:
    ids: dict[str, str] = {}
    for number, (name, mentions) in enumerate(nodes(document).items()):
        ids |= {event.id: f"{prefix}n{number}" for event in mentions}
        texts = [document.slice(event.trigger) for event in mentions]
        score = max((event.score for event in mentions if event.score is not None), default=None)
        values = document.id, name, texts[0], mentions[0].type, "; ".join(texts), score
        when = _agreed(event.when for event in mentions)
        days = (when.start, when.end) if when else (None, None)
        yield _element("node", {"id": ids[name]}, *values, _agreed(event.negated for event in mentions), *days)
    for edge in edges(document):
        ends = {"source": ids[edge.source], "target": ids[edge.target]}
        yield _element("edge", ends, edge.type, edge.type, edge.directed, edge.score, len(edge.evidence))


def _agreed(values: Iterable[Value | None]) -> Value | None:
    """The value of a cluster's mentions, if all that have one have the same."""
    known = {value for value in values if value is not None}
    return known.pop() if len(known) == 1 else None


def _element(kind: str, attributes: dict[str, str], *values: object) -> Element:
    element = etree.Element(kind, attributes)
    for name, value in zip(KEYS[kind], values, strict=True):
        if value is not None:
            text = str(value).lower() if isinstance(value, bool) else str(value)
            etree.SubElement(element, "data", key=f"{kind}.{name}").text = NOT_IN_XML.sub("\ufffd", text)
    return element

"""Causal-TimeBank, from its CAT archive or the unpacked files."""

from collections import Counter
from pathlib import Path

from eventlight.document import Annotated, Document, Entity, Relation, in_text_order
from eventlight.errors import EventlightError, located
from eventlight.formats.corpora.cat import TokenText
from eventlight.formats.corpus import Corpus
from eventlight.reading.dates import iso_date
from eventlight.reading.lines import zipped_files
from eventlight.reading.paths import find_files
from eventlight.reading.xml_files import attribute, child, parse_xml

ARCHIVE = "Causal-TimeBank-CAT.zip"


def read_causal_timebank(path: Path) -> Corpus:
    """Read events, time expressions and CLINKs, each of which runs from cause to effect."""
    corpus, documents = Corpus(), []
    for place, content in _contents(path):
        with located(place):
            documents.append(_read_document(place.stem, content, corpus.dropped))
    corpus.splits["all"] = sorted(documents, key=lambda document: document.id)
    return corpus


def _contents(path: Path) -> list[tuple[Path, bytes]]:
    files = find_files(path, ARCHIVE.lower(), ".xml", expected=f"{ARCHIVE}, a folder that holds it, or its XML files")
    archive = next((file for file in files if file.suffix.lower() == ".zip"), None)
    if archive is None:
        return [(file, file.read_bytes()) for file in files]
    if not (members := zipped_files(archive, ".xml")):
        raise EventlightError(f"{archive} holds no .xml file. Expected {ARCHIVE}.")
    return members


def _read_document(document_id: str, content: bytes, dropped: Counter[str]) -> Document:
    root = parse_xml(content)
    text = TokenText(root.findall("token"), "id", dropped)
    events, entities, date = [], [], None
    for markable in child(root, "Markables"):
        if markable.get("functionInDocument") == "CREATION_TIME":
            date = iso_date(attribute(markable, "value"))
        elif not (anchors := text.anchors(markable)):
            dropped[f"{markable.tag} markables without a token"] += 1
        elif markable.tag == "EVENT":
            events.append(text.event(f"e{attribute(markable, 'id')}", attribute(markable, "class"), anchors))
        else:
            entities.append(Entity(markable.tag, text.hull(anchors)))
    relations = []
    for link in root.iterfind("Relations/*"):
        if link.tag == "CLINK":
            cause, effect = (f"e{attribute(child(link, end), 'id')}" for end in ("source", "target"))
            relations.append(Relation(cause, effect, "CLINK"))
        else:
            dropped[f"TimeBank's own {link.tag}s"] += 1
    return text.build(
        document_id,
        date=date,
        entities=tuple(entities),
        events=in_text_order(events),
        relations=tuple(relations),
        annotated=Annotated(relation_types=("CLINK",)),
    )

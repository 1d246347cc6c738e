"""MATRES: three tables of temporal relations over the TempEval-3 texts, which are TimeML."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from eventlight.document import Annotated, Document, Relation
from eventlight.errors import EventlightError, located, unknown
from eventlight.formats.corpora.timeml import tagged_text
from eventlight.formats.corpus import Corpus
from eventlight.reading.dates import iso_date
from eventlight.reading.lines import read_lines
from eventlight.reading.paths import find_files
from eventlight.reading.xml_files import attribute, child, parse_xml

SECTIONS = ("timebank", "aquaint", "platinum")
RELATION_TYPES = ("BEFORE", "AFTER", "EQUAL", "VAGUE")
LAYOUT = "a folder with timebank.txt, aquaint.txt and platinum.txt, and the TempEval-3 .tml files anywhere under it"

Row = tuple[str, str, str]


def read_matres(path: Path) -> Corpus:
    """Read the documents that have rows. Only the listed pairs count as annotated."""
    tables = {file.stem.lower(): file for file in find_files(path, ".txt", expected=LAYOUT)}
    if not tables.keys() & set(SECTIONS):
        raise EventlightError(f"{path} holds no MATRES table. Expected {LAYOUT}.")
    # The official archive and the tables spell one name differently.
    texts = {file.stem.replace("sarkozy", "sarcozy"): file for file in find_files(path, ".tml", expected=LAYOUT)}
    corpus = Corpus()
    for section in filter(tables.__contains__, SECTIONS):
        for document_id, rows in sorted(_read_rows(tables[section], texts).items()):
            with located(texts[document_id]):
                document = _read_document(document_id, texts[document_id], rows, corpus.dropped)
            corpus.add(section, replace(document, meta={"section": section}))
    corpus.dropped["texts without a row"] += len(texts) - len(corpus.documents)
    return corpus


def _read_rows(table: Path, texts: dict[str, Path]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {}
    for number, line in read_lines(table):
        with located(f"{table}, line {number}"):
            columns = line.split()
            if len(columns) < 6 or not (columns[-3].isdigit() and columns[-2].isdigit()):
                raise EventlightError("expected six columns: document, two verbs, two instance numbers, label.")
            document_id, label = columns[0].replace("sarkozy", "sarcozy"), columns[-1].upper()
            if label not in RELATION_TYPES:
                raise unknown("label", columns[-1], RELATION_TYPES)
            if document_id not in texts:
                raise EventlightError(f"{document_id}.tml is missing. Expected {LAYOUT}.")
            rows.setdefault(document_id, []).append((f"ei{columns[-3]}", f"ei{columns[-2]}", label))
    return rows


def _read_document(document_id: str, file: Path, rows: list[Row], dropped: Counter[str]) -> Document:
    root = parse_xml(file.read_bytes())
    created = root.find("DCT/TIMEX3")
    date = None if created is None else iso_date(attribute(created, "value"))
    document = replace(tagged_text(document_id, root, child(root, "TEXT"), dropped), date=date)
    dropped.update(f"TimeML's own {link.tag}s" for link in root.iter("TLINK", "SLINK", "ALINK"))
    known = {event.id for event in document.events or ()}
    # The tables number event instances (eiid), not events (eid).
    event_of = {attribute(instance, "eiid"): attribute(instance, "eventID") for instance in root.iter("MAKEINSTANCE")}
    relations = []
    for first, second, label in rows:
        if event_of.get(first) in known and event_of.get(second) in known:
            relations.append(Relation(event_of[first], event_of[second], label))
        else:
            dropped["rows whose instance number names no event"] += 1
    pairs = tuple((relation.source, relation.target) for relation in relations)
    return replace(document, relations=tuple(relations), annotated=Annotated(None, RELATION_TYPES, pairs))

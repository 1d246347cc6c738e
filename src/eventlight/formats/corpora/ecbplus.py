"""ECB+: event mentions and their chains, from CAT XML, with the list of validated sentences."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from eventlight.document import Annotated, Document, Entity, in_text_order
from eventlight.errors import EventlightError, located
from eventlight.formats.corpora.cat import TokenText
from eventlight.formats.corpus import Corpus
from eventlight.protocols.bundles import CHAIN
from eventlight.reading.lines import read_lines
from eventlight.reading.paths import find_files
from eventlight.reading.xml_files import attribute, child, parse_xml

LAYOUT = "the ECB+_LREC2014 folder, which holds ECB+ and ECBplus_coreference_sentences.csv"


def read_ecbplus(path: Path) -> Corpus:
    """Only validated sentences count as annotated. A document may have none.

    An event in a chain across documents has that chain's id as `meta["chain"]`.
    """
    validated: dict[str, set[str]] = defaultdict(set)
    table = find_files(path, "sentences.csv", expected=LAYOUT)[0]
    for number, line in read_lines(table):
        if len(columns := [column.strip() for column in line.split(",")]) != 3:
            raise EventlightError(
                f"{table}, line {number}: expected a topic, a file and a sentence. Expected {LAYOUT}."
            )
        validated[f"{columns[0]}_{columns[1]}"].add(columns[2])
    corpus = Corpus()
    for file in find_files(path, "ecb.xml", "ecbplus.xml", expected=LAYOUT):
        with located(file):
            corpus.add("all", _read_document(file, validated[file.stem], corpus.dropped))
    judged = sum(each.is_judged(event.trigger) for each in corpus.documents for event in each.events or ())
    corpus.notes.append(f"{judged:,} event mentions lie in validated sentences. The whole corpus has 6,833 there.")
    return corpus


def _read_document(file: Path, validated: set[str], dropped: Counter[str]) -> Document:
    root = parse_xml(file.read_bytes())
    text = TokenText(tokens := root.findall("token"), "t_id", dropped)
    sentences = defaultdict(list)
    for token in tokens:
        if attribute(token, "sentence") in validated and attribute(token, "t_id") in text.spans:
            sentences[attribute(token, "sentence")].append(attribute(token, "t_id"))
    events, entities = {}, []
    for markable in child(root, "Markables"):
        # A markable without a token stands for a chain.
        if anchors := text.anchors(markable):
            if markable.tag.startswith(("ACTION", "NEG_ACTION")):
                name = attribute(markable, "m_id")
                events[name] = text.event(f"e{name}", markable.tag, anchors)
            else:
                entities.append(Entity(markable.tag, text.hull(anchors)))
    chains: dict[str, str] = {}
    for link in root.iterfind("Relations/*"):
        members = [name for source in link.iter("source") if (name := attribute(source, "m_id")) in events]
        if link.tag not in ("CROSS_DOC_COREF", "INTRA_DOC_COREF") or not members:
            dropped["chains of entities"] += 1
        for name in members:
            dropped["second chains of one mention"] += name in chains
            if name not in chains and link.tag == "CROSS_DOC_COREF" and link.get("note"):
                events[name] = replace(events[name], meta={CHAIN: link.get("note")})
            chains.setdefault(name, link.get("note") or attribute(link, "r_id"))
    clusters = defaultdict(list)
    for name, chain in chains.items():
        clusters[chain].append(events[name].id)
    return text.build(
        file.stem,
        entities=tuple(sorted(entities, key=lambda entity: entity.span)),
        events=in_text_order(events.values()),
        clusters=tuple(tuple(cluster) for cluster in clusters.values() if len(cluster) > 1),
        annotated=Annotated(spans=tuple(map(text.hull, sentences.values()))),
        meta={"topic": file.stem.partition("_")[0]},
    )

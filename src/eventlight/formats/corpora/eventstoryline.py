"""EventStoryLine v0.9 and v1.5: events from the CAT XML, and causal pairs from the evaluation files."""

from collections import Counter
from pathlib import Path

from eventlight.document import Annotated, Document, Entity, Relation, in_text_order
from eventlight.errors import EventlightError, located, unknown
from eventlight.formats.corpora.cat import TokenText
from eventlight.formats.corpus import Corpus
from eventlight.reading.lines import read_lines
from eventlight.reading.paths import find_files
from eventlight.reading.xml_files import attribute, child, parse_xml

TEXTS = "annotated_data/v0.9"
PAIRS = "evaluation_format/full_corpus/v0.9/event_mentions_extended"
# Rows are in text order. PRECONDITION: the first causes the second. FALLING_ACTION: the reverse. null: either.
RELATION_TYPES = ("PRECONDITION", "FALLING_ACTION", "null")


def read_eventstoryline(path: Path, version: str = "v0.9") -> Corpus:
    """Read one version from a checkout of the corpus. A document without a file of pairs has no causal pair."""
    text_folder, pair_folder = (folder.replace("v0.9", version) for folder in (TEXTS, PAIRS))
    layout = (
        f"the EventStoryLine folder, which holds {text_folder} and {pair_folder}. "
        "The format eventstoryline reads v0.9, and eventstoryline-1.5 reads v1.5"
    )
    texts = find_files(path / text_folder, ".xml", expected=layout)
    # Other commits of the corpus give the same tables the extension .xml.
    tables = {_document_id(file): file for file in find_files(path / pair_folder, ".tab", ".xml", expected=layout)}
    corpus = Corpus()
    for file in texts:
        corpus.add("all", _read_document(file, tables.pop(_document_id(file), None), version, corpus.dropped))
    corpus.dropped["files of pairs without a text"] += len(tables)
    return corpus


def _document_id(file: Path) -> str:
    return file.name.partition(".")[0]


def _read_document(file: Path, table: Path | None, version: str, dropped: Counter[str]) -> Document:
    with located(file):
        root = parse_xml(file.read_bytes())
        tokens = root.findall("token")
        url = "".join(token.text or "" for token in tokens if attribute(token, "sentence") == "0")
        dropped["first sentences, which are URLs (kept in meta.url)"] += 1
        text = TokenText([token for token in tokens if token.get("sentence") != "0"], "t_id", dropped)
        events, entities, event_ids = [], [], {}
        for markable in child(root, "Markables"):
            is_event = markable.tag.startswith(("ACTION_", "NEG_ACTION_"))
            if not (anchors := text.anchors(markable)):
                dropped[f"{'event' if is_event else 'entity'} markables without a token"] += 1
            elif is_event:
                events.append(text.event(f"e{attribute(markable, 'm_id')}", markable.tag, anchors))
                event_ids[frozenset(anchors)] = events[-1].id
            else:
                entities.append(Entity(markable.tag, text.hull(anchors)))
        for link in root.iterfind("Relations/*"):
            dropped[f"{link.tag}s in the XML (the gold pairs are the evaluation files')"] += 1
    relations = _read_pairs(table, event_ids, version, dropped) if table else ()
    with located(file):
        return text.build(
            _document_id(file),
            entities=tuple(sorted(entities, key=lambda entity: entity.span)),
            events=in_text_order(events),
            relations=relations,
            annotated=Annotated(relation_types=RELATION_TYPES),
            meta={"topic": file.parent.name, "url": url},
        )


def _read_pairs(
    table: Path, event_ids: dict[frozenset[str], str], version: str, dropped: Counter[str]
) -> tuple[Relation, ...]:
    relations = []
    spellings = {name.lower(): name for name in RELATION_TYPES}
    for number, line in read_lines(table):
        with located(f"{table}, line {number}"):
            if len(columns := line.split()) != 3:
                raise EventlightError("expected three columns: two events' token ids and a label.")
            if not (label := spellings.get(columns[2].lower())):
                raise unknown("label", columns[2], RELATION_TYPES)
            source, target = (event_ids.get(frozenset(tokens.split("_"))) for tokens in columns[:2])
            if source is not None and target is not None:
                relations.append(Relation(source, target, label, directed=label != "null"))
            elif version == "v1.5":
                # Its tables name some triggers that its texts mark otherwise, or not at all.
                dropped["pairs whose tokens are not those of an event"] += 1
            else:
                raise EventlightError(
                    f"no event has the tokens {columns[source is not None]}. Texts and pairs must both be {version}."
                )
    return tuple(relations)

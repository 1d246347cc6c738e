"""ACE 2005's English part, from the raw LDC release: `.sgm` texts beside `.apf.xml` annotations."""

import re
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Literal

from eventlight.document import Argument, Document, Entity, Event, Span, in_text_order
from eventlight.errors import EventlightError, located
from eventlight.formats.corpora.ace2005_text import WAY_OUT, CharSeq, SourceText
from eventlight.formats.corpus import Corpus
from eventlight.reading.paths import find_files
from eventlight.reading.xml_files import Element, attribute, child, parse_xml

LAYOUT = (
    "the unpacked ACE 2005 release, with data/English/*/timex2norm/*.sgm and *.apf.xml. The corpus cannot be "
    "downloaded: license LDC2006T06 from the Linguistic Data Consortium, https://catalog.ldc.upenn.edu/LDC2006T06"
)
SUFFIXES = (".sgm", ".apf.xml")
FINAL_STAGE = "timex2norm"
GENRES = ("bc", "bn", "cts", "nw", "un", "wl")
KNOWN_DOCUMENTS, KNOWN_MENTIONS = 599, 5349
TIME_TYPE = "TIMEX2"
EVENT_PROPERTIES = ("MODALITY", "POLARITY", "GENERICITY", "TENSE")
MISMATCH = "whose offsets do not match their text"


def mention_kind(mention: Entity | Argument) -> Literal["entity", "value", "time"]:
    """What an entity or an argument of `read_ace2005` is. Only entities proper have heads."""
    if mention.head is not None:
        return "entity"
    is_time = mention.type == TIME_TYPE if isinstance(mention, Entity) else mention.role.startswith("Time")
    return "time" if is_time else "value"


def read_ace2005(path: Path) -> Corpus:
    """Read events with their arguments and coreference, and entities, values and times. Each genre is a split."""
    corpus = Corpus()
    for document_id, (sgm, apf) in _find_pairs(path, corpus.dropped).items():
        source = SourceText(sgm)
        folders = [folder.name.lower() for folder in sgm.absolute().parents[:2]]
        genre = next((name for name in folders if name in GENRES), None)
        with located(apf):
            root = child(parse_xml(apf.read_bytes()), "document")
            strays = source.check([CharSeq.parse(element) for element in root.iter("charseq")])
            corpus.add(genre or "all", _read_document(document_id, genre, source, root, corpus.dropped))
        corpus.notes += [f"{document_id}: {stray}." for stray in strays]
    mentions = sum(len(document.events or ()) for document in corpus.documents)
    corpus.notes.insert(
        0,
        f"Read {len(corpus.documents):,} documents and {mentions:,} event mentions. "
        f"The English part of LDC2006T06 has {KNOWN_DOCUMENTS} documents and {KNOWN_MENTIONS:,} event mentions.",
    )
    return corpus


def _document_id(file: Path) -> str:
    return re.sub(r"(?i)\.(sgm|apf\.xml)$", "", file.name)


def _find_pairs(path: Path, dropped: Counter[str]) -> dict[str, tuple[Path, Path]]:
    files = find_files(path, *SUFFIXES, expected=LAYOUT)
    if path.is_file():
        if not path.name.lower().endswith(SUFFIXES):
            raise EventlightError(f"{path} is no .sgm or .apf.xml file. Expected {LAYOUT}.")
        files = [file for file in path.parent.iterdir() if _document_id(file) == _document_id(path) != file.name]
    # fp1, fp2 and adj hold earlier passes over the same documents. Arabic and Chinese have no timex2norm.
    final = [file for file in files if file.parent.name.lower() == FINAL_STAGE] or files
    if others := sum(file.suffix.lower() == ".sgm" for file in set(files) - set(final)):
        dropped[f"texts outside {FINAL_STAGE} (earlier passes and other languages)"] += others
    texts: dict[str, Path] = {}
    annotations: dict[str, Path] = {}
    for file in final:
        first = (texts if file.suffix.lower() == ".sgm" else annotations).setdefault(_document_id(file), file)
        if first != file:
            raise EventlightError(f"{first} and {file} are the same document. Name a folder that holds it once.")
    for name in sorted(texts.keys() ^ annotations.keys()):
        found, missing = (texts[name], ".apf.xml") if name in texts else (annotations[name], ".sgm")
        raise EventlightError(f"{found} has no {name}{missing} beside it. {WAY_OUT}")
    return {name: (file, annotations[name]) for name, file in texts.items()}


def _read_document(name: str, genre: str | None, source: SourceText, root: Element, dropped: Counter[str]) -> Document:
    mentions = _read_mentions(source, root, dropped)
    chains = [_read_chain(source, event, mentions, dropped) for event in root.iterfind("event")]
    events = in_text_order(event for chain in chains for event in chain)
    dropped.update("relations between entities" for _ in root.iterfind("relation"))
    unbroken = [span for event in events for span in (event.trigger, *(one.span for one in event.arguments))]
    breaks = source.tag_positions - {0, len(source.text)}
    breaks -= {position for position in breaks for start, end in unbroken if start < position < end}
    return Document(
        id=name,
        text=source.text,
        date=_date(source, dropped),
        entities=tuple(sorted(mentions.values(), key=lambda entity: entity.span)),
        events=events,
        clusters=tuple(tuple(event.id for event in chain) for chain in chains if len(chain) > 1),
        meta=({"genre": genre} if genre else {}) | {"breaks": sorted(breaks)},
    )


def _span(source: SourceText, mention: Element, part: str) -> Span | None:
    return source.span(CharSeq.parse(child(child(mention, part), "charseq")))


def _type(element: Element) -> str:
    return ".".join(filter(None, (attribute(element, "TYPE"), element.get("SUBTYPE"))))


def _read_mentions(source: SourceText, root: Element, dropped: Counter[str]) -> dict[str, Entity]:
    mentions = {}
    for kind in ("entity", "value", "timex2"):
        for owner in root.iterfind(kind):
            for mention in owner.iterfind(f"{kind}_mention"):
                extent = _span(source, mention, "extent")
                head = _span(source, mention, "head") if kind == "entity" else None
                if extent is None or (kind == "entity" and head is None):
                    dropped[f"{kind} mentions {MISMATCH}"] += 1
                else:
                    mention_type = TIME_TYPE if kind == "timex2" else _type(owner)
                    mentions[attribute(mention, "ID")] = Entity(mention_type, extent, head)
    return mentions


def _read_chain(source: SourceText, event: Element, mentions: dict[str, Entity], dropped: Counter[str]) -> list[Event]:
    properties = {name.lower(): event.get(name) for name in EVENT_PROPERTIES if name in event.attrib}
    chain = []
    for mention in event.iterfind("event_mention"):
        if (trigger := _span(source, mention, "anchor")) is None:
            dropped[f"event mentions {MISMATCH}"] += 1
            continue
        arguments: list[Argument] = []
        for element in mention.iterfind("event_mention_argument"):
            extent, filler = _span(source, element, "extent"), mentions.get(attribute(element, "REFID"))
            if extent is None:
                dropped[f"arguments {MISMATCH}"] += 1
            elif filler is None:
                dropped["arguments whose mention is missing or was dropped"] += 1
            elif (argument := Argument(attribute(element, "ROLE"), extent, filler.head)) in arguments:
                dropped["duplicate arguments"] += 1
            else:
                arguments.append(argument)
        chain.append(Event(attribute(mention, "ID"), _type(event), trigger, tuple(arguments), meta=dict(properties)))
    return chain


def _date(source: SourceText, dropped: Counter[str]) -> str | None:
    # Each genre spells the time of day its own way, after a date with or without hyphens.
    found = re.search(r"<DATETIME>\s*(\d{4})-?(\d\d)-?(\d\d)", source.markup)
    try:
        return date.fromisoformat("-".join(found.groups() if found else ())).isoformat()
    except ValueError:
        dropped["dates that are missing or unreadable"] += 1
        return None

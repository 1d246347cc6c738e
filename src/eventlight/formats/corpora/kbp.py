"""TAC KBP's event hoppers and Rich ERE, over raw sources whose markup counts in every offset."""

import html
import re
from collections import Counter, defaultdict
from pathlib import Path

from eventlight.document import Argument, Document, Entity, Event, Span, in_text_order
from eventlight.errors import EventlightError, located
from eventlight.formats.corpora.ace2005_text import TAG
from eventlight.formats.corpus import Corpus
from eventlight.reading.dates import date_or_none
from eventlight.reading.lines import raw_text
from eventlight.reading.paths import find_files
from eventlight.reading.xml_files import Element, attribute, child, parse_xml

ANNOTATIONS = (".event_hoppers.xml", ".rich_ere.xml")
LAYOUT = "a folder with the unpacked LDC packages: ID.rich_ere.xml or ID.event_hoppers.xml, and each one's source text"
# Documents, mentions and hoppers.
KNOWN = {
    "2015": "648 / about 18,736 / 11,603 (with LDC2015E29 and E68)",
    "2016": "169 / 4,155 / 3,191",
    "2017": "167 / 4,375 / 2,963",
}
QUOTE = re.compile(r"<(/?)quote\b[^>]*(?<!/)>", re.IGNORECASE)
SOURCE_SUFFIX = re.compile(r"(\.mpdf|\.cmp)?\.(xml|txt)$", re.IGNORECASE)
WAY_OUT = "Unpack the LDC archives again, with nothing that converts or edits text files."


def read_kbp(path: Path) -> Corpus:
    """Each year is a split. A document's text is its source with every tag blanked, so offsets are the LDC's."""
    root = path if path.is_dir() else path.parent
    sources, annotations = defaultdict(list), []
    for file in find_files(root, ".xml", ".txt", expected=LAYOUT):
        if not file.name.lower().endswith(ANNOTATIONS):
            sources[_plain_id(SOURCE_SUFFIX.sub("", file.name))].append(file)
        elif path in (root, file):
            annotations.append(file)
    if not annotations:
        raise EventlightError(f"{path} holds no annotation. Expected {LAYOUT}.")
    corpus, versions = Corpus(), defaultdict(list)
    for file in annotations:
        if {"cmn", "spa"} & set(file.relative_to(root).parts):
            corpus.dropped["Chinese and Spanish documents"] += 1
        else:
            versions[_plain_id(file.name.rsplit(".", 2)[0])].append(file)
    for name, files in versions.items():
        if name not in sources:
            raise EventlightError(f"{files[0]} has no source text under {root}. For 2016 and 2017 it is in LDC2019T12.")
        file, annotation, raw = _matching(files, sources[name])
        corpus.dropped["further annotation files of one document"] += len(files) - 1
        with located(file):
            corpus.add(_year(file), _document(name, annotation, raw, _year(file), corpus.dropped))
    for year, known in KNOWN.items():
        own = corpus.splits.get(year, [])
        mentions, hoppers = sum(len(each.events or ()) for each in own), sum(len(each.clusters or ()) for each in own)
        corpus.notes.append(
            f"{year}: {len(own):,} documents / {mentions:,} mentions / {hoppers:,} hoppers. Known: {known}."
        )
    return corpus


def _plain_id(name: str) -> str:
    return name.removesuffix("-kbp")


def _year(file: Path) -> str:
    """By the nearest folder that tells. The pilot set of 2016 stands apart, and Rich ERE counts with 2015."""
    parts = [part.lower() for part in reversed(file.resolve().parent.parts)]
    for depth, part in enumerate(parts):
        if part in KNOWN:
            return f"{part}-pilot" if any("pilot" in inner for inner in parts[:depth]) else part
        if part.startswith(("ldc2017e54", "ldc2015e")):
            return part[3:7]
    return "other"


def _span(element: Element) -> Span:
    try:
        start = int(attribute(element, "offset"))
        return start, start + int(attribute(element, "length"))
    except ValueError:
        raise EventlightError(f"line {element.sourceline}: offset and length must be whole numbers.") from None


def _is_at(raw: str, span: Span, text: str | None) -> bool:
    found, written = (" ".join(html.unescape(each).split()) for each in (raw[span[0] : span[1]], text or ""))
    return span[0] >= 0 and span[1] <= len(raw) and found == written != ""


def _matching(annotations: list[Path], sources: list[Path]) -> tuple[Path, Element, str]:
    """Some documents come in two versions with other offsets. Take the pair of files whose triggers agree."""
    tried = []
    for file in annotations:
        with located(file):
            root = parse_xml(file.read_bytes())
            triggers = [(_span(each), each.text) for each in root.iterfind("hoppers/hopper/event_mention/trigger")]
        for source in sources:
            raw = raw_text(source)
            tried.append(([each for each in triggers if not _is_at(raw, *each)], triggers, file, root, source, raw))
    wrong, triggers, file, root, source, raw = min(tried, key=lambda attempt: len(attempt[0]))
    # A stray one is an annotation slip. Many mean that the text has moved.
    if wrong and ("\r\n" in raw or len(wrong) > len(triggers) / 2 or len(wrong) > max(3, len(triggers) / 10)):
        cause = "its line ends were converted to CRLF" if "\r\n" in raw else "it was edited, or is another version"
        raise EventlightError(
            f'{file}: {len(wrong)} of {len(triggers)} triggers, such as "{wrong[0][1]}" at {wrong[0][0][0]}, are not '
            f"at their offsets in {source}. Probably {cause}.\n{WAY_OUT}"
        )
    return file, root, raw


def _document(name: str, root: Element, raw: str, year: str, dropped: Counter[str]) -> Document:
    text = TAG.sub(lambda tag: " " * len(tag[0]), raw)

    def placed(element: Element, written: str | None, what: str) -> Span | None:
        span = _span(element)
        if not _is_at(raw, span, written):
            dropped[f"{what} that do not match their text"] += 1
        elif not text[span[0] : span[1]].strip():
            dropped[f"{what} inside a tag, such as a post's author"] += 1
        else:
            return span
        return None

    entities = {}
    for entity in root.iterfind("entities/entity"):
        for mention in entity.iterfind("entity_mention"):
            if span := placed(mention, mention.findtext("mention_text"), "entities"):
                entities[attribute(mention, "id")] = Entity(entity.get("type", "Entity"), span)
    for filler in root.iterfind("fillers/filler"):
        if span := placed(filler, filler.text or raw[slice(*_span(filler))], "entities"):
            entities[attribute(filler, "id")] = Entity(attribute(filler, "type"), span)
    dropped["relations between entities"] += len(root.findall("relations/relation"))

    events, clusters = [], []
    for hopper in root.iterfind("hoppers/hopper"):
        members = []
        for mention in hopper.iterfind("event_mention"):
            if span := placed(child(mention, "trigger"), mention.findtext("trigger"), "triggers"):
                held = [
                    (attribute(each, "role"), each.get("entity_mention_id") or each.get("filler_id"))
                    for each in mention.iterfind("em_arg")
                ]
                arguments = tuple(Argument(role, entities[own].span) for role, own in held if own in entities)
                dropped["arguments whose entity is not in the text"] += len(held) - len(arguments)
                kind = f"{attribute(mention, 'type')}.{attribute(mention, 'subtype')}"
                meta = {"realis": mention.get("realis")} if mention.get("realis") else {}
                members.append(Event(attribute(mention, "id"), kind, span, arguments, meta=meta))
        events += members
        clusters += [tuple(event.id for event in members)] if members else []
    breaks = sorted({tag.start() for tag in TAG.finditer(raw) if not re.match(r"</?(a|img)\b", tag[0])} - {0})
    return Document(
        id=name,
        text=text,
        date=_date(name, raw),
        entities=tuple(sorted(entities.values(), key=lambda entity: entity.span))
        if root.find("entities") is not None
        else None,
        events=in_text_order(events),
        clusters=tuple(clusters),
        meta={"year": year, "breaks": breaks, "quotes": _quotes(raw)},
    )


def _quotes(raw: str) -> list[list[int]]:
    """The outermost quotes of a forum thread. One that never ends runs to the end."""
    quotes: list[list[int]] = []
    depth = 0
    for tag in QUOTE.finditer(raw):
        if not tag[1] and not depth:
            quotes.append([tag.start(), len(raw)])
        elif tag[1] and depth == 1:
            quotes[-1][1] = tag.end()
        depth = max(depth + (-1 if tag[1] else 1), 0)
    return quotes


def _date(name: str, raw: str) -> str | None:
    posted = re.search(r'<post\b[^>]*datetime="(\d{4}-\d\d-\d\d)', raw)
    found = posted or re.search(r"_((?:19|20)\d{6})(?:\b|_)", name)
    return date_or_none(found[1]) if found else None

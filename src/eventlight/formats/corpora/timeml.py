"""TimeML: events and times are tags in the text, and links join instances of the events."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from eventlight.document import TENSES, Annotated, Document, Entity, Event, Relation
from eventlight.errors import EventlightError, located
from eventlight.formats.corpus import Corpus
from eventlight.reading.dates import date_or_none
from eventlight.reading.paths import find_files
from eventlight.reading.records import UniqueIds
from eventlight.reading.xml_files import Element, attribute, parse_xml

LAYOUT = "a TimeML file, or a folder with .tml files anywhere under it"
LINKS = ("TLINK", "SLINK", "ALINK", "CLINK")
FEATURES = ("tense", "aspect", "polarity", "modality", "pos")


def read_timeml(path: Path) -> Corpus:
    """Read events with their tense, times, signals, and the links between events. Each subfolder is a split.

    TimeML links few of a document's pairs, so only the pairs that have a TLINK count as annotated.
    """
    corpus, ids = Corpus(), UniqueIds()
    for file in find_files(path, ".tml", expected=LAYOUT):
        split = "all" if path in (file, file.parent) else file.parent.relative_to(path).as_posix()
        with located(file):
            ids.add(file.stem, file)
            corpus.add(split, _read_document(file.stem, parse_xml(file.read_bytes()), corpus.dropped))
    return corpus


def tagged_text(document_id: str, root: Element, body: Element, dropped: Counter[str]) -> Document:
    """The text of `body` without its tags. Events have their class as a type, and times and signals are entities."""
    events, entities = [], []

    def walk(element: Element, text: str) -> str:
        before = len(text)
        text += element.text or ""
        for inner in element:
            text = walk(inner, text) + (inner.tail or "")
        span = (len(text) - len(text[before:].lstrip()), len(text.rstrip()))
        if element.tag == "EVENT":
            events.append(Event(attribute(element, "eid"), attribute(element, "class"), span))
        elif element.tag in ("TIMEX3", "SIGNAL") and span[0] < span[1]:
            entities.append(Entity(element.tag, span))
        return text

    text = walk(body, "")
    dropped["events outside <TEXT>"] += len(list(root.iter("EVENT"))) - len(events)
    return Document(document_id, text, entities=tuple(entities), events=tuple(events))


def _read_document(document_id: str, root: Element, dropped: Counter[str]) -> Document:
    if root.tag != "TimeML":
        raise EventlightError(f"it starts with <{root.tag}>, not <TimeML>. Check --format.")
    # The schema does not ask for <TEXT>.
    document = tagged_text(document_id, root, next(root.iter("TEXT"), root), dropped)
    # Later versions of TimeML have no <MAKEINSTANCE>, and give its attributes to the <EVENT>.
    instances = [(attribute(each, "eventID"), each) for each in root.iter("MAKEINSTANCE")]
    instances += [(attribute(each, "eid"), each) for each in root.iter("EVENT")]
    first_instance = dict(reversed(instances))
    events = tuple(_with_features(event, first_instance[event.id]) for event in document.events or ())
    known = {event.id for event in events}
    event_of = {instance.get("eiid", name).strip(): name for name, instance in instances if name in known}
    links = [(link.tag, relation) for link in root.iter(*LINKS) if (relation := _relation(link, event_of, dropped))]
    pairs = dict.fromkeys((relation.source, relation.target) for tag, relation in links if tag == "TLINK")
    types = sorted({relation.type for _, relation in links})
    return replace(
        document,
        date=_creation_date(root, dropped),
        events=events,
        relations=tuple(relation for _, relation in links),
        annotated=Annotated(relation_types=tuple(types), pairs=tuple(pairs), roles=()),
    )


def _with_features(event: Event, instance: Element) -> Event:
    """Polarity stays in `meta`, since AQUAINT calls half of its events negative."""
    meta = {name: value for name in FEATURES if (value := instance.get(name, "").strip())}
    tense = meta.pop("tense").lower() if meta.get("tense", "").lower() in TENSES else None
    return replace(event, tense=tense, meta=meta)


def _relation(link: Element, event_of: dict[str, str], dropped: Counter[str]) -> Relation | None:
    ends = link.get("eventInstanceID"), link.get("relatedToEventInstance") or link.get("subordinatedEventInstance")
    source, target = (event_of.get((end or "").strip()) for end in ends)
    if link.get("timeID") or link.get("relatedToTime"):
        dropped[f"{link.tag}s with a time at either end"] += 1
    elif source is None or target is None:
        dropped[f"{link.tag}s that name no event of the text"] += 1
    elif source == target:
        dropped[f"{link.tag}s between two instances of one event"] += 1
    else:
        return Relation(source, target, "CLINK" if link.tag == "CLINK" else attribute(link, "relType"))
    return None


def _creation_date(root: Element, dropped: Counter[str]) -> str | None:
    times = (*root.iterfind("DCT/TIMEX3"), *root.iterfind(".//TIMEX3[@functionInDocument='CREATION_TIME']"))
    date = date_or_none(times[0].get("value", "")) if times else None
    dropped["creation times that name no day"] += bool(times and not date)
    return date

"""FrameNet 1.7: its frames with their definitions, its example sentences and its fully annotated texts."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from eventlight.document import Annotated, Argument, Document, Event, Span
from eventlight.errors import EventlightError, located
from eventlight.formats.corpus import Corpus
from eventlight.reading.paths import find_files
from eventlight.reading.xml_files import Element, attribute, child, parse_xml

LAYOUT = "FrameNet's folder, such as NLTK's framenet_v17, with frame/, lu/ and fulltext/"
# A definition is itself marked up, and its examples follow it.
EXAMPLES, TAG = re.compile(r"<ex>.*", re.DOTALL), re.compile(r"<[^<>]*>")


@dataclass(frozen=True)
class Unit:
    """A word in one frame. `name` ends in its part of speech, as in "fire.v"."""

    id: str
    name: str
    has_examples: bool


@dataclass(frozen=True)
class Frame:
    """`elements` has the definition of each role, and `core` names those that the frame cannot do without."""

    name: str
    definition: str
    elements: dict[str, str]
    core: tuple[str, ...]
    units: tuple[Unit, ...]


def read_framenet(path: Path) -> Corpus:
    """A document for each annotated sentence, and an event for each frame that it evokes. `meta` has the `unit`.

    An "exemplars" sentence has one word marked, and a "fulltext" sentence has all.
    """
    corpus = Corpus()
    for file in find_files(path, ".xml", expected=LAYOUT):
        if split := {"lu": "exemplars", "fulltext": "fulltext"}.get(file.parent.name):
            for document in read_sentences(file, corpus.dropped):
                corpus.add(split, document)
    if not corpus.splits:
        raise EventlightError(f"{path} has no annotated sentence. Expected {LAYOUT}.")
    return corpus


def read_frames(path: Path) -> list[Frame]:
    frames = []
    for file in find_files(path / "frame", ".xml", expected=LAYOUT):
        with located(file):
            root = parse_xml(file.read_bytes())
            elements = {attribute(each, "name"): each for each in root.iterfind("{*}FE")}
            units = (
                Unit(attribute(each, "ID"), attribute(each, "name"), count.get("annotated", "0") != "0")
                for each in root.iterfind("{*}lexUnit")
                for count in each.iterfind("{*}sentenceCount")
            )
            core = tuple(name for name, each in elements.items() if each.get("coreType", "").startswith("Core"))
            definitions = {name: _definition(each) for name, each in elements.items()}
            frames.append(Frame(attribute(root, "name"), _definition(root), definitions, core, tuple(units)))
    return frames


def read_sentences(file: Path, dropped: Counter[str]) -> list[Document]:
    """Those of one file of lu/ or fulltext/."""
    documents = []
    with located(file):
        root = parse_xml(file.read_bytes())
        annotated = Annotated(event_types=()) if root.get("frame") else Annotated()
        for sentence in root.iter("{*}sentence"):
            text = child(sentence, "{*}text").text or ""
            if events := tuple(_events(root, sentence, len(text), dropped)):
                name = f"{file.stem}-{attribute(sentence, 'ID')}"
                documents.append(Document(name, text, None, ((0, len(text)),), events=events, annotated=annotated))
    return documents


def _definition(element: Element) -> str:
    marked_up = EXAMPLES.sub("", element.findtext("{*}definition") or "")
    return " ".join(html.unescape(TAG.sub("", marked_up)).split())


def _events(root: Element, sentence: Element, length: int, dropped: Counter[str]) -> Iterator[Event]:
    for number, marks in enumerate(sentence.iterfind("{*}annotationSet")):
        frame, unit = marks.get("frameName", root.get("frame")), marks.get("luName", root.get("name"))
        if not frame or marks.get("status") == "UNANN":
            continue
        parts, roles = sorted({span for _, span in _labels(marks, "Target")}), list(_labels(marks, "FE"))
        if not parts or not all(0 <= start < end <= length for start, end in (*parts, *(span for _, span in roles))):
            dropped["annotations without a target, or outside their sentence"] += 1
            continue
        trigger, arguments = (parts[0][0], max(end for _, end in parts)), tuple(Argument(*each) for each in roles)
        yield Event(f"e{number}", frame, trigger, arguments, tuple(parts) if parts[1:] else None, meta={"unit": unit})


def _labels(marks: Element, layer: str) -> Iterator[tuple[str, Span]]:
    """FrameNet's offsets include their end. A role that is only implied has none."""
    for label in marks.iterfind(f"{{*}}layer[@name='{layer}']/{{*}}label"):
        start, end = label.get("start", ""), label.get("end", "")
        if start.isdecimal() and end.isdecimal():
            yield attribute(label, "name"), (int(start), int(end) + 1)

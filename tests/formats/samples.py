"""Documents, files and views that the format tests share."""

import json
import shutil

from eventlight.document import Annotated, Argument, Document, Entity, Event, Relation
from tests.paths import FIXTURES

STORM = Document(
    id="d1",
    text="A storm hit Leeds. The gale shut schools down.",
    date="2024-01-31",
    sentences=[(0, 18), (19, 46)],
    tokens=[(0, 1), (2, 7), (8, 11), (12, 17), (17, 18), (19, 22), (23, 27), (28, 32), (33, 40), (41, 45), (45, 46)],
    tags=["DT", "NN", "VBD", "NNP", ".", "DT", "NN", "VBD", "NNS", "RP", "."],
    entities=[Entity("GPE", (12, 17))],
    events=[
        Event("e1", "Storm", (2, 7), [Argument("Place", (12, 17), head=(12, 17))], score=0.5, text="storm"),
        Event("e2", "Storm", (23, 27), meta={"tense": "past"}),
        Event("e3", "Closure", (28, 45), parts=[(28, 32), (41, 45)]),
    ],
    relations=[Relation("e2", "e3", "CAUSE"), Relation("e1", "e3", "RELATED", directed=False)],
    clusters=[["e1", "e2"]],
    annotated=Annotated([(0, 46)], ["CAUSE", "RELATED"], [("e2", "e3")]),
    meta={"topic": "weather"},
)


def write_lines(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join((one if isinstance(one, str) else json.dumps(one)) + "\n" for one in records), "utf-8")
    return path


def load_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def copy_fixture(name, folder):
    return shutil.copytree(FIXTURES / name, folder / name)


def edit(path, old, new):
    content = path.read_bytes()
    assert old.encode() in content
    path.write_bytes(content.replace(old.encode(), new.encode()))


def resave_on_windows(folder):
    """Give every file a BOM, CRLF line ends and blank lines at its end, and add the litter of a Mac."""
    for file in [file for file in folder.rglob("*") if file.is_file()]:
        file.write_bytes(b"\xef\xbb\xbf" + (file.read_bytes() + b"\n\n").replace(b"\n", b"\r\n"))
        file.with_name(f"._{file.name}").write_bytes(b"\x00\x05\x16\x07\xff")
    (folder / ".DS_Store").write_bytes(b"\x00\xff")


def by_id(corpus):
    return {document.id: document for document in corpus.documents}


def links(document):
    """Each relation as (source trigger, type, target trigger)."""
    words = {event.id: document.slice(event.trigger) for event in document.events}
    return [(words[link.source], link.type, words[link.target]) for link in document.relations]


def frames(*documents):
    """Each event as (type, trigger, [(role, argument), ...])."""
    return [
        (event.type, document.slice(event.trigger), [(one.role, document.slice(one.span)) for one in event.arguments])
        for document in documents
        for event in document.events
    ]

"""Model-labelled event types for the triggers of news corpora. docs/types.md is their guide.

The first line of the labels lists the types. Each other line is a document: its corpus, split and id, and under each
sentence's hash a flat list of start, end and type number, counted from the sentence's start. So the labels hold no
text, fit an excerpt as well as the whole, and never land on a sentence that has changed. An article that no corpus
divides into sentences has `characters`: the length of its opening, which is then its one sentence.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from eventlight.datamodules.offset_labels import unmarked
from eventlight.document import Annotated, Document, Event, Span
from eventlight.formats.corpora.record_files import line_records
from eventlight.reading.lines import read_lines

LABELS = Path(__file__).with_name("labels") / "types.jsonl"
WRITTEN = LABELS.with_name("written_types.txt")


class TypeLabels(NamedTuple):
    split: str
    sentences: dict[str, list[tuple[int, int, str]]]
    characters: int | None

    def of(self, document: Document) -> dict[Span, str]:
        """The type of each labelled trigger, by its place in the document."""
        return {
            (start + first, start + last): name
            for start, end in document.sentences or [(0, self.characters or len(document.text))]
            for first, last, name in self.sentences.get(sentence_hash(document.text[start:end]), ())
        }


def sentence_hash(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:8]


@cache
def type_labels(file: Path = LABELS) -> dict[tuple[str, str], TypeLabels]:
    """By corpus and document id."""
    header, *records = (record for _, record in line_records(file))

    def triggers(flat: list[int]) -> list[tuple[int, int, str]]:
        return [(flat[at], flat[at + 1], header["types"][flat[at + 2]]) for at in range(0, len(flat), 3)]

    return {
        (record["corpus"], record["id"]): TypeLabels(
            record["split"],
            {name: triggers(flat) for name, flat in record["sentences"].items()},
            record.get("characters"),
        )
        for record in records
    }


def with_news_types(corpus: str, splits: Mapping[str, Sequence[Document]]) -> dict[str, list[Document]]:
    """The documents with their labelled triggers typed. Other events stay as they are, so they teach no type."""

    def typed(document: Document, split: str) -> Document:
        labels = type_labels().get((corpus, document.id))
        # A document that has moved to another split keeps no labels, so that dev and test labels are never trained on.
        if not labels or labels.split != split or not document.events:
            return document
        types = labels.of(document)
        return replace(document, events=tuple(replace(e, type=types.get(e.trigger, e.type)) for e in document.events))

    return {split: [typed(document, split) for document in documents] for split, documents in splits.items()}


def written_sentences() -> list[Document]:
    """Model-written sentences for rare types and misleading words. They teach the types of their marked words alone."""
    return [_written(f"written {number}", line) for number, line in read_lines(WRITTEN)]


def _written(name: str, line: str) -> Document:
    text, marks = unmarked(line)
    events = tuple(Event(f"e{number}", kind, (start, end)) for number, (start, end, kind) in enumerate(marks))
    annotated = Annotated(event_types=(), roles=())
    return Document(name, text, sentences=((0, len(text)),), events=events, annotated=annotated)

"""FewFC (Zhou et al. 2021): Chinese financial news, with a sentence on each line and offsets in characters."""

from collections import Counter
from pathlib import Path

from eventlight.document import Argument, Document, Event, Span
from eventlight.errors import EventlightError
from eventlight.formats.corpora.record_files import read_record_files
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import first_name, label, list_of, required
from eventlight.reading.records import wrong
from eventlight.reading.values import Record


def read_fewfc(path: Path) -> Corpus:
    """Read a sentence as a document. Several of its events may have the same trigger."""
    return read_record_files(path, _parse, ("content", "events"))


def _parse(record: Record, default_id: str, dropped: Counter[str]) -> Document:
    text = required(record, "content", str)
    events = []
    for number, event in enumerate(list_of(record, "events", dict), start=1):
        mentions = [
            Argument(label(required(mention, "role", str), '"role"'), _span(mention, text))
            for mention in list_of(event, "mentions", dict)
        ]
        triggers = [mention.span for mention in mentions if mention.role == "trigger"]
        if len(triggers) != 1:
            raise EventlightError(f'event {number} has {len(triggers)} mentions with the role "trigger". Give it one.')
        arguments = tuple(dict.fromkeys(mention for mention in mentions if mention.role != "trigger"))
        dropped["duplicate arguments"] += len(mentions) - 1 - len(arguments)
        events.append(Event(f"e{number}", label(required(event, "type", str), '"type"'), triggers[0], arguments))
    sentences = ((0, len(text)),) if text else ()
    return Document(first_name(record, "id") or default_id, text, sentences=sentences, events=tuple(events))


def _span(mention: Record, text: str) -> Span:
    if len(ends := list_of(mention, "span", int)) != 2:
        raise wrong('"span"', "[start, end]", ends)
    start, end = ends
    if (word := required(mention, "word", str)) != text[start:end]:
        raise EventlightError(
            f'the span {ends} holds "{text[start:end]}", not "{word}".\nOffsets count characters, end exclusive.'
        )
    return start, end

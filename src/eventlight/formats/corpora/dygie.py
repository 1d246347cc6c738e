"""DyGIE++ (a document a line) and EEQA (a sentence a line): mentions are lists, and their ends are inclusive."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from eventlight.document import Argument, Document, Entity, Span
from eventlight.errors import EventlightError
from eventlight.formats.corpora.record_files import read_record_files
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import TokenDocument, checked, first_name, label, list_of, required
from eventlight.reading.records import wrong
from eventlight.reading.values import Record


def read_dygie(path: Path) -> Corpus:
    """Read events and entities. Offsets count the tokens of the whole document."""
    return read_record_files(path, _parse_dygie, ("sentences", "events"))


def read_eeqa(path: Path) -> Corpus:
    """Read each sentence as a document. Offsets count tokens from the line's `s_start`."""
    return read_record_files(path, _parse_eeqa, ("sentence", "event"))


def _parse_dygie(record: Record, default_id: str, dropped: Counter[str]) -> Document:
    sentences = [[checked(word, str, "a token") for word in words] for words in list_of(record, "sentences", list)]
    is_labelled = record.get("events") is not None
    events = list_of(record, "events", list) if is_labelled else [[] for _ in sentences]
    if len(events) != len(sentences):
        raise EventlightError(f'"events" has {len(events)} lists for {len(sentences)} sentences. Give one a sentence.')
    document = TokenDocument(sentences, dropped)
    entities = [entity for sentence in list_of(record, "ner", list, optional=True) for entity in sentence]
    _add_mentions(document, entities, [event for sentence in events for event in sentence], first_token=0)
    dropped["relations between entities"] += sum(map(len, list_of(record, "relations", list, optional=True)))
    for key in ("clusters", "event_clusters"):
        dropped[f'items of "{key}"'] += len(list_of(record, key, list, optional=True))
    predicted = list_of(record, "predicted_events", list, optional=True)
    dropped['items of "predicted_events"'] += sum(map(len, predicted))
    built = document.build(first_name(record, "doc_key") or default_id)
    return built if is_labelled else replace(built, events=None)


def _parse_eeqa(record: Record, default_id: str, dropped: Counter[str]) -> Document:
    document = TokenDocument([list_of(record, "sentence", str)], dropped)
    entities, events = list_of(record, "ner", list, optional=True), list_of(record, "event", list, optional=True)
    _add_mentions(document, entities, events, first_token=required(record, "s_start", int) if entities or events else 0)
    dropped["relations between entities"] += len(list_of(record, "relation", list, optional=True))
    built = document.build(first_name(record, "id") or default_id)
    return built if record.get("event") is not None else replace(built, events=None)


def _add_mentions(document: TokenDocument, entities: list[Any], events: list[Any], first_token: int) -> None:
    def mention(item: Any, what: str) -> tuple[str, Span]:
        lengths = (2, 3) if what == "a trigger" else (3,)
        if not isinstance(item, list) or len(item) not in lengths or any(type(end) is not int for end in item[:-1]):
            raise wrong(what, "[start, end, label]" + " or [token, label]" * (2 in lengths), item)
        span = document.span(item[0], item[-2], what, inclusive=True, first_token=first_token)
        return label(item[-1], f"{what}'s label"), span

    document.entities += [Entity(*mention(entity, "an entity")) for entity in entities]
    for event in events:
        if not isinstance(event, list) or not event:
            raise wrong("an event", "a list of a trigger and its arguments", event)
        event_type, trigger = mention(event[0], "a trigger")
        document.add_event(event_type, trigger, [Argument(*mention(item, "an argument")) for item in event[1:]])

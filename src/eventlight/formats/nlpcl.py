"""The output of nlpcl-lab's ACE 2005 preprocessor: one JSON array of sentences, tokenised by CoreNLP."""

from collections import Counter
from pathlib import Path

from eventlight.document import Argument, Document, Entity
from eventlight.errors import EventlightError, located
from eventlight.files import read_json
from eventlight.formats.corpus import Corpus
from eventlight.formats.record_files import Record, Records, read_record_files
from eventlight.formats.tokenised import TokenDocument, checked, label, list_of, required

__all__ = ["read_nlpcl"]

BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def read_nlpcl(path: Path) -> Corpus:
    """Read each sentence as a document. The files have no ids, so `dev-3` is the third sentence of `dev.json`."""
    return read_record_files(path, _parse, ("words", "golden-event-mentions"), _items)


def _items(file: Path) -> Records:
    try:
        content = read_json(file)
    except EventlightError as error:
        raise EventlightError(f"{error} Expected one array of sentences. For JSON Lines, change --format.") from None
    for number, item in enumerate(content if isinstance(content, list) else [content], start=1):
        with located(f"{file}, sentence {number}"):
            record = checked(item, dict, "a sentence")
        yield f"sentence {number}", record


def _parse(record: Record, document_id: str, dropped: Counter[str]) -> Document:
    document = TokenDocument([[BRACKETS.get(word, word) for word in list_of(record, "words", str)]], dropped)
    for entity in list_of(record, "golden-entity-mentions", dict, optional=True):
        head = document.span_of(required(entity, "head", dict), "an entity's head") if entity.get("head") else None
        entity_type = label(required(entity, "entity-type", str), '"entity-type"')
        document.entities.append(Entity(entity_type, document.span_of(entity, "an entity"), head))
    heads = {entity.span: entity.head for entity in document.entities}
    for event in list_of(record, "golden-event-mentions", dict):
        arguments = []
        for argument in list_of(event, "arguments", dict):
            span = document.span_of(argument, "an argument")
            arguments.append(Argument(label(required(argument, "role", str), '"role"'), span, heads.get(span)))
        trigger = document.span_of(required(event, "trigger", dict), "a trigger")
        document.add_event(label(required(event, "event_type", str), '"event_type"'), trigger, arguments)
    return document.build(document_id)

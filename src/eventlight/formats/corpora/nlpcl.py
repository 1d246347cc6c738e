"""The output of nlpcl-lab's ACE 2005 preprocessor: one JSON array of sentences, tokenised by CoreNLP."""

from collections import Counter
from functools import partial
from pathlib import Path

from eventlight.document import Argument, Document, Entity
from eventlight.formats.corpora.detokenising import BRACKETS
from eventlight.formats.corpora.record_files import array_records, read_record_files
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import TokenDocument, label, list_of, required
from eventlight.reading.values import Record


def read_nlpcl(path: Path) -> Corpus:
    """Read each sentence as a document. The files have no ids, so `dev-3` is the third sentence of `dev.json`."""
    sentences = partial(array_records, noun="sentence", way_out="change --format")
    return read_record_files(path, _parse, ("words", "golden-event-mentions"), sentences)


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

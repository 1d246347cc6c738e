"""OneIE's JSON Lines and its descendants, TextEE and WikiEvents: mentions are objects, with exclusive ends."""

from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from eventlight.document import Argument, Document, Entity, Span
from eventlight.errors import EventlightError, located
from eventlight.formats.corpora.record_files import Records, line_records, read_record_files
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import TokenDocument, checked, first_name, label, list_of, required
from eventlight.reading.paths import named_file
from eventlight.reading.records import wrong
from eventlight.reading.values import Record

KEYS = ("tokens", "event_mentions")


def read_oneie(path: Path) -> Corpus:
    """Read OneIE or TextEE files. Each line is a document, whose `meta["doc_id"]` names the text it was cut from."""
    return read_record_files(path, _parse_window, KEYS)


def read_wikievents(path: Path) -> Corpus:
    """Read a document a line. The text is rebuilt from tokens, because the file's own runs sentences together."""
    return read_record_files(path, _parse_wikievents, KEYS)


def read_wikievents_coref(path: Path) -> Corpus:
    """Read WikiEvents with the chains of entities in `coref/<split>.jsonlines`, as spans in `meta.entity_chains`."""
    return read_record_files(path, partial(_parse_wikievents, chains=True), KEYS, _with_clusters)


def _with_clusters(file: Path) -> Records:
    """Each record, with the "clusters" of its line in the coreference file."""
    clusters: dict[str | None, list[list[str]]] = {}
    for place, record in line_records(file):
        if not record.keys().isdisjoint(KEYS):
            with located(f"{file}, {place}"):
                clusters = clusters or _read_clusters(file)
                if (name := first_name(record, "doc_id")) not in clusters:
                    raise EventlightError(f'the coreference file has no "doc_key" that is "{name}". Add its line.')
            record["clusters"] = clusters[name]
        yield place, record


def _read_clusters(file: Path) -> dict[str | None, list[list[str]]]:
    layout = "WikiEvents' folder coref beside its files. To read them without it, use --format wikievents"
    source, clusters = named_file(file.parent / "coref", f"{file.stem.lower()}.jsonlines", layout), {}
    for place, record in line_records(source):
        with located(f"{source}, {place}"):
            clusters[first_name(record, "doc_key")] = [
                [checked(name, str, "a mention's id") for name in chain] for chain in list_of(record, "clusters", list)
            ]
    return clusters


def _parse_window(record: Record, default_id: str, dropped: Counter[str]) -> Document:
    tokens = list_of(record, "tokens", str)
    starts = sorted({0, *list_of(record, "sentence_starts", int, optional=True)})
    if starts[0] < 0 or starts[-1] > len(tokens):
        raise wrong('"sentence_starts"', f"positions among the {len(tokens)} tokens", record["sentence_starts"])
    if "sentences" in record and not record.keys() & {"wnd_id", "sent_id"}:
        raise EventlightError('this line is a whole document, with "sentences". Use --format wikievents.')
    sentences = [tokens[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    document = TokenDocument(sentences, dropped)
    _add_mentions(document, record)
    return document.build(first_name(record, "wnd_id", "sent_id") or default_id, first_name(record, "doc_id"))


def _parse_wikievents(record: Record, default_id: str, dropped: Counter[str], chains: bool = False) -> Document:
    tokens, sentences, start = list_of(record, "tokens", str), [], 0
    for sentence in list_of(record, "sentences", list):
        if not sentence or not isinstance(sentence[0], list):
            raise wrong("a sentence", "[tokens, text]", sentence)
        sentences.append(tokens[start : start + len(sentence[0])])
        start += len(sentence[0])
    if start != len(tokens):
        raise EventlightError(f'"sentences" holds {start} tokens and "tokens" {len(tokens)}. They must be the same.')
    document = TokenDocument(sentences, dropped)
    spans = _add_mentions(document, record)
    built = document.build(first_name(record, "doc_id") or default_id)
    if not chains:
        return built
    if missing := [name for chain in record["clusters"] for name in chain if name not in spans]:
        raise EventlightError(f'the coreference file names "{missing[0]}", which is not in "entity_mentions".')
    return replace(built, meta={"entity_chains": [[[*spans[name]] for name in chain] for chain in record["clusters"]]})


def _add_mentions(document: TokenDocument, record: Record) -> dict[str | None, Span]:
    """Returns the span of each entity mention, by its id."""
    spans: dict[str | None, Span] = {}
    for entity in list_of(record, "entity_mentions", dict, optional=True):
        name = first_name(entity, "id")
        span = document.span_of(entity, f"entity {name}")
        if name and spans.setdefault(name, span) != span:
            raise EventlightError(f'two entity mentions have the id "{name}". Give each its own.')
        if entity.get("entity_type"):
            document.entities.append(Entity(label(entity["entity_type"], '"entity_type"'), span))
        else:
            document.dropped["entity mentions without a type (arguments keep their spans)"] += 1
    for event in list_of(record, "event_mentions", dict):
        document.add_event(
            label(required(event, "event_type", str), '"event_type"'),
            document.span_of(required(event, "trigger", dict), "a trigger"),
            [_argument(document, argument, spans) for argument in list_of(event, "arguments", dict)],
            first_name(event, "id"),
        )
    document.dropped["relations between entities"] += len(list_of(record, "relation_mentions", dict, optional=True))
    return spans


def _argument(document: TokenDocument, argument: dict[str, Any], spans: dict[str | None, Span]) -> Argument:
    role = label(required(argument, "role", str), '"role"')
    if "start" in argument:
        return Argument(role, document.span_of(argument, f"the {role} argument"))
    if (name := first_name(argument, "entity_id")) not in spans:
        raise EventlightError(
            f'the {role} argument\'s entity_id, "{name or ""}", is not in "entity_mentions". '
            "Add the entity, or give the argument a start and an end."
        )
    return Argument(role, spans[name])

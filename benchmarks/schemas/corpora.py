"""The benchmark's corpora under the names of its schemas, and draws of examples from them."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from eventlight import Document, Event, formats
from eventlight.document import Argument
from eventlight.encoding.sentences import with_sentences
from eventlight.protocols.folds import mixed
from eventlight.schema import EventType, Example, Schema
from eventlight.schema.event_types import name_words

NAMES = ("wikievents", "phee", "bionlp-cg")
# Documents of dev and of test. PHEE's are sentences.
SAMPLES = {"phee": (250, 500), "bionlp-cg": (20, 50)}
# The corpora's roles whose names in the schemas are not just the same words.
ROLES = {
    **dict.fromkeys(("Damager", "Dismantler", "Disabler"), "destroyer"),
    **{f"{whole}.Disorder": f"{whole.lower()} disorder" for whole in ("Subject", "Treatment")},
    **{"Combination.Drug": "combination drug", "Treatment.Freq": "frequency", "Place": "Place"},
}


@dataclass(frozen=True)
class Part:
    """Documents to score, and others to draw examples from."""

    schema: Schema
    scored: list[Document]
    pool: list[Document]

    @property
    def unscored_roles(self) -> set[str]:
        """Every type has Time and Place, which a corpus may not mark."""
        marked = {each.role for document in self.pool for event in document.events or () for each in event.arguments}
        return {"Time", "Place"} - marked

    def with_examples(self, count: int, draw: int) -> Schema:
        """Up to `count` events of each type. As a user would, each marks one event in one sentence."""
        examples = defaultdict(list)
        for document in self.pool:
            for event in document.events or ():
                examples[event.type].append((document, event))
        for own in examples.values():
            Random(draw).shuffle(own)
        drawn = (tuple(_example(*each, kind) for each in examples[kind.name][:count]) for kind in self.schema.types)
        return Schema(tuple(replace(kind, examples=own) for kind, own in zip(self.schema.types, drawn, strict=True)))


def read_parts(data: Path, name: str, split: str) -> list[Part]:
    """The draws take these in turn."""
    schema, is_test = Schema.read(Path(__file__).with_name(f"{name}.yaml")), split == "test"

    def read(path: str, format: str) -> list[Document]:
        documents = {each.id: each for each in formats.read(data / path, format).documents}
        return [_in_schema(documents[each], schema) for each in mixed(documents)]

    if name == "wikievents":
        # Its training part was not to be had, so dev gives test's examples, and each half of dev the other's.
        dev = read("wikievents/dev.jsonl", "wikievents")
        if is_test:
            return [Part(schema, read("wikievents-test/test.jsonl", "wikievents"), dev)]
        return [Part(schema, dev[::2], dev[1::2]), Part(schema, dev[1::2], dev[::2])]
    size = SAMPLES[name][is_test]
    if name == "phee":
        return [Part(schema, read(f"phee/{split}.json", "eeqa")[:size], read("phee/train.json", "eeqa"))]
    # Its test part has no public labels, so its dev part is our test, and our dev is cut from its training part.
    train, held = read("bionlp2013-cg/original-data/train", "brat"), SAMPLES[name][0]
    scored = read("bionlp2013-cg/original-data/devel", "brat")[:size] if is_test else train[:held]
    return [Part(schema, scored, train[held:])]


def _in_schema(document: Document, schema: Schema) -> Document:
    """Events of the schema's types. Those that have one trigger and type are one, with all their arguments."""
    held: dict[tuple[str, tuple[int, int]], set[tuple[tuple[int, int], str]]] = {}
    for event in document.events or ():
        if name := next((level for level in reversed(event.type.split(".")) if level in schema.names), None):
            held.setdefault((name, event.trigger), set()).update(
                (each.span, _role(each.role)) for each in event.arguments
            )
    events = (
        Event(f"e{number}", name, trigger, tuple(Argument(role, span) for span, role in sorted(arguments)))
        for number, ((name, trigger), arguments) in enumerate(held.items())
    )
    bare = Document(document.id, document.text, sentences=document.sentences, events=tuple(events))
    return with_sentences(bare, [trigger for _, trigger in held])


def _role(name: str) -> str:
    return ROLES.get(name) or name_words(re.sub(r".*\.", "", name))


def _example(document: Document, event: Event, kind: EventType) -> Example:
    start, end = (document.sentences or ())[document.sentence_index(event.trigger)]
    known = [each for each in event.arguments if each.role in (role.name for role in kind.roles)]
    inside = [each for each in known if start <= each.span[0] and each.span[1] <= end]
    arguments = tuple(Argument(each.role, (each.span[0] - start, each.span[1] - start)) for each in inside)
    return Example(document.text[start:end], (event.trigger[0] - start, event.trigger[1] - start), arguments)

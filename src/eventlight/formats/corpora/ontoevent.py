"""OntoEvent's JSON: instances by type in a file for each split, and the relations between them in another."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from eventlight.document import Document, Relation
from eventlight.errors import EventlightError, located
from eventlight.files import read_json
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import TokenDocument, checked, first_name, label, list_of, required
from eventlight.reading.json_files import check_characters
from eventlight.reading.paths import find_files, natural_order

SPLITS = {"train": "train", "valid": "dev", "test": "test"}
LAYOUT = "OntoEvent's folder, with event_dict_train_data.json and event_relation.json"
KNOWN_INSTANCES = 60_546


class Instance(NamedTuple):
    """What identifies one in both files. The relations' file has some sentences in lower case."""

    document: str
    sentence: str
    tokens: tuple[int, int]
    type: str


def read_ontoevent(path: Path) -> Corpus:
    """A document is those sentences of an article that have an instance in one split."""
    files = {file.name.lower(): file for file in find_files(path, ".json", expected=LAYOUT)}
    corpus, links = Corpus(), defaultdict(list)
    if "event_relation.json" in files:
        for source, name, target in dict.fromkeys(_links(files["event_relation.json"], corpus.dropped)):
            links[source.document].append((source, name, target))
    taken: set[str] = set()
    for written, split in SPLITS.items():
        if file := files.get(f"event_dict_{written}_data.json"):
            corpus.splits[split] = []
            for name, instances in _articles(file, corpus.dropped).items():
                document = _document(
                    f"{split}/{name}" if name in taken else name, instances, links[name], corpus.dropped
                )
                corpus.add(split, document if "event_relation.json" in files else replace(document, relations=None))
                taken.add(name)
    if not corpus.splits:
        raise EventlightError(f"{path} holds no event_dict_*_data.json. Expected {LAYOUT}.")
    unplaced = sum(map(len, links.values())) - sum(len(document.relations or ()) for document in corpus.documents)
    corpus.dropped["relations whose instances are not in one document of one split"] += unplaced
    if (count := sum(len(document.events or ()) for document in corpus.documents)) != KNOWN_INSTANCES:
        corpus.notes.append(f"These files have {count:,} instances, and the whole of OntoEvent {KNOWN_INSTANCES:,}.")
    return corpus


def read_ontoevent_types(path: Path) -> list[str]:
    """Every type in `labels.json`, with or without instances. Their names give the hierarchy."""
    files = [file for file in find_files(path, ".json", expected=LAYOUT) if file.name.lower() == "labels.json"]
    return list(_by_name(files[0])) if files else []


def _by_name(file: Path) -> dict[str, Any]:
    content = read_json(file)
    with located(file):
        return checked(content, dict, "the file")


def _instance(item: Any) -> Instance:
    record = checked(item, dict, "an instance")
    place = record.get("trigger_pos")
    tokens = [place, place + 1] if type(place) is int else list_of(record, "trigger_pos", int)
    names = first_name(record, "doc_id"), first_name(record, "sent_id")
    if len(tokens) != 2 or names[0] is None or names[1] is None:
        raise EventlightError('an instance needs "doc_id", "sent_id", and "trigger_pos" as [start, end) or one number.')
    return Instance(names[0], names[1], (tokens[0], tokens[1]), label(required(record, "event_type", str), "a type"))


def _articles(file: Path, dropped: Counter[str]) -> dict[str, dict[Instance, list[str]]]:
    articles: dict[str, dict[Instance, list[str]]] = defaultdict(dict)
    for kind, items in _by_name(file).items():
        with located(f"{file}, {kind}"):
            checked(items, list, "a type's instances")
        for number, item in enumerate(items, start=1):
            with located(f"{file}, {kind}, instance {number}"):
                instance, words = _instance(item), list_of(item, "event_mention_tokens", str)
                check_characters(item)
            if not 0 <= instance.tokens[0] < instance.tokens[1] <= len(words):
                dropped["instances whose trigger_pos is outside their tokens"] += 1
            elif instance in articles[instance.document]:
                dropped["duplicate instances"] += 1
            else:
                articles[instance.document][instance] = words
    return dict(sorted(articles.items()))


def _links(file: Path, dropped: Counter[str]) -> Iterator[tuple[Instance, str, Instance]]:
    for name, pairs in _by_name(file).items():
        with located(f"{file}, {name}"):
            for pair in checked(pairs, list, "a relation's pairs"):
                if len(checked(pair, list, "a pair")) != 2:
                    raise EventlightError("a pair must have two items.")
                if isinstance(pair[0], str):
                    dropped["edges of the type hierarchy, which the types' names give whole"] += 1
                else:
                    yield _instance(pair[0]), name, _instance(pair[1])


def _document(
    name: str, instances: dict[Instance, list[str]], links: list[tuple[Instance, str, Instance]], dropped: Counter[str]
) -> Document:
    def sentence(instance: Instance) -> tuple[str, ...]:
        return instance.sentence, *map(str.lower, instances[instance])

    order = sorted(instances, key=lambda each: (natural_order(each.sentence), sentence(each), each))
    sentences = {sentence(instance): instances[instance] for instance in order}
    starts = dict(zip(sentences, accumulate(map(len, sentences.values()), initial=0), strict=False))
    built, ids = TokenDocument(sentences.values(), dropped), dict[Instance, str]()
    for instance in order:
        start, ids[instance] = starts[sentence(instance)], f"e{len(ids) + 1}"
        built.add_event(
            instance.type, built.span(start + instance.tokens[0], start + instance.tokens[1], "a trigger"), ()
        )
    placed = (link for link in links if link[0] != link[2] and {link[0], link[2]} <= ids.keys())
    relations = tuple(Relation(ids[source], ids[target], kind) for source, kind, target in placed)
    return built.build(name, order[0].document, relations=relations)

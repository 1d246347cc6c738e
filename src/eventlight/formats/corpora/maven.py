"""MAVEN (Wang et al. 2020) and MAVEN-ERE (Wang et al. 2022): Wikipedia articles whose events are chains of mentions."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate, product
from pathlib import Path

from eventlight.document import Annotated, Document, Entity, Event, Relation, Span, in_text_order
from eventlight.errors import EventlightError
from eventlight.formats.corpora.record_files import Records, array_records, line_records, read_record_files
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import TokenDocument, checked, first_name, label, list_of, required
from eventlight.reading.records import UniqueIds, wrong
from eventlight.reading.values import Record

RELATION_TYPES = {
    "temporal": ("BEFORE", "OVERLAP", "CONTAINS", "SIMULTANEOUS", "ENDS-ON", "BEGINS-ON"),
    "causal": ("CAUSE", "PRECONDITION"),
    # The corpus gives this one no name. Its pairs start with the whole.
    "subevent": ("HAS_SUBEVENT",),
}

Chains = dict[str, tuple[Event, ...]]


def read_maven(path: Path) -> Corpus:
    """Read triggers and their chains. The test file, whose labels are hidden, gives unannotated documents."""
    return read_record_files(path, _parse_maven, ("content",), _records)


def read_maven_ere(path: Path) -> Corpus:
    """Read chains, times and relations. A relation between two chains holds for every pair of their mentions.

    The test file, whose labels are hidden, gives its candidate mentions as events, without clusters or relations.
    """
    return read_record_files(path, _parse_ere, ("TIMEX",), _records)


def _records(file: Path) -> Records:
    is_array = file.suffix.lower() == ".json"
    return array_records(file, "document", "name the file .jsonl") if is_array else line_records(file)


class _Article:
    """A record's text. Its mentions count tokens from the start of their sentence."""

    def __init__(self, record: Record, sentences: list[list[str]], default_id: str, dropped: Counter[str]) -> None:
        self.text = TokenDocument(sentences, dropped)
        self.starts = list(accumulate(map(len, sentences), initial=0))
        name, title = first_name(record, "id") or default_id, first_name(record, "title")
        meta = {"title": title} if title else {}
        self.document = self.text.build(name, events=None, annotated=Annotated(roles=()), meta=meta)

    def span(self, mention: Record) -> Span:
        sentence, offset = required(mention, "sent_id", int), list_of(mention, "offset", int)
        if not 0 <= sentence < len(self.starts) - 1:
            raise wrong('"sent_id"', f"one of the {len(self.starts) - 1} sentences, counted from 0", sentence)
        first, following = self.starts[sentence : sentence + 2]
        if len(offset) != 2 or not 0 <= offset[0] < offset[1] <= following - first:
            raise wrong('"offset"', f"[start, end] among the {following - first} tokens of sentence {sentence}", offset)
        return self.text.span(first + offset[0], first + offset[1], "a mention")

    def event(self, mention: Record, typed: Record) -> Event:
        return Event(required(mention, "id", str), label(required(typed, "type", str), '"type"'), self.span(mention))

    def chains(self, record: Record) -> Chains:
        chains, ids = {}, UniqueIds()
        for number, chain in enumerate(list_of(record, "events", dict), start=1):
            ids.add(name := required(chain, "id", str), f"event {number}")
            chains[name] = in_text_order(self.event(mention, chain) for mention in list_of(chain, "mention", dict))
        return chains

    def with_chains(self, chains: Chains) -> Document:
        events = in_text_order(event for chain in chains.values() for event in chain)
        clusters = tuple(tuple(event.id for event in chain) for chain in chains.values() if len(chain) > 1)
        return replace(self.document, events=events, clusters=clusters)


def _parse_maven(record: Record, default_id: str, dropped: Counter[str]) -> Document:
    sentences = [list_of(sentence, "tokens", str) for sentence in list_of(record, "content", dict)]
    article = _Article(record, sentences, default_id, dropped)
    dropped["negative triggers"] += len(list_of(record, "negative_triggers", dict, optional=True))
    if "candidates" in record:
        dropped["candidates, whose labels are hidden"] += len(list_of(record, "candidates", dict))
        return article.document
    return article.with_chains(article.chains(record))


def _parse_ere(record: Record, default_id: str, dropped: Counter[str]) -> Document:
    sentences = [[checked(word, str, "a token") for word in words] for words in list_of(record, "tokens", list)]
    article, times = _Article(record, sentences, default_id, dropped), list_of(record, "TIMEX", dict)
    entities = tuple(Entity(label(required(time, "type", str), '"type"'), article.span(time)) for time in times)
    if "event_mentions" in record:
        candidates = [article.event(mention, mention) for mention in list_of(record, "event_mentions", dict)]
        return replace(article.document, entities=entities, events=in_text_order(candidates))
    chains = article.chains(record)
    return replace(
        article.with_chains(chains),
        entities=entities,
        relations=_relations(record, chains, {required(time, "id", str) for time in times}, dropped),
        annotated=Annotated(relation_types=sum(RELATION_TYPES.values(), ()), roles=()),
    )


def _relations(record: Record, chains: Chains, times: set[str], dropped: Counter[str]) -> tuple[Relation, ...]:
    by_type = required(record, "temporal_relations", dict) | required(record, "causal_relations", dict)
    by_type["HAS_SUBEVENT"] = required(record, "subevent_relations", list)
    relations: list[Relation] = []
    for kind in by_type:
        for pair in list_of(by_type, kind, list):
            if list(map(type, pair)) != [str, str]:
                raise wrong(f"a {kind} relation", "two ids", pair)
            if missing := [name for name in pair if name not in chains and name not in times]:
                raise EventlightError(f'a {kind} relation names "{missing[0]}", which is not in "events" or "TIMEX".')
            if times.intersection(pair):
                dropped["relations with a time at either end"] += 1
            elif pair[0] == pair[1]:
                dropped["relations of a chain with itself"] += 1
            else:
                mentions = product(chains[pair[0]], chains[pair[1]])
                relations += (Relation(source.id, target.id, kind) for source, target in mentions)
    return tuple(relations)

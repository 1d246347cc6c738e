"""The yardstick's corpora: which documents of each are dev and test, and which layers they are scored on."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from eventlight.datamodules.ecbplus import TOPICS, ECBPlusDataModule
from eventlight.datamodules.matres import MATRESDataModule
from eventlight.datamodules.name_labels import read_gum_names
from eventlight.document import Annotated, Document, Entity
from eventlight.formats import read
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpora.ecb_ceo import read_ecb_ceo
from eventlight.formats.corpora.meci import read_meci
from eventlight.formats.corpora.oneie import read_wikievents_coref
from eventlight.formats.corpora.propbank import read_propbank
from eventlight.formats.corpora.qasrl import read_qasrl
from eventlight.formats.corpora.tdg import read_tdg
from eventlight.names import ORGANISATION, PERSON, PLACE, pronoun
from eventlight.protocols.general_roles import with_general_roles

WIKIEVENTS_TYPES = {"PER": PERSON, "ORG": ORGANISATION, "GPE": PLACE, "LOC": PLACE, "FAC": PLACE}


class Benchmark(NamedTuple):
    """`documents` takes the corpus's folder and a split. `layers` are methods of `scorer.Scorer`."""

    documents: Callable[[Path, str], list[Document]]
    layers: tuple[str, ...]


def in_ecbplus_split(documents: list[Document], split: str) -> list[Document]:
    return [each for each in documents if TOPICS.get(int(each.meta["topic"])) == split]


def ecbplus(folder: Path, split: str) -> list[Document]:
    return [detokenised(each) for each in ECBPlusDataModule().read_splits(folder)[split]]


def eventstoryline(folder: Path, split: str) -> list[Document]:
    """A sentence in which no event is marked was not annotated, so nothing in it is judged."""
    documents = []
    for each in in_ecbplus_split(read(folder, "eventstoryline").documents, split):
        numbers = sorted({each.sentence_index(event.trigger) for event in each.events})
        annotated = replace(each.annotated, spans=tuple(each.sentences[number] for number in numbers))
        documents.append(detokenised(replace(each, annotated=annotated)))
    return documents


def wikinews_questions(folder: Path, split: str) -> list[Document]:
    return [each for each in read_qasrl(folder).splits[split] if each.meta["domain"] == "wikinews"]


def propbank(folder: Path, split: str) -> list[Document]:
    return [with_general_roles(each) for each in read_propbank(folder).splits[split]]


def maven(folder: Path, split: str) -> list[Document]:
    """Every trigger of MAVEN's types is marked, and no other event."""
    splits = {name: read(folder / f"{name}.jsonl").documents for name in {"train", split}}
    types = tuple(sorted({event.type for part in splits.values() for each in part for event in each.events or ()}))
    return [detokenised(replace(each, annotated=replace(each.annotated, event_types=types))) for each in splits[split]]


def matres(folder: Path, split: str) -> list[Document]:
    return MATRESDataModule(train_on="timebank+aquaint").read_splits(folder)[split]


def wikievents(folder: Path, split: str) -> list[Document]:
    """Its entities alone. It does not say which are names, so those are the ones that a sentence capitalises."""
    documents = []
    for each in read_wikievents_coref(folder).splits.get(split, []):
        chains = {tuple(span): number for number, chain in enumerate(each.meta["entity_chains"]) for span in chain}
        starts = {start for start, _ in each.sentences}
        types = {one.span: WIKIEVENTS_TYPES[one.type] for one in each.entities if one.type in WIKIEVENTS_TYPES}
        capitalised = {span for span in types if each.slice(span)[0].isupper() and not pronoun(each.slice(span))}
        names = {each.slice(span) for span in capitalised if span[0] not in starts or " " in each.slice(span)}
        entities = tuple(
            Entity(kind, span, name=text if (text := each.slice(span)) in names else None, chain=chains.get(span, -at))
            for at, (span, kind) in enumerate(sorted(types.items()), start=1)
        )
        no_events = {"events": (), "annotated": Annotated(event_types=()), "meta": {}}
        documents.append(detokenised(replace(each, entities=entities, **no_events)))
    return documents


# By the name of the corpus's folder.
BENCHMARKS = {
    "ecbplus": Benchmark(ecbplus, ("triggers", "clusters")),
    "eventstoryline": Benchmark(eventstoryline, ("causes",)),
    "ecb-ceo": Benchmark(
        lambda folder, split: in_ecbplus_split(read_ecb_ceo(folder).documents, split), ("chain_causes",)
    ),
    "meci": Benchmark(lambda folder, split: read_meci(folder).splits[split], ("causes",)),
    "qasrl-gs": Benchmark(wikinews_questions, ("roles",)),
    "qanom": Benchmark(wikinews_questions, ("roles",)),
    "propbank-ewt": Benchmark(propbank, ("roles", "attributes")),
    "maven": Benchmark(maven, ("types",)),
    "matres": Benchmark(matres, ("order",)),
    "tdg": Benchmark(lambda folder, split: read_tdg(folder).splits[split], ("order",)),
    "gum": Benchmark(lambda folder, split: read_gum_names(folder)[split], ("names",)),
    "wikievents-test": Benchmark(wikievents, ("names",)),
}

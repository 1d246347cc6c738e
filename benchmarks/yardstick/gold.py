"""The yardstick's corpora: which documents of each are dev and test, and which layers they are scored on."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from eventlight.datamodules.ecbplus import TOPICS, ECBPlusDataModule
from eventlight.datamodules.matres import MATRESDataModule
from eventlight.document import Document
from eventlight.formats import read
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpora.ecb_ceo import read_ecb_ceo
from eventlight.formats.corpora.meci import read_meci
from eventlight.formats.corpora.propbank import read_propbank
from eventlight.formats.corpora.qasrl import read_qasrl
from eventlight.formats.corpora.tdg import read_tdg
from eventlight.protocols.general_roles import with_general_roles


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
}

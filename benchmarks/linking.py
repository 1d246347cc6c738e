"""Scores the linker across documents on ECB+ and GVC, without gold topics.

python benchmarks/linking.py --data DIR [--split dev] [--model FOLDER] [--study FOLDER]

It prints figures as docs/results/ stores them. With --study, they are those of a study of `coreference/claim` that
kept its models, with each variant's gain over the one before it.
"""

import json
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment

import eventlight
from eventlight.datamodules import AcrossDocumentsDataModule
from eventlight.document import Document
from eventlight.graph import nodes
from eventlight.models.linker.candidates import MemoryInLists
from eventlight.models.linker.shipped import EventLinker, ready_linker
from eventlight.protocols.bundles import CHAIN, bundled
from eventlight.protocols.pairs import keep_events
from eventlight.scoring import LinkingMetric
from eventlight.scoring.bootstrap import paired_bootstrap
from eventlight.tasks.stems import trigger_stems

CORPORA = {"ecbplus": "ECB+", "gvc": "GVC"}
COLUMNS = {"CoNLL F1": "conll", "Without singletons": "no_singletons", "MUC": "muc", "B-cubed": "b_cubed"}
COLUMNS |= {"CEAF-e": "ceaf_e"}
VARIANTS = ("standard", "transfer", "relabeled")


class Split(NamedTuple):
    """One corpus's split, as a bundle and as articles, and its training articles."""

    gold: Document
    articles: list[Document]
    train: list[Document]


def read(data: AcrossDocumentsDataModule, corpus: str, split: str) -> Split:
    own = data.articles(corpus)
    return Split(bundled(corpus, data.with_predictions(own[split])), own[split], own["train"])


def scores(predicted: Document, gold: Document) -> dict[str, float]:
    found = LinkingMetric.scores(LinkingMetric().count(predicted, gold))
    return {column: found[f"linking/{name}_f1"] for column, name in COLUMNS.items()}


def from_bare_text(documents: Sequence[Document], train: Sequence[Document]) -> list[Document]:
    """The ready model's events in the sentences that ECB+ marks. GVC marks every sentence but only one subject's
    events, so there it is those whose stems are among its training triggers."""
    stems = {trigger_stems(each, event) for each in train for event in each.events or ()}
    bare = [Document(each.id, each.text, each.date, each.annotated.spans or each.sentences) for each in documents]
    return [
        found
        if gold.annotated.spans
        else keep_events(found, lambda event, found=found: trigger_stems(found, event) in stems)
        for found, gold in zip(eventlight.load()(bare), documents, strict=True)
    ]


def as_collected(documents: Sequence[Document], linker: EventLinker) -> Document:
    """As a collection links them: the documents' own clusters stay whole, and join stored events."""
    memory, events, owners = MemoryInLists(), 0, []
    for document in documents:
        groups = [[event.id for event in group] for group in nodes(document).values()]
        profile = linker.profile(document, groups)
        matches = linker.link(profile, memory)
        own = [found[0].event if found else (events := events + 1) for found in matches]
        memory.add(profile, own)
        for place, found in enumerate(matches):
            merged = {match.event for match in found}
            for each in memory.joined if len(merged) > 1 else ():
                each[:] = [own[place] if event in merged else event for event in each]
        owners.append({name: place for place, group in enumerate(groups) for name in group})
    named = [
        replace(one, events=[replace(event, meta={CHAIN: joined[places[event.id]]}) for event in one.events or ()])
        for one, places, joined in zip(documents, owners, memory.joined, strict=True)
    ]
    return bundled("collected", named)


def of_model(splits: Sequence[Split], linker: EventLinker) -> dict[str, dict[str, float]]:
    figures, baseline = {}, linker.task.floor([], [])
    for gold, articles, train in splits:
        name, found = CORPORA[gold.id], from_bare_text(articles, train)
        for mentions, bundle in (("gold mentions", gold), ("bare text", bundled(gold.id, found))):
            stripped = linker.task.strip(bundle)
            figures[f"{name}, {mentions}: linker"] = scores(linker.network.predict([stripped])[0], gold)
            figures[f"{name}, {mentions}: same stem"] = scores(baseline(stripped), gold)
        figures[f"{name}, bare text: linker, on the ready model's clusters"] = scores(as_collected(found, linker), gold)
    return figures


def counts_by_topic(predicted: Document, gold: Document, topics: Sequence[str]) -> np.ndarray:
    """MUC's, B-cubed's and CEAF-e's counts, shaped (topics, 3, 2, 2). A chain has its first mention's topic."""
    sides = gold.cluster_leaders(), predicted.cluster_leaders()
    leaders = [sorted(set(side.values())) for side in sides]
    places = [{leader: place for place, leader in enumerate(own)} for own in leaders]
    shared = np.zeros(list(map(len, leaders)))
    for (key, response), count in Counter((sides[0][name], sides[1][name]) for name in sides[0]).items():
        shared[places[0][key], places[1][response]] = count
    similarity, aligned = 2 * shared / (shared.sum(1)[:, None] + shared.sum(0)), np.zeros_like(shared)
    best = linear_sum_assignment(similarity, maximize=True)
    aligned[best] = similarity[best]
    names = sorted(set(topics))
    counts = np.zeros((len(names), 3, 2, 2))
    for side, (table, matched) in enumerate(((shared, aligned), (shared.T, aligned.T))):
        sizes, homes = table.sum(1), [names.index(topics[int(each.partition(":")[0])]) for each in leaders[side]]
        ratios = [
            [sizes - (table > 0).sum(1), sizes - 1],
            [(table**2).sum(1) / sizes, sizes],
            [matched.sum(1), sizes**0],
        ]
        np.add.at(counts[:, :, side], homes, np.moveaxis(ratios, 2, 0))
    return counts


def conll_f1(counts: np.ndarray) -> float:
    recall, precision = (counts[..., 0] / counts[..., 1]).T
    return float((2 * precision * recall / (precision + recall)).mean())


@torch.no_grad()
def of_study(splits: Sequence[Split], folder: Path) -> dict[str, dict[str, float]]:
    golds, task = [each.gold for each in splits], EventLinker.load(next(folder.glob("*/*/model"))).task
    topics = [[each.meta["topic"] for each in split.articles] for split in splits]
    batches = [task.collate(list(task.rows([gold], targets=False))) for gold in golds]
    figures, counts = {}, {}
    for variant in VARIANTS:
        runs = []
        for model in sorted(folder.glob(f"{variant}/*/model")):
            network = EventLinker.load(model).network
            linked = [
                network.annotate([one], batch, network.thresholds)[0] for one, batch in zip(golds, batches, strict=True)
            ]
            runs.append(list(map(counts_by_topic, linked, golds, topics)))
        counts[variant] = np.array(list(map(np.concatenate, runs)))
        own = {CORPORA[gold.id]: [conll_f1(run[place].sum(0)) for run in runs] for place, gold in enumerate(golds)}
        both = [conll_f1(run.sum(0)) for run in counts[variant]]
        figures[variant] = {name: np.mean(each) for name, each in own.items()}
        figures[variant] |= {"Both": np.mean(both), "Standard deviation": np.std(both, ddof=1)}
    for before, variant in pairwise(VARIANTS):
        gain = paired_bootstrap(counts[before], counts[variant], conll_f1)
        figures[variant] |= {"Gain": gain.difference, "From": gain.low, "To": gain.high}
    return figures


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="has the folders ecbplus and gvc")
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--model", help="in the place of the shipped linker")
    parser.add_argument("--study", type=Path)
    options = parser.parse_args()
    parts = [read(AcrossDocumentsDataModule(options.data), corpus, options.split) for corpus in CORPORA]
    if options.study:
        measured = of_study(parts, options.study)
    else:
        measured = of_model(parts, EventLinker.load(options.model) if options.model else ready_linker())
    command = f"python benchmarks/linking.py --data DIR --split {options.split}" + " --study runs/linking" * bool(
        options.study
    )
    rounded = {row: {name: round(float(value), 3) for name, value in own.items()} for row, own in measured.items()}
    json.dump({"command": command, "figures": rounded}, sys.stdout, indent=2)

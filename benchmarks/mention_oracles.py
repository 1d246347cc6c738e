"""Where a coreference run loses its score from bare text: its dev score with one part at a time swapped for the gold.

python benchmarks/mention_oracles.py RUN_DIR
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import eventlight
from eventlight import Document
from eventlight.formats import iter_jsonl
from eventlight.scoring.coreference import CoreferenceMetric
from eventlight.tasks.linking import same_stem


def with_gold_links(predicted: Document, gold: Document) -> Document:
    leaders, chains = gold.cluster_leaders(), defaultdict(list)
    chain_at = {event.trigger: leaders[event.id] for event in gold.events or ()}
    for event in predicted.events or ():
        chains[chain_at.get(event.trigger, event.trigger)].append(event.id)
    return replace(predicted, clusters=[each for each in chains.values() if len(each) > 1], cluster_scores=None)


def main(run: Path) -> None:
    network = eventlight.load(run).models[0].network
    gold = list(iter_jsonl(run / "predictions" / "dev.gold.jsonl"))
    network = network.with_task(network.task.changed(given_mentions=False))
    found = network.predict([network.task.strip(each) for each in gold])
    network.settings = replace(network.settings, mention_threshold=None)
    by_word = network.predict([network.task.strip(each) for each in gold])
    print("Dev | Mean F1 | Mention F1")
    for name, documents, typed in (
        ("as predicted", found, True),
        ("each word's likeliest label", by_word, True),
        ("same-stem links", [same_stem(replace(each, cluster_scores=None)) for each in found], True),
        ("gold links", list(map(with_gold_links, found, gold)), True),
        ("gold types", found, False),
    ):
        metric = CoreferenceMetric(typed)
        scores = metric.scores(sum(map(metric.count, documents, gold)))
        print(name, *(f"{scores[f'coreference/{each}_f1']:.3f}" for each in ("avg", "mention")), sep=" | ")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

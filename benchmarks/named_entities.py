"""A coreference run's pair scores, by how many of a pair's two mentions name a time, a place or a person.

python benchmarks/named_entities.py RUN_DIR

A mention names one if the spaCy pipeline finds such an entity in the window that the model reads.
"""

import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import eventlight
from eventlight import Document
from eventlight.encoding.tagging import entity_kind, with_tags
from eventlight.formats import iter_jsonl
from eventlight.mining.rules import Mention

KINDS = {"DATE", "LOCATION", "PERSON"}


def links(document: Document) -> set[frozenset[str]]:
    return {frozenset(pair) for cluster in document.clusters or () for pair in combinations(cluster, 2)}


def main(run: Path) -> None:
    task, counts = eventlight.load(run).models[0].task, [Counter[str]() for _ in range(3)]
    gold = list(iter_jsonl(run / "predictions" / "test.gold.jsonl"))
    tagged = with_tags(gold, task.spacy_pipeline, [list(each.sentences or ()) for each in gold])
    for document, predicted in zip(tagged, iter_jsonl(run / "predictions" / "test.jsonl"), strict=True):
        windows = {each.id: Mention.cut(document, each.trigger, task.window) for each in task.mentions(document)}
        named = {name for name, each in windows.items() if KINDS & {entity_kind(label) for label, *_ in each.entities}}
        true, found = links(document), links(predicted)
        for pair in map(frozenset, combinations(windows, 2)):
            counts[len(pair & named)].update(
                pairs=1, true=int(pair in true), found=int(pair in found), both=int(pair in true and pair in found)
            )
    print("Mentions that name one | Pairs | Precision | Recall | F1 | F1 of linking all")
    for number, each in enumerate(counts):
        pairs, true, found, both = (each[name] for name in ("pairs", "true", "found", "both"))
        shares = (both, found), (both, true), (2 * both, true + found), (2 * true, true + pairs)
        print(number, f"{pairs:,}", *(f"{part / max(whole, 1):.3f}" for part, whole in shares), sep=" | ")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

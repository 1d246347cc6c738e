"""How often the type of an event in news is right, from bare text, and how often it is `other`.

python benchmarks/type_precision.py CORPORA dev [--model ready] [--mistakes]

A predicted event is judged if its trigger overlaps a model-labelled one. Precision is over the judged events whose
predicted type is not `other`. The share of `other` is over all predicted events. The baseline gives each of the same
triggers the commonest type of its word in the training labels, and `other` to a word that they lack.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import eventlight
from eventlight.datamodules.general_corpora import GENERAL_CORPORA
from eventlight.datamodules.news_types import type_labels
from eventlight.datamodules.sources import corpus_folder
from eventlight.document import OTHER, Document, Event
from eventlight.errors import EventlightError
from eventlight.formats.own_files import read_jsonl

# Only these have dev and test labels.
CORPORA = ("wikinews", "ecbplus", "tdg")


def labelled_news(root: Path | None) -> dict[str, list[Document]]:
    """By split, documents whose events are the labelled triggers. Each ends with its last labelled sentence."""
    folders = {name: corpus_folder(name, root) for name in CORPORA}
    articles = {each.id: replace(each, sentences=None) for each in read_jsonl(folders["wikinews"]).documents}
    read = {name: GENERAL_CORPORA[name].read(folders[name]) for name in CORPORA}
    documents = {(name, each.id): each for name in CORPORA for part in read[name].values() for each in part}
    splits = defaultdict(list)
    for (corpus, name), labels in type_labels().items():
        if corpus not in CORPORA:
            continue
        document = articles.get(name) if labels.characters else documents.get((corpus, name))
        types = labels.of(document) if document else {}
        if labels.split != "train" and len(types) < sum(map(len, labels.sentences.values())):
            raise EventlightError(f'{folders[corpus]} lacks the document "{name}" as it was labelled.')
        if types:
            end = labels.characters or document.sentences[document.sentence_index(max(types))][1]
            events = [Event(f"e{number}", kind, span) for number, (span, kind) in enumerate(types.items())]
            splits[labels.split].append(Document(f"{corpus}/{name}", document.text[:end], events=events))
    return splits


def commonest_types(train: Iterable[Document]) -> Callable[[Document], Document]:
    """The baseline, as a function that types a document's events."""
    counts = defaultdict(Counter)
    for document in train:
        for event in document.events:
            counts[document.slice(event.trigger).lower()][event.type] += 1
    types = {word: own.most_common(1)[0][0] for word, own in counts.items()}

    def retyped(document: Document) -> Document:
        events = [replace(e, type=types.get(document.slice(e.trigger).lower(), OTHER)) for e in document.events or ()]
        return replace(document, events=events)

    return retyped


def judged(gold: Sequence[Document], predicted: Sequence[Document]) -> Iterator[tuple[str, str, str]]:
    """The words, the predicted type and the label of each typed event whose trigger overlaps a labelled one."""
    for labelled, document in zip(gold, predicted, strict=True):
        for event in document.events or ():
            start, end = event.trigger
            shared = [(min(end, e.trigger[1]) - max(start, e.trigger[0]), e.type) for e in labelled.events]
            characters, label = max(shared)
            if characters > 0 and event.type != OTHER:
                yield document.slice(event.trigger), event.type, label


def scores(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, float]:
    right = [kind == label for _, kind, label in judged(gold, predicted)]
    kinds = [event.type for document in predicted for event in document.events or ()]
    return {
        "precision": sum(right) / max(len(right), 1),
        "other": kinds.count(OTHER) / max(len(kinds), 1),
        "judged": len(right),
        "events": len(kinds),
    }


def measure(news: dict[str, list[Document]], split: str, predicted: Sequence[Document]) -> dict[str, dict[str, float]]:
    """`predicted` is a model's output for the texts of `news[split]`, in their order."""
    baseline = list(map(commonest_types(news["train"]), predicted))
    return {"model": scores(news[split], predicted), "baseline": scores(news[split], baseline)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("root", type=Path, help=f"a folder that has the folders {', '.join(CORPORA)}")
    parser.add_argument("splits", nargs="+", choices=["dev", "test"])
    parser.add_argument("--model", default="ready")
    parser.add_argument("--mistakes", action="store_true", help="list the commonest wrong types")
    options = parser.parse_args()
    news, extract = labelled_news(options.root), eventlight.load(options.model)
    for split in options.splits:
        predicted = extract([document.text for document in news[split]])
        print(json.dumps({"split": split, **measure(news, split, predicted)}))
        if options.mistakes:
            wrong = Counter(
                (words.lower(), kind, label) for words, kind, label in judged(news[split], predicted) if kind != label
            )
            for (words, kind, label), count in wrong.most_common(30):
                print(f"{count} {words}: {kind}, labelled {label}")


if __name__ == "__main__":
    main()

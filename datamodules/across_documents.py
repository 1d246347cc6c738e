"""Corpora whose chains cross documents: ECB+, the Gun Violence Corpus (Vossen et al. 2018) and the user's own."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from eventlight.datamodules.base import SPLITS, DocumentDataModule
from eventlight.datamodules.ecbplus import ECBPlusDataModule, ecbplus_splits
from eventlight.datamodules.jsonl import JSONLDataModule
from eventlight.document import UNTYPED, Document, Event
from eventlight.encoding.cache import cached, digest
from eventlight.errors import EventlightError, located
from eventlight.extraction.loading import load
from eventlight.files import cache_folder, read_json
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.jsonl import iter_jsonl, write_jsonl
from eventlight.protocols.bundles import CHAIN, bundled
from eventlight.protocols.folds import mixed
from eventlight.protocols.pairs import judged_only

ECBPLUS, WIKINEWS, CHAINS_FILE = "ecbplus", "wikinews/articles.jsonl", "cross-document-chains.json"


class AcrossDocumentsDataModule(DocumentDataModule):
    """Each split of each corpus is one bundle of articles, in an order that tells nothing of their topics.

    Args:
        root: A folder that has a folder for each corpus. ECB+ is downloaded if it is not there.
        corpora: "ecbplus", or folders with train.jsonl, dev.jsonl and test.jsonl. Their chains across documents are
            named in each event's `meta.chain`, or listed in cross-document-chains.json. By default, the root itself.
        annotator: The model that predicts the mentions' types, arguments and dates, as it will when the linker is in
            use. With null, the linker reads the corpus's own.
        batch_size: Articles in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "across-documents"

    def __init__(
        self,
        root: str | Path | None = None,
        corpora: Sequence[str] = (".",),
        annotator: str | None = "ready",
        batch_size: int = 8,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.corpora, self.annotator = sorted(corpora), annotator

    def locate(self) -> Path:
        return self.root or cache_folder() / "corpora"

    def articles(self, corpus: str) -> dict[str, list[Document]]:
        """A corpus's own documents, by split, in the order in which they are linked."""
        folder = self.locate() / corpus
        if corpus == ECBPLUS:
            assert ECBPlusDataModule.download
            splits = ecbplus_splits(folder if self.root and folder.exists() else ECBPlusDataModule.download.fetch())
        else:
            splits = _with_listed_chains(JSONLDataModule(folder).read_splits(folder), folder / CHAINS_FILE)
        named = {split: {each.id: each for each in own if each.events is not None} for split, own in splits.items()}
        return {split: [self._as_prose(own[name]) for name in mixed(own)] for split, own in named.items()}

    def _as_prose(self, document: Document) -> Document:
        document = self.with_sentences(document)
        return judged_only(detokenised(document) if document.tokens else document)

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        splits: dict[str, list[Document]] = {name: [] for name in SPLITS}
        for corpus in self.corpora:
            for split, documents in self.articles(corpus).items():
                with located(f"the {split} split of {root / corpus}, whose articles are joined into one document"):
                    splits[split].append(bundled(corpus, self.with_predictions(documents)))
        return splits

    def with_predictions(self, documents: list[Document]) -> list[Document]:
        """With the annotator's types, arguments and dates on their own triggers."""
        if self.annotator is None:
            return documents
        pipeline, asked = load(self.annotator, keep_events=True), list(map(_bare_mentions, documents))

        def write(folder: Path) -> None:
            write_jsonl(pipeline.stream(asked), folder / "documents.jsonl")

        predicted = iter_jsonl(cached("annotated", [pipeline.digest, digest(asked)], write) / "documents.jsonl")
        return list(map(_with_gold_chains, predicted, documents))

    def unlabeled_news(self) -> Path:
        """Wikinews and the text of ECB+'s training articles, unless the root has news of its own."""
        if (own := super().unlabeled_news()).exists() or not (wikinews := self.locate() / WIKINEWS).exists():
            return own
        news = [Document(each.id, each.text, each.date) for each in iter_jsonl(wikinews)]
        news += _dated_by_story(self.articles(ECBPLUS)["train"]) if ECBPLUS in self.corpora else []
        return cached("news", digest(news), lambda folder: write_jsonl(news, folder / "news.jsonl")) / "news.jsonl"

    def split_protocol(self) -> dict[str, Any]:
        return {"split": f"those of {' and '.join(self.corpora)}, without their topics", "annotator": self.annotator}


def _with_listed_chains(splits: dict[str, list[Document]], file: Path) -> dict[str, list[Document]]:
    if not file.exists():
        return splits
    try:
        chains = [chain for own in read_json(file).values() for chain in own]
        named = {(article, event): f"listed {at}" for at, chain in enumerate(chains) for article, event in chain}
    except (AttributeError, TypeError, ValueError):
        layout = '{"train": [[["DOCUMENT ID", "EVENT ID"], ...], ...], "dev": ...}'
        raise EventlightError(f"{file} does not list each split's chains. Expected {layout}.") from None

    def with_chain(document: Document, event: Event) -> Event:
        chain = named.pop((document.id, event.id), None)
        return event if chain is None else replace(event, meta={**event.meta, CHAIN: chain})

    splits = {
        split: [replace(one, events=one.events and tuple(with_chain(one, each) for each in one.events)) for one in own]
        for split, own in splits.items()
    }
    for article, event in named:
        raise EventlightError(f'{file} names event "{event}" of document "{article}", which no split has. Remove it.')
    return splits


def _bare_mentions(document: Document) -> Document:
    """The triggers alone, and only their sentences to read."""
    events = tuple(Event(each.id, UNTYPED, each.trigger, parts=each.parts) for each in document.events or ())
    homes = {document.sentence_index(event.trigger) for event in events}
    sentences = tuple(span for number, span in enumerate(document.sentences or ()) if number in homes)
    return Document(document.id, document.text, document.date, sentences, events=events)


def _with_gold_chains(predicted: Document, gold: Document) -> Document:
    found = {event.id: event for event in predicted.events or ()}
    return replace(gold, events=tuple(replace(found[event.id], meta=event.meta) for event in gold.events or ()))


def _dated_by_story(documents: Sequence[Document]) -> list[Document]:
    """ECB+ has no dates. Each topic has two incidents, so mining is told that incidents lie a year apart."""
    stories = [(each.meta["topic"], each.id.endswith("plus")) for each in documents]
    days = {story: date(1900, 1, 1) + timedelta(365 * number) for number, story in enumerate(sorted(set(stories)))}
    return [Document(each.id, each.text, str(days[story])) for each, story in zip(documents, stories, strict=True)]

"""Several corpora as one, each with a weight."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from eventlight.datamodules.base import SPLITS, DocumentDataModule
from eventlight.datamodules.general_corpora import GENERAL_CORPORA
from eventlight.datamodules.jsonl import JSONLDataModule
from eventlight.datamodules.news_corpora import NEWS_CORPORA, WRITTEN
from eventlight.datamodules.sources import corpus_folder
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.files import cache_folder
from eventlight.protocols.folds import mixed


class MixedDataModule(DocumentDataModule):
    """Trains on several corpora at once. Each teaches only what its documents say that they annotate.

    Args:
        root: A folder that has a folder for each corpus. A public corpus that is not there is downloaded.
        weights: For each corpus, how often its training documents are read in an epoch. 0.5 reads a fixed half of
            them, and 0 leaves the corpus out. A name other than those of the ready model's corpora is a folder of your
            own train.jsonl, dev.jsonl and test.jsonl.
        dev_words: Keep only about this many words of each corpus's dev part, so that validation is quick.
        batch_size: Passages in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "mixed"

    def __init__(
        self,
        root: str | Path | None = None,
        weights: dict[str, float] | None = None,
        dev_words: int | None = None,
        batch_size: int = 16,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.weights, self.dev_words = {name: weight for name, weight in (weights or {}).items() if weight}, dev_words
        if min(self.weights.values(), default=0) <= 0 or (dev_words is not None and dev_words < 1):
            raise EventlightError(
                "weights needs a corpus and cannot be negative, as in {ecbplus: 2, mine: 1}. dev_words is at least 1."
            )

    def locate(self) -> Path:
        return self.root or cache_folder() / "corpora"

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        splits: dict[str, list[Document]] = {name: [] for name in SPLITS}
        # By name, so that the order of a recipe's keys changes nothing.
        for corpus, weight in sorted(self.weights.items()):
            read = self._read(corpus, root)
            train, dev, test = (_labelled(corpus, read.get(name, [])) for name in SPLITS)
            splits["train"] += islice(cycle(train), round(weight * len(train)))
            splits["dev"] += _first_words(dev, self.dev_words)
            splits["test"] += test
        return splits

    def _read(self, corpus: str, root: Path) -> dict[str, list[Document]]:
        if corpus in WRITTEN:
            return {"train": WRITTEN[corpus]()}
        if known := (GENERAL_CORPORA | NEWS_CORPORA).get(corpus):
            return known.read(corpus_folder(known.source or corpus, self.root))
        if not (root / corpus).is_dir():
            raise EventlightError(
                f'"{corpus}" has no download, and there is no folder {root / corpus}. '
                "Pass the folder that holds it as --data.root, or set its weight to 0."
            )
        return JSONLDataModule().read_splits(root / corpus)

    def split_protocol(self) -> dict[str, Any]:
        return {"split": "each corpus's own", "weights": self.weights, "dev_words": self.dev_words}


def _labelled(corpus: str, documents: Sequence[Document]) -> list[Document]:
    """Each with its corpus's name, in a fixed order that looks random."""
    named = {f"{corpus}/{document.id}": document for document in documents}
    return [replace(named[name], id=name, meta={**named[name].meta, "corpus": corpus}) for name in mixed(named)]


def _first_words(documents: list[Document], words: int | None) -> list[Document]:
    total = 0
    for count, document in enumerate(documents, start=1):
        if words is not None and (total := total + len(document.text.split())) >= words:
            return documents[:count]
    return documents

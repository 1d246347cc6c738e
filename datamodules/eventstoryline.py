"""EventStoryLine (Caselli and Vossen 2017): causal relations in news on 22 topics."""

from pathlib import Path
from typing import Any, Literal

from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.downloads import Download
from eventlight.document import Document
from eventlight.formats.corpora.eventstoryline import read_eventstoryline
from eventlight.protocols.folds import fold_members, mixed
from eventlight.protocols.pairs import keep_events, undirected
from eventlight.reading.paths import natural_order

SOURCES = {"": "tommasoc80/EventStoryLine/46edefee5e82e0917b823abe0a18bf8c7770f15c"}
DEV_TOPICS = ("37", "41")
FILTERED_CLASSES = ("ASPECTUAL", "CAUSATIVE", "PERCEPTION", "REPORTING")


class EventStoryLineDataModule(DocumentDataModule):
    """Topics 37 and 41 are dev, and the other twenty make five folds.

    Args:
        root: A checkout of the corpus. Without it, the files are downloaded.
        fold: The test fold, from 0 to 4.
        fold_by: "topic" tests on unseen topics. "document" mixes a topic's documents, as peers' released code does.
        events: "filtered" leaves out aspectual, causative, perception and reporting events.
        directed: Whether cause and effect must be told apart. The literature does not ask that.
        version: Most papers use "v0.9". "v1.5" is a revised annotation of the same documents.
        batch_size: Documents in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "eventstoryline"
    folds = 5
    download = Download(corpus, SOURCES)

    def __init__(
        self,
        root: str | Path | None = None,
        fold: int = 0,
        fold_by: Literal["topic", "document"] = "topic",
        events: Literal["filtered", "all"] = "filtered",
        directed: bool = False,
        version: Literal["v0.9", "v1.5"] = "v0.9",
        batch_size: int = 1,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.fold, self.fold_by, self.events, self.directed = fold, fold_by, events, directed
        self.version = version

    def locate(self) -> Path:
        if self.root is None and self.version == "v1.5":
            return Download("eventstoryline-1.5", SOURCES).fetch()
        return super().locate()

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        documents = read_eventstoryline(root, self.version).documents
        if self.events == "filtered":
            documents = [
                keep_events(each, lambda event: not event.type.endswith(FILTERED_CLASSES)) for each in documents
            ]
        if not self.directed:
            documents = [undirected(document) for document in documents]
        rest = [document for document in documents if document.meta["topic"] not in DEV_TOPICS]
        names = {self._unit(document) for document in rest}
        order = sorted(names, key=natural_order) if self.fold_by == "topic" else mixed(names)
        tested = fold_members(order, self.fold, self.folds)
        return {
            "train": [document for document in rest if self._unit(document) not in tested],
            "dev": [document for document in documents if document.meta["topic"] in DEV_TOPICS],
            "test": [document for document in rest if self._unit(document) in tested],
        }

    def _unit(self, document: Document) -> str:
        return document.meta["topic"] if self.fold_by == "topic" else document.id

    def split_protocol(self) -> dict[str, Any]:
        split = f"{self.folds} folds by {self.fold_by}; dev is topics 37 and 41"
        version = {} if self.version == "v0.9" else {"version": self.version}
        return {"split": split, "fold": self.fold, "events": self.events, "candidates": "all pairs", **version}

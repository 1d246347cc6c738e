"""MAVEN (Wang et al. 2020) and MAVEN-ERE (Wang et al. 2022): events of 168 types in Wikipedia, and their relations."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.events import EventDataModule
from eventlight.document import Document
from eventlight.formats.corpora.maven import RELATION_TYPES, read_maven, read_maven_ere
from eventlight.formats.corpus import Corpus
from eventlight.protocols.folds import split_documents
from eventlight.reading.paths import named_file

SPLIT = "test is valid.jsonl; dev is a tenth of train.jsonl, by a hash of the ids"


def _splits(root: Path, read: Callable[[Path], Corpus]) -> dict[str, list[Document]]:
    layout = "the corpus's unpacked release, with train.jsonl and valid.jsonl"
    files = [named_file(root, f"{name}.jsonl", layout) for name in ("train", "valid")]
    train, test = (read(file).documents for file in files)
    return split_documents(train, dev=0.1, test=0, seed=0) | {"test": test}


class MAVENDataModule(EventDataModule):
    """`root` is the folder with train.jsonl, a tenth of which is dev, and valid.jsonl, which is test.

    The labels of the corpus's own test file are hidden.
    """

    corpus = "maven"

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        return _splits(root, read_maven)

    def split_protocol(self) -> dict[str, Any]:
        return {"split": SPLIT, "candidates": "every word, not the listed ones"}


class MAVENEREDataModule(DocumentDataModule):
    """The labels of the corpus's test file are hidden. So its validation file is test, and a tenth of train is dev.

    Args:
        root: The folder with train.jsonl and valid.jsonl.
        relations: The relations that the documents keep. They always keep their chains.
        batch_size: Documents in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "maven-ere"

    def __init__(
        self,
        root: str | Path | None = None,
        relations: Literal["all", "causal", "temporal", "subevent", "none"] = "all",
        batch_size: int = 1,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.relations = relations

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        return {name: list(map(self._filtered, split)) for name, split in _splits(root, read_maven_ere).items()}

    def _filtered(self, document: Document) -> Document:
        if self.relations == "all" or document.relations is None:
            return document
        kept = RELATION_TYPES.get(self.relations, ())
        relations = tuple(link for link in document.relations if link.type in kept)
        return replace(document, relations=relations, annotated=replace(document.annotated, relation_types=kept))

    def split_protocol(self) -> dict[str, Any]:
        return {"split": SPLIT, "relations": self.relations, "candidates": "all pairs of event mentions, without times"}

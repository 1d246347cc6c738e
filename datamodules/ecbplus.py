"""ECB+ (Cybulska and Vossen 2014): event coreference in news on 43 topics."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.downloads import Download
from eventlight.document import Document
from eventlight.formats.corpora.ecbplus import read_ecbplus
from eventlight.protocols.pairs import judged_only

TOPICS = dict.fromkeys((2, 5, 12, 18, 21, 23, 34, 35), "dev") | dict.fromkeys(range(36, 46), "test")


class ECBPlusDataModule(DocumentDataModule):
    """The usual split by topic, on the validated sentences, with chains within documents.

    Args:
        root: The folder ECB+_LREC2014. Without it, the files are downloaded.
        batch_size: Documents in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "ecbplus"
    download = Download(
        corpus, {"": "tommasoc80/EventStoryLine/46edefee5e82e0917b823abe0a18bf8c7770f15c/ECB+_LREC2014"}
    )

    def __init__(self, root: str | Path | None = None, batch_size: int = 4, num_workers: int = 0) -> None:
        super().__init__(root, batch_size, num_workers)

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        return {name: list(map(_without_chain_ids, documents)) for name, documents in ecbplus_splits(root).items()}

    def split_protocol(self) -> dict[str, Any]:
        return {"split": "dev is topics 2, 5, 12, 18, 21, 23, 34 and 35; test is 36 to 45", "sentences": "validated"}


def ecbplus_splits(root: Path) -> dict[str, list[Document]]:
    splits: dict[str, list[Document]] = {"train": [], "dev": [], "test": []}
    for document in filter(lambda each: each.annotated.spans, read_ecbplus(root).documents):
        splits[TOPICS.get(int(document.meta["topic"]), "train")].append(judged_only(document))
    return splits


def _without_chain_ids(document: Document) -> Document:
    """Stored runs know their data by a digest of documents without them."""
    return replace(document, events=tuple(replace(event, meta={}) for event in document.events or ()))

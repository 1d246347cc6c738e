"""Causal-TimeBank (Mirza et al. 2014): explicit causal links in TimeBank's news."""

from pathlib import Path
from typing import Any, Literal

from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.downloads import Download
from eventlight.document import Document
from eventlight.formats.corpora.causal_timebank import read_causal_timebank
from eventlight.protocols.folds import fold_members, mixed
from eventlight.protocols.pairs import undirected, within_sentences


class CausalTimeBankDataModule(DocumentDataModule):
    """Ten folds by document. Dev is the fold after the test fold, and the other eight train.

    Args:
        root: The CAT archive, a folder that holds it, or its files. Without it, the archive is downloaded.
        fold: The test fold, from 0 to 9.
        pairs: "sentence" asks about same-sentence pairs only, which hold 298 of the 318 links.
        directed: Whether cause and effect must be told apart. The literature does not ask that.
        batch_size: Documents in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "causal-timebank"
    folds = 10
    download = Download(corpus, {"": "paramitamirza/Causal-TimeBank/43b593a6bb0dde2dc2e4da7a07bb174f2f7c06ad"})

    def __init__(
        self,
        root: str | Path | None = None,
        fold: int = 0,
        pairs: Literal["sentence", "all"] = "sentence",
        directed: bool = False,
        batch_size: int = 1,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.fold, self.pairs, self.directed = fold, pairs, directed

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        documents = read_causal_timebank(root).documents
        if self.pairs == "sentence":
            documents = [within_sentences(document) for document in documents]
        if not self.directed:
            documents = [undirected(document) for document in documents]
        order = mixed(document.id for document in documents)
        test, dev = (fold_members(order, fold, self.folds) for fold in (self.fold, (self.fold + 1) % self.folds))
        members = {"train": set(order) - test - dev, "dev": dev, "test": test}
        return {split: [each for each in documents if each.id in ids] for split, ids in members.items()}

    def split_protocol(self) -> dict[str, Any]:
        return {
            "split": f"{self.folds} folds by document; dev is the next fold",
            "fold": self.fold,
            "candidates": "same-sentence pairs" if self.pairs == "sentence" else "all pairs",
        }

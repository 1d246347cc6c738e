"""FewFC's five base event types."""

from pathlib import Path
from typing import Any

from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.downloads import Download
from eventlight.document import Document
from eventlight.formats.corpora.fewfc import read_fewfc
from eventlight.protocols.folds import split_documents, without_texts_of
from eventlight.reading.paths import named_file

LAYOUT = "FewFC's folder rearranged, with train_base.json and test_base.json"


class FewFCDataModule(DocumentDataModule):
    """FewFC (Zhou et al. 2021): pledges, investments, share transfers, reductions and lawsuits in Chinese news.

    The test set is whole. Training sentences that recur in it are left out, and a tenth of the rest is the dev set.

    Args:
        root: The folder with train_base.json and test_base.json. Without it, the files are downloaded.
        batch_size: Sentences in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "fewfc"
    language = "zh"
    download = Download(corpus, {"": "TimeBurningFish/FewFC/ec6cac90238c04b45d4512a695ee6375fc72af2f/rearranged"})

    def __init__(self, root: str | Path | None = None, batch_size: int = 16, num_workers: int = 0) -> None:
        super().__init__(root, batch_size, num_workers)

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        files = (named_file(root, f"{name}_base.json", LAYOUT) for name in ("train", "test"))
        train, test = (read_fewfc(file).documents for file in files)
        return split_documents(without_texts_of(train, test), dev=0.1, test=0, seed=0) | {"test": test}

    def split_protocol(self) -> dict[str, Any]:
        return {
            "split": "base types; dev is a tenth of train, by a hash of the ids",
            "training texts that recur in test": "left out",
            "arguments": "as annotated",
        }

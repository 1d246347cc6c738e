"""Event corpora in the tokenised formats of other toolkits, PHEE among them."""

from pathlib import Path
from typing import Any

from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.downloads import Download
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.formats import read
from eventlight.protocols.folds import share_of

__all__ = ["PHEEDataModule", "PreprocessedDataModule"]

SPLIT_NAMES = {"train": "train", "dev": "dev", "val": "dev", "valid": "dev", "test": "test"}


class PreprocessedDataModule(DocumentDataModule):
    """A folder whose files' names start with train, dev (or val) and test.

    Args:
        root: The folder.
        format: oneie, textee, dygie, eeqa, nlpcl or wikievents.
        train_share: Train on this share of the training documents: always the same ones, whatever the seed.
        batch_size: Items in an optimiser step: sentences, for event extraction.
        num_workers: Processes that prepare training batches.
    """

    corpus = "preprocessed"

    def __init__(
        self,
        root: str | Path | None = None,
        format: str = "textee",
        train_share: float = 1.0,
        batch_size: int = 28,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.format, self.train_share = format, train_share

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        splits: dict[str, list[Document]] = {}
        for name, documents in read(root, self.format).splits.items():
            split = SPLIT_NAMES.get(name.lower().replace("_", ".").partition(".")[0])
            if split in splits:
                raise EventlightError(f"{root} holds more than one {split} file. Leave one of each split there.")
            if split:
                splits[split] = documents
        if missing := [split for split in ("train", "dev") if split not in splits]:
            raise EventlightError(f"{root} holds no {missing[0]} file. Name the files train.*, dev.* and test.*.")
        return splits | {"train": share_of(splits["train"], self.train_share)}

    def split_protocol(self) -> dict[str, Any]:
        return {"split": f"as in the {self.format} files", "train_share": self.train_share, "arguments": "as annotated"}


class PHEEDataModule(PreprocessedDataModule):
    """PHEE (Sun et al. 2022): adverse and therapeutic effects of drugs, in sentences from case reports.

    Args:
        root: The folder data/eeqa of the corpus. Without it, the files are downloaded.
        train_share: Train on this share of the training sentences: always the same ones, whatever the seed.
        batch_size: Sentences in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "phee"
    download = Download(corpus, {"": "ZhaoyueSun/PHEE/41489b08675d0b63a1eb7cd4f2d1946952833eb1/data/eeqa"})

    def __init__(
        self, root: str | Path | None = None, train_share: float = 1.0, batch_size: int = 28, num_workers: int = 0
    ) -> None:
        super().__init__(root, "eeqa", train_share, batch_size, num_workers)

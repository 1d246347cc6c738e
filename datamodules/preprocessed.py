"""Event corpora in the tokenised formats of other toolkits, PHEE and GENEVA among them."""

from pathlib import Path
from typing import Any, Literal

from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.downloads import Download
from eventlight.datamodules.split_lists import listed_ids
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.formats import read
from eventlight.protocols.folds import share_of, without_texts_of
from eventlight.reading.paths import named_file

SPLIT_NAMES = {"train": "train", "dev": "dev", "val": "dev", "valid": "dev", "test": "test"}


class PreprocessedDataModule(DocumentDataModule):
    """A folder whose files' names start with train, dev (or val) and test.

    Args:
        root: The folder.
        format: oneie, textee, dygie, eeqa, nlpcl, wikievents or wikievents-coref.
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
        splits = self._whole_splits(root)
        return splits | {"train": share_of(splits["train"], self.train_share)}

    def _whole_splits(self, root: Path) -> dict[str, list[Document]]:
        splits: dict[str, list[Document]] = {}
        for name, documents in read(root, self.format).splits.items():
            split = SPLIT_NAMES.get(name.lower().replace("_", ".").partition(".")[0])
            if split in splits:
                raise EventlightError(f"{root} holds more than one {split} file. Leave one of each split there.")
            if split:
                splits[split] = documents
        if missing := [split for split in ("train", "dev") if split not in splits]:
            raise EventlightError(f"{root} holds no {missing[0]} file. Name the files train.*, dev.* and test.*.")
        return splits

    def split_protocol(self) -> dict[str, Any]:
        return {"split": f"as in the {self.format} files", "train_share": self.train_share, "arguments": "as annotated"}


class PHEEDataModule(PreprocessedDataModule):
    """PHEE (Sun et al. 2022): adverse and therapeutic effects of drugs, in sentences from case reports.

    Args:
        root: The folder data/eeqa of the corpus. Without it, the files are downloaded.
        train_share: Train on this share of the training sentences: always the same ones, whatever the seed.
        split: The corpus's "own", or "textee": the five splits of the TextEE benchmark, which reports their mean.
        fold: Which of those five, from 0 to 4. Fold 0 is TextEE's split1.
        batch_size: Sentences in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "phee"
    download = Download(corpus, {"": "ZhaoyueSun/PHEE/41489b08675d0b63a1eb7cd4f2d1946952833eb1/data/eeqa"})

    def __init__(
        self,
        root: str | Path | None = None,
        train_share: float = 1.0,
        split: Literal["own", "textee"] = "own",
        fold: int = 0,
        batch_size: int = 28,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, "eeqa", train_share, batch_size, num_workers)
        self.split, self.fold = split, fold
        self.folds = 5 if split == "textee" else 1
        if not 0 <= fold < self.folds:
            raise EventlightError(f"there is no fold {fold}. Pass --data.split textee, and --data.fold from 0 to 4.")

    def _whole_splits(self, root: Path) -> dict[str, list[Document]]:
        splits = super()._whole_splits(root)
        if self.split == "own":
            return splits
        sentences = {sentence.id: sentence for split in splits.values() for sentence in split}
        listed = listed_ids(f"phee-textee{self.fold + 1}")
        if missing := [name for ids in listed.values() for name in ids if name not in sentences]:
            raise EventlightError(
                f"{root} lacks {len(missing):,} sentences of TextEE's splits, such as {missing[0]}. "
                "They need all of PHEE's train.json, dev.json and test.json."
            )
        return {split: [sentences[name] for name in ids] for split, ids in listed.items()}

    def split_protocol(self) -> dict[str, Any]:
        textee = {"split": "TextEE's five splits", "fold": self.fold}
        return super().split_protocol() | (textee if self.split == "textee" else {})


class GENEVADataModule(PreprocessedDataModule):
    """GENEVA (Parekh et al. 2023): 115 event types with FrameNet's roles, on the corpus's own splits.

    Training sentences that recur in val or test are left out.

    Args:
        root: The folder data of the corpus, with train.json, val.json and test.json.
        train_share: Train on this share of the training sentences: always the same ones, whatever the seed.
        batch_size: Sentences in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "geneva"

    def __init__(
        self, root: str | Path | None = None, train_share: float = 1.0, batch_size: int = 28, num_workers: int = 0
    ) -> None:
        super().__init__(root, "textee", train_share, batch_size, num_workers)

    def _whole_splits(self, root: Path) -> dict[str, list[Document]]:
        # By name, because the folder also holds hundreds of files for other protocols.
        layout = "the folder data of github.com/PlusLabNLP/GENEVA, with train.json, val.json and test.json"
        files = [named_file(root, f"{name}.json", layout) for name in ("train", "val", "test")]
        train, dev, test = (read(file, self.format).documents for file in files)
        return {"train": without_texts_of(train, dev + test), "dev": dev, "test": test}

    def split_protocol(self) -> dict[str, Any]:
        split = {"split": "train.json / val.json / test.json", "training texts that recur in dev or test": "left out"}
        return super().split_protocol() | split

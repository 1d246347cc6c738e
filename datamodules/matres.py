"""MATRES (Ning et al. 2018): the order of the start points of verb events in the TempEval-3 news."""

from pathlib import Path
from typing import Any, Literal

from eventlight.datamodules.base import DocumentDataModule
from eventlight.datamodules.downloads import Download
from eventlight.document import Document
from eventlight.formats.corpora.matres import read_matres
from eventlight.protocols.folds import fold_members, mixed

TEXTS = "qiangning/StructTempRel-EMNLP17/d6518a5a79d940d749c95ee5b72830714b132238/data/TempEval3"


class MATRESDataModule(DocumentDataModule):
    """Tests on platinum. Only the listed pairs are asked about, and VAGUE is "no relation".

    Args:
        root: A folder with the three tables and the TempEval-3 texts. Without it, they are downloaded.
        train_on: "timebank" tunes on all of aquaint. "timebank+aquaint" keeps a fixed fifth of aquaint for that.
        batch_size: Documents in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "matres"
    download = Download(
        corpus,
        {
            "TBAQ-cleaned/": f"{TEXTS}/Training/TBAQ-cleaned",
            "te3-platinum/": f"{TEXTS}/Evaluation/te3-platinum",
            "": "CogComp/MATRES/2ca4c8c122899d3a1ea77ef805ed048f06c9047f",
        },
    )

    def __init__(
        self,
        root: str | Path | None = None,
        train_on: Literal["timebank", "timebank+aquaint"] = "timebank",
        batch_size: int = 1,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.train_on = train_on

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        sections = read_matres(root).splits
        train, dev, test = (sections.get(name, []) for name in ("timebank", "aquaint", "platinum"))
        if self.train_on == "timebank+aquaint":
            held_out = fold_members(mixed(document.id for document in dev), 4, 5)
            train = train + [document for document in dev if document.id not in held_out]
            dev = [document for document in dev if document.id in held_out]
        return {"train": train, "dev": dev, "test": test}

    def split_protocol(self) -> dict[str, Any]:
        parts = "timebank / aquaint" if self.train_on == "timebank" else "timebank and 4/5 of aquaint / 1/5 of aquaint"
        return {"split": f"{parts} / platinum", "candidates": "listed pairs; VAGUE is no relation"}

"""TimeBank-Dense (Cassidy et al. 2014): temporal relations between nearby events, in 36 of TimeBank's documents."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from eventlight.datamodules.base import SPLITS, DocumentDataModule
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.formats.corpora.timeml import read_timeml


class TimeBankDenseDataModule(DocumentDataModule):
    """`root` has the corpus's TimeML files in its subfolders train, dev and test.

    Only the listed pairs of events are asked about, and VAGUE is "no relation". A batch's items are documents.
    """

    corpus = "timebank-dense"

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        folders = {name.lower(): documents for name, documents in read_timeml(root).splits.items()}
        if missing := [split for split in SPLITS if split not in folders]:
            raise EventlightError(f"{root / missing[0]} holds no .tml file. Expected the folders train, dev and test.")
        return {split: list(map(_with_one_label_a_pair, folders[split])) for split in SPLITS}

    def split_protocol(self) -> dict[str, Any]:
        return {
            "split": "train / dev / test",
            "candidates": "listed pairs of events, each with its last label; VAGUE is no relation",
        }


def _with_one_label_a_pair(document: Document) -> Document:
    """The files list some pairs twice, often with two labels. VAGUE, which they spell NONE, is then the later one."""
    links = {frozenset((link.source, link.target)): link for link in document.relations or ()}
    relations = tuple(replace(link, type="VAGUE") if link.type == "NONE" else link for link in links.values())
    return replace(document, relations=relations)

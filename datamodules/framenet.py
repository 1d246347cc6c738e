"""FrameNet, with the other sources that teach the schema model to read a description."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from eventlight.datamodules.base import SPLITS, DocumentDataModule
from eventlight.datamodules.frame_lessons import FrameLessons
from eventlight.datamodules.lessons import (
    maven_lessons,
    propbank_lessons,
    sense_lessons,
    written_lessons,
    written_senses,
    written_types,
)
from eventlight.datamodules.sources import corpus_folder
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.protocols.folds import mixed

# One type in this many is kept for dev, and one for test.
HELD_OUT = 30
FOLDERS = {"maven": "maven", "propbank": "propbank-ewt"}


class FrameNetDataModule(DocumentDataModule):
    """Lessons: short documents that define their own types. Dev's and test's types are never trained on.

    Args:
        root: FrameNet 1.7's folder, such as NLTK's `framenet_v17`.
        frames: Training lessons from FrameNet.
        written: Those from the model-written schemas that ship with Eventlight.
        senses: Those from the model-written sentences that have one word in several senses.
        maven: Those from MAVEN.
        propbank: Those from PropBank on the English Web Treebank.
        others: A folder that has `maven` and `propbank-ewt`. One that is not there is downloaded.
        held_out: The most lessons from each of the first three sources in dev, and in test.
        batch_size: Lessons in an optimiser step.
        num_workers: Processes that prepare training batches.
    """

    corpus = "framenet"
    how_to_get = (
        "FrameNet is not downloaded for you. Get it with `python -m nltk.downloader framenet_v17`, "
        "and pass that folder as --data.root."
    )

    def __init__(
        self,
        root: str | Path | None = None,
        frames: int = 1200,
        written: int = 0,
        senses: int = 0,
        maven: int = 0,
        propbank: int = 0,
        others: str | Path | None = None,
        held_out: int = 16,
        batch_size: int = 2,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.lessons = {"frames": frames, "written": written, "senses": senses, "maven": maven, "propbank": propbank}
        self.others, self.held_out = None if others is None else Path(others).expanduser(), held_out
        if min(self.lessons.values()) < 0 or held_out < 1:
            raise EventlightError("a number of lessons cannot be negative, and held_out is at least 1.")

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        readers = {"maven": maven_lessons, "propbank": propbank_lessons}
        folders = {name: corpus_folder(FOLDERS[name], self.others) for name in readers if self.lessons[name]}
        typed = {name: _typed_source(name, root) for name in ("frames", "written", "senses") if self.lessons[name]}
        splits: dict[str, list[Document]] = {split: [] for split in SPLITS}
        for split, documents in splits.items():
            draws = Random(split)
            for source, (names, lessons) in typed.items():
                own = _split(names)[split]
                count = self.lessons[source] if split == "train" else min(self.held_out, len(own))
                documents += _first(lessons(own, draws), count, f"{split}-{source}")
            for source, folder in folders.items() if split == "train" else ():
                documents += _first(readers[source](folder, draws), self.lessons[source], f"{split}-{source}")
        return splits

    def split_protocol(self) -> dict[str, Any]:
        return {"split": f"by type, one in {HELD_OUT} each for dev and test", "lessons": self.lessons}


def _typed_source(source: str, root: Path) -> tuple[list[str], Callable[[Sequence[str], Random], Iterator[Document]]]:
    """The names by which a source is split, and what makes lessons from some of them."""
    if source == "frames":
        frames = FrameLessons(root)
        return [name for name in frames.frames if frames.sentences[name]], frames.lessons
    if source == "senses":
        return list(written_senses()), sense_lessons
    kinds = {kind.name: kind for kind in written_types()}
    return list(kinds), lambda names, draws: written_lessons([kinds[name] for name in names], draws)


def _split(names: Sequence[str]) -> dict[str, list[str]]:
    order, count = mixed(names), max(len(names) // HELD_OUT, 1)
    return {"dev": order[:count], "test": order[count : 2 * count], "train": order[2 * count :]}


def _first(lessons: Iterator[Document], count: int, name: str) -> list[Document]:
    return [replace(each, id=f"{name}-{number}") for number, each in enumerate(islice(lessons, count))]

"""FrameNet, with the other sources that teach the schema model to read a description."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from eventlight.datamodules.base import SPLITS, DocumentDataModule
from eventlight.datamodules.casualty_lessons import casualty_lessons
from eventlight.datamodules.frame_lessons import FrameLessons
from eventlight.datamodules.lessons import (
    maven_lessons,
    propbank_lessons,
    sense_lessons,
    written_lessons,
    written_senses,
    written_types,
)
from eventlight.datamodules.pairing_lessons import pairing_lessons
from eventlight.datamodules.question_lessons import question_lessons
from eventlight.datamodules.sources import corpus_folder
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.protocols.folds import mixed

# One type in this many is kept for dev, and one for test.
HELD_OUT = 30
# The sources that are only trained on: what makes their lessons, and from which corpora.
TRAINING_ONLY: dict[str, tuple[Callable[..., Iterator[Document]], tuple[str, ...]]] = {
    "casualties": (casualty_lessons, ()),
    "pairings": (pairing_lessons, ()),
    "maven": (maven_lessons, ("maven",)),
    "propbank": (propbank_lessons, ("propbank-ewt",)),
    "questions": (question_lessons, ("qanom", "qasrl-gs")),
}


class FrameNetDataModule(DocumentDataModule):
    """Lessons: short documents that define their own types. Dev's and test's types are never trained on.

    Args:
        root: FrameNet 1.7's folder, such as NLTK's `framenet_v17`.
        frames: Training lessons from FrameNet.
        written: Those from the model-written schemas that ship with Eventlight.
        senses: Those from the model-written sentences that have one word in several senses.
        casualties: Those that count the dead and the hurt, put together from model-written phrases.
        pairings: Those whose types pair an action with a kind of thing, made likewise.
        maven: Those from MAVEN.
        propbank: Those from PropBank on the English Web Treebank.
        questions: Those from QANom and QA-SRL.
        others: A folder that has `maven`, `propbank-ewt`, `qanom` and `qasrl-gs`. One that is not there is downloaded.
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
        casualties: int = 0,
        pairings: int = 0,
        maven: int = 0,
        propbank: int = 0,
        questions: int = 0,
        others: str | Path | None = None,
        held_out: int = 16,
        batch_size: int = 2,
        num_workers: int = 0,
    ) -> None:
        super().__init__(root, batch_size, num_workers)
        self.lessons = {"frames": frames, "written": written, "senses": senses, "casualties": casualties}
        self.lessons |= {"pairings": pairings, "maven": maven, "propbank": propbank, "questions": questions}
        self.others, self.held_out = None if others is None else Path(others).expanduser(), held_out
        if min(self.lessons.values()) < 0 or held_out < 1:
            raise EventlightError("a number of lessons cannot be negative, and held_out is at least 1.")

    def read_splits(self, root: Path) -> dict[str, list[Document]]:
        splits: dict[str, list[Document]] = {split: [] for split in SPLITS}
        for source in (source for source, count in self.lessons.items() if count):
            for split, lessons in self._lessons(source, root).items():
                splits[split] += [replace(each, id=f"{split}-{source}-{n}") for n, each in enumerate(lessons)]
        return splits

    def _lessons(self, source: str, root: Path) -> dict[str, Iterator[Document]]:
        """By split. Each has draws of its own, so that more of one source changes no other's lessons."""
        count = self.lessons[source]
        if source in TRAINING_ONLY:
            made, corpora = TRAINING_ONLY[source]
            folders = (corpus_folder(name, self.others) for name in corpora)
            return {"train": islice(made(*folders, Random("train")), count)}
        names, lessons = _typed_source(source, root)
        return {
            split: islice(lessons(own, Random(split)), count if split == "train" else min(self.held_out, len(own)))
            for split, own in _split(names).items()
        }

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

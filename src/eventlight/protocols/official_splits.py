"""Splitting a corpus that may have a dev or a test set of its own, which must stay out of train."""

import re
from collections.abc import Mapping, Sequence

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.protocols.folds import split_documents, without_texts_of

# The words that name them. Platinum is the test set of TempEval-3 and MATRES.
NAMES = {
    "test": {"test", "tests", "testing", "testa", "testb", "testset", "eval", "evaluation", "heldout", "platinum"},
    "dev": {"dev", "devel", "development", "devset", "val", "valid", "validation"},
    "train": {"train", "training", "trainset"},
}


def _role(name: str) -> str | None:
    """The last part of a path that names a split decides: `test-corpus/train` is train."""
    for part in reversed(name.split("/")):
        words = set(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", part).lower()))
        if roles := [role for role, names in NAMES.items() if words & names]:
            return roles[0]
    return None


def official_splits(parts: Mapping[str, Sequence[Document]]) -> dict[str, list[Document]]:
    """The corpus's annotated documents by its own splits, as their `meta` or the names of its parts give them.

    All that is neither dev nor test is "train". A corpus with nothing for train has no splits to keep.
    """
    found: dict[str, list[Document]] = {"train": [], "dev": [], "test": []}
    annotated = [(name, each) for name, documents in parts.items() for each in documents if each.events is not None]
    for name, document in annotated:
        named = "platinum" if document.meta.get("section") == "platinum" else str(document.meta.get("split", ""))
        found[_role(named) or _role(name) or "train"].append(document)
    if sum(map(bool, found.values())) == 1:
        return {"train": [document for _, document in annotated]}
    return {split: documents for split, documents in found.items() if documents or split == "train"}


def completed_splits(
    official: Mapping[str, list[Document]], dev: float, test: float, seed: int
) -> dict[str, list[Document]]:
    """Dev and test as they are, or else drawn from the rest. Copies of their texts are left out."""
    if not (0 < dev < 1 and 0 <= test < 1 - dev):
        raise EventlightError("--dev is above 0, --test at least 0, and together they are under 1 (0.1 is 10%).")
    kept = {split: documents for split, documents in official.items() if split != "train"}
    pool = official["train"]
    if not pool:
        # With only dev and test, dev is all that there is to train on.
        pool = kept.pop("dev", [])
    pool = without_texts_of(pool, (document for documents in kept.values() for document in documents))
    drawn = split_documents(pool, dev * ("dev" not in kept), test * ("test" not in kept), seed)
    return {split: documents for split in ("train", "dev", "test") if (documents := (drawn | kept).get(split))}

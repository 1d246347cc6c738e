"""Cross-validation folds. They depend on ids alone, never on a run's seed or on the order of files."""

import hashlib
from collections.abc import Iterable, Sequence

from eventlight.document import Document
from eventlight.errors import EventlightError

__all__: list[str] = []


def mixed(ids: Iterable[str]) -> list[str]:
    """The ids in a fixed order that looks random."""
    return sorted(ids, key=lambda name: hashlib.sha256(name.encode()).digest())


def fold_members(names: Sequence[str], fold: int, folds: int) -> set[str]:
    """The `fold`-th of `folds` consecutive blocks of `names`, whose sizes differ by at most one."""
    if not 0 <= fold < folds:
        raise EventlightError(f"there is no fold {fold}. Pass --data.fold from 0 to {folds - 1}.")
    return set(names[len(names) * fold // folds : len(names) * (fold + 1) // folds])


def share_of(documents: list[Document], share: float) -> list[Document]:
    """A fixed share of the documents, in their own order. A larger share holds every smaller one."""
    if not 0 < share <= 1:
        raise EventlightError(f"train_share must be above 0 and at most 1, not {share}.")
    chosen = set(mixed(document.id for document in documents)[: max(round(share * len(documents)), 1)])
    return [document for document in documents if document.id in chosen]

"""Cross-validation folds. They depend on ids alone, never on a run's seed or on the order of files."""

import hashlib
from collections.abc import Iterable, Sequence

from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.protocols.audit import plain_text
from eventlight.protocols.excerpts import connected


def mixed(ids: Iterable[str]) -> list[str]:
    """The ids in a fixed order that looks random."""
    return sorted(ids, key=lambda name: hashlib.sha256(name.encode()).digest())


def fold_members(names: Sequence[str], fold: int, folds: int) -> set[str]:
    """The `fold`-th of `folds` consecutive blocks of `names`, whose sizes differ by at most one."""
    if not 0 <= fold < folds:
        raise EventlightError(f"there is no fold {fold}. Pass --data.fold from 0 to {folds - 1}.")
    return set(names[len(names) * fold // folds : len(names) * (fold + 1) // folds])


def split_documents(documents: Sequence[Document], dev: float, test: float, seed: int) -> dict[str, list[Document]]:
    """A seeded split by document. Copies of a text stay together, as do the parts of one `meta.doc_id`."""
    first: dict[tuple[str, str], int] = {}
    keys = (
        (index, key)
        for index, each in enumerate(documents)
        for key in (
            ("text", plain_text(each)),
            ("id", str(each.id if each.meta.get("doc_id") is None else each.meta["doc_id"])),
        )
    )
    groups = connected(len(documents), [(first.setdefault(key, index), index) for index, key in keys])
    named = {f"{seed} {min(documents[index].id for index in group)}": group for group in groups}
    in_test, in_dev = (max(round(share * len(groups)), share > 0) for share in (test, dev))
    if in_test + in_dev >= len(groups):
        raise EventlightError(f"{len(groups)} distinct documents are too few to split. Annotate more.")
    order = mixed(named)
    parts = {"train": order[in_test + in_dev :], "dev": order[in_test : in_test + in_dev], "test": order[:in_test]}
    return {
        split: [documents[index] for index in sorted(i for name in names for i in named[name])]
        for split, names in parts.items()
        if names
    }


def share_of(documents: list[Document], share: float) -> list[Document]:
    """A fixed share of the documents, in their own order. A larger share holds every smaller one."""
    if not 0 < share <= 1:
        raise EventlightError(f"train_share must be above 0 and at most 1, not {share}.")
    chosen = set(mixed(document.id for document in documents)[: max(round(share * len(documents)), 1)])
    return [document for document in documents if document.id in chosen]


def without_texts_of(documents: Iterable[Document], others: Iterable[Document]) -> list[Document]:
    """The documents whose text none of the others has."""
    taken = set(map(plain_text, others))
    return [document for document in documents if plain_text(document) not in taken]

"""What every reader returns."""

from collections import Counter
from dataclasses import dataclass, field

from eventlight.document import Document


@dataclass
class Corpus:
    """Documents by the part of the corpus that they came from, and a count by reason of what reading left out.

    `notes` holds anything else that `inspect` should tell the user.
    """

    splits: dict[str, list[Document]] = field(default_factory=dict)
    dropped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    @property
    def documents(self) -> list[Document]:
        return [document for split in self.splits.values() for document in split]

    def add(self, split: str, document: Document) -> None:
        self.splits.setdefault(split, []).append(document)

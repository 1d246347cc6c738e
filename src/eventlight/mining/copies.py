"""Recognising copies and near-copies of held-out documents, through an index of their word sequences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

SEQUENCE = 5
MOST_SHARED = 0.3


class HeldOut:
    """A text is a copy if over 30% of its five-word sequences are in one held-out text, or of that text's in it."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.sizes: list[int] = []
        self.owners: dict[str, list[int]] = defaultdict(list)
        for number, sequences in enumerate(map(_sequences, texts)):
            self.sizes.append(len(sequences))
            for sequence in sequences:
                self.owners[sequence].append(number)

    def has_copy(self, text: str) -> bool:
        sequences = _sequences(text)
        shared = Counter(number for sequence in sequences for number in self.owners.get(sequence, ()))
        return any(count > MOST_SHARED * min(len(sequences), self.sizes[number]) for number, count in shared.items())


def _sequences(text: str) -> set[str]:
    """Without case, punctuation and spacing, since gold corpora are often tokenised."""
    words = re.findall(r"\w+", text.lower())
    return {" ".join(words[start : start + SEQUENCE]) for start in range(max(len(words) - SEQUENCE, 0) + 1)}

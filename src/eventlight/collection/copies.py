"""Near-copies of a wire story, found through the smallest hashes of their word sequences."""

import heapq
import re
from collections import Counter
from sqlite3 import Connection
from zlib import crc32

from eventlight.collection.database import first_column

SEQUENCE, FINGERPRINTS = 5, 16
# A site's boilerplate gives many documents one fingerprint, so only the newest of them are looked at.
NEWEST, MOST_COMPARED = 20, 3
LEAST_SHARED = 0.7


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def overlap(first: set, second: set) -> float:
    """The share of the smaller set that is in the other."""
    return len(first & second) / max(min(len(first), len(second)), 1)


def _sequences(text: str) -> set[int]:
    words = words_of(text)
    starts = range(max(len(words) - SEQUENCE, 0) + 1)
    return {crc32(" ".join(words[start : start + SEQUENCE]).encode()) for start in starts}


def remember_text(db: Connection, number: int, text: str) -> int:
    """Index a new document, and return its source: that of a near-copy, or else its own number."""
    sequences = _sequences(text)
    fingerprints = heapq.nsmallest(FINGERPRINTS, sequences)
    newest = "select document from fingerprints where hash = ? order by document desc limit ?"
    shared = Counter(other for each in fingerprints for other in first_column(db, newest, each, NEWEST))
    db.executemany("insert into fingerprints values (?, ?)", [(each, number) for each in fingerprints])
    for other, _ in shared.most_common(MOST_COMPARED):
        source, other_text = db.execute("select source, text from documents where number = ?", [other]).fetchone()
        if overlap(sequences, _sequences(other_text)) >= LEAST_SHARED:
            return source
    return number


def forget_text(db: Connection, number: int, text: str) -> None:
    fingerprints = heapq.nsmallest(FINGERPRINTS, _sequences(text))
    db.executemany(
        "delete from fingerprints where hash = ? and document = ?", [(each, number) for each in fingerprints]
    )

"""MAVEN and Wikinews, from the files of their public repositories to the JSONL that the ready model's corpora read."""

import csv
import hashlib
import warnings
from collections import Counter, defaultdict
from pathlib import Path

from eventlight.document import Document
from eventlight.errors import located
from eventlight.formats.corpora.record_files import array_records
from eventlight.formats.tokenised import TokenDocument, list_of, required

Splits = dict[str, list[Document]]
MAVEN_SENTENCES = 14_571
# By the last decimal digit of a sentence's hash. The others are for training.
MAVEN_SPLITS = {8: "dev", 9: "test"}


def maven_sentences(folder: Path) -> Splits:
    """The repository split MAVEN twice, at random. This takes each sentence once from both times' dev and test."""
    sentences: dict[str, Document] = {}
    for file in sorted(folder.glob("*/*.json")):
        for place, record in array_records(file, "sentence", "use another source"):
            with located(f"{file}, {place}"):
                built = TokenDocument([list_of(record, "tokens", str)], Counter())
                events = reversed(list_of(record, "events", dict))
                types = {built.span_of(each, "a trigger"): required(each, "event_type", str) for each in events}
                for span in sorted(types):
                    built.add_event(types[span], span, ())
                digest = _sha256(built.text)
                sentences.setdefault(digest, built.build(digest[:12]))
    if len(sentences) != MAVEN_SENTENCES:
        warnings.warn(
            f"{folder} gives {len(sentences):,} sentences, and the ready model's copy had {MAVEN_SENTENCES:,}.",
            stacklevel=1,
        )
    splits = defaultdict(list)
    for digest, sentence in sentences.items():
        splits[MAVEN_SPLITS.get(int(digest, 16) % 10, "train")].append(sentence)
    return dict(splits)


def wikinews_articles(folder: Path) -> Splits:
    """The labels hold a hash of each text, so a changed one is refused when they are read."""
    articles: dict[str, Document] = {}
    for file in sorted(folder.glob("*/*.csv")):
        with file.open(encoding="utf-8-sig", newline="") as lines:
            for row in csv.DictReader(lines):
                name, meta = _sha256(row["url"])[:12], {"title": row["title"], "url": row["url"]}
                # R writes a missing value as NA.
                if row["text"].strip() not in ("", "NA"):
                    date = None if row["date"] == "NA" else row["date"]
                    articles.setdefault(name, Document(name, row["text"], date, meta=meta))
    return {"articles": list(articles.values())}


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()

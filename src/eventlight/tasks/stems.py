"""A trigger without its inflection."""

import snowballstemmer

from eventlight.document import Document, Event


def trigger_stems(document: Document, event: Event) -> str:
    words = " ".join(map(document.slice, event.parts or [event.trigger])).lower().split()
    return " ".join(snowballstemmer.stemmer("porter").stemWords(words))

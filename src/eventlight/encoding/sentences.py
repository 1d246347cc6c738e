"""Sentences for documents that come without them."""

import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from eventlight.document import Document, Span
from eventlight.words import trimmed

__all__: list[str] = []

# A blank line, and the full stops of scripts that put no space after them.
SURE_END = re.compile(r"\n[^\S\n]*\n|[\u3002\uff01\uff1f]+[\u300d\u300f\u201d\uff09]*")
LONG_RUN = re.compile(r"[^\w\s]{40,}|_{40,}")
# spaCy keeps every word that it has seen.
LARGEST_VOCABULARY = 50_000


@cache
def _sentencizer() -> Any:
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    # The default limit guards a parser's memory, and there is no parser here.
    pipeline.max_length = sys.maxsize
    return pipeline


def with_sentences(document: Document, unbroken: Iterable[Span] = ()) -> Document:
    """The document, split by spaCy's rules if it has no sentences. A blank line and `meta["breaks"]` end one too.

    No sentence ends inside an `unbroken` span.
    """
    text = document.text
    if document.sentences or not text.strip():
        return document
    breaks = document.meta.get("breaks")
    given = [cut for cut in breaks if type(cut) is int and 0 < cut < len(text)] if isinstance(breaks, list) else []
    cuts = {0, len(text), *given, *(found.end() for found in SURE_END.finditer(text))}
    if len(_sentencizer().vocab) > LARGEST_VOCABULARY:
        _sentencizer.cache_clear()
    # spaCy's time is quadratic in a long run of marks.
    calm = LONG_RUN.sub(lambda run: "x" * len(run[0]), text)
    for start, end in pairwise(sorted(cuts)):
        cuts.update(start + sentence.start_char for sentence in _sentencizer()(calm[start:end]).sents)
    inside = np.zeros(len(text) + 1, dtype=bool)
    for start, end in unbroken:
        inside[start + 1 : end] = True
    pieces = (trimmed(text, span) for span in pairwise(sorted(cut for cut in cuts if not inside[cut])))
    return replace(document, sentences=tuple((start, end) for start, end in pieces if start < end))

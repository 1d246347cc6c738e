"""The head word of a span, from a dependency parse."""

from collections.abc import Callable
from functools import partial
from typing import Any

from eventlight.document import Document, Span
from eventlight.encoding.tagging import spacy_pipeline
from eventlight.errors import SetupError
from eventlight.words import word_spans

ARTICLES = ("a", "an", "the")


def head_finder(document: Document, pipeline: str) -> Callable[[Span], Span]:
    """Parse the document's words with a spaCy pipeline, and return the function from a span to its head word."""
    from spacy.tokens import Doc

    parser = spacy_pipeline(pipeline, parser=True)
    if not parser.has_pipe("parser"):
        raise SetupError(f'the spaCy pipeline "{pipeline}" has no parser, which heads need. en_core_web_md has one.')
    words = word_spans(document, (0, len(document.text)))
    return partial(head_word, parser(Doc(parser.vocab, list(map(document.slice, words)))), words)


def head_word(parse: Any, words: list[Span], span: Span) -> Span:
    """From the span's first word but an article, go up the tree for as long as that stays inside the span."""
    inside = [index for index, (start, end) in enumerate(words) if start < span[1] and span[0] < end]
    if not inside:
        return span
    if len(inside) > 1 and parse[inside[0]].lower_ in ARTICLES:
        del inside[0]
    word = parse[inside[0]]
    while word.head.i != word.i and word.head.i in inside:
        word = word.head
    return words[word.i]

"""Tokenised text back to text as people write it, so that a model learns from what it will later read."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from eventlight.document import Document, Event, Span

BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
OPENING = {"(", "[", "{", "$", "US$", "£", "€", "#", "``", "`", "“", "‘"}  # noqa: RUF001
CLOSING = re.compile(r"[.,;:!?%)\]}”]+|''|n['’]t|['’](s|d|m|ll|re|ve)?", re.IGNORECASE)  # noqa: RUF001
QUOTES = {"``": '"', "''": '"', "`": "'"}


def natural_words(words: Sequence[str]) -> list[tuple[str, bool]]:
    """Each token of a sentence as it is written, and whether a space comes before it."""
    written, after_opening, in_quote = [], True, False
    for number, token in enumerate(words):
        word = re.sub("|".join(BRACKETS), lambda found: BRACKETS[found[0]], token)
        if word == '"':
            # A quotation that began in an earlier sentence ends with this one.
            closes = in_quote or (0 < number == len(words) - 1)
            opens = in_quote = not closes
        else:
            opens, closes = word in OPENING, bool(CLOSING.fullmatch(word))
        written.append((QUOTES.get(word, word), not after_opening and not closes))
        after_opening = opens
    return written


def detokenised(document: Document) -> Document:
    """A document of sentences and tokens, with natural spacing, brackets and quotes, and every span moved to match."""
    old = document.tokens or ()
    starts, ends = [start for start, _ in old], [end for _, end in old]
    text, new = "", []
    for start, end in document.sentences or ():
        text += "\n" if text else ""
        for word, spaced in natural_words(
            [document.slice(token) for token in old[bisect_left(starts, start) : bisect_left(starts, end)]]
        ):
            text += " " * spaced + word
            new.append((len(text) - len(word), len(text)))

    def move(span: Span) -> Span:
        first, last = bisect_right(ends, span[0]), bisect_left(starts, span[1]) - 1
        # A span may begin or end inside a token, which may have become shorter.
        start = min(new[first][0] + max(span[0] - starts[first], 0), new[first][1] - 1)
        return start, max(new[last][1] - max(ends[last] - span[1], 0), start + 1)

    def move_all(spans: tuple[Span, ...] | None) -> tuple[Span, ...] | None:
        return spans and tuple(map(move, spans))

    def mentions(items: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(replace(each, span=move(each.span), head=each.head and move(each.head)) for each in items)

    def event(old: Event) -> Event:
        return replace(old, trigger=move(old.trigger), parts=move_all(old.parts), arguments=mentions(old.arguments))

    return replace(
        document,
        text=text,
        sentences=move_all(document.sentences),
        tokens=tuple(new),
        entities=document.entities and mentions(document.entities),
        events=document.events and tuple(map(event, document.events)),
        annotated=replace(document.annotated, spans=move_all(document.annotated.spans)),
    )

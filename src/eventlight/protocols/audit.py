"""What in a corpus would spoil a run or its scores."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from eventlight.document import Document, Span
from eventlight.words import word_spans

SENTENCE_END = re.compile(r"(?<=[a-z]{3})[.!?]\s+[A-Z]|\n\s*\n")

Splits = Mapping[str, Sequence[Document]]


def label_counts(documents: Sequence[Document]) -> dict[str, Counter[str]]:
    events = [event for document in documents for event in document.events or ()]
    return {
        "event type": Counter(event.type for event in events),
        "role": Counter(argument.role for event in events for argument in event.arguments),
        "relation type": Counter(link.type for document in documents for link in document.relations or ()),
    }


def plain_text(document: Document) -> str:
    return "".join(document.text.casefold().split())


def audit(splits: Splits) -> list[str]:
    return [*_spellings(splits), *_missing_from_train(splits), *_shared_texts(splits), *_inexpressible(splits)]


def _first_few_quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")


def _spellings(splits: Splits) -> Iterator[str]:
    for kind, counts in label_counts([each for own in splits.values() for each in own]).items():
        alike = defaultdict(list)
        for name in sorted(counts):
            alike["".join(name.casefold().replace("_", " ").split())].append(name)
        yield from (
            f"These {kind}s differ only in case or spaces: {_first_few_quoted(names)}."
            for names in alike.values()
            if names[1:]
        )


def _missing_from_train(splits: Splits) -> Iterator[str]:
    if train := next((name for name in splits if name.lower().startswith("train")), None):
        known = label_counts(splits[train])
        for name, documents in splits.items():
            if all(each.events == () for each in documents):
                yield f"{name} has no event."
            for kind, counts in label_counts(documents).items():
                if missing := sorted(counts.keys() - known[kind].keys()):
                    yield f"{name} has {kind}s that {train} lacks: {_first_few_quoted(missing)}."


def _shared_texts(splits: Splits) -> Iterator[str]:
    texts = {name: {plain_text(each): each.id for each in own if each.text.strip()} for name, own in splits.items()}
    for first, second in combinations(texts, 2):
        if shared := [name for text, name in texts[second].items() if text in texts[first]]:
            yield f"{second} shares {len(shared):,} of its texts with {first}: {_first_few_quoted(shared)}."


def _inexpressible(splits: Splits) -> Iterator[str]:
    found = defaultdict(list)
    for document in (each for own in splits.values() for each in own):
        for cause, span in _awkward_spans(document):
            found[cause].append(f'"{document.slice(span)[:40]}" in "{document.id}"')
    for cause, places in found.items():
        yield f"A word tagger must miss {len(places):,} {cause}, such as {places[0]}."


def _seems_apart(document: Document, first: Span, second: Span) -> bool:
    """A guess for documents without sentences, since splitting some languages needs spaCy, which loads torch."""
    return not document.sentences and bool(
        SENTENCE_END.search(document.text, min(first[1], second[1]), max(first[0], second[0]) + 1)
    )


def _awkward_spans(document: Document) -> Iterator[tuple[str, Span]]:
    events = sorted(
        (each for each in document.events or () if document.is_judged(each.trigger)), key=lambda each: each.trigger
    )
    words = word_spans(document, (0, len(document.text))) if events else []
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    for event in events:
        sentence = (document.sentences or [(0, len(document.text))])[document.sentence_index(event.trigger)]
        for span in (event.trigger, *(argument.span for argument in event.arguments)):
            if span[0] not in starts or span[1] not in ends:
                yield "spans that start or end inside a word or on a space", span
            elif span[0] < sentence[0] or span[1] > sentence[1] or _seems_apart(document, event.trigger, span):
                yield "spans that leave their trigger's sentence", span
    for first, second in pairwise(events):
        if second.trigger[0] < first.trigger[1]:
            if (first.trigger, first.type) != (second.trigger, second.type):
                yield "triggers that overlap another", second.trigger
        elif first.type == second.type and not document.text[first.trigger[1] : second.trigger[0]].strip():
            yield "triggers that follow one of their own type", second.trigger

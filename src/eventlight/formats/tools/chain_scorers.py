"""Writing chains for the official scorers: KBP's TBF, and CoNLL's columns. Both hold the annotated spans only."""

import logging
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from eventlight.compression import write_lines
from eventlight.document import Document, Event, in_text_order
from eventlight.errors import EventlightError
from eventlight.words import word_spans

log = logging.getLogger(__name__)


def write_tbf(documents: Iterable[Document], path: Path) -> None:
    write_lines(path, (line for each in documents for line in _tbf_lines(each, _chains(each))))


def write_conll(documents: Iterable[Document], path: Path) -> None:
    """A word a line. Words never depend on the annotation, so a key and a response line up."""
    write_lines(path, (line for each in documents for line in _conll_lines(each, _chains(each))))


def _chains(document: Document) -> list[list[Event]]:
    if len(document.id.split()) != 1:
        raise EventlightError(f'the id "{document.id}" has white space, which the scorers cannot read. Rename it.')
    leaders, chains = document.cluster_leaders(), defaultdict(list)
    for event in document.events or ():
        if document.is_judged(event.trigger):
            chains[leaders[event.id]].append(event)
    return list(chains.values())


def _tbf_lines(document: Document, chains: list[list[Event]]) -> Iterator[str]:
    yield f"#BeginOfDocument {document.id}"
    names: dict[str, str] = {}
    for event in in_text_order(event for chain in chains for event in chain):
        names[event.id] = f"E{len(names) + 1}"
        spans = ";".join(f"{start},{end}" for start, end in event.parts or [event.trigger])
        columns = document.slice(event.trigger), event.type.replace(".", "_"), str(event.meta.get("realis", "Actual"))
        yield "\t".join(
            ["eventlight", document.id, names[event.id], spans, *(" ".join(each.split()) for each in columns)]
        )
    for number, chain in enumerate((chain for chain in chains if len(chain) > 1), start=1):
        yield f"@Coreference\tR{number}\t{','.join(names[event.id] for event in chain)}"
    yield "#EndOfDocument"


def _conll_lines(document: Document, chains: list[list[Event]]) -> Iterator[str]:
    words = [span for span in word_spans(document, (0, len(document.text))) if document.slice(span).strip()]
    starts, ends = [start for start, _ in words], [end for _, end in words]
    marks: dict[int, list[str]] = defaultdict(list)
    seen = set()
    for number, chain in enumerate(chains):
        for event in chain:
            first, last = bisect_right(ends, event.trigger[0]), bisect_left(starts, event.trigger[1]) - 1
            if (first, last) in seen or first > last:
                log.warning(f'"{document.id}": CoNLL cannot hold {event.id}, which has no words of its own. TBF can.')
            elif first == last:
                marks[first].append(f"({number})")
            else:
                marks[first].append(f"({number}")
                marks[last].insert(0, f"{number})")
            seen.add((first, last))
    yield f"#begin document ({document.id}); part 000"
    for index, span in enumerate(words):
        yield f"{document.id}\t0\t{index}\t{'_'.join(document.slice(span).split())}\t{'|'.join(marks[index]) or '-'}"
    yield from ("", "#end document")

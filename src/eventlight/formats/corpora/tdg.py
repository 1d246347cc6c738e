"""Temporal dependency graphs (Yao et al. 2020): Wikinews articles in which each event is ordered against one other."""

import re
from collections import Counter
from itertools import accumulate
from pathlib import Path

from eventlight.document import UNTYPED, Annotated, Document, Entity, Event, Relation, Span, in_text_order
from eventlight.errors import EventlightError, located, unknown
from eventlight.formats.corpora.detokenising import detokenised
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import TokenDocument
from eventlight.reading.dates import date_or_none
from eventlight.reading.lines import read_lines
from eventlight.reading.paths import find_files

LAYOUT = "the tdg_data folder, with train.txt, dev.txt and test.txt"
# "overlap" is looser than the EQUAL of MATRES, where two events start together.
LABELS = {"before": "BEFORE", "after": "AFTER", "overlap": "EQUAL"}
HEADER = re.compile(r'filename:<doc id="([^"]+)".*:SNT_LIST')
EDGE = re.compile(r"(\d+_\d+_\d+)\t(Event|Timex)\t(\d+_\d+_\d+|-1_-1_-1)\t(\S+)")
ROOT = "-1_-1_-1"


def read_tdg(path: Path) -> Corpus:
    """Only the listed pairs count as annotated. Time expressions are entities, and the first line gives the date."""
    corpus = Corpus()
    for file in find_files(path, "train.txt", "dev.txt", "test.txt", expected=LAYOUT):
        articles: list[tuple[str, list[str]]] = []
        for number, line in read_lines(file):
            if header := HEADER.fullmatch(line):
                articles.append((header[1], []))
            elif articles:
                articles[-1][1].append(line)
            else:
                raise EventlightError(f"{file}, line {number}: expected a line that ends in :SNT_LIST. Check --format.")
        for name, lines in articles:
            with located(f'{file}, article "{name}"'):
                corpus.add(file.stem.lower(), _read_article(name, lines, corpus.dropped))
    return corpus


def _read_article(name: str, lines: list[str], dropped: Counter[str]) -> Document:
    if "EDGE_LIST" not in lines[1:]:
        raise EventlightError("expected sentences and then the line EDGE_LIST. Check that the file is whole.")
    sentences = [line.split(" ") for line in lines[: lines.index("EDGE_LIST")]]
    built = TokenDocument(sentences, dropped)
    firsts = [0, *accumulate(map(len, sentences))]

    def span(node: str) -> Span:
        sentence, start, end = map(int, node.split("_"))
        if sentence >= len(sentences) or end >= len(sentences[sentence]):
            raise EventlightError(f"the node {node} lies outside the text. A node is sentence_start_end, from 0.")
        return built.span(firsts[sentence] + start, firsts[sentence] + end, f"the node {node}", inclusive=True)

    edges = [_edge(line) for line in lines[len(sentences) + 1 :]]
    times = {node: Entity("TIMEX3", span(node)) for node, kind, _, _ in edges if kind == "Timex"}
    events = {node: Event(f"e{node}", UNTYPED, span(node)) for node, kind, _, _ in edges if kind == "Event"}
    relations = []
    for node, kind, parent, label in edges:
        if parent == ROOT:
            continue
        if kind == "Timex" or parent in times or parent not in events:
            dropped["edges to a time expression"] += 1
        elif label not in LABELS:
            raise unknown("relation between events", label, LABELS)
        else:
            relations.append(Relation(events[node].id, events[parent].id, LABELS[label]))
    pairs = tuple((relation.source, relation.target) for relation in relations)
    document = built.build(
        name,
        date=date_or_none(lines[0].replace(" ,", ",")),
        entities=tuple(times.values()),
        events=in_text_order(events.values()),
        relations=tuple(relations),
        annotated=Annotated(relation_types=tuple(LABELS.values()), pairs=pairs, event_types=(), roles=()),
    )
    return detokenised(document)


def _edge(line: str) -> tuple[str, ...]:
    if not (edge := EDGE.fullmatch(line)):
        raise EventlightError(f'"{line[:60]}" is not an edge. Expected a child, its kind, a parent and a relation.')
    return edge.groups()

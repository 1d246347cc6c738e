"""PropBank on the English Web Treebank: its tables of roles, whose words are masked, joined to the words of UD."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from eventlight.document import UNTYPED, Annotated, Argument, Document, Event, Span
from eventlight.errors import EventlightError, located
from eventlight.formats.corpus import Corpus
from eventlight.reading.lines import read_lines
from eventlight.reading.paths import find_files

LAYOUT = "a folder with propbank-release (data/google/ewt, docs/evaluation) and UD_English-EWT (not-to-release/sources)"
# PropBank marks these as ARGM-MOD too, but they say that an event is to come, not that it is only possible.
FUTURE = {"will", "shall", "'ll", "ll", "wo", "sha", "going", "gon", "gonna"}
TAG, ROLESET, FIRST_ROLE = 4, 7, 8

# A word, and whether a space follows it.
Word = tuple[str, bool]
Row = list[str]


def read_propbank(path: Path) -> Corpus:
    """An event for each predicate, with its roles as PropBank spells them. `meta` has its roleset and `pos`."""
    tables = {file.stem: file for file in find_files(path, ".gold_skel", expected=LAYOUT)}
    texts = {file.stem: file for file in find_files(path, ".conllu", expected=LAYOUT)}
    corpus = Corpus()
    for split in ("train", "dev", "test"):
        for _, line in read_lines(find_files(path, f"ewt.{split}.txt", expected=LAYOUT)[0]):
            name = line.rpartition("/")[2].removesuffix(".conllu")
            if name not in tables:
                corpus.dropped["listed documents without a table of roles"] += 1
                continue
            if name not in texts:
                raise EventlightError(f"{name}.conllu is missing from {path}. Expected {LAYOUT}.")
            words, rows = _read_words(texts[name]), _read_rows(tables[name])
            if len(words) != len(rows):
                corpus.dropped["documents whose number of sentences differs from UD's"] += 1
                continue
            with located(tables[name]):
                corpus.add(split, _document(name.removesuffix(".xml"), words, rows, corpus.dropped))
    return corpus


def _read_words(file: Path) -> list[list[Word]]:
    sentences: list[list[Word]] = []
    # A row such as "3-4 don't" comes before its words, and says whether a space follows the last of them.
    spacing: dict[int, bool] = {}
    for number, line in read_lines(file):
        if line.startswith("#"):
            continue
        if len(columns := line.split("\t")) != 10:
            raise EventlightError(f"{file}, line {number}: expected the ten columns of CoNLL-U.")
        first, _, last = columns[0].partition("-")
        spaced = "SpaceAfter=No" not in columns[9]
        if first.isdigit() and last.isdigit():
            spacing = dict.fromkeys(range(int(first), int(last)), False) | {int(last): spaced}
        elif columns[0].isdigit():
            if first == "1" or not sentences:
                sentences.append([])
            sentences[-1].append((columns[1], spacing.pop(int(first), spaced)))
    return sentences


def _read_rows(file: Path) -> list[list[Row]]:
    sentences: list[list[Row]] = []
    for number, line in read_lines(file):
        row = line.split()
        if row[2:3] == ["0"] or not sentences:
            sentences.append([])
        sentences[-1].append(row)
        if len(row) < FIRST_ROLE or len(row) != len(sentences[-1][0]):
            raise EventlightError(f"{file}, line {number}: expected eight columns, and one more for each predicate.")
    return sentences


def _document(name: str, words: list[list[Word]], rows: list[list[Row]], dropped: Counter[str]) -> Document:
    text = ""
    sentences: list[Span] = []
    tokens: list[Span] = []
    events: list[Event] = []
    for sentence, table in zip(words, rows, strict=True):
        if len(sentence) != len(table):
            dropped["sentences whose number of tokens differs from UD's"] += 1
            continue
        spans = []
        for word, spaced in sentence:
            spans.append((len(text), len(text) + len(word)))
            text += word + " " * spaced
        text = text[: spans[-1][1]] + "\n"
        sentences.append((spans[0][0], spans[-1][1]))
        tokens += spans
        predicates = [index for index, row in enumerate(table) if row[ROLESET] != "-"]
        if predicates and len(predicates) != len(table[0]) - FIRST_ROLE:
            raise EventlightError(f"sentence {table[0][1]} must have one column of roles for each predicate.")
        for column, index in enumerate(predicates, start=FIRST_ROLE):
            marked = list(_marked([row[column] for row in table], spans))
            events.append(_event(f"e{len(events) + 1}", table[index], spans[index], marked, text))
    return Document(
        name,
        text[:-1],
        None,
        tuple(sentences),
        tuple(tokens),
        events=tuple(events),
        annotated=Annotated(event_types=()),
    )


def _marked(cells: list[str], spans: list[Span]) -> Iterator[Argument]:
    """The spans of one column, which reads `(ARG0*`, `*`, `*)`, `(V*)`."""
    role, start = "", 0
    for cell, span in zip(cells, spans, strict=True):
        if cell.startswith("("):
            role, start = cell.strip("(*)"), span[0]
        if cell.endswith(")"):
            yield Argument(role, (start, span[1]))


def _event(name: str, row: Row, word: Span, marked: list[Argument], text: str) -> Event:
    # V covers a particle beside the verb ("gave up"), and C-V one further on ("gave it up").
    parts = sorted(each.span for each in marked if each.role in ("V", "C-V")) or [word]
    modals = [text[slice(*each.span)] for each in marked if each.role == "ARGM-MOD"]
    return Event(
        name,
        UNTYPED,
        (parts[0][0], parts[-1][1]),
        tuple(each for each in marked if each.role not in ("V", "C-V")),
        parts=tuple(parts) if len(parts) > 1 else None,
        meta={"roleset": row[ROLESET], "pos": row[TAG]},
        negated=any(each.role == "ARGM-NEG" for each in marked),
        modal=any(modal.lower().replace("\u2019", "'").split()[0] not in FUTURE for modal in modals),
    )

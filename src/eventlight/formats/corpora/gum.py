"""GUM: CoNLL-U files whose `Entity=` gives nested mentions, each with its chain and type."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from eventlight.document import Document, Entity, Span
from eventlight.errors import EventlightError, located
from eventlight.formats.corpus import Corpus
from eventlight.reading.lines import read_lines
from eventlight.reading.paths import find_files

LAYOUT = "GUM's folder, with dep/*.conllu and splits.md"
# "(3-person-new-..." opens a mention of chain 3, and "3)" closes the last one opened.
BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<alone>\))?|(?P<closes>[^()]+)\)")
LINK = 6  # the field that says how a mention is linked to its chain
# What may stand between the proper nouns of a name that is not a person's.
JOINERS = {"of", "for", "and", "the", "&", "-", "'s", "\u2019s"}
# These are tagged as proper nouns where they stand for a name, as in "the President".
TITLES = re.compile(
    r"(president|minister|secretary|governor|mayor|judge|justice|king|queen|emperor|pope|chief|director|senator|honor|"
    r"counsel|general|chairman|professor|court|government|state|city|church|council|committee|commission|university)s?",
    re.IGNORECASE,
)


class Word(NamedTuple):
    span: Span
    form: str
    tag: str
    parent: int  # its place in the sentence, or -1
    relation: str
    brackets: str


def read_gum(path: Path) -> Corpus:
    """An entity's `head` is its name, or else its head word. Only a mention that is a name has a `name`: its own.

    A predicate, such as "a teacher" in "she is a teacher", gets a chain of its own.
    """
    files, corpus, splits = find_files(path, ".conllu", expected=LAYOUT), Corpus(), dict[str, str]()
    for listing in (file for file in path.glob("*") if file.name.lower() == "splits.md"):
        split = "all"
        for _, line in read_lines(listing):
            split = line[2:].strip() if line.startswith("##") else split
            splits[line.strip("* ")] = split
    for file in files:
        corpus.add(splits.get(file.stem, "all"), _read_document(file, corpus.dropped))
    return corpus


def _read_document(file: Path, dropped: Counter[str]) -> Document:
    text, sentences = _read_words(file)
    chains: dict[object, int] = {}
    entities = []
    with located(file):
        for words in sentences:
            for fields, first, last in _mentions(words, dropped):
                span = words[first].span[0], words[last].span[1]
                left, right, is_name = _head(words, first, last, fields[1] == "person")
                head = words[left].span[0], words[right].span[1]
                chain = chains.setdefault(span if fields[LINK : LINK + 1] == ["pred"] else fields[0], len(chains) + 1)
                entities.append(
                    Entity(fields[1], span, head, name=text[slice(*head)] if is_name else None, chain=chain)
                )
        return Document(
            file.stem,
            text,
            sentences=tuple((words[0].span[0], words[-1].span[1]) for words in sentences),
            tokens=tuple(word.span for words in sentences for word in words),
            tags=tuple(word.tag for words in sentences for word in words),
            entities=tuple(sorted(entities, key=lambda entity: entity.span)),
            meta={"genre": file.stem.split("_")[1]} if "_" in file.stem else {},
        )


def _read_words(file: Path) -> tuple[str, list[list[Word]]]:
    text, sentences, spacing = "", list[list[Word]](), dict[int, bool]()
    for number, line in read_lines(file):
        if line.startswith("#"):
            continue
        if len(columns := line.split("\t")) != 10 or not columns[1].strip():
            raise EventlightError(f"{file}, line {number}: expected the ten columns of CoNLL-U.")
        place, form, _, _, tag, _, parent, relation, _, rest = columns
        notes = dict(note.partition("=")[::2] for note in rest.split("|"))
        first, _, last = place.partition("-")
        spaced = notes.get("SpaceAfter") != "No"
        # A row such as "3-4 don't" comes before its words, and says whether a space follows the last of them.
        if first.isdecimal() and last.isdecimal():
            spacing = {int(first) + step: False for step in range(min(int(last) - int(first), 9))} | {int(last): spaced}
        elif place.isdecimal():
            if not parent.isdecimal():
                raise EventlightError(f'{file}, line {number}: the head "{parent}" is not a number.')
            if place == "1" or not sentences:
                text = text.rstrip(" ") + "\n" * bool(text)
                sentences.append([])
            span = len(text), len(text) + len(form)
            sentences[-1].append(Word(span, form, tag, int(parent) - 1, relation, notes.get("Entity", "")))
            text += form + " " * spacing.pop(int(place), spaced)
    return text.removesuffix(" "), sentences


def _mentions(words: Sequence[Word], dropped: Counter[str]) -> Iterator[tuple[list[str], int, int]]:
    """Each one's fields, and its first and last word."""
    opened: list[tuple[list[str], int]] = []
    for place, word in enumerate(words):
        for bracket in BRACKET.finditer(word.brackets):
            if bracket["opens"]:
                opened.append((bracket["opens"].split("-"), place))
                if len(opened[-1][0]) < 2:
                    raise EventlightError(f'the mention "{bracket[0]}" has no type. Expected {LAYOUT}.')
            chain = bracket["closes"] or (bracket["alone"] and opened[-1][0][0])
            if own := [each for each in opened if each[0][0] == chain]:
                opened.remove(own[-1])
                yield (*own[-1], place)
    dropped["mentions that do not end in their sentence"] += len(opened)


def _head(words: Sequence[Word], first: int, last: int, is_person: bool) -> tuple[int, int, bool]:
    """The first and last word of a mention's name or head, and whether it is a name."""
    inside = range(first, last + 1)
    outward = (place for place in inside if words[place].parent not in inside and words[place].relation != "punct")
    left = right = head = next(outward, first)
    if not words[head].tag.startswith("NNP"):
        return head, head, False

    def belongs(place: int) -> bool:
        word = words[place]
        if is_person:
            return word.relation == "flat" and left <= word.parent <= right
        return word.tag.startswith("NNP") and word.relation not in ("appos", "nmod:desc")

    while left > first and not is_person and belongs(left - 1):
        left -= 1
    for place in range(head + 1, last + 1):
        if belongs(place):
            right = place
        elif words[place].form not in (("-",) if is_person else JOINERS):
            break
    if TITLES.fullmatch(words[head].form) and (is_person or left == right):
        return head, head, False
    return left, right, True

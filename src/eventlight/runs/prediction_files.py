"""A file of any system's predictions, read beside the gold documents."""

import difflib
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from eventlight.document import OTHER, UNTYPED, Document
from eventlight.errors import EventlightError, located
from eventlight.graph import with_omitted_order
from eventlight.protocols.relation_types import RelationType, meanings
from eventlight.reading.json_files import json_records
from eventlight.reading.kinds import named_kind
from eventlight.reading.nested import value_of
from eventlight.reading.records import UniqueIds
from eventlight.reading.rows import Context, Fields
from eventlight.scoring.string_spans import Aligner

MOST_NAMED = 10


@dataclass
class Predictions:
    """One for each of `gold`. Both have the strings that could not be aligned after the end of their text."""

    path: Path
    documents: list[Document] = field(default_factory=list)
    gold: list[Document] = field(default_factory=list)
    strings: int = 0
    unaligned: list[str] = field(default_factory=list)

    def name_strangers(self, kind: str, names: Callable[[Document], Iterable[str]]) -> None:
        """Warn of those that the gold documents never have."""
        known = {name for document in self.gold for name in names(document)}
        found = Counter(name for document in self.documents for name in names(document) if name not in known)
        if found:
            warnings.warn(
                f"{self.path} has {kind} that the gold file never has: {_listed(found, known)}.", stacklevel=1
            )


def event_types(document: Document) -> list[str]:
    return [event.type for event in document.events or () if event.type not in (OTHER, UNTYPED)]


def roles(document: Document) -> list[str]:
    return [argument.role for event in document.events or () for argument in event.arguments]


def relation_types(document: Document, declared: Sequence[RelationType]) -> list[str]:
    """In one spelling, so that AFTER counts as BEFORE."""
    known, written = meanings(declared), (link.type for link in document.relations or ())
    return [known[name.casefold()][0].name if name.casefold() in known else name for name in written]


def read_predictions(path: Path, gold: Sequence[Document], gold_path: Path) -> Predictions:
    """Where a gold document has no prediction, everything in it counts as missed."""
    result, dropped, ids = Predictions(path), Counter[str](), UniqueIds()
    by_id, found = {each.id: each for each in gold}, {}
    by_text: dict[str, list[Document]] = {}
    for each in gold:
        by_text.setdefault(each.text, []).append(each)
    context = Context(layers=True, is_annotated=True, dropped=dropped)
    with located(path):
        records = list(json_records(path, a_line_each=named_kind(path) != "json"))
    for place, record in records:
        with located(f"{path}, {place}"):
            if isinstance(record, EventlightError):
                raise record
            answer = _gold_of(record, by_id, by_text, gold_path)
            ids.add(answer.id, place)
            aligner = Aligner(answer.text)
            own = {
                key: aligner.events(value) if key.strip().lower() == "events" and isinstance(value, list) else value
                for key, value in record.items()
                if key.strip().lower() not in ("id", "text")
            }
            predicted = Fields().row(own | {"text": aligner.text}, answer.id, context).document
        # Reading takes markup out of a text that has no offsets.
        found[answer.id] = replace(predicted, text=aligner.text), _extended(answer, aligner.text)
        result.strings, result.unaligned = result.strings + aligner.strings, result.unaligned + aligner.unaligned
    for each in gold:
        predicted, answer = found.get(each.id, (Document(each.id, each.text), each))
        result.documents.append(with_omitted_order(predicted))
        result.gold.append(with_omitted_order(answer))
    _warn(result, len(gold) - len(found), dropped)
    return result


def _gold_of(
    record: dict[str, Any], by_id: dict[str, Document], by_text: dict[str, list[Document]], gold_path: Path
) -> Document:
    name, text = value_of("id", record), value_of("text", record)
    if name is None or not str(name).strip():
        if not isinstance(text, str) or not by_text.get(text):
            raise EventlightError(f'it has no "id", and no "text" of a document in {gold_path}. Give it one of them.')
        return by_text[text].pop(0)
    name = str(int(name) if isinstance(name, float) and name.is_integer() else name).strip()
    if name not in by_id:
        raise EventlightError(f'it has the document "{name}", and {gold_path} does not. Give the same documents.')
    if text is not None and text != by_id[name].text:
        raise EventlightError(
            f'the predicted and the gold document "{name}" have different texts, so their offsets cannot be compared. '
            'Predict on the gold document\'s own text. With strings for spans, "text" can be left out.'
        )
    return by_id[name]


def _extended(gold: Document, text: str) -> Document:
    if text == gold.text:
        return gold
    judged = gold.annotated.spans and (*gold.annotated.spans, (len(gold.text), len(text)))
    return replace(gold, text=text, annotated=replace(gold.annotated, spans=judged))


def _warn(predictions: Predictions, missing: int, dropped: Counter[str]) -> None:
    path = predictions.path
    if missing:
        warnings.warn(
            f"{missing} gold documents have no prediction in {path}, so all in them counts as missed.", stacklevel=1
        )
    if unaligned := predictions.unaligned:
        warnings.warn(
            f"{path}: {len(unaligned):,} of {predictions.strings:,} strings are not in their document's text, "
            f"and count as wrong: {_listed(Counter(unaligned))}.",
            stacklevel=1,
        )
    predictions.name_strangers("keys, which are not scored,", _own_keys)
    if dropped:
        warnings.warn(f"{path}: not scored: {', '.join(list(dropped)[:MOST_NAMED])}.", stacklevel=1)


def _own_keys(document: Document) -> list[str]:
    keys = [*document.meta, *(key for event in document.events or () for key in event.meta)]
    return [key for key in keys if key != "breaks"]


def _listed(counts: Counter[str], known: Collection[str] = ()) -> str:
    spellings = {name.casefold(): name for name in known}

    def described(name: str, count: int) -> str:
        near = difflib.get_close_matches(name.casefold(), spellings, n=1, cutoff=0.8)
        hint = f'; the gold has "{spellings[near[0]]}"' if near else ""
        return f'"{name[:60]}" ({count:,}{hint})'

    more = f" and {len(counts) - MOST_NAMED:,} more" * (len(counts) > MOST_NAMED)
    return ", ".join(described(*item) for item in counts.most_common(MOST_NAMED)) + more

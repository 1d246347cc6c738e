"""Event mentions as a table, a row each: in CSV, in Parquet or as a DataFrame."""

import codecs
import csv
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import parquet

from eventlight.compression import creating
from eventlight.document import Argument, Document, Event, in_text_order
from eventlight.formats.meta_columns import MetaColumns
from eventlight.formats.value_columns import PARTS, role_types, value_cells, with_value_columns
from eventlight.graph import edges, nodes
from eventlight.protocols.relation_types import meanings

COLUMNS = (
    *("document", "date", "event", "cluster", "type", "trigger", "start", "end", "score", "sentence", "arguments"),
    *("negated", "modal", "tense", "when_start", "when_end", "causes", "effects", "salience"),
)
# Between the values of one cell.
SEPARATOR = "; "
# A spreadsheet runs a cell that starts with one of these.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
LONGEST_CONTEXT, ROWS_AT_ONCE = 500, 10_000


def causal_links(document: Document) -> list[tuple[Event, Event]]:
    """Each cause with its effect, as the first mentions of their clusters."""
    events, known, links = {event.id: event for event in document.events or ()}, meanings(()), []
    for edge in edges(document):
        kind, inverted = known.get(edge.type.casefold(), (None, False))
        if kind and kind.task == "causal" and edge.directed:
            source, target = events[edge.source], events[edge.target]
            links.append((target, source) if inverted else (source, target))
    return sorted(links, key=lambda link: (link[0].trigger, link[1].trigger))


def other_name(document: Document, argument: Argument) -> str | None:
    """Its entity's name, unless its words hold that already."""
    words = " ".join(document.slice(argument.span).split())
    return argument.name if argument.name and argument.name not in words else None


def event_rows(document: Document) -> Iterator[dict[str, Any]]:
    """`cluster` is the id of the first mention of the same event, and all its mentions share causes and effects."""
    clusters = {event.id: name for name, members in nodes(document).items() for event in members}
    causes, effects = defaultdict(list), defaultdict(list)
    for cause, effect in causal_links(document):
        causes[clusters[effect.id]].append(document.slice(cause.trigger))
        effects[clusters[cause.id]].append(document.slice(effect.trigger))
    for event in in_text_order(document.events):
        (start, end), sentences = event.trigger, document.sentences or [(0, len(document.text))]
        first, last = sentences[document.sentence_index(event.trigger)]
        sentence = document.text[max(first, start - LONGEST_CONTEXT) : min(last, end + LONGEST_CONTEXT)]
        arguments = [
            {
                "role": each.role,
                "text": document.slice(each.span),
                "start": each.span[0],
                "end": each.span[1],
                "score": each.score,
                "name": each.name,
            }
            for each in event.arguments
        ]
        names = document.id, document.date, event.id, clusters[event.id], event.type, document.slice(event.trigger)
        days = (event.when.start, event.when.end) if event.when else (None, None)
        linked = (SEPARATOR.join(side[clusters[event.id]]) or None for side in (causes, effects))
        cells = *names, start, end, event.score, sentence, arguments, event.negated, event.modal, event.tense
        yield dict(zip(COLUMNS, (*cells, *days, *linked, event.salience), strict=True))


def event_type() -> Any:
    """The Arrow type of such a row."""
    place = {"start": pa.int64(), "end": pa.int64(), "score": pa.float64()}
    arguments = pa.list_(pa.struct({"role": pa.string(), "text": pa.string(), **place, "name": pa.string()}))
    others = {"arguments": arguments, "negated": pa.bool_(), "modal": pa.bool_(), "salience": pa.float64()}
    return pa.struct(dict.fromkeys(COLUMNS, pa.string()) | place | others)


@contextmanager
def _table(documents: Iterable[Document]) -> Iterator[tuple[dict[str, Any], Iterator[dict[str, Any]]]]:
    """The further columns with their Arrow types, and the rows. Rows wait in a file, since the last may bring one."""
    roles: set[str] = set()
    typed: dict[tuple[str, str], Any] = {}
    meta = MetaColumns()
    with tempfile.TemporaryFile("w+", encoding="ascii") as waiting:
        for document in documents:
            given = meta.values_of(document)
            for event, row in zip(in_text_order(document.events), event_rows(document), strict=True):
                filled = defaultdict(list)
                for each in event.arguments:
                    filled[_role_column(each.role)].append(other_name(document, each) or document.slice(each.span))
                values = [(_role_column(role), *rest) for role, *rest in value_cells(document, event)]
                roles.update(filled, map(_role_column, role_types(document, event)))
                typed |= {(role, part): PARTS[kind][part] for role, kind, part, _ in values}
                row |= {role: SEPARATOR.join(texts) for role, texts in filled.items()}
                print(json.dumps([row, values, given]), file=waiting)
        waiting.seek(0)
        columns, names = with_value_columns(sorted(roles), typed, COLUMNS)
        rows = (
            row | {names[role, part]: cell for role, _, part, cell in values} | meta.cells(given)
            for row, values, given in map(json.loads, waiting)
        )
        yield columns | meta.columns([*COLUMNS, *columns]), rows


def _role_column(role: str) -> str:
    # Many tools match columns in any letter case.
    return "role_" * (role.lower() in COLUMNS) + role


def write_csv(documents: Iterable[Document], path: Path, delimiter: str = ",") -> None:
    """Arguments are JSON. A cell that a spreadsheet would run gets an apostrophe in front."""
    with _table(documents) as (roles, rows), creating(path) as stream:
        # Excel needs the BOM to read UTF-8.
        file = codecs.getwriter("utf-8-sig")(stream)
        writer, header = csv.writer(file, delimiter=delimiter), (*COLUMNS, *roles)
        writer.writerow(map(escape_formula, header))
        for row in rows:
            row["arguments"] = json.dumps(row["arguments"], ensure_ascii=False)
            writer.writerow(escape_formula(row.get(name)) for name in header)


def escape_formula(cell: object) -> object:
    runs = isinstance(cell, str) and (cell.startswith(FORMULA_STARTS) or cell.lstrip().startswith(FORMULA_STARTS))
    return f"'{cell}" if runs else cell


def write_parquet(documents: Iterable[Document], path: Path) -> None:
    with _table(documents) as (roles, rows), creating(path) as stream:
        schema = pa.schema([*event_type(), *roles.items()])
        # Days are strings until here.
        as_read = pa.schema(each.with_type(pa.string()) if each.type == pa.date32() else each for each in schema)
        with parquet.ParquetWriter(stream, schema) as writer:
            while some := list(islice(rows, ROWS_AT_ONCE)):
                writer.write_table(pa.Table.from_pylist(some, as_read).cast(schema))


def to_dataframe(documents: Document | Iterable[Document]) -> Any:
    """A pandas DataFrame with a row for each event mention, and the columns that `extract --table` writes."""
    import pandas as pd

    with _table([documents] if isinstance(documents, Document) else documents) as (roles, rows):
        frame = pd.DataFrame(list(rows), columns=[*COLUMNS, *roles])
    kinds = {pa.float64(): float, pa.date32(): "datetime64[s]"}
    frame = frame.astype({name: kinds[kind] for name, kind in roles.items() if kind in kinds})
    return frame.astype(
        {"start": int, "end": int, "score": float, "salience": float, "negated": "boolean", "modal": "boolean"}
    )

"""Writing event mentions as a table, a row each, in CSV or Parquet."""

import csv
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from eventlight.document import Document
from eventlight.files import replacing
from eventlight.graph import nodes

__all__ = ["write_csv", "write_parquet"]

COLUMNS = ("document", "date", "event", "cluster", "type", "trigger", "start", "end", "score", "sentence", "arguments")
# A spreadsheet runs a cell that starts with one of these.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
LONGEST_CONTEXT, ROWS_AT_ONCE = 500, 10_000


def event_rows(document: Document) -> Iterator[dict[str, Any]]:
    """`cluster` is the id of the first mention of the same event."""
    clusters = {event.id: name for name, members in nodes(document).items() for event in members}
    for event in sorted(document.events or (), key=lambda event: event.trigger):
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
            }
            for each in event.arguments
        ]
        names = document.id, document.date, event.id, clusters[event.id], event.type, document.slice(event.trigger)
        yield dict(zip(COLUMNS, (*names, start, end, event.score, sentence, arguments), strict=True))


def event_type() -> Any:
    """The Arrow type of such a row."""
    import pyarrow as pa

    place = {"start": pa.int64(), "end": pa.int64(), "score": pa.float64()}
    arguments = pa.list_(pa.struct({"role": pa.string(), "text": pa.string(), **place}))
    return pa.struct(dict.fromkeys(COLUMNS, pa.string()) | place | {"arguments": arguments})


def write_csv(documents: Iterable[Document], path: str | Path) -> None:
    """Arguments are JSON. A cell that a spreadsheet would run gets an apostrophe in front."""
    # Excel needs the BOM to read UTF-8.
    with replacing(Path(path)) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for row in (row for document in documents for row in event_rows(document)):
            cells = (row | {"arguments": json.dumps(row["arguments"], ensure_ascii=False)}).values()
            writer.writerow(f"'{cell}" if _is_formula(cell) else cell for cell in cells)


def _is_formula(cell: object) -> bool:
    return isinstance(cell, str) and (cell.startswith(FORMULA_STARTS) or cell.lstrip().startswith(FORMULA_STARTS))


def write_parquet(documents: Iterable[Document], path: str | Path) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    rows, schema = (row for document in documents for row in event_rows(document)), pa.schema(event_type())
    with replacing(Path(path)) as draft, parquet.ParquetWriter(draft, schema) as writer:
        while some := list(islice(rows, ROWS_AT_ONCE)):
            writer.write_table(pa.Table.from_pylist(some, schema))

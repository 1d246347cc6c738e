"""Rows as CSV, TSV, JSONL, JSON, Parquet, GeoJSON or a DataFrame. Columns come with the kinds of their cells."""

import codecs
import csv
import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
from pyarrow import parquet

from eventlight.collection.columns import SEPARATOR
from eventlight.errors import EventlightError
from eventlight.formats.tables import ROWS_AT_ONCE, escape_formula
from eventlight.reading.kinds import suffix_of

Columns = Mapping[str, str]
Rows = Iterable[Mapping[str, Any]]
ARROW = {
    **{"text": pa.string(), "number": pa.float64(), "whole": pa.int64(), "flag": pa.bool_()},
    **{"list": pa.list_(pa.string()), "ids": pa.list_(pa.int64()), "mapping": pa.string()},
}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _write_csv(stream: IO[bytes], columns: Columns, rows: Rows, delimiter: str = ",") -> None:
    def cell(value: Any) -> object:
        if isinstance(value, dict):
            return _json(value) if value else None
        return escape_formula(SEPARATOR.join(map(str, value)) if isinstance(value, list) else value)

    # Excel needs the BOM to read UTF-8.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), delimiter=delimiter)
    writer.writerow(map(escape_formula, columns))
    writer.writerows([cell(row[name]) for name in columns] for row in rows)


def _write_jsonl(stream: IO[bytes], columns: Columns, rows: Rows) -> None:
    for row in rows:
        stream.write(f"{_json(row)}\n".encode())


def _write_json(stream: IO[bytes], columns: Columns, rows: Rows) -> None:
    stream.write(b"[")
    for number, row in enumerate(rows):
        stream.write(f"{',' * bool(number)}\n{_json(row)}".encode())
    stream.write(b"\n]\n")


def _write_geojson(stream: IO[bytes], columns: Columns, rows: Rows) -> None:
    """An event without coordinates is a feature without geometry."""

    def feature(row: Mapping[str, Any]) -> dict[str, Any]:
        point = [row.get("longitude"), row.get("latitude")]
        geometry = None if None in point else {"type": "Point", "coordinates": point}
        return {"type": "Feature", "id": row["id"], "geometry": geometry, "properties": row}

    stream.write(b'{"type": "FeatureCollection", "features": ')
    _write_json(stream, columns, map(feature, rows))
    stream.write(b"}\n")


def _write_parquet(stream: IO[bytes], columns: Columns, rows: Rows) -> None:
    def cell(value: Any, kind: str) -> Any:
        if kind == "mapping":
            return _json(value) if value else None
        return str(value) if kind == "text" and value is not None else value

    schema = pa.schema({name: ARROW[kind] for name, kind in columns.items()})
    cells = ({name: cell(row[name], kind) for name, kind in columns.items()} for row in rows)
    with parquet.ParquetWriter(stream, schema) as writer:
        while some := list(islice(cells, ROWS_AT_ONCE)):
            writer.write_table(pa.Table.from_pylist(some, schema))


WRITERS: dict[str, Callable[[IO[bytes], Columns, Rows], None]] = {
    "csv": _write_csv,
    "tsv": partial(_write_csv, delimiter="\t"),
    "jsonl": _write_jsonl,
    "json": _write_json,
    "parquet": _write_parquet,
    "geojson": _write_geojson,
}


def table_format(path: Path, has_places: bool = True) -> str:
    """What the suffix says, before any for compression."""
    suffix, known = suffix_of(path).removeprefix("."), [name for name in WRITERS if has_places or name != "geojson"]
    if (format := {"pq": "parquet", "tab": "tsv", "ndjson": "jsonl"}.get(suffix, suffix)) not in known:
        raise EventlightError(f"{path}: end the name in one of {', '.join(f'.{name}' for name in known)}.")
    return format


def to_frame(columns: Columns, rows: Rows) -> Any:
    import pandas as pd

    types = {"number": float, "whole": int, "flag": bool}
    frame = pd.DataFrame(list(rows), columns=list(columns))
    return frame.astype({name: types[kind] for name, kind in columns.items() if kind in types})

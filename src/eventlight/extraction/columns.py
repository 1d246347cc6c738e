"""A pipeline's answer to a mapping, as `datasets.map` and a DataFrame's rows need it."""

from collections.abc import Callable, Mapping
from typing import Any

import pyarrow as pa

from eventlight.document import Document
from eventlight.errors import located
from eventlight.formats.tables import COLUMNS, event_rows, event_type
from eventlight.formats.value_columns import ValueFields
from eventlight.graph import edges
from eventlight.reading.rows import Fields
from eventlight.reading.values import json_value
from eventlight.schema import Schema

EVENT = [name for name in COLUMNS if name not in ("document", "date")]
EDGE = {"source": "string", "target": "string", "type": "string", "directed": "bool", "score": "float64"}


def as_columns(
    rows: Mapping[str, Any], annotate: Callable[[list[Any]], list[Document]], fields: Fields, schema: Schema | None
) -> dict[str, Any]:
    """The events and relations of one row, or of a batch that is given as columns."""
    with located("the input"):
        read = {name: json_value(rows[name]) for name in fields.used(list(map(str, rows)))}
    batched = all(isinstance(values, list) for values in read.values())
    batch = [dict(zip(read, row, strict=True)) for row in zip(*read.values(), strict=True)] if batched else [read]
    documents, values = annotate(batch), ValueFields(schema, EVENT)
    columns = {
        "events": [_event_fields(each, values) for each in documents],
        "relations": [[{name: getattr(edge, name) for name in EDGE} for edge in edges(each)] for each in documents],
    }
    if type(rows).__module__.startswith("datasets."):
        columns = _typed(columns, values)
    return {name: own if batched else own[0] for name, own in columns.items()}


def _event_fields(document: Document, values: ValueFields) -> list[dict[str, Any]]:
    rows = zip(event_rows(document), values.of(document), strict=True)
    return [{name: row[name] for name in EVENT} | typed for row, typed in rows]


def _typed(columns: dict[str, Any], values: ValueFields) -> dict[str, Any]:
    """For `datasets.map`, where a first batch without any relation would otherwise fix that column's type as null."""
    edge = {name: pa.type_for_alias(kind) for name, kind in EDGE.items()}
    kinds = {
        "events": [*(each for each in event_type() if each.name in EVENT), *values.types.items()],
        "relations": edge,
    }
    return {name: list(pa.array(own, pa.list_(pa.struct(kinds[name])))) for name, own in columns.items()}

import json
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet

from eventlight.reading.documents import InputOptions
from eventlight.reading.inputs import find_sources, read_sources
from tests.paths import FIXTURES

INPUTS = FIXTURES / "inputs"


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def as_parquet(columns, **settings):
    parquet.write_table(pa.table(columns), sink := pa.BufferOutputStream(), **settings)
    return sink.getvalue().to_pybytes()


def save(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(name)


def sources(path, **reading):
    return find_sources([Path(path)], InputOptions(**reading), [], Path())[0]


def found(name, content=None, **reading):
    """Each document, or the error in its place."""
    items = read_sources(sources(name if content is None else save(name, content), **reading))
    return [item.document or f"{item.place}: {item.error}" for item in items]

"""The rows of Parquet files, a few at a time."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pyarrow import parquet

from eventlight.errors import EventlightError, first_line
from eventlight.reading.lines import opened
from eventlight.reading.values import Records

ROWS, BUFFER = 256, 1 << 20
START = b"PAR1"


def parquet_rows(path: Path) -> Records:
    # The buffer keeps memory flat even where the whole file is one row group.
    with _seekable(path) as stream, parquet.ParquetFile(stream, buffer_size=BUFFER, pre_buffer=False) as file:
        rows = (row for batch in file.iter_batches(ROWS, use_threads=False) for row in batch.to_pylist())
        number = 0
        try:
            for number, row in enumerate(rows, start=1):
                yield f"row {number}", row
        except (ValueError, OverflowError) as error:
            raise EventlightError(f"a value after row {number} cannot be read ({first_line(error)}).") from None


def parquet_size(path: Path) -> int:
    with _seekable(path) as stream:
        return parquet.read_metadata(stream).num_rows


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    """Parquet is read from its end, so a packed file is unpacked first."""
    with opened(path, unpack=False) as plain:
        # "news.parquet.gz" is also what people call a plain file whose columns are compressed.
        if plain.peek(len(START)).startswith(START):
            yield plain
            return
    with opened(path) as packed, tempfile.TemporaryFile() as unpacked:
        if not packed.peek(len(START)).startswith(START):
            raise EventlightError("it is damaged, or not what its name says: it does not start as Parquet does.")
        shutil.copyfileobj(packed, unpacked)
        yield unpacked

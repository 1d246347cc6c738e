"""Files that are compressed as their last suffix says."""

import bz2
import gzip
import io
import lzma
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from eventlight.files import replacing


def _zstandard(path: Path, mode: str) -> Any:
    if mode == "wb":
        return pa.output_stream(path, compression="zstd")
    return io.BufferedReader(pa.input_stream(path, compression="zstd"))


OPENERS: dict[str, Callable[[Path, str], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": _zstandard,
}


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() in OPENERS


def unpacked(path: Path) -> Path:
    """The name that it would have without compression."""
    return path.with_suffix("") if is_compressed(path) else path


@contextmanager
def creating(path: Path) -> Iterator[IO[bytes]]:
    """A stream to fill. The whole file appears or, on an error, nothing."""
    with replacing(path) as draft, OPENERS.get(path.suffix.lower(), open)(draft, "wb") as stream:
        yield stream


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with creating(path) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)

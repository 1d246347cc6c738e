"""Writing documents in the format that is named, or that the file's suffix says."""

import bz2
import gzip
import lzma
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from eventlight.document import Document
from eventlight.errors import EventlightError, unknown
from eventlight.files import drafting, replacing
from eventlight.formats.jsonl import write_json_array, write_jsonl
from eventlight.formats.tables import write_csv, write_parquet
from eventlight.formats.tools.brat_writer import files_of_brat, write_brat
from eventlight.formats.tools.chain_scorers import write_conll, write_tbf
from eventlight.formats.tools.graphml import write_graphml
from eventlight.formats.tools.label_studio_writer import config_path, write_label_studio
from eventlight.formats.tools.textee import write_textee
from eventlight.outputs import Writer


def _zstandard(path: Path, mode: str) -> Any:
    import pyarrow

    return pyarrow.output_stream(path, compression="zstd")


WRITERS: dict[str, Callable[[Iterable[Document], Path], None]] = {
    "jsonl": write_jsonl,
    "json": write_json_array,
    "textee": write_textee,
    "tbf": write_tbf,
    "conll": write_conll,
    "graphml": write_graphml,
    "csv": write_csv,
    "tsv": partial(write_csv, delimiter="\t"),
    "parquet": write_parquet,
    "brat": write_brat,
    "label-studio": write_label_studio,
}
COMPRESSORS: dict[str, Callable[[Path, str], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": _zstandard,
}
# JSONL under such a name would be a file that its own program cannot open.
NOT_WRITTEN = (
    *("xlsx", "xlsm", "xls", "ods", "docx", "doc", "pdf", "html", "htm", "md", "xml", "gexf", "ttl", "yaml", "yml"),
    *("geojson", "db", "sqlite", "arrow", "feather", "pkl", "pickle", "zip", "tar", "tgz", "7z"),
)


def format_of(path: Path) -> str:
    """What the suffix says, before any for compression. Where it says nothing, JSONL."""
    suffix = (path.with_suffix("") if path.suffix.lower() in COMPRESSORS else path).suffix.lower().removeprefix(".")
    if suffix in NOT_WRITTEN:
        raise EventlightError(
            f"{path}: documents cannot be written as .{suffix}. End the name in .jsonl, .json, .csv, .tsv, .parquet "
            "or .graphml. `eventlight view` makes an HTML page."
        )
    return {"pq": "parquet"}.get(suffix, suffix if suffix in WRITERS else "jsonl")


@dataclass(frozen=True)
class Output:
    path: Path
    format: str

    @classmethod
    def of(cls, path: str | Path, format: str | None = None) -> "Output":
        path = Path(path).expanduser()
        output = cls(path, format.lower() if format else format_of(path))
        if output.format not in WRITERS:
            raise unknown("output format", str(format), WRITERS)
        if output.is_compressed and output.format in ("brat", "label-studio"):
            raise EventlightError(f"{output.format} reads no compressed files. Leave {path.suffix} out of {path}.")
        return output

    @property
    def is_compressed(self) -> bool:
        return self.path.suffix.lower() in COMPRESSORS

    def files(self) -> list[Path]:
        """Those that writing would replace or delete, as far as that is known without the documents."""
        if self.format == "brat":
            return files_of_brat(self.path)
        return [self.path, config_path(self.path)] if self.format == "label-studio" else [self.path]

    def write(self, documents: Iterable[Document], writer: Writer) -> None:
        write = WRITERS[self.format]
        if self.format == "brat":
            with writer.filling(self.path, self.files()) as draft:
                write(documents, draft)
        elif self.is_compressed:
            with writer.writing(self.path), drafting(self.path) as plain, replacing(self.path) as draft:
                write(documents, plain)
                with plain.open("rb") as content, COMPRESSORS[self.path.suffix.lower()](draft, "wb") as packed:
                    shutil.copyfileobj(content, packed)
        else:
            with writer.writing(*self.files()):
                write(documents, self.path)


def write(documents: Iterable[Document], path: str | Path, format: str | None = None, overwrite: bool = False) -> None:
    """Write the whole file or, on an error, nothing. Without a `format`, the suffix gives it.

    Without `overwrite`, it replaces only an empty file, or one that it wrote and that has not changed since.
    """
    Output.of(path, format).write(documents, Writer("formats.write", overwrite))

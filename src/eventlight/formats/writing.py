"""Writing documents in the format that is named, or that the file's suffix says."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from eventlight.compression import is_compressed
from eventlight.document import Document
from eventlight.errors import EventlightError, unknown
from eventlight.formats.jsonl import write_json_array, write_jsonl
from eventlight.formats.tables import write_csv, write_parquet
from eventlight.formats.tools.brat_writer import files_of_brat, write_brat
from eventlight.formats.tools.chain_scorers import write_conll, write_tbf
from eventlight.formats.tools.graphml import write_graphml
from eventlight.formats.tools.label_studio_writer import config_path, write_label_studio
from eventlight.formats.tools.textee import write_textee
from eventlight.outputs import Writer
from eventlight.reading.kinds import suffix_of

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
# JSONL under such a name would be a file that its own program cannot open.
NOT_WRITTEN = (
    *("xlsx", "xlsm", "xls", "ods", "docx", "doc", "pdf", "html", "htm", "md", "xml", "gexf", "ttl", "yaml", "yml"),
    *("geojson", "db", "sqlite", "arrow", "feather", "pkl", "pickle", "zip", "tar", "tgz", "7z"),
)


def format_of(path: Path) -> str:
    """What the suffix says, before any for compression. Where it says nothing, JSONL."""
    suffix = suffix_of(path).removeprefix(".")
    if suffix in NOT_WRITTEN:
        raise EventlightError(
            f"{path}: documents cannot be written as .{suffix}. End the name in .jsonl, .json, .csv, .tsv, .parquet "
            "or .graphml. `eventlight view` makes an HTML page."
        )
    return {"pq": "parquet", "tab": "tsv"}.get(suffix, suffix if suffix in WRITERS else "jsonl")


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
        if is_compressed(path) and output.format in ("brat", "label-studio"):
            raise EventlightError(f"{output.format} reads no compressed files. Leave {path.suffix} out of {path}.")
        return output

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
        else:
            with writer.writing(*self.files()):
                write(documents, self.path)


def write(documents: Iterable[Document], path: str | Path, format: str | None = None, overwrite: bool = False) -> None:
    """Write the whole file or, on an error, nothing. Without a `format`, the suffix gives it.

    Without `overwrite`, it replaces only an empty file, or one that it wrote and that has not changed since.
    """
    Output.of(path, format).write(documents, Writer("formats.write", overwrite))

"""`extract`."""

import shutil
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from eventlight import formats
from eventlight.cli.terminal import tell
from eventlight.errors import EventlightError
from eventlight.extraction.inputs import Source, find_sources
from eventlight.extraction.parts import Parts
from eventlight.extraction.pipeline import load
from eventlight.files import write_text
from eventlight.page import view
from eventlight.runs import cluster
from eventlight.runs import extract as extracting

__all__: list[str] = []

STDIN = Path("-")


def extract(options: Namespace) -> None:
    table = options.table and options.table.suffix.lower().removeprefix(".")
    if table not in (None, "csv", "parquet") or options.devices < 1:
        raise EventlightError("--table ends in .csv or .parquet, and --trainer.devices is at least 1.")
    outputs = list(filter(None, (options.output, options.html, options.graphml, options.table)))
    if len({path.resolve() for path in outputs}) < len(outputs) or any(path.is_dir() for path in outputs):
        raise EventlightError("give each output a file of its own, not a folder.")
    listing = options.output.with_name(f"{options.output.name}.skipped.log")
    sources = find_sources([path for path in options.inputs if path != STDIN], options.format, outputs)
    settings = {"keep_events": options.keep_events, "max_sentence_distance": options.max_sentence_distance}
    pipeline = load(*options.model, thresholds=dict(options.threshold), **settings)
    cluster.exit_with_parent()

    with extracting.holding(options.output):
        folder = extracting.work_folder(options.output)
        if STDIN in options.inputs:
            sources.append(_standard_input(folder, options.format))
        parts = Parts(sources, pipeline, folder, options.skip_bad)
        extracting.compute(parts, options.accelerator, options.devices)
        if not cluster.is_first_process():
            return
        skipped: list[str] = []
        count = parts.merge(options.output, skipped.append)
        listing.unlink(missing_ok=True)
        if skipped:
            write_text(listing, "".join(" ".join(line.split()) + "\n" for line in skipped))
            tell(f"warning: {len(skipped):,} documents were skipped. {listing} lists them. The first: {skipped[0]}")
        for path, name in ((options.graphml, "graphml"), (options.table, table)):
            if path:
                formats.write(formats.iter_jsonl(options.output), path, name)
        if options.html:
            view(formats.iter_jsonl(options.output)).save(options.html)
    tell(f"Wrote {count:,} documents to {', '.join(map(str, outputs))}.")


def _standard_input(folder: Path, format: str | None) -> Source:
    """Kept in the work folder, since it is read once by each process and again at the end."""
    if cluster.layout() != {"devices": 1, "num_nodes": 1}:
        raise EventlightError("a launcher's processes do not share standard input. Name a file.")
    with (folder / "stdin").open("w+b") as kept:
        shutil.copyfileobj(sys.stdin.buffer, kept)
        kept.seek(0)
        format = format or (
            "jsonl" if kept.read(64).removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b'{"') else "text"
        )
    return replace(find_sources([folder / "stdin"], format, ())[0], name="stdin")

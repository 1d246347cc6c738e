"""`extract`."""

import pkgutil
import tempfile
from argparse import Namespace
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.console import Console

from eventlight import formats
from eventlight.cli.event_table import show_events
from eventlight.cli.terminal import counted, one_line, tell
from eventlight.errors import EventlightError
from eventlight.extraction.parts import Parts
from eventlight.extraction.pipeline import Pipeline, load
from eventlight.files import write_text
from eventlight.page import view
from eventlight.reading.documents import InputOptions
from eventlight.reading.inputs import find_sources, is_stream
from eventlight.reading.kinds import suffix_of
from eventlight.reading.rows import Fields
from eventlight.runs import cluster
from eventlight.runs import extract as extracting

__all__: list[str] = []

# The flags that `load` takes by the same names.
SETTINGS = (
    "keep_events",
    "max_sentence_distance",
    "ignore_types",
    "precision",
    "revision",
    "language",
    "skip_reporting",
    "dates",
)


def extract(options: Namespace) -> None:
    if (options.table and options.table.suffix.lower() not in (".csv", ".parquet")) or options.devices < 1:
        raise EventlightError("--table ends in .csv or .parquet, and --trainer.devices is at least 1.")
    outputs = list(filter(None, (options.output, options.html, options.graphml, options.table)))
    if len({path.resolve() for path in outputs}) < len(outputs) or any(path.is_dir() for path in outputs):
        raise EventlightError("give each output a file of its own, not a folder.")
    if cluster.layout() != {"devices": 1, "num_nodes": 1}:
        if any(map(is_stream, options.inputs)):
            raise EventlightError("a launcher's processes cannot share standard input or a pipe. Name a file.")
        if not options.output:
            raise EventlightError("a launcher's processes share their work beside the output. Give --output.")
    pipeline = _pipeline(options)
    if options.output:
        _annotate(options, pipeline, options.output, outputs)
    else:
        with tempfile.TemporaryDirectory(prefix="eventlight-") as folder:
            _annotate(options, pipeline, Path(folder, "events.jsonl"), outputs)


def _pipeline(options: Namespace) -> Pipeline:
    try:
        classes = list(map(pkgutil.resolve_name, options.classes))
    except (ImportError, AttributeError, ValueError) as error:
        raise EventlightError(f"--class cannot be imported: {error}. Is its folder on PYTHONPATH?") from None
    device = extracting.device_of(options.accelerator, cluster.local_rank())
    settings = {name: getattr(options, name) for name in SETTINGS}
    return load(*options.model or (), device=device, classes=classes, thresholds=dict(options.threshold), **settings)


def _annotate(options: Namespace, pipeline: Pipeline, output: Path, outputs: Sequence[Path]) -> None:
    fields = Fields(options.text_field, options.id_field, options.date_field)
    reading = InputOptions(
        options.format, fields, options.lines, options.delimiter, options.literal_quotes, formats.STREAMS
    )
    with extracting.holding(output):
        folder = extracting.work_folder(output)
        sources, unread = find_sources(options.inputs, reading, outputs, folder)
        if unread and cluster.is_first_process():
            _tell_unread(unread)
        parts = Parts(sources, pipeline, folder, options.skip_bad)
        extracting.compute(parts, options.accelerator, options.devices)
        if not cluster.is_first_process():
            return
        skipped: list[str] = []
        count = parts.merge(output, lambda line: skipped.append(one_line(line)), notes := Counter[str]())
        _tell_skipped(skipped, options.output)
        if not count:
            tell("warning: the input holds no document.")
        for note, documents in notes.items():
            tell(f"warning: {counted(documents, 'document')} {note}.")
        if options.graphml:
            formats.write(formats.iter_jsonl(output), options.graphml, "graphml")
        if options.table:
            formats.write(formats.iter_jsonl(output), options.table, options.table.suffix.removeprefix("."))
        if options.html:
            view(formats.iter_jsonl(output)).save(options.html)
        if not options.output:
            console = Console()
            for document in formats.iter_jsonl(output):
                show_events(document, console)
    if outputs:
        tell(f"Wrote {counted(count, 'document')} to {', '.join(map(str, outputs))}.")


def _tell_unread(unread: Mapping[Path, str]) -> None:
    """With one example for each suffix."""
    tell(f"warning: did not read {counted(len(unread), 'file')}:")
    first = {suffix_of(file): file for file in reversed(list(unread))}
    for suffix, count in Counter(map(suffix_of, unread)).most_common():
        others = f" and {count - 1:,} more like it" * (count > 1)
        tell("  " + one_line(f"{first[suffix]}{others}: {unread[first[suffix]]}"))


def _tell_skipped(skipped: Sequence[str], output: Path | None) -> None:
    if output is None:
        for line in skipped:
            tell(f"warning: skipped {line}")
        return
    listing = output.with_name(f"{output.name}.skipped.log")
    listing.unlink(missing_ok=True)
    if skipped:
        write_text(listing, "".join(f"{line}\n" for line in skipped))
        tell(f"warning: skipped {counted(len(skipped), 'document')}, listed in {listing}. The first: {skipped[0]}")

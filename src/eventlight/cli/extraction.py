"""`extract`."""

import pkgutil
import tempfile
from argparse import Namespace
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.console import Console

from eventlight import cluster, formats
from eventlight.cli.event_table import show_events
from eventlight.cli.terminal import counted, one_line, tell
from eventlight.compression import is_compressed
from eventlight.errors import EventlightError
from eventlight.extraction import workers as extracting
from eventlight.extraction.loading import load
from eventlight.extraction.parts import Parts
from eventlight.extraction.pipeline import Pipeline
from eventlight.files import write_text
from eventlight.formats import iter_jsonl
from eventlight.formats.writing import Output, format_of
from eventlight.outputs import Writer
from eventlight.page import view
from eventlight.reading.documents import InputOptions
from eventlight.reading.inputs import STDIN, find_sources, is_stream
from eventlight.reading.kinds import suffix_of
from eventlight.reading.rows import Fields
from eventlight.schema.definition import schema_file

PAGE, TABLES = "html", ("csv", "tsv", "parquet")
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
    "compact",
    "skip_layers",
    "schema",
)


def extract(options: Namespace) -> None:
    if (options.table and format_of(options.table) not in TABLES) or options.devices < 1:
        raise EventlightError("--table ends in .csv, .tsv or .parquet, and --trainer.devices is at least 1.")
    outputs = _outputs(options)
    # In a folder, this command's earlier outputs are not read, and the rule protects every other file.
    named = [Path("/dev/stdin") if path == STDIN else path for path in options.inputs if not path.is_dir()]
    named += [schema_file(options.schema)] if options.schema is not None else []
    writer = Writer("extract", options.overwrite, named)
    listing = [_listing(options.output)] if options.output and options.skip_bad else []
    writer.check(*(file for output in outputs for file in output.files()), *listing)
    if cluster.layout() != {"devices": 1, "num_nodes": 1}:
        if any(map(is_stream, options.inputs)):
            raise EventlightError("a launcher's processes cannot share standard input or a pipe. Name a file.")
        if not options.output:
            raise EventlightError("a launcher's processes share their work beside the output. Give --output.")
    pipeline = pipeline_of(options)
    if options.output:
        _annotate(options, pipeline, options.output, outputs, writer)
    else:
        with tempfile.TemporaryDirectory(prefix="eventlight-") as folder:
            _annotate(options, pipeline, Path(folder, "events.jsonl"), outputs, writer)


def _outputs(options: Namespace) -> list[Output]:
    outputs = []
    if path := options.output:
        outputs.append(Output(path, PAGE) if path.suffix.lower() in (".html", ".htm") else Output.of(path))
    flags = ((options.html, PAGE), (options.graphml, "graphml"), (options.table, None))
    return outputs + [Output(path, format or format_of(path)) for path, format in flags if path]


def _listing(output: Path) -> Path:
    return output.with_name(f"{output.name}.skipped.log")


def pipeline_of(options: Namespace) -> Pipeline:
    try:
        classes = list(map(pkgutil.resolve_name, options.classes))
    except (ImportError, AttributeError, ValueError) as error:
        raise EventlightError(f"--class cannot be imported: {error}. Is its folder on PYTHONPATH?") from None
    device = extracting.device_of(options.accelerator, cluster.local_rank())
    settings = {name: getattr(options, name) for name in SETTINGS}
    return load(*options.model or (), device=device, classes=classes, thresholds=dict(options.threshold), **settings)


def input_options(options: Namespace) -> InputOptions:
    fields = Fields(options.text_field, options.id_field, options.date_field)
    return InputOptions(
        options.format, fields, options.lines, options.delimiter, options.literal_quotes, formats.STREAMS
    )


def _annotate(options: Namespace, pipeline: Pipeline, output: Path, outputs: Sequence[Output], writer: Writer) -> None:
    with extracting.holding(output):
        folder = extracting.work_folder(output)
        sources, unread = find_sources(
            options.inputs, input_options(options), [*(each.path for each in outputs), _listing(output)], folder
        )
        if unread and cluster.is_first_process():
            tell_unread(unread)
        parts = Parts(sources, pipeline, folder, options.skip_bad)
        extracting.compute(parts, options.accelerator, options.devices)
        if not cluster.is_first_process():
            return
        skipped: list[str] = []
        # Plain JSONL is merged straight into its place. Every other output is made from the merged file.
        direct = [each for each in outputs if each == Output(output, "jsonl") and not is_compressed(output)]
        merged = output if direct else folder / "merged.jsonl"
        with writer.writing(*(each.path for each in direct)):
            count = parts.merge(merged, lambda line: skipped.append(one_line(line)), notes := Counter[str]())
        _tell_skipped(skipped, options.output, writer)
        if not count:
            tell("warning: the input holds no document.")
        for note, documents in notes.items():
            tell(f"warning: {counted(documents, 'document')} {note}.")
        for each in outputs:
            if each.format == PAGE:
                view(iter_jsonl(merged)).write(each.path, writer)
            elif each not in direct:
                each.write(iter_jsonl(merged), writer)
        if not options.output:
            console = Console()
            for document in iter_jsonl(merged):
                show_events(document, console, options.all_events)
    if outputs:
        tell(f"Wrote {counted(count, 'document')} to {', '.join(str(each.path) for each in outputs)}.")


def tell_unread(unread: Mapping[Path, str]) -> None:
    """With one example for each suffix."""
    tell(f"warning: did not read {counted(len(unread), 'file')}:")
    first = {suffix_of(file): file for file in reversed(list(unread))}
    for suffix, count in Counter(map(suffix_of, unread)).most_common():
        others = f" and {count - 1:,} more like it" * (count > 1)
        tell("  " + one_line(f"{first[suffix]}{others}: {unread[first[suffix]]}"))


def _tell_skipped(skipped: Sequence[str], output: Path | None, writer: Writer) -> None:
    if output is None:
        for line in skipped:
            tell(f"warning: skipped {line}")
        return
    listing = _listing(output)
    if skipped:
        with writer.writing(listing):
            write_text(listing, "".join(f"{line}\n" for line in skipped))
        tell(f"warning: skipped {counted(len(skipped), 'document')}, listed in {listing}. The first: {skipped[0]}")
    elif writer.owns(listing):
        listing.unlink()

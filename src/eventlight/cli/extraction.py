"""`extract`."""

import pkgutil
from argparse import Namespace

from eventlight import formats
from eventlight.cli.terminal import counted, tell
from eventlight.errors import EventlightError
from eventlight.extraction.inputs import find_sources, is_stream
from eventlight.extraction.parts import Parts
from eventlight.extraction.pipeline import load
from eventlight.files import write_text
from eventlight.page import view
from eventlight.runs import cluster
from eventlight.runs import extract as extracting

__all__: list[str] = []


def extract(options: Namespace) -> None:
    table = options.table and options.table.suffix.lower().removeprefix(".")
    if table not in (None, "csv", "parquet") or options.devices < 1:
        raise EventlightError("--table ends in .csv or .parquet, and --trainer.devices is at least 1.")
    outputs = list(filter(None, (options.output, options.html, options.graphml, options.table)))
    if len({path.resolve() for path in outputs}) < len(outputs) or any(path.is_dir() for path in outputs):
        raise EventlightError("give each output a file of its own, not a folder.")
    listing = options.output.with_name(f"{options.output.name}.skipped.log")
    if any(map(is_stream, options.inputs)) and cluster.layout() != {"devices": 1, "num_nodes": 1}:
        raise EventlightError("a launcher's processes cannot share standard input or a pipe. Name a file.")
    names = ("keep_events", "max_sentence_distance", "ignore_types", "precision")
    settings = {name: getattr(options, name) for name in names}
    try:
        classes = list(map(pkgutil.resolve_name, options.classes))
    except (ImportError, AttributeError, ValueError) as error:
        raise EventlightError(f"--class cannot be imported: {error}. Is its folder on PYTHONPATH?") from None
    device = extracting.device_of(options.accelerator, cluster.environment().local_rank())
    pipeline = load(*options.model, device=device, classes=classes, thresholds=dict(options.threshold), **settings)
    cluster.exit_with_launcher()

    with extracting.holding(options.output):
        folder = extracting.work_folder(options.output)
        parts = Parts(find_sources(options.inputs, options.format, outputs, folder), pipeline, folder, options.skip_bad)
        extracting.compute(parts, options.accelerator, options.devices)
        if not cluster.is_first_process():
            return
        skipped: list[str] = []
        count = parts.merge(options.output, skipped.append)
        listing.unlink(missing_ok=True)
        if skipped:
            write_text(listing, "".join(" ".join(line.split()) + "\n" for line in skipped))
            tell(f"warning: skipped {counted(len(skipped), 'document')}, listed in {listing}. The first: {skipped[0]}")
        for path, name in ((options.graphml, "graphml"), (options.table, table)):
            if path:
                formats.write(formats.iter_jsonl(options.output), path, name)
        if options.html:
            view(formats.iter_jsonl(options.output)).save(options.html)
    tell(f"Wrote {counted(count, 'document')} to {', '.join(map(str, outputs))}.")

"""`collect`."""

import tempfile
from argparse import Namespace
from pathlib import Path

from eventlight.cli.extraction import input_options, pipeline_of, tell_unread
from eventlight.cli.terminal import counted, one_line, tell
from eventlight.collection import Collection, arrivals
from eventlight.collection.growth import Added, Growth, linker_of
from eventlight.errors import EventlightError
from eventlight.extraction.workers import progress
from eventlight.reading.inputs import size_of
from eventlight.schema import Schema


def collect(options: Namespace) -> None:
    if not options.inputs and not options.extract_again:
        raise EventlightError("name the files or folders to add.")
    schema = Schema.read(options.schema) if options.schema is not None else None
    with tempfile.TemporaryDirectory(prefix="eventlight-") as folder:
        sources, unread = arrivals.find_files(options.inputs, input_options(options), options.into, Path(folder))
        if unread:
            tell_unread(unread)
        with Collection(options.into, create=bool(options.inputs), wait=options.wait) as collection:
            with progress("Collecting", size_of(sources) or None) as advance:
                growth = Growth(
                    collection.database,
                    lambda schema: pipeline_of(Namespace(**vars(options) | {"schema": schema})),
                    schema,
                    has_own_model=bool(options.model),
                    extract_again=options.extract_again,
                    skip_bad=options.skip_bad,
                    advance=advance,
                    linker=linker_of(options.linker),
                )
                added = growth.run(arrivals.from_files(sources, Path(folder)))
            _tell_added(added)
            about = collection.about()
    tell(f"{options.into} holds {counted(about['events'], 'event')} from {counted(about['documents'], 'document')}.")


def _tell_added(added: Added) -> None:
    for line in added.bad:
        tell(f"warning: skipped {one_line(line)}")
    if added.bad and not added.ids:
        raise EventlightError("every document was skipped.")
    for note, documents in added.notes.items():
        tell(f"warning: {counted(documents, 'document')} {note}.")
    others = {"replaced": added.replaced, "extracted again": added.extracted_again, "already there": added.known}
    more = "".join(f", {count:,} {name}" for name, count in others.items() if count)
    tell(f"{counted(added.added, 'document')} added{more}.")

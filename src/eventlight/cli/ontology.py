"""`add-type` and `ontology`."""

from argparse import Namespace

from eventlight import new_types
from eventlight.cli.terminal import show, show_table
from eventlight.document import Document
from eventlight.formats import read
from eventlight.outputs import Writer
from eventlight.protocols.ontology import ORIGINS
from eventlight.protocols.ontology_files import write_turtle
from eventlight.reading.kinds import named_kind
from eventlight.reading.lines import read_lines


def add_type(options: Namespace) -> None:
    examples: list[str | Document] = list(options.example)
    if file := options.examples:
        has_records = named_kind(file) in ("json", "jsonl", "parquet")
        examples += read(file).documents if has_records else (line for _, line in read_lines(file))
    about = {"description": options.description, "supertype": options.supertype}
    task = new_types.add_type(
        options.model,
        options.output,
        options.name,
        **about,
        links=options.link,
        examples=examples,
        overwrite=options.overwrite,
    ).task
    name = options.name.strip()
    if not hasattr(task, "ontology"):
        show(f'Wrote {options.output}, which knows "{name}". Pass it to `eventlight extract` as --model.')
        return
    triples = sum(name in (head, tail) for head, _, tail in task.ontology.triples)
    show(f'Wrote {options.output}, where "{name}" has {task.instances.get(name, 0)} examples and {triples} triples.')


def ontology(options: Namespace) -> None:
    writer = Writer("ontology", options.overwrite)
    if options.output:
        writer.check(options.output)
    task = new_types.load_ontoed(options.model).task
    show_table(["relation", *ORIGINS], ([name, *counts.values()] for name, counts in task.ontology.counts().items()))
    if options.output:
        with writer.writing(options.output):
            write_turtle(task.ontology, task.instances, options.output)
        show(f"Wrote {options.output}.")

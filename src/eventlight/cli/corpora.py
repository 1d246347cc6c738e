"""`recipes`, `inspect`, `convert` and `split`, which need no torch."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from math import comb
from typing import Any

from eventlight import experiments, formats
from eventlight.cli.terminal import counted, show, show_json, show_table, tell
from eventlight.document import Document
from eventlight.errors import EventlightError
from eventlight.formats.jsonl import write_jsonl
from eventlight.formats.tools.label_studio_writer import config_path
from eventlight.formats.writing import Output
from eventlight.outputs import Writer
from eventlight.protocols.audit import audit, label_counts
from eventlight.protocols.official_splits import completed_splits, official_splits

LABELLED = ("event type", "role", "relation type", "entity type")


def recipes(options: Namespace) -> None:
    for title, files in (("recipe", experiments.recipes()), ("variants, for study", experiments.variant_sets())):
        show_table([title, ""], ([name, experiments.summary(file)] for name, file in files.items()), labels=2)
        show()


def inspect(options: Namespace) -> None:
    corpus = _read(options)
    splits = {name: _counts(documents) for name, documents in corpus.splits.items()}
    total = _counts(corpus.documents)
    findings = audit(corpus.splits)
    if options.json:
        return show_json(
            {"splits": splits, "total": total, "dropped": corpus.dropped, "notes": corpus.notes, "audit": findings}
        )
    columns = [*splits.items(), ("total", total)] if len(splits) > 1 else [("total", total)]
    titles = [title for title, _ in columns]
    sizes = [name for name, count in total.items() if name == "documents" or (count and name not in LABELLED)]
    show_table(["", *titles], ([name, *(counts[name] for _, counts in columns)] for name in sizes))
    for kind in filter(total.get, LABELLED):
        show()
        labels = (label for label, _ in total[kind].most_common())
        show_table([kind, *titles], ([label, *(counts[kind][label] for _, counts in columns)] for label in labels))
    show()
    if corpus.dropped:
        show_table(["dropped or widened while reading", ""], corpus.dropped.most_common())
    else:
        show("Reading dropped nothing.")
    for note in corpus.notes:
        show(note)
    show("\n".join(["\nAudit", *(f"  {line}" for line in findings or ["Nothing to report."])]))
    return None


def _counts(documents: Sequence[Document]) -> dict[str, Any]:
    events = [event for document in documents for event in document.events or ()]
    relations = [relation for document in documents for relation in document.relations or ()]
    near_links = near_pairs = far_pairs = 0
    for document in documents:
        if document.sentences and document.relations is not None:
            home = {event.id: document.sentence_index(event.trigger) for event in document.events or ()}
            near_links += sum(home[relation.source] == home[relation.target] for relation in document.relations)
            near = sum(comb(count, 2) for count in Counter(home.values()).values())
            near_pairs, far_pairs = near_pairs + near, far_pairs + comb(len(home), 2) - near
    return {
        "documents": len(documents),
        "sentences": sum(len(document.sentences or ()) for document in documents),
        "events": len(events),
        "arguments": sum(len(event.arguments) for event in events),
        "clusters": sum(len(document.clusters or ()) for document in documents),
        "relations": len(relations),
        "relations within a sentence": near_links,
        "event pairs within a sentence": near_pairs,
        "event pairs across sentences": far_pairs,
        **label_counts(documents),
        "entity type": Counter(entity.type for document in documents for entity in document.entities or ()),
    }


def convert(options: Namespace) -> None:
    output, writer = Output.of(options.output, options.to), Writer("convert", options.overwrite, [options.path])
    writer.check(*output.files())
    documents = _read_and_tell(options).documents
    output.write(documents, writer)
    tell(f"Wrote {counted(len(documents), 'document')} to {options.output}.")
    if output.format == "label-studio":
        tell(f"Paste {config_path(options.output)} into a project's labelling interface, and then import the tasks.")


def _read(options: Namespace) -> formats.Corpus:
    names = ("text_field", "id_field", "date_field", "lines", "delimiter", "literal_quotes")
    columns = {name: getattr(options, name) for name in names}
    return formats.read(options.path, options.format, options.event_types, checked=options.checked, **columns)


def _read_and_tell(options: Namespace) -> formats.Corpus:
    corpus = _read(options)
    for note in corpus.notes:
        tell(note)
    if corpus.dropped:
        tell(f"`eventlight inspect` lists the {corpus.dropped.total():,} items that reading dropped or widened.")
    return corpus


def split(options: Namespace) -> None:
    files = {name: options.output / f"{name}.jsonl" for name in ("train", "dev", "test")}
    writer = Writer("split", options.overwrite, [options.path])
    writer.check(*files.values())
    documents = (corpus := _read_and_tell(options)).documents
    if repeated := [name for name, count in Counter(each.id for each in documents).items() if count > 1]:
        raise EventlightError(f'{options.path} has two documents with the id "{repeated[0]}". Give each its own.')
    if not any(document.events for document in documents):
        raise EventlightError(f"{options.path} has no event. Check --format, and any note above.")
    official = official_splits(corpus.splits)
    annotated = sum(map(len, official.values()))
    if left := len(documents) - annotated:
        tell(f"warning: the splits leave out {counted(left, 'unannotated document')}.")
    splits = completed_splits(official, options.dev, options.test, options.seed)
    if not official["train"]:
        tell(f"warning: {options.path} has no train set, so train and dev are both drawn from its dev set.")
    if kept := [name for name in ("dev", "test") if name in official and splits.get(name) == official[name]]:
        tell(f"{options.path} has its own {' and '.join(kept)} documents, and they are kept as they are.")
    if copies := annotated - sum(map(len, splits.values())):
        tell(f"warning: the splits leave out {counted(copies, 'document')} with the text of one of those.")
    # An earlier test.jsonl goes too, since its documents may now be in train.
    with writer.filling(options.output, list(files.values()), last=files["train"].name) as draft:
        for name, own in splits.items():
            write_jsonl(own, draft / files[name].name)
    for name, own in splits.items():
        events = sum(len(document.events or ()) for document in own)
        contents = f"{counted(len(own), 'document')} with {counted(events, 'event')}"
        tell(f"{'' if events else 'warning: '}{files[name]} has {contents}.")

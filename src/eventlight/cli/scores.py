"""`score` and `compare`."""

import warnings
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from eventlight.cli.terminal import show, show_json, show_protocol, show_table
from eventlight.document import Document
from eventlight.encoding.heads import head_finder
from eventlight.encoding.sentences import with_sentences
from eventlight.errors import EventlightError, first_line, located, unknown
from eventlight.experiments import find_recipe
from eventlight.files import read_yaml
from eventlight.formats import iter_jsonl
from eventlight.protocols.relation_types import RelationLabels, RelationType, meanings
from eventlight.runs import compare as comparison
from eventlight.runs.differences import flattened
from eventlight.runs.folder import RunFolder
from eventlight.runs.prediction_files import Predictions, event_types, read_predictions, relation_types, roles
from eventlight.scoring import (
    CoreferenceMetric,
    DocumentMetric,
    EventMetric,
    JointMetric,
    LinkingMetric,
    RelationMetric,
    TriggerMetric,
    TypeMetric,
)
from eventlight.scoring.heads import entity_chains, head_counts, head_scores
from eventlight.scoring.joint import MEASURES


def score(options: Namespace) -> None:
    if options.heads and options.task != "events":
        raise EventlightError("--heads matches arguments, so it is for --task events.")
    (read,), metric, protocol = _read(options, [options.predicted])
    predicted, gold = read.documents, read.gold
    with located(options.predicted):
        metric.update(predicted, gold)
    scores = metric.compute_floats()
    if options.task == "events":
        by_type = TriggerMetric(sorted({event.type for document in gold for event in document.events or ()}))
        by_type.update(predicted, gold)
        scores |= by_type.compute_floats()
    if options.heads:
        by_head, protocol["also matched"] = _head_scores(options, predicted, gold)
        scores |= by_head
    if options.json:
        return show_json(scores | ({"strings": read.strings, "unaligned": len(read.unaligned)} if read.strings else {}))
    if read.strings:
        protocol["strings"] = f"{read.strings:,}, of which {len(read.unaligned):,} could not be aligned"
    table = metric.by_label(metric.counts.numpy())
    absent = [f"{layer}/overlap_" for layer in MEASURES if not table.get(layer, {}).get("gold")]
    shown = ([name, f"{value:.4f}"] for name, value in scores.items() if not name.startswith(tuple(absent)))
    show_table(["metric", "score"], shown)
    show()
    by_label = table.items()
    rows = (
        [label, *(f"{each[key]:.4f}" for key in ("precision", "recall", "f1")), each["gold"]]
        for label, each in by_label
    )
    show_table(["label", "precision", "recall", "f1", "gold"], rows)
    return show_protocol({"task": options.task, "documents": len(gold)} | protocol)


def _read(options: Namespace, paths: Sequence[Path]) -> tuple[list[Predictions], DocumentMetric, dict[str, object]]:
    """Each file's predictions, and one metric for them all, with its protocol."""
    gold = [with_sentences(document) for document in iter_jsonl(options.gold)]
    files = [read_predictions(path, gold, options.gold) for path in paths]
    makers = dict.fromkeys(("events", "types", "joint"), _event_metric)
    makers |= dict.fromkeys(("coreference", "linking"), _coreference_metric)
    predicted = [document for each in files for document in each.documents]
    metric, protocol = makers.get(options.task, _relation_metric)(options, predicted, gold)
    for each in files:
        if options.task in makers and protocol.get("mentions align by") != "span":
            each.name_strangers("event types", event_types)
        if options.task in ("events", "joint"):
            each.name_strangers("roles", roles)
        if options.task == "joint" or options.task not in makers:
            declared = _declared_types(options.config) if options.config else []
            each.name_strangers("relation types", partial(relation_types, declared=declared))
    return files, metric, protocol


def _event_metric(
    options: Namespace, predicted: Sequence[Document], gold: Sequence[Document]
) -> tuple[DocumentMetric, dict[str, object]]:
    if not any(document.events for document in gold):
        raise EventlightError(f"{options.gold} has no event. Check --task and --gold.")
    events = [event for document in (*gold, *predicted) for event in document.events or ()]
    if options.task == "joint":
        return JointMetric(), {"spans": "overlapping in the overlap_ scores, and exact in the others"}
    if options.task == "types":
        return TypeMetric(sorted({event.type for event in events})), {"triggers": "gold"}
    names = {argument.role for event in events for argument in event.arguments}
    return EventMetric(sorted({event.type for event in events}), sorted(names)), {"spans": "exact"}


def _head_scores(
    options: Namespace, predicted: Sequence[Document], gold: Sequence[Document]
) -> tuple[dict[str, float], str]:
    with located(options.gold):
        with_chains = any([entity_chains(each) is not None for each in gold])  # noqa: C419 - it checks every chain
    pairs = zip(predicted, gold, strict=True)
    counts = np.sum([head_counts(guess, answer, head_finder(answer, options.heads)) for guess, answer in pairs], axis=0)
    chains = "and their chains" if with_chains else "but no chains: the gold file has no meta.entity_chains"
    return head_scores(counts, with_chains), f"head words from {options.heads}, {chains}"


def _coreference_metric(
    options: Namespace, predicted: Sequence[Document], gold: Sequence[Document]
) -> tuple[DocumentMetric, dict[str, object]]:
    if all(document.clusters is None for document in gold):
        raise EventlightError(f'{options.gold} has no "clusters". Check --task and --gold.')
    if options.task == "linking":
        return LinkingMetric(), {"mentions align by": "span"}
    return CoreferenceMetric(not options.untyped), {"mentions align by": "span" if options.untyped else "span and type"}


def _relation_metric(
    options: Namespace, predicted: Sequence[Document], gold: Sequence[Document]
) -> tuple[DocumentMetric, dict[str, object]]:
    declared = _declared_types(options.config) if options.config else []
    tasks = dict.fromkeys(kind.task for kind, _ in meanings(declared).values())
    if options.task not in tasks:
        raise unknown("task", options.task, ["events", "types", "coreference", "linking", "joint", *tasks])
    labels = RelationLabels(options.task, declared)
    with located(options.gold):
        if not any([labels.labelled_pairs(document) for document in gold]):  # noqa: C419 - it checks every label
            raise EventlightError(f"it has no {options.task} relation. Check --task and --gold.")
    has_direction = [
        any(link.directed for document in documents for link in document.relations or () if labels.covers(link.type))
        for documents in (gold, predicted)
    ]
    directed = has_direction[0] and not options.undirected
    if directed and not has_direction[1] and any(map(labels.labelled_pairs, predicted)):
        warnings.warn(
            "The predicted relations have no direction, and the gold ones do. See --undirected.", stacklevel=1
        )
    return RelationMetric(options.task, declared, directed), {"directed": directed}


def _declared_types(recipe: str) -> list[RelationType]:
    path = find_recipe(recipe)
    try:
        return [RelationType(**kind) for kind in flattened(read_yaml(path)).get("model.relation_types") or ()]
    except TypeError as error:
        raise EventlightError(f"{path}: a relation type is wrongly declared ({first_line(error)}).") from None


def _compare_files(options: Namespace) -> dict[str, Any]:
    """One of the two may be a run, which stands for its predictions."""
    paths = [options.a, options.b]
    for place, path in enumerate(paths):
        if path.is_dir():
            paths[place] = (folder := RunFolder(path).predictions) / f"{options.split}.jsonl"
            if not paths[place].is_file():
                raise EventlightError(f"{path} is no run with {options.split} predictions. Name one run, or a file.")
            options.gold = options.gold or folder / f"{options.split}.gold.jsonl"
    if options.gold is None:
        raise EventlightError("to compare two files of predictions, name the gold documents with --gold.")
    options.task = options.task or "events"
    files, metric, _ = _read(options, paths)
    systems = []
    for each in files:
        with located(each.path):
            systems.append(comparison.System.of(metric, each.documents, each.gold))
    a, b = systems
    return comparison.compare_systems(a, b, options.metric, options.unit, options.samples)


def compare(options: Namespace) -> None:
    if missing := [path for path in (options.a, options.b) if not path.exists()]:
        raise EventlightError(f"{missing[0]} does not exist. Give a run, a study or a file of predictions.")
    if options.gold or options.task or not (options.a.is_dir() and options.b.is_dir()):
        result = _compare_files(options)
    elif options.undirected or options.untyped or options.config:
        raise EventlightError("runs are compared by their own scores. To score their predictions anew, add --task.")
    else:
        result = comparison.compare(options.a, options.b, options.metric, options.split, options.unit, options.samples)
    if options.json:
        return show_json(result)
    rows = [
        [f"A: {options.a}", result["seeds"][0], f"{result['a']:.4f}"],
        [f"B: {options.b}", result["seeds"][1], f"{result['b']:.4f}"],
        *([["baseline", "", f"{result['floor']:.4f}"]] if "floor" in result else []),
    ]
    show_table(["", "seeds", f"{result.get('split', '')} {result['metric']}".strip()], rows)
    show("\nB - A = {difference:+.4f}, 95% interval [{low:+.4f}, {high:+.4f}], p = {p_value:.4f}".format(**result))
    return show("Paired bootstrap: {samples:,} samples of {units} {unit}s.".format(**result))

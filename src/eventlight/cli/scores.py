"""`score` and `compare`."""

import warnings
from argparse import Namespace
from collections.abc import Sequence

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
from eventlight.scoring import CoreferenceMetric, DocumentMetric, EventMetric, RelationMetric, TypeMetric
from eventlight.scoring.heads import entity_chains, head_counts, head_scores


def score(options: Namespace) -> None:
    if options.heads and options.task != "events":
        raise EventlightError("--heads matches arguments, so it is for --task events.")
    gold = [with_sentences(document) for document in iter_jsonl(options.gold)]
    predicted = _aligned(list(iter_jsonl(options.predicted)), gold, options)
    makers = {"events": _event_metric, "types": _event_metric, "coreference": _coreference_metric}
    metric, protocol = makers.get(options.task, _relation_metric)(options, predicted, gold)
    with located(options.predicted):
        metric.update(predicted, gold)
    scores = metric.compute_floats()
    if options.heads:
        by_head, protocol["also matched"] = _head_scores(options, predicted, gold)
        scores |= by_head
    if options.json:
        return show_json(scores)
    show_table(["metric", "score"], ([name, f"{value:.4f}"] for name, value in scores.items()))
    show()
    by_label = metric.by_label(metric.counts.numpy()).items()
    rows = (
        [label, *(f"{each[key]:.4f}" for key in ("precision", "recall", "f1")), each["gold"]]
        for label, each in by_label
    )
    show_table(["label", "precision", "recall", "f1", "gold"], rows)
    return show_protocol({"task": options.task, "documents": len(gold)} | protocol)


def _aligned(predicted: Sequence[Document], gold: Sequence[Document], options: Namespace) -> list[Document]:
    """The prediction for each gold document. Where there is none, everything in it counts as missed."""
    by_id = {document.id: document for document in predicted}
    if extra := sorted(by_id.keys() - {document.id for document in gold}):
        raise EventlightError(
            f'{options.predicted} has the document "{extra[0]}", and {options.gold} does not. Give the same documents.'
        )
    if missing := len(gold) - len(by_id):
        warnings.warn(f"{missing} gold documents have no prediction, so all in them counts as missed.", stacklevel=1)
    return [by_id.get(document.id, Document(document.id, document.text)) for document in gold]


def _event_metric(
    options: Namespace, predicted: Sequence[Document], gold: Sequence[Document]
) -> tuple[DocumentMetric, dict[str, object]]:
    if not any(document.events for document in gold):
        raise EventlightError(f"{options.gold} has no event. Check --task and --gold.")
    events = [event for document in (*gold, *predicted) for event in document.events or ()]
    if options.task == "types":
        return TypeMetric(sorted({event.type for event in events})), {"triggers": "gold"}
    roles = {argument.role for event in events for argument in event.arguments}
    return EventMetric(sorted({event.type for event in events}), sorted(roles)), {"spans": "exact"}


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
    return CoreferenceMetric(not options.untyped), {"mentions align by": "span" if options.untyped else "span and type"}


def _relation_metric(
    options: Namespace, predicted: Sequence[Document], gold: Sequence[Document]
) -> tuple[DocumentMetric, dict[str, object]]:
    declared = _declared_types(options.config) if options.config else []
    tasks = dict.fromkeys(kind.task for kind, _ in meanings(declared).values())
    if options.task not in tasks:
        raise unknown("task", options.task, ["events", "types", "coreference", *tasks])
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


def compare(options: Namespace) -> None:
    result = comparison.compare(options.a, options.b, options.metric, options.split, options.unit, options.samples)
    if options.json:
        return show_json(result)
    rows = [
        [f"A: {options.a}", result["seeds"][0], f"{result['a']:.4f}"],
        [f"B: {options.b}", result["seeds"][1], f"{result['b']:.4f}"],
        ["baseline", "", f"{result['floor']:.4f}"],
    ]
    show_table(["", "seeds", f"{result['split']} {result['metric']}"], rows)
    show("\nB - A = {difference:+.4f}, 95% interval [{low:+.4f}, {high:+.4f}], p = {p_value:.4f}".format(**result))
    return show("Paired bootstrap: {samples:,} samples of {units} {unit}s.".format(**result))

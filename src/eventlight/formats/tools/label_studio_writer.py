"""Tasks for Label Studio, with the documents' annotations as predictions, and a labelling configuration."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.builder import E  # type: ignore[import-not-found]

from eventlight.document import TENSES, Document, Relation, Span
from eventlight.files import replacing
from eventlight.formats.tools.round_trip import (
    COREFERENCE,
    FLAGS,
    Labels,
    Original,
    certainty,
    event_id,
    least_certain_first,
    spell_when,
)
from eventlight.reading.values import strict_json
from eventlight.words import trimmed

# The keys of a task's data.
TEXT, DOCUMENT, ORIGINAL = "text", "document", "eventlight"
# The names of the controls.
TRIGGER, ARGUMENT, ENTITY, STATUS, TENSE, WHEN = "trigger", "argument", "entity", "status", "tense", "when"


def config_path(tasks: Path) -> Path:
    return tasks.with_suffix(".config.xml")


def write_label_studio(documents: Iterable[Document], path: Path) -> None:
    """The least certain documents come first. The configuration is written beside the tasks."""
    ordered = least_certain_first(documents)
    config = _config(Labels.of([document for _, document in ordered]))
    with replacing(path) as tasks, replacing(config_path(path)) as beside:
        lines = ",\n".join(strict_json(_task(Original(document, place))) for place, document in ordered)
        tasks.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
        beside.write_text(config, encoding="utf-8")


def shown_text(text: str) -> str:
    """With a stand-in for each character that a browser or the database would drop, so that offsets hold."""
    return text.replace("\r", " ").replace("\0", "\ufffd")


def _config(labels: Labels) -> str:
    def spans(title: str, control: str, names: list[str]) -> list[Any]:
        choices = E.Labels(*(E.Label(value=name) for name in names), name=control, toName=TEXT)
        return [E.Header(value=title, size="5"), choices] if names else []

    def choices(control: str, names: Iterable[str], choice: str) -> Any:
        values = (E.Choice(value=name) for name in names)
        return E.Choices(*values, name=control, toName=TEXT, perRegion="true", choice=choice, showInline="true")

    days = "When: YYYY-MM-DD, or YYYY-MM-DD/YYYY-MM-DD"
    view = E.View(
        E.Relations(*(E.Relation(value=name) for name in (*labels.relation_types, COREFERENCE))),
        *spans("Triggers", TRIGGER, labels.event_types),
        *spans("Arguments: draw an arrow from the trigger to each", ARGUMENT, labels.roles),
        *spans("Entities", ENTITY, labels.entity_types),
        # The arrows and their labels need room between the lines.
        E.View(E.Text(name=TEXT, value=f"${TEXT}"), style="line-height: 4em; padding: 1em 4em"),
        E.View(
            choices(STATUS, FLAGS, "multiple"),
            choices(TENSE, TENSES, "single"),
            E.TextArea(name=WHEN, toName=TEXT, perRegion="true", editable="true", maxSubmissions="1", placeholder=days),
            visibleWhen="region-selected",
            whenTagName=TRIGGER,
        ),
    )
    return etree.tostring(view, encoding="unicode", pretty_print=True)


def _task(original: Original) -> dict[str, Any]:
    document, record = original.document, original.record()
    if (text := shown_text(document.text)) == document.text:
        del record["document"]["text"]
    # As a string, the original is safe from a database that reorders keys and rounds numbers.
    data = {TEXT: text, DOCUMENT: document.id, ORIGINAL: strict_json(record)}
    prediction = {"model_version": "eventlight", "result": list(_results(document, text))}
    scored = {} if (score := certainty(document)) is None else {"score": score}
    return {"data": data, "predictions": [prediction | scored]}


def _results(document: Document, text: str) -> Iterator[dict[str, Any]]:
    def result(name: str, span: Span, control: str, kind: str, values: list[str]) -> dict[str, Any]:
        start, end = trimmed(text, span)
        own = {"text": values} if kind == "textarea" else {"text": text[start:end], kind: values}
        value = {"start": start, "end": end, **own}
        return {"id": name, "from_name": control, "to_name": TEXT, "type": kind, "value": value}

    def arrow(source: str, target: str, *labels: str, directed: bool = True) -> dict[str, Any]:
        direction = "right" if directed else "bi"
        return {"type": "relation", "from_id": source, "to_id": target, "direction": direction, "labels": labels}

    held: dict[tuple[str, Span], str] = {}
    ids, arrows = {}, []
    for index, event in enumerate(document.events or ()):
        ids[event.id] = name = event_id(index)
        yield result(name, event.trigger, TRIGGER, "labels", [event.type])
        if flags := [flag for flag in FLAGS if getattr(event, flag)]:
            yield result(name, event.trigger, STATUS, "choices", flags)
        if event.tense:
            yield result(name, event.trigger, TENSE, "choices", [event.tense])
        if event.when:
            yield result(name, event.trigger, WHEN, "textarea", [spell_when(event.when)])
        for argument in event.arguments:
            if (key := (argument.role, argument.span)) not in held:
                held[key] = f"A{len(held) + 1}"
                yield result(held[key], argument.span, ARGUMENT, "labels", [argument.role])
            arrows.append(arrow(name, held[key]))
    for number, entity in enumerate(document.entities or (), start=1):
        yield result(f"N{number}", entity.span, ENTITY, "labels", [entity.type])
    yield from arrows
    # The editor keeps one arrow from a region to another, with any number of labels.
    between: dict[tuple[str, str], tuple[bool, list[str]]] = {}
    chains = (pair for cluster in document.clusters or () for pair in pairwise(cluster))
    links = (*(document.relations or ()), *(Relation(*pair, COREFERENCE, directed=False) for pair in chains))
    for link in sorted(links, key=lambda link: not link.directed):
        ends = ids[link.source], ids[link.target]
        if not link.directed and ends in between and between[ends][0]:
            ends = ends[::-1]
        between.setdefault(ends, (link.directed, []))[1].append(link.type)
    yield from (arrow(*ends, *labels, directed=directed) for ends, (directed, labels) in between.items())

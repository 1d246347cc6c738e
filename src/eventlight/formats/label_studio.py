"""Label Studio's JSON export: labelled regions of a text, and relations between them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from eventlight.document import Argument, Document, Entity, Event, Relation, Span
from eventlight.errors import EventlightError, located
from eventlight.files import read_json
from eventlight.formats.annotation_tools import check_event_types, is_coreference, with_links, without_unused_layers
from eventlight.formats.corpus import Corpus
from eventlight.formats.sources import check_characters, find_files, split_name
from eventlight.formats.tokenised import checked, first_name, label, list_of, required
from eventlight.words import trimmed

__all__ = ["read_label_studio"]

LAYOUT = "Label Studio's export as JSON, not JSON-MIN"


@dataclass(frozen=True)
class Region:
    control: str
    label: str
    span: Span


@dataclass(frozen=True)
class Task:
    """`regions` is None where nobody has annotated it. A link without a label has the type ""."""

    document: Document
    regions: dict[str, list[Region]] | None
    links: list[Relation]


def read_label_studio(path: Path, event_types: Collection[str] = ()) -> Corpus:
    """Each file is a split. Label Studio knows no events, so `event_types` names the triggers' labels, in lower case.

    Without them, triggers are the regions of a control named for triggers or events. Anything else is ambiguous.
    """
    corpus, files = Corpus(), find_files(path, ".json", expected=LAYOUT)
    tasks = {split_name(file, path): list(_tasks(file, corpus.dropped)) for file in files}
    regions = [
        region for own in tasks.values() for task in own for held in (task.regions or {}).values() for region in held
    ]
    with located(path):
        triggers = _trigger_labels(
            {(each.control, each.label) for each in regions},
            event_types,
            any(task.links for own in tasks.values() for task in own),
        )
        corpus.splits = {
            name: [_document(task, triggers, corpus.dropped) for task in own] for name, own in tasks.items()
        }
    corpus.notes.append(f"Read as event types: {', '.join(sorted({name for _, name in triggers})) or 'none'}.")
    return without_unused_layers(corpus)


def _tasks(file: Path, dropped: Counter[str]) -> Iterator[Task]:
    content, seen = read_json(file), set()
    for number, item in enumerate(content if isinstance(content, list) else [content], start=1):
        with located(f"{file}, task {number}"):
            check_characters(record := checked(item, dict, "a task"))
            if not isinstance(data := record.get("data"), dict):
                raise EventlightError(f'it has no "data". Expected {LAYOUT}.')
            done = [
                each for each in list_of(record, "annotations", dict, optional=True) if not each.get("was_cancelled")
            ]
            dropped["further annotations of one task"] += len(done[1:])
            chosen = max(done, key=lambda each: bool(each.get("ground_truth")), default=None)
            results = None if chosen is None else list_of(chosen, "result", dict)
            field = _text_field(data)
            meta = {key: value for key, value in data.items() if key != field}
            document = Document(first_name(record, "id") or f"{file.stem}-{number}", data[field], meta=meta)
            if document.id in seen:
                raise EventlightError(f'an earlier task has the id "{document.id}". Give each its own.')
            seen.add(document.id)
            task = Task(document, None, []) if results is None else _task(document, results, dropped)
        yield task


def _text_field(data: dict[str, Any]) -> str:
    """The one named "text", or else the longest. Each region is checked against it."""
    texts = {key: value for key, value in data.items() if isinstance(value, str)}
    if (field := "text" if "text" in texts else max(texts, key=lambda key: len(texts[key]), default=None)) is None:
        raise EventlightError('its "data" has no text.')
    if re.fullmatch(r"(/data/|\w+://)\S+", texts[field]):
        raise EventlightError(f'its "data" has the address of the text, {texts[field]}. Put the text itself there.')
    return field


def _task(document: Document, results: list[dict[str, Any]], dropped: Counter[str]) -> Task:
    regions: dict[str, list[Region]] = {}
    links = []
    for result in results:
        if result.get("type") == "relation":
            ends = [required(result, key, str) for key in ("from_id", "to_id")][
                :: -1 if result.get("direction") == "left" else 1
            ]
            names = list_of(result, "labels", str, optional=True) or [""]
            links += [Relation(ends[0], ends[1], name.strip(), result.get("direction") != "bi") for name in names]
        elif result.get("type") == "labels" and (
            names := list_of(value := required(result, "value", dict), "labels", str)
        ):
            span = trimmed(document.text, _span(document.text, value))
            if span[0] == span[1]:
                dropped["regions of white space alone"] += 1
                continue
            own = regions.setdefault(first_name(result, "id") or f"r{len(regions)}", [])
            own += [Region(str(result.get("from_name")), label(name, "a label"), span) for name in names]
        else:
            dropped["results that are no labelled span and no relation"] += 1
    whole = [link for link in links if {link.source, link.target} <= regions.keys()]
    dropped["relations whose region is gone"] += len(links) - len(whole)
    return Task(document, regions, whole)


def _span(text: str, value: dict[str, Any]) -> Span:
    """Older versions count an emoji as two, as JavaScript does."""
    start, end = required(value, "start", int), required(value, "end", int)
    written = str(value.get("text", text[start:end])).replace("\\n", "\n").split()
    if 0 <= start < end <= len(text) and text[start:end].replace("\\n", "\n").split() == written:
        return start, end
    units = text.encode("utf-16-le")
    first, last = (len(units[: 2 * max(offset, 0)].decode("utf-16-le", "ignore")) for offset in (start, end))
    if first < last and 2 * end <= len(units) and text[first:last].split() == written:
        return first, last
    raise EventlightError(
        f'the text at [{start}, {end}] is "{text[start:end][:60]}", not "{" ".join(written)}". '
        "Probably the text or its line ends changed after it was annotated. Export the project again."
    )


def _trigger_labels(
    kinds: set[tuple[str, str]], event_types: Collection[str], has_arrows: bool
) -> set[tuple[str, str]]:
    labels = sorted({name for _, name in kinds})
    check_event_types(event_types, labels)
    if event_types:
        return {kind for kind in kinds if kind[1].casefold() in event_types}
    for pattern in ("trigger", "^(?!.*(arg|role|entit)).*event"):
        if named := {kind for kind in kinds if re.search(pattern, kind[0].lower())}:
            return named
    if has_arrows or len({control for control, _ in kinds}) > 1:
        raise EventlightError(
            f"it does not say which labels are triggers. Name them with --event_types, from: {', '.join(labels)}."
        )
    return kinds


def _document(task: Task, triggers: set[tuple[str, str]], dropped: Counter[str]) -> Document:
    if task.regions is None:
        return task.document
    regions = {
        name: max(own, key=lambda each: (each.control, each.label) in triggers) for name, own in task.regions.items()
    }
    dropped["further labels of one region"] += sum(map(len, task.regions.values())) - len(regions)
    held: dict[str, list[Argument]] = {
        name: [] for name, each in regions.items() if (each.control, each.label) in triggers
    }
    links = []
    for link in task.links:
        inside = [end for end in (link.source, link.target) if end in held]
        if len(inside) == 1 and not is_coreference(link.type):
            other = regions[link.target if link.source in held else link.source]
            held[inside[0]].append(Argument(link.type or other.label, other.span))
        elif len(inside) == 2 and link.type:
            links.append(link)
        else:
            dropped["relations between entities, or between events without a label"] += 1
    events = [
        Event(name, regions[name].label, regions[name].span, tuple(arguments)) for name, arguments in held.items()
    ]
    entities = tuple(Entity(each.label, each.span) for name, each in regions.items() if name not in held)
    return with_links(replace(task.document, entities=entities), events, links)

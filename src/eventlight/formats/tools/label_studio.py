"""Label Studio's JSON export. It knows no events, only labelled regions of a text and arrows between them."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from eventlight.document import TENSES, Argument, Document, Entity, Event
from eventlight.errors import EventlightError, located
from eventlight.formats.corpus import Corpus
from eventlight.formats.tools.annotation_tools import Markup, check_event_types, fill, is_coreference, with_markup
from eventlight.formats.tools.label_studio_tasks import LAYOUT, Task, read_tasks
from eventlight.formats.tools.label_studio_writer import ARGUMENT, STATUS, TENSE, TRIGGER, WHEN
from eventlight.formats.tools.round_trip import FLAGS, parse_when
from eventlight.reading.paths import find_files, split_name

# A control and one of its labels.
Kind = tuple[str, str]


def read_label_studio(path: Path, event_types: Collection[str] = ()) -> Corpus:
    """Each file is a split. `event_types` names the triggers' labels, in lower case.

    Without them, triggers are the regions of a control named for triggers or events. Anything else is ambiguous.
    """
    corpus, files = Corpus(), find_files(path, ".json", expected=LAYOUT)
    tasks = [(split_name(file, path), task) for file in files for task in read_tasks(file, corpus.dropped)]
    corpus.splits = {split_name(file, path): [] for file in files}
    kinds = {(each.control, each.label) for _, task in tasks for own in (task.regions or {}).values() for each in own}
    with located(path):
        triggers = _trigger_labels(kinds, event_types, [task for _, task in tasks])
        read = [
            (split, _document(task, triggers, corpus.dropped), task.original.place if task.original else None)
            for split, task in tasks
        ]
    corpus.notes.append(f"Read as event types: {', '.join(sorted({name for _, name in triggers})) or 'none'}.")
    if waiting := sum(task.regions is None for _, task in tasks):
        corpus.notes.append(
            f"{waiting:,} of {len(tasks):,} tasks have no submitted annotation of regions, so they are unannotated."
        )
    predicted = [task for _, task in tasks if task.original and task.original.document.events]
    if emptied := [task.document.id for task in predicted if task.regions == {}]:
        corpus.notes.append(
            f'{len(emptied):,} tasks had predicted events and were submitted with no region, such as "{emptied[0]}". '
            "They now say that the text has no event. Check that the annotator saw the predictions."
        )
    if stale := [cause for _, task in tasks for cause in task.stale]:
        corpus.notes.append(f"{stale[0]} Such regions are dropped, and their tasks count as annotated only in part.")
    return fill(corpus, read)


def _trigger_labels(kinds: set[Kind], event_types: Collection[str], tasks: list[Task]) -> set[Kind]:
    labels = sorted({name for _, name in kinds})
    check_event_types(event_types, labels)
    if event_types:
        return {kind for kind in kinds if kind[1].casefold() in event_types}
    if all(task.original for task in tasks):
        return {kind for kind in kinds if kind[0] == TRIGGER}
    for pattern in ("trigger", "^(?!.*(arg|role|entit)).*event"):
        if named := {kind for kind in kinds if re.search(pattern, kind[0].lower())}:
            return named
    if any(task.links for task in tasks) or len({control for control, _ in kinds}) > 1:
        raise EventlightError(
            f"it does not say which labels are triggers. Name them with --event_types, from: {', '.join(labels)}."
        )
    return kinds


def _document(task: Task, triggers: set[Kind], dropped: Counter[str]) -> Document:
    if task.regions is None:
        return task.document
    regions = {
        name: max(own, key=lambda each: (each.control, each.label) in triggers) for name, own in task.regions.items()
    }
    dropped["further labels of one region"] += sum(map(len, task.regions.values())) - len(regions)
    held: dict[str, list[Argument]] = {
        name: [] for name, each in regions.items() if (each.control, each.label) in triggers
    }
    links, used = [], set()
    for link in task.links:
        inside = [end for end in (link.source, link.target) if end in held]
        if len(inside) == 1 and not is_coreference(link.type):
            used.add(other := link.target if link.source in held else link.source)
            held[inside[0]].append(Argument(link.type or regions[other].label, regions[other].span))
        elif len(inside) == 2 and link.type:
            links.append(link)
        else:
            dropped["relations between entities, or between events without a label"] += 1
    events = [
        _with_answers(Event(name, regions[name].label, regions[name].span, tuple(own)), task, dropped)
        for name, own in held.items()
    ]
    roles = {name for name, each in regions.items() if task.original and each.control == ARGUMENT} - held.keys()
    dropped["arguments that no event points to"] += len(roles - used)
    dropped["answers about regions that are no trigger"] += len(task.answers.keys() - held.keys())
    entities = [
        Entity(each.label, each.span) for name, each in regions.items() if name not in held and name not in roles
    ]
    markup = Markup(entities, events, links, whole=not task.stale)
    return task.original.corrected(markup, dropped) if task.original else with_markup(task.document, markup, dropped)


def _with_answers(event: Event, task: Task, dropped: Counter[str]) -> Event:
    answers = task.answers.get(event.id, {})
    negated, modal = (flag in answers.get(STATUS, ()) or None for flag in FLAGS)
    tense = next((each for each in answers.get(TENSE, ()) if each in TENSES), None)
    when = parse_when(answers[WHEN][-1], dropped) if answers.get(WHEN) else None
    return replace(event, negated=negated, modal=modal, tense=tense, when=when)

"""The tasks of Label Studio's JSON export: each one's text, its labelled regions, and the arrows between them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from eventlight.document import Document, Relation, Span
from eventlight.errors import EventlightError, located
from eventlight.files import read_json
from eventlight.formats.tokenised import checked, first_name, label, list_of, required
from eventlight.formats.tools.label_studio_writer import DOCUMENT, ORIGINAL, STATUS, TENSE, TEXT, WHEN, shown_text
from eventlight.formats.tools.offsets import Mark, crlf_width, in_characters, utf16_width
from eventlight.formats.tools.round_trip import Original, unannotated
from eventlight.reading.json_files import check_characters, json_object
from eventlight.reading.records import UniqueIds
from eventlight.reading.values import Record
from eventlight.words import trimmed

LAYOUT = "Label Studio's export as JSON, not JSON-MIN"
ADDRESS = re.compile(r"(/data/|\w+://)\S+")
COUNTINGS = ([utf16_width], [crlf_width], [utf16_width, crlf_width])


@dataclass(frozen=True)
class Region:
    control: str
    label: str
    span: Span


@dataclass(frozen=True)
class Task:
    """`regions` is None where nobody has annotated it. A link without a label has the type "".

    `answers` holds, for each region, what the controls that `write_label_studio` adds say of it. `stale` describes
    each region that does not fit the text.
    """

    document: Document
    original: Original | None = None
    regions: dict[str, list[Region]] | None = None
    links: list[Relation] = field(default_factory=list)
    answers: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    stale: list[str] = field(default_factory=list)


def read_tasks(file: Path, dropped: Counter[str]) -> list[Task]:
    content, parsed = read_json(file), {}
    for number, item in enumerate(content if isinstance(content, list) else [content], start=1):
        with located(place := f"{file}, task {number}"):
            check_characters(record := checked(item, dict, "a task"))
            if not isinstance(record.get("data"), dict):
                raise EventlightError(f'it has no "data". Expected {LAYOUT}.')
            results = _results(record, dropped)
            parsed[place] = record, results, _evidence(record["data"], results or [])
    # A project shows the same field in all its tasks, so those without a region follow the others.
    shared = sum((evidence for *_, evidence in parsed.values()), Counter[str]())
    # A project that only asks for a class of each text says nothing about events.
    given = [result for _, results, _ in parsed.values() for result in results or ()]
    is_other_project = bool(given) and not any(result.get("type") == "labels" for result in given)
    # One post of many may be a link and no more. Only a field of nothing but addresses stands for texts elsewhere.
    prose = {name for record, *_ in parsed.values() for name in _prose_fields(record["data"])}
    tasks, ids = [], UniqueIds()
    for number, (place, (record, results, evidence)) in enumerate(parsed.items(), start=1):
        with located(place):
            name = _text_field(record["data"], evidence or shared, prose, any(map(_is_region, results or ())))
            task = _bare_task(record, name, f"{file.stem}-{number}")
            ids.add(task.document.id, f"task {number}")
            task = task if results is None else _annotated(task, record["data"][name], results, dropped)
        regions = None if is_other_project else task.regions
        tasks.append(replace(task, regions=regions, stale=[f"{place}: {cause}" for cause in task.stale]))
    stale = [cause for task in tasks for cause in task.stale]
    if len(stale) > max(1, sum(len(task.regions or ()) for task in tasks)):
        raise EventlightError(
            f"{stale[0]} Most regions are like this, so probably the texts changed after they were annotated. "
            "Export the project again."
        )
    return tasks


def _results(record: Record, dropped: Counter[str]) -> list[Record] | None:
    """Of its ground truth, or else of its first annotation. Before version 1, annotations were called completions."""
    given = list_of(record, "annotations" if "annotations" in record else "completions", dict, optional=True)
    done = [each for each in given if not (each.get("was_cancelled") or each.get("skipped"))]
    dropped["further annotations of one task"] += len(done[1:])
    chosen = max(done, key=lambda each: bool(each.get("ground_truth")), default=None)
    results = None if chosen is None else list_of(chosen, "result", dict)
    for result in results or ():
        kind, value = str(result.get("type")), result.get("value")
        # Of a taxonomy that marks text, and of labels that are placed by XPath.
        sign = {"taxonomy": "start", "labels": "startOffset"}.get(kind)
        if kind in ("hypertextlabels", "paragraphlabels") or (isinstance(value, dict) and sign in value):
            raise EventlightError(
                f'its regions have the type "{kind}", in a layout that cannot be read: HyperText, Paragraphs or '
                "Taxonomy. Annotate plain text with the <Text> and <Labels> tags."
            )
    return results


def _is_region(result: Record) -> bool:
    return result.get("type") == "labels" and bool(list_of(required(result, "value", dict), "labels", str))


def _mark(value: Record) -> Mark:
    def words(text: str) -> list[str]:
        return text.replace("\\n", "\n").split()

    span, written = (required(value, "start", int), required(value, "end", int)), value.get("text")
    return [span], lambda found: written is None or words(found) == words(str(written))


def _evidence(data: Record, results: list[Record]) -> Counter[str]:
    """For each field, how many regions name it, and twice how many have their recorded text in it."""
    regions = list(filter(_is_region, results))
    marks = [_mark(each["value"]) for each in regions if each["value"].get("text")]
    evidence = Counter[str]()
    for name, text in data.items():
        if isinstance(text, str) and name != ORIGINAL:
            evidence[name] += sum(each.get("to_name") == name for each in regions)
            evidence[name] += 2 * sum(map(bool, in_characters(text, marks, COUNTINGS)))
    return +evidence


def _prose_fields(data: Record) -> list[str]:
    return [name for name, value in data.items() if isinstance(value, str) and not ADDRESS.fullmatch(value)]


def _text_field(data: Record, evidence: Counter[str], known_prose: set[str], has_regions: bool) -> str:
    """The one that the regions point to, or else "text", or else the longest."""
    texts = {name: value for name, value in data.items() if isinstance(value, str)}
    if ORIGINAL in texts and TEXT in texts:
        return TEXT
    prose = _prose_fields(data)
    if not texts:
        raise EventlightError('its "data" has no text.')
    name = max(texts, key=lambda each: (evidence[each], each == TEXT, each in prose, len(texts[each])))
    if name not in known_prose:
        raise EventlightError(f'its "data" has the address of the text, {texts[name]}. Put the text itself there.')
    if has_regions and prose[1:] and not evidence[name] and name != TEXT:
        raise EventlightError(
            f'its regions do not tell which field they are in: {", ".join(prose)}. Rename that one to "text".'
        )
    return name


def _bare_task(record: Record, name: str, default_id: str) -> Task:
    meta = dict(record["data"])
    text = meta.pop(name)
    if ORIGINAL not in meta:
        return Task(Document(first_name(record, "id") or default_id, text, meta=meta))
    with located(f'its "{ORIGINAL}" field'):
        original = Original.of(json_object(checked(meta.pop(ORIGINAL), str, "it")), text)
    if shown_text(original.document.text) != text:
        raise EventlightError(f'its text has changed. Put it back, or delete "{ORIGINAL}" from its data.')
    meta.pop(DOCUMENT, None)
    original = replace(original, document=replace(original.document, meta={**original.document.meta, **meta}))
    # Predictions that nobody has looked at are not annotations.
    return Task(unannotated(original.document), original)


def _annotated(task: Task, text: str, results: list[Record], dropped: Counter[str]) -> Task:
    regions: dict[str, list[Region]] = {}
    answers: dict[str, dict[str, list[str]]] = defaultdict(dict)
    marks = [_mark(each["value"]) for each in results if _is_region(each)]
    placed, links, stale = iter(in_characters(text, marks, COUNTINGS)), [], []
    for result in results:
        control = str(result.get("from_name"))
        if result.get("type") == "relation":
            ends = [required(result, key, str) for key in ("from_id", "to_id")]
            source, target = reversed(ends) if result.get("direction") == "left" else ends
            names = list_of(result, "labels", str, optional=True) or [""]
            links += [Relation(source, target, name.strip(), result.get("direction") != "bi") for name in names]
        elif _is_region(result):
            parts, value = next(placed), result["value"]
            start, end, written = value["start"], value["end"], str(value.get("text") or "")
            if not parts and not _is_whole_words(text, (start, end), written):
                stale.append(f'the text at [{start}, {end}] is "{text[start:end][:60]}", not "{written[:60]}".')
                dropped["regions that do not fit their text"] += 1
            elif (span := trimmed(text, parts[0] if parts else (start, end)))[0] == span[1]:
                dropped["regions of white space alone"] += 1
            else:
                own = regions.setdefault(first_name(result, "id") or f"r{len(regions)}", [])
                own += [Region(control, label(name, "a label"), span) for name in value["labels"]]
        elif task.original and control in (STATUS, TENSE, WHEN):
            values = list_of(required(result, "value", dict), "text" if control == WHEN else "choices", str)
            answers[first_name(result, "id") or ""][control] = values
        else:
            dropped["results that are no labelled span and no relation"] += 1
    whole = [link for link in links if {link.source, link.target} <= regions.keys()]
    dropped["relations whose region is gone"] += len(links) - len(whole)
    return replace(task, regions=regions, links=whole, answers=answers, stale=stale)


def _is_whole_words(text: str, span: Span, dragged: str) -> bool:
    """With word granularity, the offsets are those of whole words, and the text is what was dragged over."""
    start, end = span
    words = re.compile(rf"(?<!\w)\w*{re.escape(dragged.strip())}\w*")
    is_inside = 0 <= start < end <= len(text) and bool(dragged.strip())
    return is_inside and bool(words.fullmatch(text, start, end)) and not text[end : end + 1].isalnum()

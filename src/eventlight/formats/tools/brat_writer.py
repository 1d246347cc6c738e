"""A folder for brat: each document's .txt and .ann, its original, and the configuration of the labels."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from eventlight.document import TENSES, Document, Span
from eventlight.formats.tools.round_trip import (
    COREFERENCE,
    FLAGS,
    Labels,
    Original,
    event_id,
    is_predicted,
    least_certain_first,
    spell_when,
)
from eventlight.reading.values import strict_json
from eventlight.words import trimmed

ORIGINAL = ".eventlight"
# In brat an argument is an entity. This is the type of those that are none in the document.
ARGUMENT = "Argument"
# An annotator gives any word this type, to say that a document's predictions need no correction.
CHECKED = "Checked"
# In an original: whether any document that was written with it has predictions.
AMONG_PREDICTIONS = "among_predictions"
# A line of an .ann file holds its span's text, so a span is cut at whatever ends a line.
WITHIN_LINE = re.compile("[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")

# For each kind of label, brat's name for each.
Names = dict[str, dict[str, str]]


def files_of_brat(folder: Path) -> list[Path]:
    """The configuration's files, and those of the documents that were written there before."""
    stems = sorted(file.name.removesuffix(ORIGINAL) for file in folder.glob(f"*{ORIGINAL}"))
    names = (stem + suffix for stem in stems for suffix in (".ann", ".txt", ORIGINAL))
    return [folder / name for name in (*names, "annotation.conf", "visual.conf")]


def write_brat(documents: Iterable[Document], folder: Path) -> None:
    """Fill an empty folder. brat lists files by name, so a number in front puts the least certain documents first."""
    ordered = least_certain_first(documents)
    names = _names(Labels.of([document for _, document in ordered]))
    renamed = {kind: {safe: name for name, safe in own.items() if safe != name} for kind, own in names.items()}
    files = {"annotation.conf": _annotation_conf(names), "visual.conf": _visual_conf(renamed)}
    from_a_model = any(is_predicted(document) for _, document in ordered)
    for number, (place, document) in enumerate(ordered, start=1):
        stem = f"{number:0{len(str(len(ordered)))}}-{_safe(document.id)[-60:]}"
        files[f"{stem}.txt"] = shown_text(document.text)
        files[f"{stem}.ann"] = "".join(f"{line}\n" for line in _lines(document, names))
        about = {"labels": renamed, AMONG_PREDICTIONS: from_a_model}
        files[stem + ORIGINAL] = strict_json(Original(document, place).record() | about)
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8", newline="")


def shown_text(text: str) -> str:
    """At a file's start, U+FEFF would be taken for a BOM. U+2060 is as invisible."""
    return re.sub(r"\A\ufeff", "\u2060", text)


def _safe(name: str) -> str:
    return re.sub("[^a-zA-Z0-9_-]+", "_", name).strip("-_")


def _names(labels: Labels) -> Names:
    """brat allows few characters, takes a role's last digits for a count, and tells events from entities by name."""
    names: Names = {}
    spans = {ARGUMENT, CHECKED}
    for kind, own in vars(labels).items():
        taken, names[kind] = spans if kind in ("event_types", "entity_types") else {COREFERENCE}, {}
        for name in sorted(own, key=lambda name: name != _safe(name)):
            base = _safe(name) or "Label"
            spellings = (base + f"_{number}" * (number > 1) for number in count(1))
            ended = (each + "_" * (kind == "roles" and each[-1].isdigit()) for each in spellings)
            names[kind][name] = next(each for each in ended if each not in taken)
            taken.add(names[kind][name])
    return names


def _annotation_conf(names: Names) -> str:
    roles = ", ".join(f"{role}*:<ENTITY>" for role in names["roles"].values())
    between = "Arg1:<EVENT>, Arg2:<EVENT>"
    sections = {
        "entities": [ARGUMENT, *names["entity_types"].values(), CHECKED],
        "events": [f"{name}\t{roles}".strip() for name in names["event_types"].values()],
        "relations": [
            *(f"{name}\t{between}" for name in names["relation_types"].values()),
            f"{COREFERENCE}\t{between}, <REL-TYPE>:symmetric-transitive",
            "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>",
        ],
        "attributes": [
            *(f"{name.capitalize()}\tArg:<EVENT>" for name in FLAGS),
            f"Tense\tArg:<EVENT>, Value:{'|'.join(TENSES)}",
        ],
    }
    return "\n".join(f"[{title}]\n" + "".join(f"{line}\n" for line in lines) for title, lines in sections.items())


def _visual_conf(renamed: Names) -> str:
    shown = {safe: name.replace("|", "/") for own in renamed.values() for safe, name in own.items()}
    return "[labels]\n" + "".join(f"{safe} | {name}\n" for safe, name in shown.items()) + "\n[drawing]\n"


def _lines(document: Document, names: Names) -> Iterator[str]:
    spans: list[str] = []
    text = shown_text(document.text)

    def span_id(kind: str, parts: Sequence[Span]) -> str:
        lines = (line.span() for part in sorted(parts) for line in WITHIN_LINE.finditer(document.text, *part))
        pieces = [(start, end) for start, end in (trimmed(document.text, line) for line in lines) if start < end]
        offsets = ";".join(f"{start} {end}" for start, end in pieces)
        words = " ".join(text[start:end] for start, end in pieces)
        spans.append(f"T{len(spans) + 1}\t{kind} {offsets}\t{words}")
        return f"T{len(spans)}"

    events = {event_id(index): event for index, event in enumerate(document.events or ())}
    held = {each.span: span_id(names["entity_types"][each.type], [each.span]) for each in document.entities or ()}
    frames, attributes, notes = [], [], []
    for name, event in events.items():
        kind, roles = names["event_types"][event.type], []
        frame = [f"{kind}:{span_id(kind, event.parts or [event.trigger])}"]
        for argument in event.arguments:
            if argument.span not in held:
                held[argument.span] = span_id(ARGUMENT, [argument.span])
            roles.append(role := names["roles"][argument.role])
            frame.append(f"{role}{roles.count(role) if roles.count(role) > 1 else ''}:{held[argument.span]}")
        frames.append(f"{name}\t{' '.join(frame)}")
        attributes += [f"{flag.capitalize()} {name}" for flag in FLAGS if getattr(event, flag)]
        attributes += [f"Tense {name} {event.tense}"] if event.tense else []
        notes += [f"AnnotatorNotes {name}\twhen: {spell_when(event.when)}"] if event.when else []
    ids = {event.id: name for name, event in events.items()}
    relations = (
        f"{names['relation_types'][link.type]} Arg1:{ids[link.source]} Arg2:{ids[link.target]}"
        for link in document.relations or ()
    )
    yield from (*spans, *frames)
    for letter, lines in (("A", attributes), ("R", relations), ("#", notes)):
        yield from (f"{letter}{number}\t{line}" for number, line in enumerate(lines, start=1))
    yield from (f"*\t{COREFERENCE} {' '.join(ids[each] for each in own)}" for own in document.clusters or () if own[1:])

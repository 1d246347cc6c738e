"""brat's standoff format: a .txt, and beside it an .ann, or as in the BioNLP shared tasks an .a1 and an .a2."""

import re
from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from eventlight.document import TENSES, Document, Event
from eventlight.errors import EventlightError, located
from eventlight.files import read_json
from eventlight.formats.corpus import Corpus
from eventlight.formats.tokenised import checked, required
from eventlight.formats.tools.annotation_tools import Markup, check_event_types, fill, is_coreference, with_markup
from eventlight.formats.tools.brat_lines import NOTE, Annotations
from eventlight.formats.tools.brat_writer import AMONG_PREDICTIONS, ARGUMENT, CHECKED, ORIGINAL, shown_text
from eventlight.formats.tools.round_trip import (
    COREFERENCE,
    Original,
    event_id,
    is_predicted,
    parse_when,
    without_predictions,
)
from eventlight.reading.lines import raw_text
from eventlight.reading.paths import find_files, is_wanted

SUFFIXES = (".ann", ".a1", ".a2")
# The attributes that set a field of an event, in lower case.
FLAGS = {"negated": "negated", "negation": "negated", "modal": "modal", "speculation": "modal"}
YES = (True, "true", "yes")
WHEN = re.compile(r"\bwhen: *(\S+(?: */ *\S+)?)", re.IGNORECASE)


def read_brat(path: Path, event_types: Collection[str] = (), all_checked: bool = False) -> Corpus:
    """Each folder is a split. Spans of the `event_types`, given in lower case, are triggers even without an E line.

    Predictions that show no sign of having been looked at are left out, unless `all_checked` says that they were.
    """
    corpus, labels, counts = Corpus(), set[str](), Counter[str]()
    found = find_files(path, *SUFFIXES, expected="brat's .ann files, or BioNLP's .a1 and .a2, each beside its .txt")
    beside: dict[Path, dict[str, Path]] = defaultdict(dict)
    for file in (file for folder in {file.parent for file in found} for file in folder.iterdir()):
        if is_wanted(Path(file.name), ".txt", ORIGINAL, *SUFFIXES):
            beside[file.with_suffix("")][file.suffix.lower()] = file
    read: list[tuple[str, Document, int | None]] = []
    for stem, file in {file.with_suffix(""): file for file in found}.items():
        if ".txt" not in (files := beside.pop(stem, {})):
            raise EventlightError(f"{file} has no .txt of the same name beside it.")
        name = stem.relative_to(path if path.is_dir() else path.parent)
        split, text = name.parent.as_posix() if name.parent.name else "all", raw_text(files[".txt"])
        whole = [own] if (own := files.get(".ann", None if file.suffix.lower() in SUFFIXES else file)) else []
        halves = [files[suffix] for suffix in (".a1", ".a2") if suffix in files]
        corpus.dropped[".a1 and .a2 files beside an .ann"] += len(halves) * len(whole)
        lines = Annotations(whole or halves, text, files[".txt"].read_bytes().startswith(BOM_UTF8), corpus.dropped)
        labels.update(kind for kind, _ in lines.spans.values())
        counts["nested"] += lines.nested()
        if ORIGINAL in files:
            document, place, is_unchecked = _corrected(lines, files, event_types, corpus.dropped)
            if is_unchecked and not all_checked:
                document = without_predictions(document)
                counts["unchecked"] += 1
            read.append((split, document, place))
            continue
        markup, document = lines.markup(event_types, is_coreference), Document(name.as_posix(), text)
        # An .a1 holds the entities that were given, and an .a2 the events, if any.
        if any(lines.lines.values()) if whole else ".a2" in files:
            with located(file):
                document = with_markup(document, markup, corpus.dropped)
        else:
            document = replace(document, entities=tuple(markup.entities) or None)
            counts["waiting"] += 1
        read.append((split, document, None))
    with located(path):
        check_event_types(event_types, labels)
    corpus.dropped["texts without an .ann"] += sum(".txt" in files for files in beside.values()) * path.is_dir()
    foreign = [document for _, document, place in read if place is None]
    _add_notes(corpus, counts, foreign)
    tidied = iter(_tidied(foreign, corpus.dropped))
    return fill(corpus, [(split, next(tidied) if place is None else each, place) for split, each, place in read])


def _add_notes(corpus: Corpus, counts: Counter[str], foreign: Sequence[Document]) -> None:
    if counts["waiting"]:
        corpus.notes.append(f"{counts['waiting']:,} texts have an empty .ann or no .a2, so they count as unannotated.")
    if counts["unchecked"]:
        corpus.notes.append(
            f"Nobody has changed the predictions in {counts['unchecked']:,} of the texts, so they are left out. "
            f"Label any word {CHECKED} in a text that is right, or pass --checked if all have been checked."
        )
    if counts["nested"]:
        corpus.notes.append(f"{counts['nested']:,} arguments are events. Each is read as that event's trigger.")
    if foreign and not any(document.events for document in foreign):
        corpus.notes.append(
            "There is no E line, so every span is an entity. Name the triggers' types with --event_types."
        )


def _with_roles(event: Event, rename: Callable[[str], str]) -> Event:
    return replace(event, arguments=tuple(replace(each, role=rename(each.role)) for each in event.arguments))


def _unnumbered(role: str) -> str:
    """brat numbers a role that an event has twice."""
    return role.rstrip("0123456789")


def _with_fields(event: Event, dropped: Counter[str], unset: Collection[str] = ()) -> Event:
    """The fields that its attributes and its note give. Those in `unset` are False unless they say otherwise."""
    fields: dict[str, Any] = dict.fromkeys(unset, False)
    for name, value in event.meta.items():
        spelt = value.lower() if isinstance(value, str) else value
        if name.lower() in FLAGS and spelt in (*YES, "false", "no"):
            fields[FLAGS[name.lower()]] = spelt in YES
        elif name.lower() == "tense" and spelt in TENSES:
            fields["tense"] = spelt
        elif name == NOTE and (found := WHEN.search(str(value))):
            fields["when"] = parse_when(found[1], dropped)
    return replace(event, **fields)


def _tidied(documents: Sequence[Document], dropped: Counter[str]) -> list[Document]:
    """What only the whole corpus tells: which digits are part of a role's name, and which boxes could be ticked."""
    events = [event for document in documents for event in document.events or ()]
    roles = {argument.role for event in events for argument in event.arguments}
    if not events:
        return [replace(each, events=None) for each in documents]
    boxes = {FLAGS.get(name.lower()) for event in events for name, value in event.meta.items() if value is True}

    def tidied(event: Event) -> Event:
        event = _with_roles(event, lambda role: _unnumbered(role) if _unnumbered(role) in roles else role)
        return _with_fields(event, dropped, list(filter(None, boxes)))

    return [replace(each, events=each.events and tuple(map(tidied, each.events))) for each in documents]


def _corrected(
    lines: Annotations, files: dict[str, Path], event_types: Collection[str], dropped: Counter[str]
) -> tuple[Document, int, bool]:
    """A document that `write_brat` wrote, its place, and whether it holds predictions that nobody has checked."""
    record = read_json(files[ORIGINAL])
    with located(files[ORIGINAL]):
        original = Original.of(record, lines.text)
        renamed = {kind: checked(own, dict, "labels") for kind, own in required(record, "labels", dict).items()}
    if shown_text(original.document.text) != lines.text:
        raise EventlightError(
            f"{files['.txt']} has changed since it was written. Put it back, or delete {files[ORIGINAL].name} to read "
            "the text as it is now, without its id, date and meta."
        )

    def name(kind: str, label: str) -> str:
        return str(renamed.get(kind, {}).get(label, label))

    def restored(event: Event) -> Event:
        event = _with_fields(_with_roles(event, lambda role: name("roles", _unnumbered(role))), dropped)
        meta = {key: value for key, value in event.meta.items() if key not in ("Negated", "Modal", "Tense")}
        if event.when and (note := WHEN.sub("", meta.pop(NOTE)).strip()):
            meta[NOTE] = note
        return replace(event, type=name("event_types", event.type), meta=meta)

    marked = lines.markup(event_types, COREFERENCE.__eq__)
    used = {argument.span for event in marked.events for argument in event.arguments}
    dropped["arguments that no event points to"] += sum(
        each.type == ARGUMENT and each.span not in used for each in marked.entities
    )
    # Before there was such a mark, a label could have its name.
    marks = {CHECKED} - {each.type for each in original.document.entities or () if AMONG_PREDICTIONS not in record}
    entities = [
        replace(each, type=name("entity_types", each.type))
        for each in marked.entities
        if each.type not in (ARGUMENT, *marks)
    ]
    # Every arrow in brat has a direction, so only the original tells which relations have none.
    ids = {event.id: event_id(index) for index, event in enumerate(original.document.events or ())}
    directed = {(ids[old.source], ids[old.target], old.type): old.directed for old in original.document.relations or ()}
    links = [replace(link, type=name("relation_types", link.type)) for link in marked.links]
    links = [
        replace(link, directed=directed.get((link.source, link.target, link.type), link.directed)) for link in links
    ]
    with located(files[".txt"].with_suffix(".ann")):
        markup = Markup(entities, list(map(restored, marked.events)), links, marked.whole)
        document = original.corrected(markup, dropped)
    if any(each.type in marks for each in marked.entities):
        return document, original.place, False
    old = original.document
    # brat does not record that a text has been read and found to have no event.
    if old.events is None and not document.events:
        return replace(document, events=None), original.place, False
    # Where a model found no event, there is no score to tell it by.
    predicted = is_predicted(old) or (not old.events and bool(record.get(AMONG_PREDICTIONS)))
    return document, original.place, predicted and document == old

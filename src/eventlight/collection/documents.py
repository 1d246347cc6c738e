"""Storing, replacing and removing one document, and placing its reports among the events."""

import hashlib
import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import TYPE_CHECKING, NamedTuple

from eventlight.collection.claims import columns_of, role_kinds, score_of
from eventlight.collection.columns import PLACE, WHEN, add_columns
from eventlight.collection.conflicts import (
    Setting,
    conflict,
    is_about_others,
    is_another_day,
    is_same_day_and_town,
    setting_of,
    stored_setting,
)
from eventlight.collection.copies import forget_text, overlap, remember_text, words_of
from eventlight.collection.database import first_column, insert, one
from eventlight.collection.days import with_owned_days
from eventlight.collection.edits import join_events
from eventlight.collection.memory import StoredMemory
from eventlight.collection.reports import Report, links_between, reports_of, sentence_of
from eventlight.document import Document
from eventlight.reading.values import strict_json

if TYPE_CHECKING:
    from eventlight.models.linker.shipped import EventLinker

# Two versions of a report share at least this much of their sentences' words.
LEAST_KEPT = 0.5


class Earlier(NamedTuple):
    """A report of the version that a document replaces."""

    event: int
    type: str
    triggers: set[str]
    words: set[str]
    setting: Setting


def text_digest(document: Document) -> str:
    return _digest([document.text, document.date])


def findings_digest(document: Document) -> str:
    """Without scores, whose last digits differ between machines."""
    events = [
        [each.type, each.trigger, each.negated, each.modal, repr(each.when)]
        + [[part.role, part.span, part.name, part.value] for part in each.arguments]
        for each in document.events or ()
    ]
    return _digest([events, document.clusters])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def store(db: Connection, document: Document, file: str | None, linker: "EventLinker") -> set[int]:
    """It takes the place of a document with its id. Returns the events whose rows must be refreshed."""
    earlier, is_same_text, touched = [], False, set()
    if old := db.execute("select number, digest from documents where id = ?", [document.id]).fetchone():
        earlier, is_same_text = _earlier_reports(db, old["number"]), old["digest"] == text_digest(document)
        touched = remove(db, old["number"])
    layers = {name: value for name, value in document.to_dict().items() if name not in ("id", "date", "text")}
    digests = {"digest": text_digest(document), "findings": findings_digest(document), "file": file}
    row = {"id": document.id, "date": document.date, "source": 0, "text": document.text, "layers": strict_json(layers)}
    number = insert(db, "documents", row | digests)
    db.execute("update documents set source = ? where number = ?", [remember_text(db, number, document.text), number])
    if not (reports := reports_of(document := with_owned_days(document))):
        return touched
    memory, has_schema = StoredMemory(db), bool(document.made_by and document.made_by.schema)
    profile = linker.profile(document, [[each.id for each in report.mentions] for report in reports])
    matches = linker.link(profile, memory, by_type=has_schema)
    memory.add(number, profile)
    versions, stored, joins = _versions(document, reports, earlier), [], []
    for report, found, before in zip(reports, matches, versions, strict=True):
        setting = setting_of(report.claims)
        found = [each for each in found if not each.is_doubtful or is_same_day_and_town(db, setting, each.event)]
        events = [each.event for each in found if not is_another_day(db, setting, document.date, each.event)]
        if not has_schema:
            events = [each for each in events if not is_about_others(db, document.text, report.claims, each)]
        if before and (is_same_text or _is_edited(db, before.event) or not conflict(setting, before.setting)):
            events = [before.event]
        elif before and not one(db, "select 1 from reports where event = ?", before.event):
            events.append(before.event)
        events = events or [db.execute("insert into events default values").lastrowid or 0]
        stored.append(store_report(db, number, document, report, events[0]))
        joins.append(events)
        touched.update(events)
    links = links_between(document, reports).items()
    db.executemany(
        "insert into report_links values (?, ?, ?, ?)",
        [(stored[source], stored[target], kind, score) for (source, target, kind), score in links],
    )
    for events in joins:
        _join_unless_edited(db, events)
    return touched


def remove(db: Connection, number: int) -> set[int]:
    """Returns the events that it told of."""
    touched = set(first_column(db, "select event from reports where document = ?", number))
    forget_text(db, number, one(db, "select text from documents where number = ?", number))
    StoredMemory(db).remove(number)
    db.execute("delete from documents where number = ?", [number])
    return touched


def store_report(db: Connection, number: int, document: Document, report: Report, event: int) -> int:
    row = {"document": number, "event": event, "type": report.type, "score": report.score, "salience": report.salience}
    stored = insert(db, "reports", row)
    for each in report.mentions:
        sentence = sentence_of(document, each)
        cells = *each.trigger, document.slice(each.trigger), score_of(each), sentence[0], document.slice(sentence)
        db.execute("insert into mentions values (?, ?, ?, ?, ?, ?, ?, ?)", [stored, each.id, *cells])
    for claim in report.claims:
        what = claim.column, claim.kind, strict_json(claim.value)
        words = *claim.span, document.slice(claim.span), claim.score, claim.name, claim.entity_type
        db.execute("insert into claims values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [stored, *what, *words])
    kinds = columns_of(role_kinds(document, report.type))
    add_columns(db, kinds + [(each.column, each.kind) for each in report.claims if each.column not in (WHEN, PLACE)])
    return stored


def _is_edited(db: Connection, event: int) -> bool:
    return bool(one(db, "select is_edited from events where id = ?", event))


def _join_unless_edited(db: Connection, events: Sequence[int]) -> None:
    """A report has shown these to be one. Two that a user has looked after stay apart, and the oldest id lives on."""
    first, *others = dict.fromkeys(
        one(db, "select event from merged_events where id = ?", each) or each for each in events
    )
    for other in others:
        if not (_is_edited(db, first) and _is_edited(db, other)):
            first, other = sorted((first, other), key=lambda each: (not _is_edited(db, each), each))
            join_events(db, first, other)


def _earlier_reports(db: Connection, number: int) -> list[Earlier]:
    found = []
    for report, event, kind in db.execute(
        "select id, event, type from reports where document = ? order by id", [number]
    ):
        triggers, sentences = zip(
            *db.execute("select words, sentence from mentions where report = ?", [report]), strict=True
        )
        found.append(Earlier(event, kind, _words(triggers), _words(sentences), stored_setting(db, [report])))
    return found


def _words(texts: Sequence[str]) -> set[str]:
    return set(words_of(" ".join(texts)))


def _versions(document: Document, reports: Sequence[Report], earlier: Sequence[Earlier]) -> list[Earlier | None]:
    """Each report's earlier version. The most alike pairs are taken first."""
    pairs = []
    for place, report in enumerate(reports if earlier else ()):
        triggers = _words([document.slice(each.trigger) for each in report.mentions])
        words = _words([document.slice(sentence_of(document, each)) for each in report.mentions])
        for other, before in enumerate(earlier):
            alike = (report.type == before.type) + overlap(triggers, before.triggers)
            if alike and overlap(words, before.words) >= LEAST_KEPT:
                pairs.append((-alike - len(words & before.words) / max(len(words | before.words), 1), place, other))
    chosen: dict[int, int] = {}
    for _, place, other in sorted(pairs):
        if place not in chosen and other not in chosen.values():
            chosen[place] = other
    return [earlier[chosen[place]] if place in chosen else None for place in range(len(reports))]

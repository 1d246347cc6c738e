"""Reading one event or document whole: its sources, the words behind each cell, and its links."""

import json
from collections import defaultdict
from sqlite3 import Connection
from typing import Any

from eventlight.collection.cells import agrees, as_cell
from eventlight.collection.columns import role_columns
from eventlight.collection.database import NotFound, one
from eventlight.collection.doubts import with_doubts
from eventlight.collection.index import NOT_TEXT
from eventlight.collection.listing import as_row
from eventlight.collection.rows import FROM_REPORTS, IN_ORDER, parts_of
from eventlight.document import Document
from eventlight.reading.records import from_record

EVIDENCE = {
    **{"event": "whole", "column": "text", "value": "text", "agrees": "flag", "document": "text", "date": "text"},
    **{"start": "whole", "end": "whole", "words": "text", "score": "number"},
}
# By a link's type, what the other event is called where it comes first, and where it comes second.
SIDES = {"CAUSE": ("causes", "effects"), "BEFORE": ("earlier", "later")}
LINKS_OF = """
    select link.type, link.source = own.id as is_first, other.event, link.score, documents.source, documents.id
    from reports as own
    cross join report_links as link on link.source = own.id or link.target = own.id
    cross join reports as other on other.id = link.source + link.target - own.id
    cross join documents on documents.number = own.document
    where own.event = ? and other.event != own.event order by documents.number
"""


def event_details(db: Connection, event: int) -> dict[str, Any]:
    row = as_row(db.execute("select * from events where id = ?", [event]).fetchone(), role_columns(db))
    sql = "select name, type, role from participants join entities on id = entity where event = ? order by role, key"
    entities = list(map(dict, db.execute(sql, [event])))
    reports = [each | _heading(db, each["document"]) for each in reports_of_event(db, row)]
    return {"row": with_doubts(db, row), "reports": reports, "entities": entities, **links_of(db, row)}


def _heading(db: Connection, document: str) -> dict[str, str | None]:
    """The `title` and `url` that the document came with."""
    meta = json.loads(one(db, "select json_extract(layers, '$.meta') from documents where id = ?", document) or "{}")
    return {name: meta[name].strip() if isinstance(meta.get(name), str) else None for name in ("title", "url")}


def reports_of_event(db: Connection, row: dict[str, Any]) -> list[dict[str, Any]]:
    """From the earliest on. A near-copy names the first document of its source in `copy_of`."""
    mentions, claims = defaultdict(list), defaultdict(list)
    for each in parts_of(db, "mentions", row["id"]):
        names = "id", "start", "end", "words", "score", "sentence_start", "sentence"
        mentions[each["report"]].append({name: each[name] for name in names})
    for each in parts_of(db, "claims", row["id"]):
        column, kind, value = each["column"], each["kind"], json.loads(each["value"])
        claim = {"column": column, "value": as_cell(kind, value), "agrees": agrees(column, kind, value, row)}
        claims[each["report"]].append(claim | {name: each[name] for name in ("start", "end", "words", "score")})
    found, firsts = [], dict[int, str]()
    sql = f"select reports.id, documents.id, date, source {FROM_REPORTS} {IN_ORDER}, reports.id"
    for report, document, date, source in db.execute(sql, [row["id"]]):
        first = firsts.setdefault(source, document)
        about = {"id": report, "document": document, "date": date, "copy_of": None if first == document else first}
        found.append(about | {"mentions": mentions[report], "claims": claims[report]})
    return found


def evidence_of(db: Connection, row: dict[str, Any]) -> list[dict[str, Any]]:
    """Flat rows. The triggers are the words behind `type`, and the summary is its own."""
    found = []
    for report in reports_of_event(db, row):
        words = [{"column": "type", "value": row["type"], "agrees": True, **each} for each in report["mentions"]]
        for start, sentence, score in {each["sentence_start"]: _sentence(each) for each in report["mentions"]}.values():
            if " ".join(sentence.split()) == row["summary"]:
                place = {"start": start, "end": start + len(sentence), "words": sentence, "score": score}
                words.append({"column": "summary", "value": row["summary"], "agrees": True, **place})
        for each in (*words, *report["claims"]):
            cells = each | {"event": row["id"], "document": report["document"], "date": report["date"]}
            found.append({name: cells[name] for name in EVIDENCE})
    return found


def _sentence(mention: dict[str, Any]) -> tuple[int, str, float]:
    return mention["sentence_start"], mention["sentence"], mention["score"]


def links_of(db: Connection, row: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """`causes`, `effects`, and the `earlier` and `later` events, from the best supported down.

    Where sources disagree in direction, the greater sum of scores wins. A link that the dates rule out is left out.
    """
    scores: dict[tuple[str, int, int], dict[int, float]] = defaultdict(dict)
    documents = defaultdict(list)
    for kind, is_first, other, score, source, document in db.execute(LINKS_OF, [row["id"]]):
        key = kind, is_first, other
        scores[key][source] = max(scores[key].get(source, 0), score)
        documents[key].append(document)
    found: dict[str, list[dict[str, Any]]] = {side: [] for sides in SIDES.values() for side in sides}
    for (kind, is_first, other), own in sorted(scores.items(), key=lambda item: (-sum(item[1].values()), item[0])):
        against = scores.get((kind, 1 - is_first, other), {})
        linked = db.execute(
            "select id, type, summary, when_start, when_end from events where id = ?", [other]
        ).fetchone()
        first, second = (row, linked) if is_first else (linked, row)
        is_backwards = first["when_start"] and second["when_end"] and first["when_start"] > second["when_end"]
        if sum(own.values()) > sum(against.values()) and not is_backwards:
            support = {"score": round(max(own.values()), 2), "sources": len(own), "against": len(against)}
            told = {"documents": list(dict.fromkeys(documents[kind, is_first, other]))}
            found[SIDES[kind][is_first]].append(dict(linked) | support | told)
    return found


def document_number(db: Connection, name: str) -> int:
    if found := db.execute("select number from documents where id = ?", [NOT_TEXT.sub("?", name)]).fetchone():
        return found[0]
    raise NotFound(f'the collection has no document "{name[:200]}". An event\'s `documents` are the ids.')


def stored_document(db: Connection, number: int) -> Document:
    name, date, text, layers = db.execute(
        "select id, date, text, layers from documents where number = ?", [number]
    ).fetchone()
    return from_record({"id": name, "date": date, "text": text, **json.loads(layers)})

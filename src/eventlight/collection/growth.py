"""Adding documents: which are new, extracting those, and storing each batch in one transaction.

Batches depend only on the input and on what is stored, so a stopped run ends as an unbroken one does.
"""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection

from eventlight.collection.arrivals import Arrival
from eventlight.collection.copies import overlap, words_of
from eventlight.collection.database import Database, one
from eventlight.collection.details import stored_document
from eventlight.collection.documents import findings_digest, store, text_digest
from eventlight.collection.makers import (
    AGAIN,
    Mismatch,
    bind,
    check_finished,
    check_maker,
    difference,
    rebind,
    stored_maker,
    stored_schema,
)
from eventlight.collection.reports import happened
from eventlight.collection.rows import refresh
from eventlight.document import Document, MadeBy
from eventlight.errors import EventlightError, SetupError
from eventlight.extraction.pipeline import Pipeline, chunks
from eventlight.models.linker.shipped import EventLinker, ready_linker
from eventlight.reading.documents import Placed
from eventlight.schema import Schema

ADDED, REPLACED, KNOWN = "added", "replaced", "known"
# A text that keeps this share of its words was edited. Otherwise another article has taken its name.
LEAST_KEPT = 0.6
# What `convert` calls a row that has no id.
ROW_ID = re.compile(r"(?i)(?:^stdin|\.(?:[ct]sv|jsonl?|ndjson|parquet|txt)(?:\.\w+)?):\d+$")
NOTHING_HAPPENED = "told only of what is denied, possible or still to come, which gets no row"
UNMARKED = (
    "Some documents came with events, but do not say which model made them, so they are extracted again. "
    "To keep their events, pass --keep_events (keep_events=True)."
)


@dataclass
class Added:
    """How many documents were new, took the place of their earlier version, or were there already."""

    added: int = 0
    replaced: int = 0
    known: int = 0
    extracted_again: int = 0
    # Each input's id in the collection, in their order.
    ids: list[str] = field(default_factory=list, repr=False)
    # With `skip_bad`, the place and the fault of each that was left out.
    bad: list[str] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter, repr=False)


def linker_of(source: str | Path | None) -> EventLinker:
    return EventLinker.load(source) if source else ready_linker()


@dataclass
class Growth:
    """One call's work. `load` makes the pipeline for a schema, and is called only if that is needed."""

    database: Database
    load: Callable[[Schema | None], Pipeline]
    schema: Schema | None = None
    has_own_model: bool = False
    extract_again: bool = False
    skip_bad: bool = False
    # Hears how many more inputs have been dealt with.
    advance: Callable[[int], None] = lambda count: None
    # The server passes its own, which shares batches between requests.
    annotate: Callable[[Pipeline, Sequence[Placed]], list[Document]] = lambda own, items: own.annotate_placed(items)
    result: Added = field(default_factory=Added)
    linker: EventLinker = field(default_factory=lambda: ready_linker())

    def run(self, arrivals: Iterable[Arrival]) -> Added:
        with self.database.reading() as db:
            self.schema = self.schema or stored_schema(db)
        if self.extract_again:
            self._extract_again()
        with self.database.reading() as db:
            check_finished(db, self.linker.digest)
            if wanted := self._wanted:
                check_maker(db, wanted)
        for chunk in chunks(arrivals):
            self._add(self._readable(chunk))
            self.advance(len(chunk))
        return self.result

    @cached_property
    def pipeline(self) -> Pipeline:
        with self.database.reading() as db:
            stored = stored_maker(db)
        if stored and stored.schema and not self.schema:
            raise Mismatch(
                "the collection was filled from files that were extracted with a schema, and does not have that "
                "schema. Pass it once, in --schema (in Python, schema=)."
            )
        pipeline = self.load(self.schema)
        # A caller's own pipeline may have none.
        self.schema = pipeline.schema
        return pipeline

    @property
    def _wanted(self) -> MadeBy | None:
        """What the caller has asked for. With neither a model nor a schema, extracted files speak for themselves."""
        if self.has_own_model or self.extract_again:
            return self.pipeline.made_by
        return MadeBy("", self.schema.digest) if self.schema else None

    def _extract_again(self) -> None:
        made_by = self.pipeline.made_by
        with self.database.writing() as db:
            rebind(db, made_by, self.schema, self.linker.digest)
        for chunk in chunks(self._stale()):
            documents = self._extracted([each.item for each in chunk])
            with self.database.writing() as db:
                check_maker(db, made_by)
                touched = set()
                for arrival, document in zip(chunk, documents, strict=True):
                    if one(db, "select is_stale from documents where id = ?", document.id):
                        touched |= store(db, document, arrival.file, self.linker)
                        self.result.extracted_again += 1
                refresh(db, touched)

    def _stale(self) -> Iterator[Arrival]:
        last, sql = 0, "select number, file from documents where is_stale and number > ? order by number limit 1"
        while True:
            with self.database.reading() as db:
                if not (found := db.execute(sql, [last]).fetchone()):
                    return
                last, document = found["number"], stored_document(db, found["number"])
            yield Arrival(Placed(f'document "{document.id}"', document), found["file"])

    def _readable(self, chunk: Sequence[Arrival]) -> list[Arrival]:
        for arrival in chunk:
            if not arrival.item.document:
                self._leave_out(arrival.item.place, arrival.item.error)
            self.result.notes.update(arrival.item.notes)
        return [each for each in chunk if each.item.document]

    def _leave_out(self, place: str, error: str) -> None:
        if not self.skip_bad:
            raise EventlightError(
                f"{place}: {error}\nThe same command goes on from here. With --skip_bad it leaves such documents out."
            )
        self.result.bad.append(f"{place}: {error}")

    def _add(self, chunk: Sequence[Arrival]) -> None:
        given = {place: each.item.document for place, each in enumerate(chunk) if self._is_extracted(each.item)}
        with self.database.reading() as db:
            fates = [_identify(db, each, place in given) for place, each in enumerate(chunk)]
        changing = {name for fate, name in fates if fate != KNOWN}
        bare = [place for place, (_, name) in enumerate(fates) if name in changing and place not in given]
        ready = given | dict(zip(bare, self._extracted_or_left_out([chunk[place].item for place in bare]), strict=True))
        if changing:
            with self.database.writing() as db:
                touched = set()
                for place, document in sorted(ready.items()):
                    # Another writer, or an earlier document of this batch, may have brought it meanwhile.
                    fates[place] = fate, name = _identify(db, chunk[place], place in given)
                    if document and document.made_by and fate != KNOWN:
                        bind(db, document.made_by, self.schema, self.linker.digest)
                        touched |= store(db, replace(document, id=name), chunk[place].file, self.linker)
                        if document.events and not any(map(happened, document.events)):
                            self.result.notes[NOTHING_HAPPENED] += 1
                refresh(db, touched)
        for place, (fate, name) in enumerate(fates):
            if ready.get(place, True):
                setattr(self.result, fate, getattr(self.result, fate) + 1)
                self.result.ids.append(name)

    def _is_extracted(self, item: Placed) -> bool:
        """Whether its layers are taken as they are."""
        if not (item.document and item.document.made_by and item.document.events is not None):
            return False
        with self.database.reading() as db:
            expected = [each for each in (self._wanted, stored_maker(db)) if each]
        other = next(filter(None, (difference(item.document.made_by, each) for each in expected)), None)
        if other and not self.extract_again:
            raise Mismatch(
                f"{item.place} was extracted with {other}, so it does not fit the collection.\n"
                f"Name a new file, or pass {AGAIN} to extract its text again."
            )
        return not other

    def _extracted_or_left_out(self, items: Sequence[Placed]) -> Sequence[Document | None]:
        if not items:
            return []
        made_by = self.pipeline.made_by
        with self.database.reading() as db:
            check_maker(db, made_by)
        try:
            return self._extracted(items)
        except SetupError:
            raise
        except EventlightError as error:
            if items[1:]:
                return [document for item in items for document in self._extracted_or_left_out([item])]
            self._leave_out(items[0].place, str(error))
            return [None]

    def _extracted(self, items: Sequence[Placed]) -> list[Document]:
        return self.annotate(self.pipeline, [self._stripped(item) for item in items])

    def _stripped(self, item: Placed) -> Placed:
        """Without an earlier model's layers."""
        if not (document := item.document) or document.events is None:
            return item
        item = replace(item, made_id=_has_made_id(item))
        if self.pipeline.keep_events:
            return replace(item, document=replace(document, made_by=None))
        if document.events and not document.made_by:
            warnings.warn(UNMARKED, stacklevel=1)
        bare = Document(
            document.id, document.text, document.date, document.sentences, document.tokens, meta=document.meta
        )
        return replace(item, document=bare)


def _has_made_id(item: Placed) -> bool:
    if not (document := item.document):
        return False
    return item.made_id or bool(document.made_by and document.made_by.made_id) or bool(ROW_ID.search(document.id))


def _is_version(old: str, new: str) -> bool:
    return overlap(set(words_of(old)), set(words_of(new))) >= LEAST_KEPT


def _identify(db: Connection, arrival: Arrival, is_extracted: bool) -> tuple[str, str]:
    """What becomes of a document, and its id in the collection. One without an id of its own is known by its text."""
    document = arrival.item.document
    assert document
    digest, name = text_digest(document), document.id
    if _has_made_id(arrival.item):
        if same := one(db, "select id from documents where digest = ? order by number", digest):
            return KNOWN, same
        last_of_file = "select id, text from documents where file = ? order by number desc limit 1"
        for other, text in db.execute(last_of_file, [arrival.file]).fetchall():
            if _is_version(text, document.text):
                return REPLACED, other
        # A bare number may well be a later document's own id.
        is_taken = name.isdecimal() or one(db, "select 1 from documents where id = ?", name)
        return ADDED, f"{name}#{digest[:12]}" if is_taken else name
    if not (stored := db.execute("select digest, findings, text from documents where id = ?", [name]).fetchone()):
        return ADDED, name
    # Many files number their rows from 1, so such an id does not make an unrelated text a new version.
    if name.isdecimal() and stored["digest"] != digest and not _is_version(stored["text"], document.text):
        name = f"{name}#{digest[:12]}"
        return KNOWN if one(db, "select 1 from documents where id = ?", name) else ADDED, name
    is_same = stored["digest"] == digest and (not is_extracted or stored["findings"] == findings_digest(document))
    return KNOWN if is_same else REPLACED, name

"""A collection's file: connections for any thread, transactions, and SQLite's errors in our words."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from eventlight.errors import EventlightError, SetupError
from eventlight.files import make_folder

FORMAT_VERSION = 1
# "EvLi", in the header of the file.
APPLICATION_ID = 0x45764C69
HEADER = b"SQLite format 3\0"
TABLES = Path(__file__).with_name("tables.sql")
CACHE_KILOBYTES, LOG_BYTES = 32_000, 32_000_000


class Busy(SetupError):
    """Another writer held the collection for longer than this one would wait."""


class NotFound(EventlightError):
    """The collection has no event or document with that id."""


def is_collection(path: Path) -> bool:
    """Whether it is an SQLite file, whatever its name."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(HEADER)) == HEADER


class Database:
    """Each block gets a connection to itself, so threads share nothing. Readers see the last finished write."""

    def __init__(self, path: Path, create: bool, wait: float) -> None:
        self.path, self.wait = path, wait
        self._file = path.resolve()
        self._idle: list[Connection] = []
        self._writer = threading.Lock()
        if path.exists() and not path.is_file():
            raise EventlightError(f"{path} is not a plain file. A collection is one file, such as news.db.")
        if not path.exists():
            if not create:
                raise EventlightError(f"{path} does not exist. `eventlight collect INPUT --into {path}` makes it.")
            make_folder(self._file.parent)
        try:
            self._open(create)
        except BaseException:
            self.close()
            raise

    def _open(self, create: bool) -> None:
        with self.reading() as db:
            is_blank = _is_blank(db)
        if is_blank and not create:
            raise EventlightError(f"{self.path} is empty. `eventlight collect INPUT --into {self.path}` fills it.")
        if is_blank:
            self._create()
        with self.reading() as db:
            application, version = (one(db, f"pragma {name}") for name in ("application_id", "user_version"))
        if application != APPLICATION_ID:
            raise self._foreign()
        if version > FORMAT_VERSION:
            raise EventlightError(
                f"{self.path} has format version {version}, and this release reads up to {FORMAT_VERSION}. "
                "Upgrade Eventlight."
            )

    def _create(self) -> None:
        deadline = time.monotonic() + self.wait
        while True:
            try:
                with self._connection() as db:
                    db.execute("pragma journal_mode = wal")
                break
            except Busy:
                # SQLite does not wait by itself when two processes both ask for this.
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
        with self.writing() as db:
            if _is_blank(db):
                for statement in TABLES.read_text(encoding="utf-8").split(";"):
                    db.execute(statement)
                db.execute(f"pragma application_id = {APPLICATION_ID}")
                db.execute(f"pragma user_version = {FORMAT_VERSION}")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """All that the block reads is of one moment."""
        with self._connection() as db:
            db.execute("begin")
            yield db

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of the block's changes are stored, or none."""
        if not self._writer.acquire(timeout=self.wait):
            raise self._busy()
        try:
            with self._connection() as db:
                db.execute("begin immediate")
                yield db
                db.commit()
        finally:
            self._writer.release()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            try:
                db, is_frozen = self._idle.pop(), False
            except IndexError:
                db = self._connect(is_frozen := self._is_frozen())
            try:
                yield db
            finally:
                db.rollback()
                # Another user may be able to write, and a frozen connection would never see it.
                if is_frozen:
                    db.close()
                else:
                    self._idle.append(db)
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None

    def _is_frozen(self) -> bool:
        """Readers keep their locks in a file beside the collection. Where that cannot be made, they read without."""
        return not os.access(self._file.parent, os.W_OK, effective_ids=True) and not Path(f"{self._file}-wal").exists()

    def _connect(self, is_frozen: bool) -> Connection:
        address = self._file.as_uri() + "?immutable=1" * is_frozen
        db = sqlite3.connect(address, self.wait, uri=True, isolation_level=None, check_same_thread=False)
        try:
            db.execute("pragma foreign_keys = on")
            db.execute(f"pragma cache_size = -{CACHE_KILOBYTES}")
            db.execute(f"pragma journal_size_limit = {LOG_BYTES}")
        except BaseException:
            db.close()
            raise
        db.row_factory = sqlite3.Row
        return db

    def _busy(self) -> Busy:
        return Busy(f"another program is writing to {self.path}, and {self.wait:g} seconds went by. Try again later.")

    def _foreign(self) -> EventlightError:
        return EventlightError(f"{self.path} is not a collection, and has not been changed. Name another file.")

    def _explained(self, error: sqlite3.DatabaseError) -> Exception:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY:
                return self._busy()
            case sqlite3.SQLITE_NOTADB:
                return self._foreign()
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return SetupError(
                    f"cannot write {self.path}: {error}. What was stored before is safe.\n"
                    f"Make room on the disk that holds {self._file.parent}, and run the same command again."
                )
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                return SetupError(f"{self.path}: {error}. Check its permissions and its folder's.")
            case sqlite3.SQLITE_CORRUPT:
                return SetupError(
                    f"{self.path} is damaged: {error}. If it is a copy, copy it again while nothing writes to it."
                )
        return error


def _is_blank(db: Connection) -> bool:
    return not one(db, "select count(*) from sqlite_master")


def one(db: Connection, sql: str, *values: Any) -> Any:
    """The first cell of the first row, or None."""
    row = db.execute(sql, values).fetchone()
    return None if row is None else row[0]


def first_column(db: Connection, sql: str, *values: Any) -> list[Any]:
    return [row[0] for row in db.execute(sql, values)]


def insert(db: Connection, table: str, row: Mapping[str, Any]) -> int:
    """The row's keys are our own names of columns, never a user's."""
    names, marks = ", ".join(f'"{name}"' for name in row), ", ".join("?" * len(row))
    return db.execute(f"insert into {table} ({names}) values ({marks})", list(row.values())).lastrowid or 0


def setting(db: Connection, name: str) -> Any:
    return one(db, "select value from settings where name = ?", name)


def set_settings(db: Connection, **values: Any) -> None:
    db.executemany("insert or replace into settings values (?, ?)", values.items())

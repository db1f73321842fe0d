"""Opening the one SQLite file, and transactions on it."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from store.errors import DatabaseError, MissingStageError, SensemillError

APPLICATION_ID = int.from_bytes(b"SNSM")
SCHEMA = Path(__file__).parent / "schema"
OLDEST_SQLITE = (3, 37)
"""The first with STRICT tables."""
QUIET_WAIT, LONGEST_WAIT = 5.0, 300.0
"""Seconds of waiting for another writer before saying so, and before giving up."""

_DAMAGED = "{path} is damaged. Go back to a copy of it, or rescue what is left with `.recover` in the sqlite3 program."
_UNWRITTEN = "Cannot write to {path}: {cause}. What was saved before is safe. Free some space and run this again."
_MESSAGES = {
    sqlite3.SQLITE_BUSY: "Another program keeps {path} locked. Close that program and run this again.",
    sqlite3.SQLITE_CANTOPEN: "Cannot open {path}. Check that you may read it and write to its folder.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: _UNWRITTEN,
    sqlite3.SQLITE_IOERR: _UNWRITTEN.replace("{cause}", "{cause}, as on a full or failing disk"),
    sqlite3.SQLITE_NOTADB: "{path} is not a database, or its beginning is damaged. Choose another file with --db.",
    sqlite3.SQLITE_READONLY: "{path} or its folder is read-only, and this command has to write. Work on a copy.",
}


class Database:
    """An open lexicon. Only the modules of `store` call its methods; the others pass it along."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> sqlite3.Cursor:
        try:
            return self.connection.execute(sql, parameters)
        except sqlite3.OperationalError as error:
            if not self._is_locked_out(error):
                raise
        return self._execute_in_turn(sql, parameters)

    def execute_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.transaction():
            self.connection.executemany(sql, rows)

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first column of the first row, or None without one."""
        row = self.execute(sql, parameters).fetchone()
        return row and row[0]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block's writes or none. A block inside another joins the outer one.

        Every other writer waits meanwhile, so slow work belongs before the block.
        """
        if self.connection.in_transaction:
            yield
            return
        with self.connection:
            # Taking the write lock first makes a second writer wait, where an upgrade from reading would fail.
            self.execute("BEGIN IMMEDIATE")
            yield

    def _execute_in_turn(self, sql: str, parameters: Sequence[Any]) -> sqlite3.Cursor:
        """SQLite's own waiting is deaf to Ctrl-C, and polls too seldom to get in between another's transactions."""
        import logging

        start, told = time.monotonic(), False
        while True:
            time.sleep(0.005)
            try:
                return self.connection.execute(sql, parameters)
            except sqlite3.OperationalError as error:
                waited = time.monotonic() - start
                if not self._is_locked_out(error) or waited > LONGEST_WAIT:
                    raise
            if waited > QUIET_WAIT and not told:
                logging.getLogger(__name__).warning("Waiting for another program to finish writing to the database.")
                told = True

    def _is_locked_out(self, error: sqlite3.Error) -> bool:
        busy = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
        return _code(error) in busy and not self.connection.in_transaction


@contextmanager
def open_database(path: Path, *, create: bool = False) -> Iterator[Database]:
    """Open the lexicon at `path`, bringing its schema up to date. One made for a block that fails empty is removed."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and sensemill needs {OLDEST_SQLITE[0]}."
            f"{OLDEST_SQLITE[1]} or later. Use a Python from python.org, uv or conda-forge."
        )
    is_new, is_unwanted = not path.exists(), False
    if is_new and not create:
        raise _absent(path)
    if is_new and not path.parent.is_dir():
        raise DatabaseError(f"Cannot create {path}: there is no folder {path.parent}.")
    try:
        with _connect(path) as connection:
            db = Database(connection, path)
            try:
                _prepare(db, create=create)
                yield db
            except BaseException as error:
                is_unwanted = is_new and _is_empty(db)
                if _may_be_damage(error) and db.value("PRAGMA quick_check(1)") != "ok":
                    raise DatabaseError(_DAMAGED.format(path=path)) from error
                raise
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        message = _MESSAGES.get(_code(error) & 0xFF, "Cannot use the database {path}: {cause}.")
        raise DatabaseError(message.format(path=path, cause=error)) from error
    finally:
        if is_unwanted and not _log_of(path).exists():  # the log stays while another process has the file open
            with suppress(OSError):
                path.unlink()


@contextmanager
def _connect(path: Path) -> Iterator[sqlite3.Connection]:
    """A file that we may not write is read without locks, unless a writer's log lies beside it.

    Locks need two more files. In a read-only folder SQLite cannot make them; beside a read-only file it leaves them
    behind read-only, where they shut out every later writer. See https://sqlite.org/wal.html#readonly
    """
    real = path.resolve()
    is_writable = os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)
    stamp = None if is_writable or not real.exists() or _log_of(real).exists() else real.stat().st_mtime_ns
    uri = f"file:{quote(os.fsencode(real), safe='')}{'' if stamp is None else '?mode=ro&immutable=1'}"
    try:
        with closing(sqlite3.connect(uri, timeout=0, isolation_level=None, uri=True)) as connection:
            yield connection
    finally:
        if stamp is not None and stamp != real.stat().st_mtime_ns:
            raise DatabaseError(f"{path} was changed while it was being read, so the output may be wrong. Try again.")


def _prepare(db: Database, *, create: bool) -> None:
    steps = sorted(SCHEMA.glob("*.sql"), key=lambda step: int(step.name.partition("_")[0]))
    marks = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    application, version, _ = marks
    if any(marks) and application != APPLICATION_ID:
        raise DatabaseError(f"{db.path} is another program's database. Choose another file with --db.")
    if version > len(steps):
        raise DatabaseError(f"{db.path} was written by a newer sensemill. Upgrade sensemill to open it.")
    if not version and not create:
        raise _absent(db.path)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")  # some builds default to a log that a power cut can shorten
    if version < len(steps):
        _migrate(db, steps)


def _migrate(db: Database, steps: Sequence[Path]) -> None:
    # Imported here because it takes longer to import than most commands take to run.
    import sqlite_utils

    migrations = sqlite_utils.Migrations("sensemill")
    for step in steps:
        script = step.read_text(encoding="utf-8")

        def apply(target: sqlite_utils.Database, script: str = script) -> None:
            target.executescript(script)

        migrations(name=step.stem)(apply)

    db.execute("PRAGMA journal_mode = WAL")
    with db.transaction():
        migrations.apply(sqlite_utils.Database(db.connection, execute_plugins=False))
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(steps)}")


def _is_empty(db: Database) -> bool:
    with suppress(sqlite3.Error):
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB '*sqlite_*'")
        return not any(db.value(f'SELECT 1 FROM "{table}"') for (table,) in tables.fetchall())
    return False


def _may_be_damage(error: BaseException) -> bool:
    """SQLite hands out the rows of a damaged page without complaint, and they then fail in any way at all."""
    is_explained = isinstance(error, SensemillError | OSError) or _code(error) & 0xFF in _MESSAGES
    return isinstance(error, Exception) and not is_explained


def _code(error: BaseException) -> int:
    """SQLite's extended result code; 0 for an error that arose in Python."""
    return getattr(error, "sqlite_errorcode", 0)


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _absent(path: Path) -> MissingStageError:
    return MissingStageError(f"There is no database at {path}. Load a dictionary first with `harvest mrd`.")

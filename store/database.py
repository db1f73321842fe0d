"""Opening the one SQLite file, and transactions on it."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from store.errors import DatabaseError, MissingStageError

APPLICATION_ID = int.from_bytes(b"SNSM")
SCHEMA = Path(__file__).parent / "schema"
BUSY_TIMEOUT = 60.0


class Database:
    """An open lexicon. Only the modules of `store` call its methods; the others pass it along."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def execute_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        self.connection.executemany(sql, rows)

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first column of the first row, or None without one."""
        row = self.execute(sql, parameters).fetchone()
        return row and row[0]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block's writes or none. A block inside another joins the outer one."""
        if self.connection.in_transaction:
            yield
            return
        # Taking the write lock first makes a second writer wait, where an upgrade from reading would fail.
        self.execute("BEGIN IMMEDIATE")
        with self.connection:
            yield


@contextmanager
def open_database(path: Path, *, create: bool = False) -> Iterator[Database]:
    """Open the lexicon at `path`, bringing its schema up to date."""
    if not create and not path.exists():
        raise MissingStageError(f"There is no database at {path}. Load a dictionary first with `harvest mrd`.")
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_TIMEOUT, isolation_level=None)) as connection:
            db = Database(connection, path)
            db.execute("PRAGMA foreign_keys = ON")
            _prepare(db)
            yield db
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
            raise
        raise DatabaseError(f"Cannot use the database {path}: {error}.") from error


def _prepare(db: Database) -> None:
    steps = sorted(SCHEMA.glob("*.sql"), key=lambda step: int(step.name.partition("_")[0]))
    if db.value("SELECT count(*) FROM sqlite_schema") and db.value("PRAGMA application_id") != APPLICATION_ID:
        raise DatabaseError(f"{db.path} is another program's database. Choose another file with --db.")
    version = db.value("PRAGMA user_version")
    if version > len(steps):
        raise DatabaseError(f"{db.path} was written by a newer sensemill. Upgrade sensemill to open it.")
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

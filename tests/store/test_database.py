import sqlite3
from contextlib import closing

import pytest

from store.database import open_database
from store.errors import DatabaseError, MissingStageError


def test_a_new_database_has_foreign_keys_and_a_write_ahead_log(db):
    assert (db.value("PRAGMA foreign_keys"), db.value("PRAGMA journal_mode")) == (1, "wal")


def test_reading_creates_no_file(tmp_path):
    with pytest.raises(MissingStageError, match="harvest mrd"), open_database(tmp_path / "absent.db"):
        pass
    assert not [*tmp_path.iterdir()]


def test_another_programs_database_is_refused_untouched(tmp_path):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(DatabaseError, match="another program"), open_database(path, create=True):
        pass
    assert path.read_bytes() == before


def test_a_newer_database_is_refused(db):
    db.execute("PRAGMA user_version = 999")
    with pytest.raises(DatabaseError, match="newer sensemill"), open_database(db.path):
        pass


def test_a_failed_transaction_leaves_nothing_even_of_one_inside_it(db):
    def fail_after_writing():
        with db.transaction():
            with db.transaction():
                db.execute("CREATE TABLE doomed (x)")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_after_writing()
    assert not db.value("SELECT count(*) FROM sqlite_schema WHERE name = 'doomed'")

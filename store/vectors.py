"""The cache of the encoder's vectors."""

import sqlite3
from collections.abc import Iterable

from store.database import Database


def load_vectors(db: Database, word: str, encoder: str, keys: Iterable[bytes]) -> dict[bytes, bytes]:
    query = "SELECT vector FROM vectors WHERE word = ? AND encoder = ? AND key = ?"
    return {key: vector for key in keys if (vector := db.value(query, (word, encoder, key)))}


def save_vectors(db: Database, word: str, encoder: str, rows: Iterable[tuple[bytes, str | None, bytes]]) -> None:
    """Add rows of key, context id and vector, and drop what another encoder left for `word`."""
    try:
        with db.transaction():
            db.execute("DELETE FROM vectors WHERE word = ?1 AND (encoder < ?2 OR encoder > ?2)", (word, encoder))
            db.execute_many(
                """INSERT OR IGNORE INTO vectors (word, encoder, key, context, vector)
                VALUES (?, ?, ?, (SELECT id FROM contexts WHERE key = ?), ?)""",
                ((word, encoder, *row) for row in rows),
            )
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_READONLY:  # a read-only lexicon works without a cache
            raise

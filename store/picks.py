"""Examples that a person pinned or rejected."""

from collections.abc import Iterable
from enum import StrEnum

from store.database import Database


class Pick(StrEnum):
    PINNED = "pinned"
    REJECTED = "rejected"


def save_picks(db: Database, contexts: Iterable[str], pick: Pick | None) -> None:
    """Pin or reject the contexts with these ids; None makes them ordinary examples again."""
    keys = [(context,) for context in contexts]
    with db.transaction():
        db.execute_many("DELETE FROM picks WHERE context = (SELECT id FROM contexts WHERE key = ?)", keys)
        if pick:
            db.execute_many(
                "INSERT OR IGNORE INTO picks SELECT id, ? FROM contexts WHERE key = ?", [(pick, *key) for key in keys]
            )


def load_picks(db: Database, word: str) -> dict[str, Pick]:
    rows = db.execute("SELECT key, pick FROM contexts JOIN picks ON context = id WHERE word = ?", (word,))
    return {context: Pick(pick) for context, pick in rows}

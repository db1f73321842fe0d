"""What servers answered, and which query found which page."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from store.database import Database


@dataclass(frozen=True, slots=True)
class Search:
    endpoint: str
    query: str
    sense: str | None
    """The sense that the query was aimed at; None for the bare noun."""
    found: tuple[str, ...]
    """URLs, best first. `Document.source` has the same for the pages that gave contexts."""


def save_reply(db: Database, request: str, body: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO replies (request, body) VALUES (?, ?)", (request, zlib.compress(body)))


def load_reply(db: Database, request: str) -> bytes | None:
    body = db.value("SELECT body FROM replies WHERE request = ?", (request,))
    return None if body is None else zlib.decompress(body)


def save_searches(db: Database, word: str, searches: Iterable[Search]) -> None:
    with db.transaction():
        db.execute_many(
            "INSERT OR REPLACE INTO searches (word, endpoint, query, sense, found) VALUES (?, ?, ?, ?, ?)",
            [(word, search.endpoint, search.query, search.sense, json.dumps(search.found)) for search in searches],
        )


def load_searches(db: Database, word: str) -> list[Search]:
    rows = db.execute(
        "SELECT endpoint, query, sense, found FROM searches WHERE word = ? ORDER BY endpoint, sense, query", (word,)
    )
    return [Search(endpoint, query, sense, tuple(json.loads(found))) for endpoint, query, sense, found in rows]

"""What servers answered, and which query found which page."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from store.database import Database
from store.records import Document


@dataclass(frozen=True, slots=True)
class Search:
    endpoint: str
    query: str
    sense: str | None
    """The sense that the query was aimed at; None for the bare noun."""
    found: tuple[str, ...]
    """URLs, best first. `Document.source` has the same for the pages that gave contexts."""


class Kind(StrEnum):
    PAGE = "page"
    SITEMAP = "sitemap"
    INDEX = "index"
    """A sitemap of sitemaps."""
    FAILURE = "failure"


@dataclass(frozen=True, slots=True)
class Fetched:
    """What came of asking for `url`."""

    url: str
    kind: Kind
    document: Document
    """Its source is where redirects led."""
    text: str = ""
    links: tuple[str, ...] = ()
    reason: str = ""
    """Why it failed."""
    not_before: float = 0.0
    """The Unix time until which the server asked to be left alone."""


@dataclass(frozen=True, slots=True)
class Failure:
    url: str
    address: str
    """Where redirects led."""
    reason: str
    named: bool
    """The user named its host."""
    not_before: float


def save_page(db: Database, page: Fetched, *, named: bool) -> None:
    about = page.document
    content = json.dumps([about.title, about.date, about.licence, page.text, page.links])
    db.execute(
        """INSERT OR REPLACE INTO pages (url, named, kind, address, reason, not_before, content)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (page.url, named, page.kind, about.source, page.reason, page.not_before, zlib.compress(content.encode())),
    )


def load_page(db: Database, url: str) -> Fetched | None:
    row = db.execute("SELECT kind, address, reason, not_before, content FROM pages WHERE url = ?", (url,)).fetchone()
    if row is None:
        return None
    kind, address, reason, not_before, content = row
    title, date, licence, text, links = json.loads(zlib.decompress(content))
    document = Document(address, title, date, licence=licence)
    return Fetched(url, Kind(kind), document, text, tuple(links), reason, not_before)


def load_failures(db: Database) -> list[Failure]:
    rows = db.execute("SELECT url, address, reason, named, not_before FROM pages WHERE kind = 'failure' ORDER BY url")
    return [Failure(url, at, reason, bool(named), not_before) for url, at, reason, named, not_before in rows]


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

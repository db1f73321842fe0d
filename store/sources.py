"""Where the contexts came from, and removing a source with all that came from it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from store.database import Database
from store.spaces import discard_spaces

_DOCUMENTS = "SELECT value FROM json_each(?1)"
_SENTENCES = f"SELECT id FROM sentences WHERE document IN ({_DOCUMENTS})"
_CONTEXTS = f"SELECT id FROM contexts WHERE sentence IN ({_SENTENCES})"


@dataclass(frozen=True, slots=True)
class Source:
    """A file, a wiki or a site."""

    origin: str
    documents: int
    contexts: int
    answers: int


@dataclass(frozen=True, slots=True)
class Removal:
    """What goes with a source."""

    documents: list[int]
    kept_pages: dict[tuple[str, str], list[str]]
    """What was kept from the web, as the values of a table's column."""
    words: list[str]
    contexts: int
    answers: int
    picks: int

    def __bool__(self) -> bool:
        return bool(self.documents) or any(self.kept_pages.values())


def list_sources(db: Database) -> list[Source]:
    rows = db.execute(
        """SELECT origin, count(DISTINCT documents.id), count(DISTINCT contexts.id), count(answers.id)
        FROM documents JOIN sentences ON document = documents.id JOIN contexts ON sentence = sentences.id
        LEFT JOIN answers ON context = contexts.id GROUP BY origin ORDER BY origin"""
    )
    return [Source(*row) for row in rows]


def plan_removal(db: Database, is_meant: Callable[[str], bool]) -> Removal:
    """`is_meant` is asked about each path and address."""
    rows = db.execute("SELECT id, source, origin FROM documents")
    documents = [number for number, source, origin in rows if is_meant(source) or is_meant(origin)]
    pages = [url for url, address in db.execute("SELECT url, address FROM pages") if is_meant(url) or is_meant(address)]
    endpoints = [endpoint for (endpoint,) in db.execute("SELECT DISTINCT endpoint FROM searches") if is_meant(endpoint)]
    wikis = {urlsplit(endpoint).netloc for endpoint in endpoints}
    rows = db.execute("SELECT DISTINCT url FROM articles")
    articles = [url for (url,) in rows if is_meant(url) or urlsplit(url).netloc in wikis]
    kept_pages = {
        ("pages", "url"): pages,
        ("articles", "url"): articles,
        ("searches", "endpoint"): endpoints,
        ("replies", "request"): [
            request for (request,) in db.execute("SELECT request FROM replies") if is_meant(request)
        ],
    }
    ids = (json.dumps(documents),)
    words = db.execute(
        f"""SELECT word FROM contexts WHERE id IN ({_CONTEXTS})
        UNION SELECT word FROM articles WHERE url IN (SELECT value FROM json_each(?2)) ORDER BY word""",
        (*ids, json.dumps(articles)),
    )
    return Removal(
        documents,
        kept_pages,
        [word for (word,) in words],
        db.value(f"SELECT count(*) FROM ({_CONTEXTS})", ids),
        db.value(f"SELECT count(*) FROM answers WHERE context IN ({_CONTEXTS})", ids),
        db.value(f"SELECT count(*) FROM picks WHERE context IN ({_CONTEXTS})", ids),
    )


def remove(db: Database, removal: Removal) -> None:
    """Predictions, picks and vectors follow their contexts. What was learnt from these has to be learnt again."""
    ids = (json.dumps(removal.documents),)
    db.execute("PRAGMA secure_delete = ON")  # else the text would stay in the file's free pages
    with db.transaction():
        db.execute(f"DELETE FROM answers WHERE context IN ({_CONTEXTS})", ids)
        db.execute(f"DELETE FROM contexts WHERE sentence IN ({_SENTENCES})", ids)
        db.execute(f"DELETE FROM sentences WHERE document IN ({_DOCUMENTS})", ids)
        db.execute(f"DELETE FROM documents WHERE id IN ({_DOCUMENTS})", ids)
        for (table, column), values in removal.kept_pages.items():
            db.execute(f"DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))", (json.dumps(values),))
        db.execute(
            """UPDATE runs SET digest = ''
            WHERE noun IN (SELECT id FROM nouns WHERE word IN (SELECT value FROM json_each(?)))""",
            (json.dumps(removal.words),),
        )
        if removal.contexts:
            discard_spaces(db, only_outgrown=False)

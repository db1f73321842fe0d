"""Documents, their sentences, and the occurrences of nouns in them."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from store.database import Database
from store.records import Context, Document


@dataclass(frozen=True, slots=True)
class Sourced:
    """A context on its way into the database, with the document known as `key`."""

    key: str
    document: Document
    context: Context
    origin: str = ""
    """The file, wiki or site that it came through."""


def save_contexts(db: Database, key: str, document: Document, contexts: Iterable[Context]) -> None:
    """Store the document known as `key` with those of its contexts that are new."""
    save_sourced(db, [Sourced(key, document, context) for context in contexts])


def save_sourced(db: Database, items: Sequence[Sourced]) -> None:
    """Store contexts of any number of documents. What is already stored stays as it is."""
    documents = {item.key: (item.document, item.origin) for item in items}
    rows = [(item.key, _sentence_key(item.context), item.context) for item in items]
    with db.transaction():
        db.execute_many(
            """INSERT INTO documents (key, source, title, date, revision, licence, origin) VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT DO NOTHING""",
            [(key, d.source, d.title, d.date, d.revision, d.licence, origin) for key, (d, origin) in documents.items()],
        )
        db.execute_many(
            """INSERT INTO sentences (document, key, text, before, after)
            SELECT id, ?, ?, ?, ? FROM documents WHERE key = ? ON CONFLICT DO NOTHING""",
            [(sentence, c.text, c.before, c.after, document) for document, sentence, c in rows],
        )
        db.execute_many(
            """INSERT INTO contexts (key, word, sentence, start, stop, is_name, targeted)
            SELECT ?, ?, sentences.id, ?, ?, ?, ? FROM documents JOIN sentences ON document = documents.id
            WHERE documents.key = ? AND sentences.key = ? ON CONFLICT DO NOTHING""",
            [(c.id, c.word, c.start, c.end, c.is_name, c.targeted, document, key) for document, key, c in rows],
        )


def load_occurrences(db: Database, ids: Iterable[str]) -> dict[str, tuple[str, str, int, int]]:
    """The word, text, start and end of those of `ids` that are stored."""
    rows = db.execute(
        """SELECT contexts.key, word, text, start, stop FROM contexts JOIN sentences ON sentences.id = sentence
        WHERE contexts.key IN (SELECT value FROM json_each(?))""",
        (json.dumps([*ids]),),
    )
    return {row[0]: row[1:] for row in rows}


def load_contexts(db: Database, word: str) -> list[Context]:
    """A word's contexts, by id, so that the order of harvesting cannot affect any result."""
    rows = db.execute(
        """SELECT contexts.key, text, start, stop, before, after, is_name, document, targeted
        FROM contexts JOIN sentences ON sentences.id = sentence WHERE word = ? ORDER BY contexts.key""",
        (word,),
    )
    return [
        Context(key, word, text, start, stop, before, after, bool(is_name), document, bool(targeted))
        for key, text, start, stop, before, after, is_name, document, targeted in rows
    ]


def load_documents(db: Database, contexts: Iterable[Context]) -> dict[int, Document]:
    """The documents that `contexts` come from, by `Context.document`."""
    rows = db.execute(
        "SELECT id, source, title, date, revision, licence FROM documents WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps([*{context.document for context in contexts}]),),
    )
    return {row[0]: Document(*row[1:]) for row in rows}


def count_contexts(db: Database) -> dict[str, int]:
    """How many contexts each harvested word has, in alphabetical order."""
    return dict(db.execute("SELECT word, count(*) FROM contexts GROUP BY word ORDER BY word").fetchall())


def _sentence_key(context: Context) -> bytes:
    return hashlib.blake2b(f"{context.before}\0{context.text}\0{context.after}".encode(), digest_size=8).digest()

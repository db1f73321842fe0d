"""Documents, their sentences, and the occurrences of nouns in them."""

import hashlib
import json
from collections.abc import Iterable

from store.database import Database
from store.records import Context, Document


def save_contexts(db: Database, key: str, document: Document, contexts: Iterable[Context]) -> None:
    """Store the document known as `key` with those of its contexts that are new."""
    with db.transaction():
        db.execute(
            "INSERT OR IGNORE INTO documents (key, source, title, date, revision, licence) VALUES (?, ?, ?, ?, ?, ?)",
            (key, document.source, document.title, document.date, document.revision, document.licence),
        )
        document_row = db.value("SELECT id FROM documents WHERE key = ?", (key,))
        for context in contexts:
            sentence = db.value(
                """INSERT INTO sentences (document, key, text, before, after) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET key = key RETURNING id""",
                (document_row, _digest(context.text), context.text, context.before, context.after),
            )
            db.execute(
                """INSERT INTO contexts (key, word, sentence, start, stop, is_name, targeted)
                VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
                (context.id, context.word, sentence, context.start, context.end, context.is_name, context.targeted),
            )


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


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()

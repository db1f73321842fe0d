"""The encyclopedia articles that a word's disambiguation page names."""

from collections.abc import Iterable
from dataclasses import dataclass

from store.database import Database


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    """As the wiki has it: "Crane (machine)"."""
    url: str
    """Equal to `Document.source` for the contexts that come from this article."""
    licence: str
    lead: str
    """The plain text before the first heading."""
    is_name: bool = False
    """The title names one thing (Apple Inc.), not a kind of thing (bass guitar)."""
    description: str = ""
    """The article's line on the disambiguation page."""


def save_articles(db: Database, word: str, articles: Iterable[Article]) -> None:
    with db.transaction():
        db.execute_many(
            """INSERT OR REPLACE INTO articles (word, url, position, title, licence, lead, is_name, description)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            [(word, a.url, i, a.title, a.licence, a.lead, a.is_name, a.description) for i, a in enumerate(articles)],
        )


def load_articles(db: Database, word: str) -> list[Article]:
    """The articles of `word`, in the order of its disambiguation page."""
    rows = db.execute(
        "SELECT title, url, licence, lead, is_name, description FROM articles WHERE word = ? ORDER BY position, url",
        (word,),
    )
    return [Article(title, url, licence, lead, bool(name), line) for title, url, licence, lead, name, line in rows]

"""Counts of what a database holds."""

from dataclasses import dataclass

from store.answers import count_answers
from store.database import Database


@dataclass(frozen=True, slots=True)
class DictionaryStatus:
    name: str
    language: str
    nouns: int
    polysemous_nouns: int
    senses: int
    nouns_in_use: int
    """Those that are tagged against this dictionary."""


@dataclass(frozen=True, slots=True)
class WordStatus:
    word: str
    dictionary: str
    senses: int
    contexts: int
    predicted: int
    answered: int


@dataclass(frozen=True, slots=True)
class Status:
    """Nouns and senses are those in use, so a word that two dictionaries have counts once."""

    nouns: int
    polysemous_nouns: int
    senses: int
    documents: int
    contexts: int
    answers: int
    dictionaries: list[DictionaryStatus]


def read_status(db: Database) -> Status:
    in_use = db.execute(
        "SELECT count(*), count(*) FILTER (WHERE size > 1), coalesce(sum(size), 0) FROM inventory"
    ).fetchone()
    documents, contexts = db.value("SELECT count(*) FROM documents"), db.value("SELECT count(*) FROM contexts")
    answers = count_answers(db)
    return Status(in_use[0], in_use[1], in_use[2], documents, contexts, answers, read_dictionaries(db))


def read_dictionaries(db: Database) -> list[DictionaryStatus]:
    rows = db.execute(
        """SELECT name, language, count(size), count(*) FILTER (WHERE size > 1), coalesce(sum(size), 0),
            count(*) FILTER (WHERE in_use)
        FROM dictionaries LEFT JOIN nouns ON dictionary = dictionaries.id GROUP BY dictionaries.id"""
    )
    return [DictionaryStatus(*row) for row in rows]


def busiest_words(db: Database, limit: int) -> list[WordStatus]:
    """The words with the most contexts."""
    rows = db.execute(
        """SELECT word, name, size, total, (SELECT count(*) FROM predictions WHERE noun = inventory.id),
            (SELECT count(DISTINCT context) FROM answers WHERE noun = inventory.id AND id NOT IN retractions)
        FROM (SELECT word, count(*) AS total FROM contexts GROUP BY word ORDER BY total DESC, word LIMIT ?)
        JOIN inventory USING (word) JOIN dictionaries ON dictionaries.id = dictionary ORDER BY total DESC, word""",
        (limit,),
    )
    return [WordStatus(*row) for row in rows]

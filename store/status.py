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
    # Grouped in the order of an index, so that nothing is sorted.
    sizes = db.execute(
        "SELECT dictionary, in_use, size, count(*) FROM nouns WHERE size NOT NULL GROUP BY dictionary, in_use, size"
    ).fetchall()
    dictionaries = []
    for row, name, language in db.execute("SELECT id, name, language FROM dictionaries ORDER BY id"):
        own = [group for group in sizes if group[0] == row]
        in_use = sum(count for _, used, _, count in own if used)
        dictionaries.append(DictionaryStatus(name, language, *_totals(own), in_use))
    return Status(
        *_totals([group for group in sizes if group[1]]),
        documents=db.value("SELECT count(*) FROM documents"),
        contexts=db.value("SELECT count(*) FROM contexts"),
        answers=count_answers(db),
        dictionaries=dictionaries,
    )


def _totals(groups: list[tuple[int, int, int, int]]) -> tuple[int, int, int]:
    """Nouns, polysemous nouns and senses."""
    return (
        sum(count for *_, count in groups),
        sum(count for *_, size, count in groups if size > 1),
        sum(size * count for *_, size, count in groups),
    )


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

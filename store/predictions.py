"""The labels that methods gave. Each run replaces a word's predictions whole."""

from collections.abc import Iterable
from dataclasses import dataclass

from store.database import Database
from store.records import Prediction


@dataclass(frozen=True, slots=True)
class Run:
    """How a word was last tagged."""

    settings: str
    digest: str
    """Of all that the predictions were made from. Empty once they have to be made again."""


def save_predictions(db: Database, word: str, predictions: Iterable[Prediction], run: Run | None = None) -> None:
    """Replace a word's predictions. Without `run` its settings stay, and the next run makes them anew."""
    with db.transaction():
        noun = db.value("SELECT id FROM inventory WHERE word = ?", (word,))
        db.execute("DELETE FROM predictions WHERE noun = ?", (noun,))
        db.execute_many(
            """INSERT INTO predictions (noun, context, sense, confidence, accepted, method)
            SELECT ?, id, ?, ?, ?, ? FROM contexts WHERE key = ?""",
            [(noun, p.sense, p.confidence, p.accepted, p.method, p.context) for p in predictions],
        )
        if run is None:
            db.execute("UPDATE runs SET digest = '' WHERE noun = ?", (noun,))
        else:
            db.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, ?)", (noun, run.settings, run.digest))


def load_predictions(db: Database, word: str) -> dict[str, Prediction]:
    """The predictions made under the present inventory of `word`, by context id."""
    rows = db.execute(
        """SELECT contexts.key, sense, confidence, accepted, method
        FROM inventory JOIN predictions ON noun = inventory.id JOIN contexts ON contexts.id = context
        WHERE inventory.word = ?""",
        (word,),
    )
    return {row[0]: Prediction(row[0], row[1], row[2], bool(row[3]), row[4]) for row in rows}


def load_run(db: Database, word: str) -> Run | None:
    row = db.execute(
        "SELECT settings, digest FROM inventory JOIN runs ON noun = inventory.id WHERE word = ?", (word,)
    ).fetchone()
    return Run(*row) if row else None

"""The labels that methods gave. Each run replaces a word's predictions whole."""

from collections.abc import Iterable

from store.database import Database
from store.records import Prediction


def save_predictions(db: Database, word: str, predictions: Iterable[Prediction]) -> None:
    with db.transaction():
        noun = db.value("SELECT id FROM inventory WHERE word = ?", (word,))
        db.execute("DELETE FROM predictions WHERE noun = ?", (noun,))
        db.execute_many(
            """INSERT INTO predictions (noun, context, sense, confidence, accepted, method)
            SELECT ?, id, ?, ?, ?, ? FROM contexts WHERE key = ?""",
            [(noun, p.sense, p.confidence, p.accepted, p.method, p.context) for p in predictions],
        )


def load_predictions(db: Database, word: str) -> dict[str, Prediction]:
    """The predictions made under the present inventory of `word`, by context id."""
    rows = db.execute(
        """SELECT contexts.key, sense, confidence, accepted, method
        FROM inventory JOIN predictions ON noun = inventory.id JOIN contexts ON contexts.id = context
        WHERE inventory.word = ?""",
        (word,),
    )
    return {row[0]: Prediction(row[0], row[1], row[2], bool(row[3]), row[4]) for row in rows}

"""What people said of contexts. Answers are only ever added."""

from collections.abc import Iterable

from store.database import Database
from store.records import Answer, Verdict


def save_answers(db: Database, word: str, answers: Iterable[Answer]) -> None:
    """Record answers under the inventory that `word` now has."""
    with db.transaction():
        noun = db.value("SELECT id FROM inventory WHERE word = ?", (word,))
        db.execute_many(
            """INSERT INTO answers (context, noun, verdict, sense, annotator) VALUES (
                (SELECT id FROM contexts WHERE key = ?1), ?2, ?3,
                (SELECT id FROM senses WHERE noun = ?2 AND key = ?4), ?5
            )""",
            [(answer.context, noun, answer.verdict, answer.sense, answer.annotator) for answer in answers],
        )


def load_answers(db: Database, word: str) -> dict[str, Answer]:
    """The answer that stands for each context of `word` under its present inventory, by context id."""
    rows = db.execute(
        """SELECT contexts.key, verdict, senses.key, annotator
        FROM inventory JOIN answers ON answers.noun = inventory.id
        JOIN contexts ON contexts.id = context LEFT JOIN senses ON senses.id = sense
        WHERE inventory.word = ? ORDER BY answers.id""",
        (word,),
    )
    return {context: Answer(context, Verdict(verdict), sense, annotator) for context, verdict, sense, annotator in rows}

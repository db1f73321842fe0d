"""The stored LSA spaces: one for each language and window width."""

from store.database import Database

_WORDS = """SELECT word, (SELECT count(*) FROM contexts WHERE contexts.word = inventory.word)
FROM inventory JOIN dictionaries ON dictionaries.id = dictionary
WHERE language = ? AND word IN (SELECT word FROM contexts) ORDER BY word"""


def count_in_language(db: Database, language: str) -> dict[str, int]:
    """How many contexts each harvested word of `language` has, in alphabetical order."""
    return dict(db.execute(_WORDS, (language,)).fetchall())


def load_space(db: Database, language: str, width: int) -> bytes | None:
    arrays: bytes | None = db.value("SELECT arrays FROM spaces WHERE language = ? AND width = ?", (language, width))
    return arrays


def save_space(db: Database, language: str, width: int, contexts: int, arrays: bytes) -> None:
    """Keep a space fitted when `language` had so many `contexts`, unless another process was first."""
    with db.transaction():
        db.execute("INSERT OR IGNORE INTO spaces VALUES (?, ?, ?, ?)", (language, width, contexts, arrays))


def discard_spaces(db: Database, *, only_outgrown: bool) -> None:
    """Drop all spaces, or those whose language's contexts have doubled, so that they are fitted again."""
    for language, width, fitted in db.execute("SELECT language, width, contexts FROM spaces").fetchall():
        if only_outgrown and sum(count_in_language(db, language).values()) < 2 * fitted:
            continue
        with db.transaction():
            db.execute("DELETE FROM spaces WHERE language = ? AND width = ?", (language, width))
            db.execute(
                """UPDATE runs SET digest = '' WHERE EXISTS (
                    SELECT 1 FROM nouns JOIN dictionaries ON dictionaries.id = dictionary
                    WHERE nouns.id = runs.noun AND language = ?
                )""",
                (language,),
            )

"""The stored LSA spaces, one for each language, and the texts that they are fitted on."""

from store.database import Database

_WORDS = """SELECT word, (SELECT count(*) FROM contexts WHERE contexts.word = inventory.word)
FROM inventory JOIN dictionaries ON dictionaries.id = dictionary
WHERE language = ? AND word IN (SELECT word FROM contexts) ORDER BY word"""


def count_in_language(db: Database, language: str) -> dict[str, int]:
    """How many contexts each harvested word of `language` has, in alphabetical order."""
    return dict(db.execute(_WORDS, (language,)).fetchall())


def load_definitions(db: Database, language: str, most: int) -> list[str]:
    """Each sense in `language` as its headword and definition; past `most`, those of the words with most senses."""
    rows = db.execute(
        """SELECT word || ' ' || definition AS text
        FROM dictionaries JOIN nouns ON dictionary = dictionaries.id JOIN senses ON noun = nouns.id
        WHERE language = ? AND NOT retired AND definition != '' ORDER BY size DESC, text LIMIT ?""",
        (language, most),
    )
    return [text for (text,) in rows]


def load_space(db: Database, language: str) -> bytes | None:
    arrays: bytes | None = db.value("SELECT arrays FROM spaces WHERE language = ?", (language,))
    return arrays


def save_space(db: Database, language: str, contexts: int, arrays: bytes) -> bytes:
    """Keep a space fitted when `language` had so many `contexts`. Returns the one kept, maybe another process's."""
    with db.transaction():
        db.execute("INSERT OR IGNORE INTO spaces VALUES (?, ?, ?)", (language, contexts, arrays))
        return load_space(db, language) or arrays


def discard_spaces(db: Database, *, only_outgrown: bool) -> None:
    """Drop all spaces, or those whose language's contexts have doubled, so that they are fitted again."""
    for language, fitted in db.execute("SELECT language, contexts FROM spaces").fetchall():
        if only_outgrown and sum(count_in_language(db, language).values()) < max(2 * fitted, 1):
            continue
        with db.transaction():
            db.execute("DELETE FROM spaces WHERE language = ?", (language,))
            db.execute(
                """UPDATE runs SET digest = '' WHERE EXISTS (
                    SELECT 1 FROM nouns JOIN dictionaries ON dictionaries.id = dictionary
                    WHERE nouns.id = runs.noun AND language = ?
                )""",
                (language,),
            )

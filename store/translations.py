"""The translations of senses."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from store.database import Database

CORRECTION = "person"
"""The origin of a user's corrections, which hide what dictionaries say of that sense in that language."""


@dataclass(frozen=True, slots=True)
class Translation:
    lemma: str
    gender: str = ""
    """One of m, f and n, where the language has genders and this one is known."""
    plural: str = ""


def save_translations(
    db: Database, word: str, language: str, origin: str, translations: Mapping[str, Sequence[Translation]]
) -> None:
    """Replace what `origin` says of these senses of `word`, given by id, each with its usual word first.

    No translations from CORRECTION means that the sense has none, whatever a dictionary says.
    """
    with db.transaction():
        for key, choices in translations.items():
            sense = db.value(
                "SELECT senses.id FROM inventory JOIN senses ON noun = inventory.id WHERE word = ? AND key = ?",
                (word, key),
            )
            place = (sense, language, origin)
            db.execute("DELETE FROM translations WHERE (sense, language, origin) = (?, ?, ?)", place)
            db.execute_many(
                "INSERT INTO translations VALUES (?, ?, ?, ?, ?, ?, ?)",
                [(*place, i, t.lemma, t.gender, t.plural) for i, t in enumerate(choices or [Translation("")])],
            )


def load_translations(db: Database, word: str, language: str) -> dict[str, list[Translation]]:
    """The translations of each sense of `word` that has any, by sense id, the usual word first."""
    rows = db.execute(
        """SELECT key, origin, translations.lemma, gender, plural
        FROM inventory JOIN senses ON noun = inventory.id JOIN translations ON sense = senses.id
        WHERE word = ? AND translations.language = ? ORDER BY translations.position, origin""",
        (word, language),
    ).fetchall()
    corrected = {key for key, origin, *_ in rows if origin == CORRECTION}
    found: dict[str, dict[str, Translation]] = defaultdict(dict)
    for key, origin, lemma, gender, plural in rows:
        if lemma and (origin == CORRECTION or key not in corrected):
            found[key].setdefault(lemma, Translation(lemma, gender, plural))
    return {key: [*choices.values()] for key, choices in found.items()}


def translated_languages(db: Database) -> list[str]:
    return [language for (language,) in db.execute("SELECT DISTINCT language FROM translations ORDER BY 1")]

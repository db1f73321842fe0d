"""Translations that are stated for a sense of the inventory: by a person, or by the lexicon that it came with."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from store.database import Database
from store.senses import find_heirs, load_amended

CORRECTION = "person"
"""The origin of a user's corrections, which hide what dictionaries say of that sense in that language."""


@dataclass(frozen=True, slots=True)
class Translation:
    lemma: str
    gender: str = ""
    """One of m, f and n, where the language has genders and this one is known."""
    plural: str = ""


@dataclass(frozen=True, slots=True)
class Stated:
    origin: str
    translations: tuple[Translation, ...]
    """Empty where a person said that the sense has none."""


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


def forget_corrections(db: Database, word: str, language: str, sense: str) -> int:
    """Drop a person's translations of a sense, and of those merged into it. Returns how many there were."""
    keys = [key for key, heir in find_heirs(load_amended(db, word)).items() if heir == sense]
    with db.transaction():
        return db.execute(
            """DELETE FROM translations WHERE language = ? AND origin = ? AND sense IN (
                SELECT senses.id FROM inventory JOIN senses ON noun = inventory.id
                WHERE word = ? AND key IN (SELECT value FROM json_each(?)))""",
            (language, CORRECTION, word, json.dumps(keys)),
        ).rowcount


def load_stated(db: Database, word: str, language: str) -> dict[str, Stated]:
    """What is stated for the senses of `word`, by id. A sense also has that of the senses merged into it."""
    rows = db.execute(
        """SELECT key, origin, translations.lemma, gender, plural
        FROM inventory JOIN senses ON noun = inventory.id JOIN translations ON sense = senses.id
        WHERE word = ? AND translations.language = ? ORDER BY translations.position, origin""",
        (word, language),
    ).fetchall()
    heirs = find_heirs(load_amended(db, word)) if rows else {}
    by_sense = defaultdict(list)
    for key, origin, *translation in rows:
        if key in heirs:
            by_sense[heirs[key]].append(((origin != CORRECTION, key != heirs[key]), origin, Translation(*translation)))
    stated = {}
    for key, found in by_sense.items():
        found.sort(key=lambda row: row[0])
        (rank, origin, _), *_ = found
        distinct: dict[str, Translation] = {}
        for other, _, translation in found:
            if translation.lemma and (origin != CORRECTION or other == rank):
                distinct.setdefault(translation.lemma, translation)
        stated[key] = Stated(origin, tuple(distinct.values()))
    return stated


def stated_words(db: Database, language: str) -> list[str]:
    rows = db.execute(
        """SELECT DISTINCT word FROM translations JOIN senses ON sense = senses.id JOIN inventory ON noun = inventory.id
        WHERE translations.language = ?""",
        (language,),
    )
    return [word for (word,) in rows]


def translated_languages(db: Database) -> list[str]:
    rows = db.execute("SELECT language FROM translations UNION SELECT target FROM bilinguals ORDER BY 1")
    return [language for (language,) in rows]

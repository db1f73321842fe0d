"""Dictionaries, their nouns and senses, and which entry each word is tagged against."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from store.database import Database
from store.errors import UnknownWordError
from store.records import Noun, Phrase, Quotation, Sense, word_key


def save_nouns(db: Database, dictionary: str, language: str, nouns: Iterable[Noun]) -> None:
    with db.transaction():
        db.execute("INSERT OR IGNORE INTO dictionaries (name, language) VALUES (?, ?)", (dictionary, language))
        dictionary_row = db.value("SELECT id FROM dictionaries WHERE name = ?", (dictionary,))
        for noun in nouns:
            details = {"plurals": noun.plurals, "variants": noun.variants, "phrases": [*map(asdict, noun.phrases)]}
            row = db.value(
                """INSERT INTO nouns (word, dictionary, lemma, details) VALUES (?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET lemma = excluded.lemma, details = excluded.details RETURNING id""",
                (noun.word, dictionary_row, noun.lemma, json.dumps(details)),
            )
            db.execute_many(
                """INSERT INTO senses (noun, key, position, definition, details) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE
                SET position = excluded.position, definition = excluded.definition, details = excluded.details""",
                [(row, s.id, i, s.definition, json.dumps(asdict(s))) for i, s in enumerate(noun.senses)],
            )


def find_noun(db: Database, word: str) -> Noun | None:
    """The entry that `word` is tagged against, if any dictionary has it."""
    row = db.execute(
        """SELECT inventory.id, lemma, details, name, language
        FROM inventory JOIN dictionaries ON dictionaries.id = dictionary WHERE word = ?""",
        (word_key(word),),
    ).fetchone()
    if row is None:
        return None
    details = json.loads(row[2])
    senses = db.execute("SELECT details FROM senses WHERE noun = ? ORDER BY position", (row[0],))
    return Noun(
        lemma=row[1],
        senses=tuple(_sense(text) for (text,) in senses),
        plurals=tuple(details["plurals"]),
        variants=tuple(details["variants"]),
        phrases=tuple(Phrase(**phrase) for phrase in details["phrases"]),
        dictionary=row[3],
        language=row[4],
    )


def get_noun(db: Database, word: str) -> Noun:
    """The entry that `word` is tagged against, or an error that suggests other words."""
    noun = find_noun(db, word)
    if noun is None:
        raise UnknownWordError(f'No loaded dictionary has the noun "{word}".')
    return noun


def _sense(text: str) -> Sense:
    values: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in json.loads(text).items()}
    values["quotations"] = tuple(Quotation(**quotation) for quotation in values["quotations"])
    return Sense(**values)

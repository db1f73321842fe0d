"""Bilingual dictionaries, each with its own senses."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from store.database import Database

COMMON_GENDER = "mf"
"""Of a noun that takes the gender of the person it names."""
PLURAL_ONLY = "plural"
"""The note on a noun that has no singular."""


class Equivalent(NamedTuple):
    lemma: str
    gender: str = ""
    plural: str = ""
    """Only where the dictionary states it."""
    note: str = ""
    """What restricts its use: "Mexico", "slang", "of a fox"."""
    share: float | None = None
    """Of the noun's uses, how many it translates, as far as word frequencies tell."""


class BilingualSense(NamedTuple):
    equivalents: tuple[Equivalent, ...]
    gloss: str = ""
    fields: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    key: str = ""
    """The id of the inventory's sense that it is meant for, in a user's own file."""
    is_main: bool = False
    """The first of its entry, as the dictionary's makers ordered it."""


@dataclass(frozen=True, slots=True)
class Bilingual:
    name: str
    source: str
    target: str
    entries: Mapping[str, Sequence[BilingualSense]]
    """By noun, as `word_key` gives it; the commonest first, where that is known."""
    adjectives: Collection[str] = ()
    """Of the target language. They tell what has to agree with a noun."""


@dataclass(frozen=True, slots=True)
class Lemma:
    """What the dictionaries together say of a word of the target language."""

    gender: str = ""
    headwords: tuple[str, ...] = ()
    is_adjective: bool = False


def save_bilingual(db: Database, bilingual: Bilingual) -> None:
    """Store a dictionary, in place of the one that has its name and target language."""
    with db.transaction():
        row = db.value(
            """INSERT INTO bilinguals (name, source, target) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET source = excluded.source RETURNING id""",
            (bilingual.name, bilingual.source, bilingual.target),
        )
        for table in ("bilingual_entries", "bilingual_lemmas", "bilingual_compounds"):
            db.execute(f"DELETE FROM {table} WHERE bilingual = ?", (row,))
        entries = sorted(bilingual.entries.items())
        db.execute_many(
            "INSERT INTO bilingual_entries VALUES (?, ?, ?, ?)",
            ((word, row, _to_json(senses), len(senses)) for word, senses in entries),
        )
        db.execute_many("INSERT INTO bilingual_lemmas VALUES (?2, ?1, ?3, ?4, ?5)", _lemma_rows(row, bilingual))
        db.execute_many(
            "INSERT INTO bilingual_compounds VALUES (?, ?, ?)",
            sorted((part, row, word) for word, _ in entries if " " in word for part in {*word.split()}),
        )


def remove_bilingual(db: Database, name: str, target: str | None = None) -> int:
    """Returns how many dictionaries had that name."""
    with db.transaction():
        return db.execute(
            "DELETE FROM bilinguals WHERE name = ? AND target = coalesce(?, target)", (name, target)
        ).rowcount


def list_bilinguals(db: Database) -> list[tuple[str, str, str, int]]:
    """The name, source language, target language and number of nouns of each, in the order of loading."""
    return db.execute(
        """SELECT name, source, target, (SELECT count(*) FROM bilingual_entries WHERE bilingual = bilinguals.id)
        FROM bilinguals ORDER BY id"""
    ).fetchall()


def load_bilingual_senses(db: Database, word: str, source: str, target: str) -> list[BilingualSense]:
    """The senses of `word` in all dictionaries between the two languages."""
    rows = db.execute(
        """SELECT senses FROM bilingual_entries JOIN bilinguals ON id = bilingual
        WHERE word = ? AND source = ? AND target = ? ORDER BY name""",
        (word, source, target),
    )
    return [sense for (senses,) in rows for sense in _from_json(senses)]


def load_compounds(db: Database, word: str, source: str, target: str) -> dict[str, list[str]]:
    """The headwords that have `word` as one of several words, each with its translations."""
    rows = db.execute(
        """SELECT word, senses FROM bilingual_compounds JOIN bilingual_entries USING (word, bilingual)
        JOIN bilinguals ON id = bilingual WHERE part = ? AND source = ? AND target = ? ORDER BY word, name""",
        (word, source, target),
    )
    compounds: defaultdict[str, list[str]] = defaultdict(list)
    for compound, senses in rows:
        compounds[compound] += [equivalent.lemma for sense in _from_json(senses) for equivalent in sense.equivalents]
    return dict(compounds)


def load_lemma(db: Database, lemma: str, target: str) -> Lemma:
    rows = db.execute(
        """SELECT gender, headwords, is_adjective FROM bilingual_lemmas JOIN bilinguals ON id = bilingual
        WHERE lemma = ? AND target = ? ORDER BY name""",
        (lemma, target),
    ).fetchall()
    return Lemma(
        next((gender for gender, _, _ in rows if gender), ""),
        tuple(dict.fromkeys(word for _, headwords, _ in rows for word in json.loads(headwords))),
        any(is_adjective for _, _, is_adjective in rows),
    )


def ambiguous_headwords(db: Database, source: str, target: str) -> list[str]:
    """The nouns that the dictionaries between two languages give two senses or more."""
    rows = db.execute(
        """SELECT word FROM bilingual_entries JOIN bilinguals ON id = bilingual
        WHERE source = ? AND target = ? GROUP BY word HAVING sum(size) > 1""",
        (source, target),
    )
    return [word for (word,) in rows]


def _lemma_rows(row: int, bilingual: Bilingual) -> Iterator[tuple[int, str, str, str, bool]]:
    uses: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for word, senses in bilingual.entries.items():
        for sense in senses:
            for equivalent in sense.equivalents:
                uses[equivalent.lemma].append((word, equivalent.gender))
    for lemma in sorted({*uses, *bilingual.adjectives}):
        headwords = [*dict.fromkeys(word for word, _ in uses[lemma])]
        yield (
            row,
            lemma,
            _prevailing(g for _, g in uses[lemma] if g),
            _to_json(headwords),
            lemma in bilingual.adjectives,
        )


def _prevailing(genders: Iterable[str]) -> str:
    """None where the gender goes with the sense, as in "le livre" and "la livre"."""
    counts = Counter(genders)
    return next((gender for gender, count in counts.items() if count >= 0.75 * counts.total()), "")


_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _from_json(text: str) -> list[BilingualSense]:
    return [
        BilingualSense(tuple(Equivalent(*e) for e in equivalents), gloss, tuple(fields), tuple(examples), key, is_main)
        for equivalents, gloss, fields, examples, key, is_main in json.loads(text)
    ]

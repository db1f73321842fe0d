"""Looking up nouns, and saving a dictionary's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from store.database import Database
from store.details import unpack_entries
from store.dictionaries import save_nouns
from store.errors import MissingStageError, UnknownWordError
from store.records import Noun, Reference, Sense, word_key
from store.senses import listed_senses, read_amended

__all__ = ["find_noun", "get_noun", "list_nouns", "other_entries", "save_nouns"]

MAX_REFERRED = 3
"""How many senses are quoted for a reference that does not say which it means."""


def find_noun(db: Database, word: str) -> Noun | None:
    """The entry that `word` is tagged against, if a dictionary has it as a headword."""
    row = db.value("SELECT id FROM inventory WHERE word = ?", (word_key(word),))
    return None if row is None else _resolved(db, row)


def get_noun(db: Database, word: str) -> Noun:
    """The entry for `word` or for the one headword it is a variant of; else an error that suggests other words."""
    if noun := find_noun(db, word):
        return noun
    key = word_key(word)
    headwords = _headwords_listing(db, "variants", key)
    if len(headwords) == 1:
        return get_noun(db, headwords[0])
    suggestions = headwords or _headwords_listing(db, "plurals", key) or _similar_words(db, key)
    advice = " or ".join(f'"{suggestion}"' for suggestion in suggestions)
    advice = f"Did you mean {advice}?" if advice else "Load a dictionary that has it with `harvest mrd`."
    raise UnknownWordError(f'No loaded dictionary has the noun "{word}". {advice} `tag edit new` starts an entry.')


def other_entries(db: Database, word: str) -> list[Noun]:
    """The entries for `word` that it is not tagged against, in the order of loading."""
    rows = db.execute(
        "SELECT id FROM nouns WHERE word = ? AND NOT in_use AND size NOT NULL ORDER BY id", (word_key(word),)
    )
    return [_resolved(db, row) for (row,) in rows.fetchall()]


def list_nouns(db: Database, *, ambiguous: bool = False) -> Iterator[Noun]:
    """Every word's entry in use, alphabetically and without its senses; or only those with two senses or more."""
    rows = db.execute(
        """SELECT word, name, language, details FROM inventory
        JOIN dictionaries ON dictionaries.id = dictionary JOIN entries ON noun = inventory.id
        WHERE size >= ? ORDER BY word, part""",
        (2 if ambiguous else 0,),
    )
    for (word, name, language), parts in groupby(rows.fetchall(), lambda row: row[:3]):
        yield _with_true_variants(db, unpack_entries(word, [part[3] for part in parts], name, language))


def _read(db: Database, row: int, *, follow: bool = False) -> Noun:
    word, name, language = db.execute(
        "SELECT word, name, language FROM nouns JOIN dictionaries ON dictionaries.id = dictionary WHERE nouns.id = ?",
        (row,),
    ).fetchone()
    parts = db.execute("SELECT details FROM entries WHERE noun = ? ORDER BY part", (row,)).fetchall()
    noun = unpack_entries(word, [part for (part,) in parts], name, language)
    senses = listed_senses(read_amended(db, row), lambda s: _follow(db, noun, s) if follow and s.see else s)
    return replace(noun, senses=senses)


def _resolved(db: Database, row: int) -> Noun:
    """The noun with its references followed. That is done on reading, as the target may be loaded later."""
    return _with_true_variants(db, _read(db, row, follow=True))


def _with_true_variants(db: Database, noun: Noun) -> Noun:
    """`noun` without the spellings that its dictionary defines as other words: "pane" is seldom a hammer's "peen"."""
    if not noun.variants:
        return noun
    defined = """SELECT 1 FROM nouns JOIN dictionaries ON dictionaries.id = dictionary JOIN senses ON noun = nouns.id
        WHERE word = ? AND name = ? AND NOT retired AND json_extract(details, '$.see') IS NULL"""
    return replace(noun, variants=tuple(v for v in noun.variants if not db.value(defined, (v, noun.dictionary))))


def _follow(db: Database, noun: Noun, sense: Sense) -> Sense:
    targets = [sense]
    for _ in range(3):  # "See A" may lead to "Same as B", or in a circle
        if not (reference := targets[0].see):
            break
        targets = _referred(db, noun, sense, reference)
        if not targets:
            return sense
    meanings = [target.definition for target in targets if not target.see][:MAX_REFERRED]
    if not meanings:
        return sense
    return replace(
        sense,
        definition=f"{sense.definition.rstrip('.,')}: {' / '.join(meanings)}",
        fields=sense.fields or (targets[0].fields if len(meanings) == 1 else ()),
    )


def _referred(db: Database, noun: Noun, sense: Sense, reference: Reference) -> list[Sense]:
    """The senses that `reference` may mean, narrowed by its number, by subject and by mention of `noun`."""
    row = db.value(
        """SELECT nouns.id FROM nouns JOIN dictionaries ON dictionaries.id = dictionary
        WHERE word = ? AND name = ? AND size NOT NULL""",
        (reference.word, noun.dictionary),
    )
    if row is None:
        return []
    target = _read(db, row)
    if reference.phrase:
        return [Sense("", phrase.definition) for phrase in target.phrases if phrase.text == reference.phrase]
    senses = [other for other in target.senses if other.id != sense.id]
    numbered = re.compile(rf"\.{'' if reference.number[:1].isdigit() else '[0-9]+'}{reference.number}[a-z]?$")
    mention = re.compile(rf"\b{re.escape(noun.word)}\b", re.IGNORECASE)
    senses = [other for other in senses if numbered.search(other.id)] or senses
    senses = [other for other in senses if set(other.fields) & set(sense.fields)] or senses
    senses = [other for other in senses if not other.see and mention.search(other.definition)] or senses
    return [other for other in senses if not other.see] or senses


def _headwords_listing(db: Database, field: str, form: str) -> list[str]:
    rows = db.execute(
        """SELECT DISTINCT word FROM entries CROSS JOIN json_each(details, '$.' || ?2) AS form
        CROSS JOIN nouns ON nouns.id = noun
        WHERE instr(details, ?2) AND lower(form.value) = ?1 AND in_use ORDER BY word""",
        (form, field),
    )
    return [word for (word,) in rows]


def _similar_words(db: Database, key: str) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    # Of equally close words the first is taken, and a word with many senses is a common one.
    words = [word for (word,) in db.execute("SELECT word FROM inventory ORDER BY size DESC, word")]
    if not words:
        raise MissingStageError(f"{db.path} holds no dictionary. Load one first with `harvest mrd`.")
    close = process.extract(key, words, scorer=OSA.distance, score_cutoff=1 if len(key) < 5 else 2, limit=100)
    nearest = [word for word, distance, _ in close if distance == close[0][1]]
    return sorted(nearest, key=lambda word: not key.startswith(word))[:3]

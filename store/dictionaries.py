"""Saving dictionaries, and choosing the one that each word is tagged against."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from store.database import Database
from store.details import pack_entry, pack_sense
from store.errors import InputError, UnknownWordError
from store.records import Noun, word_key

_EACH = "(SELECT value FROM json_each(?))"


@dataclass(slots=True)
class Changes:
    """What loading did to senses that were there before."""

    retired: int = 0
    reworded: int = 0
    answered_retired: list[str] = field(default_factory=list)
    """Ids of the retired senses that people have given as answers."""
    answered_reworded: list[str] = field(default_factory=list)


def save_nouns(
    db: Database, dictionary: str, language: str, nouns: Iterable[Noun], *, part: str = "", whole: bool = False
) -> Changes:
    """Replace what `part` of `dictionary` says of these nouns. If they are the `whole` of it, retire its others."""
    by_word = {noun.word: noun for noun in nouns}
    with db.transaction():
        dictionary_row = db.value(
            """INSERT INTO dictionaries (name, language) VALUES (?, ?)
            ON CONFLICT DO UPDATE SET language = excluded.language RETURNING id""",
            (dictionary, language),
        )
        known = db.execute(
            f"SELECT word, id, dictionary FROM nouns WHERE word IN {_EACH}", (json.dumps([*by_word]),)
        ).fetchall()
        rows = {word: row for word, row, owner in known if owner == dictionary_row}
        earlier = set(rows.values())
        if whole:
            in_part = "SELECT noun FROM entries JOIN nouns ON nouns.id = noun WHERE part = ? AND dictionary = ?"
            earlier.update(row for (row,) in db.execute(in_part, (part, dictionary_row)))

        first = db.value("SELECT coalesce(max(id), 0) + 1 FROM nouns")
        new = {word: row for row, word in enumerate((word for word in by_word if word not in rows), first)}
        db.execute_many(
            "INSERT INTO nouns (id, word, dictionary, size, in_use) VALUES (?, ?, ?, ?, 1)",
            ((row, word, dictionary_row, len(by_word[word].senses)) for word, row in new.items()),
        )
        rows |= new
        changes = _replace_entries(db, part, earlier, {rows[word]: noun for word, noun in by_word.items()})
        settle_nouns(db, earlier | {row for _, row, _ in known})
    return changes


def check_nouns(db: Database, dictionary: str, nouns: Iterable[Noun], *, part: str = "") -> None:
    """Refuse what `save_nouns` would refuse, without writing."""
    if owner := db.value("SELECT id FROM dictionaries WHERE name = ?", (dictionary,)):
        by_word = {noun.word: noun for noun in nouns}
        rows = db.execute(
            f"SELECT word, id FROM nouns WHERE +dictionary = ? AND word IN {_EACH}", (owner, json.dumps([*by_word]))
        )
        known = {row: by_word[word] for word, row in rows}
        _compare(db, part, json.dumps([*known]), known)


def first_language(db: Database) -> str | None:
    language: str | None = db.value("SELECT language FROM dictionaries ORDER BY id")
    return language


def dictionary_language(db: Database, dictionary: str) -> str | None:
    language: str | None = db.value("SELECT language FROM dictionaries WHERE name = ?", (dictionary,))
    return language


def use_dictionary(db: Database, name: str, words: Sequence[str] = ()) -> tuple[str, int]:
    """Tag `words`, or else all that it has, against the dictionary. Returns its full name and how many words moved."""
    with db.transaction():
        dictionary_row, name = _find_dictionary(db, name)
        rows = dict(db.execute("SELECT word, id FROM nouns WHERE dictionary = ? AND size NOT NULL", (dictionary_row,)))
        if missing := [word for word in words if word_key(word) not in rows]:
            from rapidfuzz import fuzz, process

            close = process.extractOne(word_key(missing[0]), [*rows], scorer=fuzz.ratio, score_cutoff=70)
            advice = f' Did you mean "{close[0]}"?' if close else ""
            raise UnknownWordError(f'{name} has no noun "{missing[0]}".{advice}')
        chosen = [rows[word_key(word)] for word in words] or [*rows.values()]
        listed = json.dumps(chosen)
        moved: int = db.value(f"SELECT count(*) FROM nouns WHERE NOT in_use AND id IN {_EACH}", (listed,))
        db.execute(
            f"UPDATE nouns SET chosen = (dictionary = ?) WHERE word IN (SELECT word FROM nouns WHERE id IN {_EACH})",
            (dictionary_row, listed),
        )
        settle_nouns(db, chosen)
    return name, moved


def _find_dictionary(db: Database, name: str) -> tuple[int, str]:
    """The dictionary called `name`, or the only one whose name begins so."""
    loaded: list[tuple[int, str]] = db.execute("SELECT id, name FROM dictionaries ORDER BY id").fetchall()
    found = [row for row in loaded if row[1] == name] or [r for r in loaded if r[1].lower().startswith(name.lower())]
    if len(found) != 1:
        names = ", ".join(full for _, full in found or loaded) or "none"
        raise InputError(f'"{name}" does not name one loaded dictionary. Choose among: {names}.')
    return found[0]


def _replace_entries(db: Database, part: str, earlier: Collection[int], nouns: dict[int, Noun]) -> Changes:
    """Put `nouns`, given by row, in place of what `part` said of the rows in `earlier`."""
    listed = json.dumps([*earlier])
    db.execute(f"DELETE FROM entries WHERE part = ? AND noun IN {_EACH}", (part, listed))
    db.execute_many(
        "INSERT INTO entries (noun, part, details) VALUES (?, ?, ?)",
        ((row, part, pack_entry(noun, noun.word)) for row, noun in nouns.items()),
    )
    retired, reworded = _compare(db, part, listed, nouns)
    db.execute(f"UPDATE senses SET retired = 1 WHERE id IN {_EACH}", (json.dumps(retired),))
    db.execute_many(
        """INSERT INTO senses (noun, key, part, position, definition, details) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET part = excluded.part, position = excluded.position,
            definition = excluded.definition, details = excluded.details, retired = 0""",
        (
            (row, sense.id, part, position, sense.definition, pack_sense(sense))
            for row, noun in nouns.items()
            for position, sense in enumerate(noun.senses)
        ),
    )
    # Labels that were predicted from the old definitions would now be exported under the new ones.
    changed = json.dumps(retired + reworded)
    db.execute(f"DELETE FROM predictions WHERE noun IN (SELECT noun FROM senses WHERE id IN {_EACH})", (changed,))
    db.execute(f"UPDATE runs SET digest = '' WHERE noun IN (SELECT noun FROM senses WHERE id IN {_EACH})", (changed,))
    kept = {row for (row,) in db.execute("SELECT sense FROM amendments")}
    retired = [row for row in retired if row not in kept]
    return Changes(len(retired), len(reworded), _answered(db, retired), _answered(db, reworded))


def _compare(db: Database, part: str, listed: str, nouns: dict[int, Noun]) -> tuple[list[int], list[int]]:
    """The stored senses that `nouns` lack, and those they reword. Refuses what would misplace people's work."""
    gone, reworded = [], []
    stored = db.execute(
        f"SELECT id, noun, key, part, definition, retired FROM senses WHERE noun IN {_EACH} ORDER BY noun", (listed,)
    )
    for noun, senses in groupby(stored.fetchall(), lambda sense: sense[1]):
        new = {sense.id: sense.definition for sense in nouns[noun].senses} if noun in nouns else {}
        old = [*senses]
        for row, _, key, owner, definition, retired in old:
            if owner != part and not retired:
                if key in new:
                    raise InputError(
                        f'The dictionary already has a sense "{key}". Load this file under another --name.'
                    )
            elif key not in new:
                gone += [] if retired else [row]
            elif new[key] != definition:
                moved = (definition and definition in new.values()) or (new[key] and new[key] in [o[4] for o in old])
                if moved and (_answered(db, [row]) or db.value("SELECT 1 FROM amendments WHERE sense = ?", (row,))):
                    raise InputError(
                        f'The senses of "{nouns[noun].lemma}" have changed ids, but people\'s answers or edits take '
                        f'"{key}" to mean "{definition}". '
                        "Give the senses their old ids, or load the file under another --name."
                    )
                reworded.append(row)
    return gone, reworded


def _answered(db: Database, senses: list[int]) -> list[str]:
    rows = db.execute(
        f"SELECT key FROM senses WHERE id IN {_EACH} AND EXISTS (SELECT 1 FROM answers WHERE sense = senses.id)",
        (json.dumps(senses),),
    )
    return sorted(key for (key,) in rows)


def settle_nouns(db: Database, nouns: Collection[int]) -> None:
    """Count again the senses of these nouns, and decide which entry each of their words uses."""
    listed = json.dumps([*nouns])
    db.execute(
        f"""UPDATE nouns SET size = CASE WHEN EXISTS (SELECT 1 FROM entries WHERE noun = nouns.id)
            THEN (SELECT count(*) FROM amended_senses WHERE noun = nouns.id AND listed) END
        WHERE id IN {_EACH}""",
        (listed,),
    )
    db.execute(
        f"""UPDATE nouns SET in_use = id IS (
            SELECT id FROM nouns AS rival WHERE rival.word = nouns.word AND size NOT NULL ORDER BY chosen DESC, id
        ) WHERE word IN (SELECT word FROM nouns WHERE id IN {_EACH})""",
        (listed,),
    )

"""Making and undoing a person's changes to an entry."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from store.answers import Entry
from store.database import Database
from store.details import pack_sense
from store.dictionaries import dictionary_language, save_nouns, settle_nouns
from store.errors import InputError
from store.records import Noun, Sense
from store.senses import Amended

OWN = "own"
"""Names the part of an entry that people added, and the dictionary of the words that they started."""


@dataclass(frozen=True, slots=True)
class Edit:
    summary: str
    annotator: str
    made_at: str


class Draft:
    """One edit in the making."""

    def __init__(self, db: Database, word: str, annotator: str) -> None:
        self.summary = ""
        self._db, self._word = db, word
        self._noun = _noun_row(db, word)
        self._edit = db.value(
            "INSERT INTO edits (noun, summary, annotator) VALUES (?, '', ?) RETURNING id", (self._noun, annotator)
        )

    def add(self, sense: Sense, parent: str | None = None) -> Sense:
        """List `sense` under an id that the entry has never used. If that is undone, its answers go to `parent`."""
        used = {key for (key,) in self._db.execute("SELECT key FROM senses WHERE noun = ?", (self._noun,))}
        keys = (f"{self._word.replace(' ', '_')}.{OWN}{number}" for number in range(1, len(used) + 2))
        sense = replace(sense, id=next(key for key in keys if key not in used), see=None)
        row = self._db.value(
            """INSERT INTO senses (noun, key, part, position, definition, details, retired)
            VALUES (?, ?, ?, ?, ?, ?, 1) RETURNING id""",
            (self._noun, sense.id, OWN, len(used), sense.definition, pack_sense(sense)),
        )
        if parent:
            self._db.execute("INSERT INTO amendments (sense, hidden, merged_into) VALUES (?, 0, ?)", (row, parent))
        self.amend(Amended(sense, listed=True))
        return sense

    def amend(self, state: Amended) -> None:
        self._db.execute(
            """INSERT INTO amendments (edit, sense, wording, hidden, merged_into)
            SELECT ?, id, ?, ?, ? FROM senses WHERE noun = ? AND key = ?""",
            (self._edit, state.wording, state.hidden, state.merged_into, self._noun, state.sense.id),
        )

    def include(self, entries: Iterable[Entry]) -> None:
        """Make these answers part of the edit."""
        self._db.execute_many(
            "INSERT INTO edit_answers SELECT ?, id FROM answers WHERE key = ?", [(self._edit, e.id) for e in entries]
        )

    def close(self) -> None:
        self._db.execute("UPDATE edits SET summary = ? WHERE id = ?", (self.summary, self._edit))
        _refresh(self._db, self._noun)


@contextmanager
def open_edit(db: Database, word: str, annotator: str) -> Iterator[Draft]:
    """All of the block's changes as one edit, or none of them. The word's predictions are dropped."""
    with db.transaction():
        draft = Draft(db, word, annotator)
        yield draft
        draft.close()


def start_entry(db: Database, noun: Noun, annotator: str) -> None:
    """Put a word that no dictionary has into the user's own dictionary of its language."""
    with db.transaction():
        name = OWN if dictionary_language(db, OWN) in (None, noun.language) else f"{OWN}-{noun.language}"
        save_nouns(db, name, noun.language, [noun], part=OWN)
        with open_edit(db, noun.word, annotator) as draft:
            draft.summary = f'Started an entry for "{noun.lemma}"'


def load_edits(db: Database, word: str) -> list[Edit]:
    """The edits that stand on the present inventory of `word`, oldest first."""
    rows = db.execute(
        "SELECT summary, annotator, made_at FROM edits WHERE noun = ? ORDER BY id", (_noun_row(db, word),)
    )
    return [Edit(*row) for row in rows]


def undo_edit(db: Database, word: str, meant: Edit | None = None) -> Edit:
    """Take back the last edit of `word`, with the answers that were part of it; but no other than the one `meant`."""
    with db.transaction():
        noun, edits = _noun_row(db, word), load_edits(db, word)
        if not edits:
            raise InputError(f'"{word}" has no edit to undo.')
        if meant not in (None, edits[-1]):
            raise InputError(f'"{word}" has been edited since. `tag edit history {word}` shows how.')
        last = db.value("SELECT max(id) FROM edits WHERE noun = ?", (noun,))
        if len(edits) == 1 and db.value("SELECT 1 FROM entries WHERE noun = ? AND part = ?", (noun, OWN)):
            if db.value("SELECT 1 FROM contexts WHERE word = ?", (word,)):
                raise InputError(f'"{word}" is as it was started. The entry stays, since it has contexts.')
            db.execute("DELETE FROM entries WHERE noun = ? AND part = ?", (noun, OWN))
        db.execute("INSERT OR IGNORE INTO retractions SELECT answer FROM edit_answers WHERE edit = ?", (last,))
        db.execute("DELETE FROM edits WHERE id = ?", (last,))
        _refresh(db, noun)
    return edits[-1]


def _noun_row(db: Database, word: str) -> int:
    row: int = db.value("SELECT id FROM inventory WHERE word = ?", (word,))
    return row


def _refresh(db: Database, noun: int) -> None:
    # Labels that were predicted from the old senses would be exported under the new ones.
    db.execute("DELETE FROM predictions WHERE noun = ?", (noun,))
    db.execute("UPDATE runs SET digest = '' WHERE noun = ?", (noun,))
    settle_nouns(db, [noun])

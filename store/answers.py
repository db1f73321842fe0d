"""What people said of contexts. Answers are only ever added, and undoing one adds a retraction."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from store.database import Database
from store.errors import InputError
from store.records import Answer, Verdict
from store.senses import find_heirs, load_amended


class Manner(StrEnum):
    """How an answer came about."""

    SINGLE = "single"
    GROUP = "group"
    """Given to many lines at once, so this line may not have been read."""
    RULING = "ruling"
    """Given in sight of other people's answers, which it overrules."""


@dataclass(frozen=True, slots=True)
class Entry:
    """An answer as the log holds it. `id` is the same in every database that has it."""

    id: str
    answer: Answer
    manner: Manner
    given_at: datetime
    undone: bool = False


def save_answers(db: Database, word: str, answers: Iterable[Answer]) -> None:
    """Record answers under the inventory that `word` now has, but none that its annotator has given before."""
    with db.transaction():
        known = {
            entry.answer for entries in load_history(db, word).values() for entry in latest_entries(entries).values()
        }
        add_answers(db, word, [answer for answer in answers if answer not in known])


def add_answers(db: Database, word: str, answers: Iterable[Answer], manner: Manner = Manner.SINGLE) -> list[Entry]:
    """Record answers as given now."""
    with db.transaction():
        # Each answer is later than all that this database knows, however coarse or wrong a clock is.
        last = db.value(
            "SELECT max(given_at) FROM inventory JOIN answers ON noun = inventory.id WHERE word = ?", (word,)
        )
        now = max(datetime.now(UTC), datetime.fromisoformat(last)) if last else datetime.now(UTC)
        entries = [
            Entry(os.urandom(16).hex(), answer, manner, now + timedelta(microseconds=number))
            for number, answer in enumerate(answers, 1)
        ]
        try:
            save_entries(db, word, entries)
        except sqlite3.IntegrityError as error:
            raise InputError(f'Someone has just removed this line of "{word}". Run the command again.') from error
    return entries


def save_entries(db: Database, word: str, entries: Sequence[Entry]) -> None:
    """Add the entries that are new, and retract those that are undone."""
    with db.transaction():
        noun = db.value("SELECT id FROM inventory WHERE word = ?", (word,))
        db.execute_many(
            """INSERT INTO answers (noun, context, verdict, sense, annotator, key, manner, given_at) VALUES (
                ?1, (SELECT id FROM contexts WHERE key = ?2), ?3,
                (SELECT id FROM senses WHERE noun = ?1 AND key = ?4), ?5, ?6, ?7, ?8
            ) ON CONFLICT (key) DO NOTHING""",
            [
                (noun, a.context, a.verdict, a.sense, a.annotator, entry.id, entry.manner, _stamp(entry.given_at))
                for entry in entries
                for a in [entry.answer]
            ],
        )
        retract_entries(db, [entry for entry in entries if entry.undone])


def retract_entries(db: Database, entries: Iterable[Entry]) -> None:
    with db.transaction():
        db.execute_many(
            "INSERT OR IGNORE INTO retractions SELECT id FROM answers WHERE key = ?", [(e.id,) for e in entries]
        )


def load_history(db: Database, word: str) -> dict[str, list[Entry]]:
    """Every answer under the present inventory of `word`, undone or not, by context id, oldest first.

    An answer follows its sense into a merge. While its sense is hidden or retired it is left out, and so are the
    answers that it replaced.
    """
    heirs = find_heirs(load_amended(db, word))
    rows = db.execute(
        """SELECT answers.key, contexts.key, verdict, senses.key, annotator, manner, given_at,
            answers.id IN retractions
        FROM inventory JOIN answers ON answers.noun = inventory.id
        JOIN contexts ON contexts.id = context LEFT JOIN senses ON senses.id = sense
        WHERE inventory.word = ? ORDER BY given_at, answers.key""",
        (word,),
    )
    history: defaultdict[str, list[Entry]] = defaultdict(list)
    for key, context, verdict, sense, annotator, manner, given_at, undone in rows:
        entries = history[context]
        if sense is None or sense in heirs:
            answer = Answer(context, Verdict(verdict), heirs.get(sense), annotator)
            entries.append(Entry(key, answer, Manner(manner), datetime.fromisoformat(given_at), bool(undone)))
        elif not undone:
            entries[:] = [e for e in entries if e.answer.annotator != annotator and manner != Manner.RULING]
    return {context: entries for context, entries in history.items() if entries}


def load_answers(db: Database, word: str) -> dict[str, Answer]:
    """The answer that stands for each context of `word` under its present inventory, by context id."""
    standing = {context: standing_answer(entries) for context, entries in load_history(db, word).items()}
    return {context: answer for context, answer in standing.items() if answer}


def count_answers(db: Database) -> int:
    """How many answers there are that nobody undid."""
    count: int = db.value("SELECT count(*) FROM answers WHERE id NOT IN retractions")
    return count


def answered_documents(db: Database, word: str) -> dict[int, str]:
    """The keys of the documents in which `word` has answers, by `Context.document`."""
    rows = db.execute(
        """SELECT DISTINCT documents.id, documents.key FROM contexts JOIN answers ON context = contexts.id
        JOIN sentences ON sentences.id = sentence JOIN documents ON documents.id = document WHERE word = ?""",
        (word,),
    )
    return dict(rows.fetchall())


def count_unlabelled(db: Database, word: str) -> int:
    """How many contexts of `word` have neither a prediction nor an answer under its present inventory."""
    unpredicted = db.execute(
        """SELECT key FROM inventory JOIN contexts USING (word) WHERE word = ?
        AND NOT EXISTS (SELECT 1 FROM predictions WHERE noun = inventory.id AND context = contexts.id)""",
        (word,),
    ).fetchall()
    answers = load_answers(db, word) if unpredicted else {}
    return sum(key not in answers or answers[key].verdict is Verdict.UNCLEAR for (key,) in unpredicted)


def others_writes(db: Database) -> int:
    """A number that changes whenever another process writes to the database."""
    version: int = db.value("PRAGMA data_version")
    return version


def latest_entries(entries: Iterable[Entry]) -> dict[str, Entry]:
    """Each annotator's last word on one context."""
    return {entry.answer.annotator: entry for entry in entries if not entry.undone}


def standing_answer(entries: Sequence[Entry]) -> Answer | None:
    """What one context's entries amount to. While people disagree, that is "unclear"."""
    answers = _weightiest(entries)
    if not answers:
        return None
    return Answer(answers[0].context, Verdict.UNCLEAR) if _differ(answers) else answers[-1]


def is_disputed(entries: Sequence[Entry]) -> bool:
    """Whether people gave one context different answers, and nobody has ruled on it."""
    return _differ(_weightiest(entries))


def _weightiest(entries: Sequence[Entry]) -> list[Answer]:
    """The last ruling; else the answers of those who read the line, "unclear" being an abstention; else the rest."""
    rulings = [entry.answer for entry in entries if entry.manner is Manner.RULING and not entry.undone]
    latest = latest_entries(entries).values()
    read = [entry.answer for entry in latest if entry.manner is Manner.SINGLE]
    decided = [answer for answer in read if answer.verdict is not Verdict.UNCLEAR]
    return rulings[-1:] or decided or read or [entry.answer for entry in latest]


def _differ(answers: Sequence[Answer]) -> bool:
    return len({(answer.verdict, answer.sense) for answer in answers}) > 1


def _stamp(moment: datetime) -> str:
    """One fixed width and zone, so that text sorts as time does."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")

"""One person's review of one word, whatever shows its questions."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from store.answers import (
    Entry,
    Manner,
    add_answers,
    is_disputed,
    latest_entries,
    load_history,
    others_writes,
    retract_entries,
    standing_answer,
)
from store.contexts import load_contexts, load_documents
from store.database import Database
from store.edits import Edit, load_edits, undo_edit
from store.errors import InputError
from store.nouns import get_noun
from store.picks import Pick, load_picks, save_picks
from store.records import Answer, Context, Document, Sense, Verdict
from tagging.review.groups import Group, Groups
from tagging.review.learner import Learner, Settledness
from tagging.run import open_method, tag_words
from tagging.settings import last_settings
from tagging.words import harvested_words
from tagging.workbench.editing import Editor


class Round(Enum):
    """Which contexts a review asks about."""

    TEACHING = auto()
    """The unanswered ones, those that teach most first."""
    SECOND_PASS = auto()
    """Those that others answered, with no hint of what they or the method think."""
    DISAGREEMENTS = auto()
    CHOSEN = auto()
    """Those that the user named."""


@dataclass(frozen=True, slots=True)
class Question:
    context: Context
    document: Document
    chances: Mapping[str | None, float]
    """By sense id, with None for "no listed sense fits". Empty when the question is blind."""
    earlier: Sequence[Answer]
    """What people have said, where the round shows it."""


@dataclass(frozen=True, slots=True)
class _Step:
    row: int
    entries: Sequence[Entry]
    edit: Edit | None = None
    """The one that added the sense which was answered."""


@contextmanager
def open_review(
    db: Database, word: str, annotator: str, round: Round = Round.TEACHING, chosen: Sequence[str] = ()
) -> Iterator["Session"]:
    """A session which, however it ends, leaves the word's predictions in step with the answers."""
    (word,) = harvested_words(db, [word])
    session = Session(db, word, annotator, round, chosen)
    try:
        yield session
    finally:
        tag_words(db, [word], session.settings)


class Session:
    """Each answer is committed before the next question is chosen."""

    def __init__(self, db: Database, word: str, annotator: str, round: Round, chosen: Sequence[str]) -> None:
        self.noun, self.annotator, self.round = get_noun(db, word), annotator, round
        self.settings = last_settings(db, word)
        self.picks = load_picks(db, word)
        self._db = db
        self._contexts = load_contexts(db, word)
        self._rows = {context.id: row for row, context in enumerate(self._contexts)}
        for key in chosen:
            if key not in self._rows:
                raise InputError(f'"{word}" has no context "{key}". `tag examples {word}` shows ids.')
        self._chosen = [self._rows[key] for key in dict.fromkeys(chosen)]
        self._steps: list[_Step] = []
        self._method = open_method(db, self.settings, self.noun.language)
        self._study()
        self._advance()

    @property
    def answered(self) -> int:
        """Lines answered in this session."""
        return sum(len(step.entries) for step in self._steps)

    @property
    def remaining(self) -> int:
        return len(self._waiting)

    def settledness(self) -> Settledness:
        return self._learner.settledness()

    def ranked(self, chances: Mapping[str | None, float]) -> list[Sense]:
        """Every sense, likeliest first; without `chances`, in the dictionary's order."""
        return sorted(self.noun.senses, key=lambda sense: -chances.get(sense.id, 0))

    def answer(self, verdict: Verdict, sense: str | None = None, group: Group | None = None) -> None:
        """Answer the present question, or give that answer to every line of `group`."""
        assert self.question
        lines = group.lines if group else [self.question.context]
        answers = [Answer(line.id, verdict, sense, self.annotator) for line in lines]
        word, manner = self.noun.word, Manner.GROUP if group else self._manner(self.question)
        with self._db.transaction():
            disturbed = others_writes(self._db) != self._seen_writes
            if disturbed and get_noun(self._db, word).dictionary != self.noun.dictionary:
                raise InputError(f'Someone has just switched "{word}" to another dictionary. Start the review again.')
            entries = add_answers(self._db, word, answers, manner)
        self._steps.append(_Step(self._rows[self.question.context.id], entries))
        for entry in entries:
            self._history.setdefault(entry.answer.context, []).append(entry)
        self._relearn(entries)
        self._advance()

    def answer_new(self, definition: str, group: Group | None = None) -> None:
        """Add a sense to the entry, and give it as the answer."""
        sense = Editor(self._db, self.noun.word, self.annotator).add(Sense("", definition))
        edit = load_edits(self._db, self.noun.word)[-1]
        self._study()
        self.answer(Verdict.SENSE, sense.id, group)
        self._steps[-1] = replace(self._steps[-1], edit=edit)

    def skip(self) -> None:
        """Leave the present question for another session."""
        assert self.question
        self._steps.append(_Step(self._rows[self.question.context.id], ()))
        self._advance()

    def undo(self) -> bool:
        """Take back this session's last answer or skip, if there is one, and ask that question again."""
        if not self._steps:
            return False
        step = self._steps.pop()
        retract_entries(self._db, step.entries)
        for entry in step.entries:
            key = entry.answer.context
            self._history[key] = [kept for kept in self._history.get(key, ()) if kept.id != entry.id]
        if step.edit in load_edits(self._db, self.noun.word)[-1:]:
            undo_edit(self._db, self.noun.word)
            self._study()
        else:
            self._relearn(step.entries, afresh=True)
        self._advance(step.row)
        return True

    def toggle(self, pick: Pick) -> None:
        """Pin or reject the present line as an example, or cease to."""
        assert self.question
        key = self.question.context.id
        save_picks(self._db, [key], None if self.picks.get(key) is pick else pick)
        self.picks = load_picks(self._db, self.noun.word)

    def offered_groups(self) -> list[Group]:
        if self.round is not Round.TEACHING or not self.question:
            return []
        return self._groups.offers(self.question.context, set(self._waiting))

    def group_with(self, word: str) -> Group:
        return self._groups.with_word(word, set(self._waiting))

    @cached_property
    def _groups(self) -> Groups:
        return Groups(self.noun, self._contexts, self._learner, self.settings.window)

    def _manner(self, question: Question) -> Manner:
        live = [entry for entry in self._history.get(question.context.id, ()) if not entry.undone]
        contested = any(e.answer.annotator != self.annotator or e.manner is Manner.RULING for e in live)
        return Manner.RULING if question.earlier and contested else Manner.SINGLE

    def _study(self) -> None:
        """Start from the senses and answers that the word now has."""
        self.noun = get_noun(self._db, self.noun.word)
        self._read_answers()
        self._learner = Learner(self._method, self.noun, self._contexts, self.settings.threshold)
        self._learner.learn(self._standing, afresh=True)
        vars(self).pop("_groups", None)

    def _read_answers(self) -> None:
        self._seen_writes = others_writes(self._db)
        self._history = load_history(self._db, self.noun.word)
        self._standing = {key: a for key, entries in self._history.items() if (a := standing_answer(entries))}

    def _relearn(self, changed: Sequence[Entry], *, afresh: bool = False) -> None:
        if others_writes(self._db) != self._seen_writes:  # a colleague may be reviewing or editing the word
            if get_noun(self._db, self.noun.word) != self.noun:
                self._study()
                return
            self._read_answers()
        for key in (entry.answer.context for entry in changed):
            if answer := standing_answer(self._history.get(key, ())):
                self._standing[key] = answer
            else:
                self._standing.pop(key, None)
        if self.round is not Round.SECOND_PASS:
            self._learner.learn(self._standing, afresh=afresh)

    def _advance(self, row: int | None = None) -> None:
        passed = {step.row for step in self._steps if not step.entries or self.round is not Round.TEACHING}
        self._waiting = [waiting for waiting in self._queue() if waiting not in passed]
        if row is None and self._waiting:
            row = self._learner.choose(self._waiting) if self.round is Round.TEACHING else self._waiting[0]
        self.question = None if row is None else self._ask(row)

    def _queue(self) -> list[int]:
        if self.round is Round.TEACHING:
            return [row for key, row in self._rows.items() if key not in self._standing]
        if self.round is Round.CHOSEN:
            return self._chosen
        wanted = is_disputed if self.round is Round.DISAGREEMENTS else self._wants_second_opinion
        keys = [key for key, entries in self._history.items() if key in self._rows and wanted(entries)]
        # Shuffled, so that an unfinished pass is still a fair sample.
        return [self._rows[key] for key in sorted(keys, key=lambda key: hashlib.sha256(key.encode()).digest())]

    def _wants_second_opinion(self, entries: Sequence[Entry]) -> bool:
        latest = latest_entries(entries)
        return self.annotator not in latest and any(entry.manner is Manner.SINGLE for entry in latest.values())

    def _ask(self, row: int) -> Question:
        context = self._contexts[row]
        document = load_documents(self._db, [context])[context.document]
        if self.round is Round.SECOND_PASS:
            return Question(context, document, {}, ())
        earlier = [entry.answer for entry in latest_entries(self._history.get(context.id, ())).values()]
        return Question(context, document, self._learner.chances([row]), earlier)

import sqlite3
from datetime import UTC, datetime

import pytest

from store.answers import (
    Entry,
    Manner,
    add_answers,
    count_answers,
    is_disputed,
    load_answers,
    load_history,
    retract_entries,
    save_answers,
    save_entries,
)
from store.contexts import save_contexts
from store.nouns import save_nouns
from store.records import Answer, Context, Document, Noun, Sense, Verdict
from store.translations import CORRECTION, Translation, load_stated, save_translations

BAT = Noun("bat", (Sense("animal"), Sense("club")))


@pytest.fixture(autouse=True)
def _one_context(db):
    save_nouns(db, "pocket", "en", [BAT])
    save_contexts(db, "page", Document("page"), [Context("c", "bat", "A bat.", 2, 5)])


def say(db, annotator, what, manner=Manner.SINGLE):
    answer = ("unclear", None) if what == "unclear" else ("sense", what)
    return add_answers(db, "bat", [Answer("c", Verdict(answer[0]), answer[1], annotator)], manner)


@pytest.mark.parametrize(
    ("said", "stands", "disputed"),
    [
        ([("ana", "animal"), ("ana", "club")], "club", False),
        ([("ana", "animal"), ("ben", "animal")], "animal", False),
        ([("ana", "animal"), ("ben", "club")], "unclear", True),
        ([("ana", "animal"), ("ben", "unclear")], "animal", False),
        ([("ana", "animal"), ("ben", "club", Manner.GROUP)], "animal", False),
        ([("ana", "animal", Manner.GROUP), ("ben", "unclear")], "unclear", False),
        ([("ana", "animal"), ("ben", "club"), ("ana", "club", Manner.RULING), ("cy", "animal")], "club", False),
    ],
)
def test_the_answer_that_stands(db, said, stands, disputed):
    for step in said:
        say(db, *step)
    answer = load_answers(db, "bat")["c"]
    assert (answer.sense or answer.verdict) == stands
    assert is_disputed(load_history(db, "bat")["c"]) is disputed


def test_undoing_brings_back_the_earlier_answer_and_erases_nothing(db):
    say(db, "ana", "animal")
    retract_entries(db, say(db, "ana", "club"))
    assert load_answers(db, "bat")["c"].sense == "animal"
    assert [entry.undone for entry in load_history(db, "bat")["c"]] == [False, True]
    assert count_answers(db) == 1
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        db.execute("UPDATE answers SET annotator = 'ben'")


def test_saving_an_answer_again_adds_nothing(db):
    for _ in range(2):
        save_answers(db, "bat", [Answer("c", Verdict.SENSE, "club", "ana")])
    assert count_answers(db) == 1


def test_a_correction_wins_over_an_answer_from_a_clock_that_runs_ahead(db):
    early = Entry("e", Answer("c", Verdict.SENSE, "animal", "ana"), Manner.SINGLE, datetime(2999, 1, 1, tzinfo=UTC))
    save_entries(db, "bat", [early])
    say(db, "ana", "club")
    assert load_answers(db, "bat")["c"].sense == "club"


def test_a_corrected_translation_outlasts_loading_both_dictionaries_again(db):
    aligned = {"animal": [Translation("batte")], "club": [Translation("batte", "f", "battes"), Translation("bâton")]}
    save_translations(db, "bat", "fr", "bilingual", aligned)
    save_translations(db, "bat", "fr", CORRECTION, {"animal": [Translation("chauve-souris")]})
    save_nouns(db, "pocket", "en", [BAT])
    save_translations(db, "bat", "fr", "bilingual", aligned)

    def stated():
        return {key: [*one.translations] for key, one in load_stated(db, "bat", "fr").items() if one.translations}

    assert stated() == {"animal": [Translation("chauve-souris")], "club": aligned["club"]}
    save_translations(db, "bat", "fr", CORRECTION, {"club": []})
    assert [*stated()] == ["animal"]

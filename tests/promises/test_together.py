"""Several commands on one database at once."""

import json
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest

import dictionaries.spool
import harvest.sampling
import store.database
import tagging.run
from dictionaries.loading import read_dictionaries, save_dictionaries, saving
from dictionaries.reading import Skipped
from harvest.corpus import harvest_corpus
from store.database import open_database
from store.errors import DatabaseError, InputError
from store.nouns import save_nouns
from store.records import Noun, Sense
from tagging.settings import MethodName, Settings


@contextmanager
def write_lock(path):
    """Fails at once if another connection has it."""
    with closing(sqlite3.connect(path, timeout=0)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_two_reviewers_a_harvest_and_a_run_lose_nothing(lexicon):
    folder, alone = lexicon.copy(), lexicon.copy()
    harvest = "harvest corpus ../in/crane.txt ../in/located.jsonl -w crane"
    reviewers = {name: folder.start(f"tag review bank --json --annotator {name}") for name in ("bo", "cy")}
    questions = {name: reviewer.ask() for name, reviewer in reviewers.items()}
    with write_lock(folder.db):  # so that all of them meet at the lock, however quick some are
        others = [folder.start(harvest), folder.start("tag run --method dfa --refit")]
        for reviewer in reviewers.values():
            reviewer.tell("bank.money")
        folder.run("tag export --all")  # a reader never waits
    given = set()
    for _ in range(4):
        for name, reviewer in reviewers.items():
            given.add((name, questions[name]["id"]))
            questions[name] = reviewer.ask()
            reviewer.tell("bank.money")
    given |= {(name, question["id"]) for name, question in questions.items()}
    for child in (*reviewers.values(), *others):
        child.finish()

    rows = folder.rows()
    keys = {number: key for number, key, *_ in rows["contexts"]}
    assert len(given) == 10
    assert {(answer[5], keys[answer[1]]) for answer in rows["answers"] if answer[5] in reviewers} == given
    alone.run(harvest)
    assert rows["contexts"] == alone.rows()["contexts"]


def test_first_commands_may_start_together(nothing):
    folder = nothing.copy()
    for child in [folder.start(f"harvest mrd ../in/other.csv --name d{number}") for number in range(4)]:
        child.finish()
    assert len(folder.rows()["dictionaries"]) == 4


def test_a_harvest_does_its_slow_work_without_the_lock(lexicon, monkeypatch):
    folder, judged = lexicon.copy(), []

    def is_usable(context, language):
        with write_lock(folder.db):
            judged.append(context)
        return True

    monkeypatch.setattr(harvest.sampling, "is_usable", is_usable)
    (folder.path / "one.txt").write_text("A crane lifted the steel beams to the top of the building.")
    with open_database(folder.db) as db:
        assert harvest_corpus(db, [folder.path / "one.txt"], ["crane"]).words[0].new == len(judged) == 1


def test_a_run_starts_again_if_the_senses_change_under_it(lexicon, monkeypatch):
    folder, meanwhile, label = lexicon.copy(), ["harvest use other"], tagging.run.to_predictions

    def label_slowly(*arguments):
        while meanwhile:
            folder.run(meanwhile.pop())
        return label(*arguments)

    monkeypatch.setattr(tagging.run, "to_predictions", label_slowly)
    with open_database(folder.db) as db:
        tagging.run.tag_words(db, ["bat"], Settings(MethodName.LESK))
    assert "(unchanged)" in folder.run("tag run bat --method lesk").stderr


@pytest.fixture
def large(tmp_path, monkeypatch):
    """The parts of a Wiktextract file that counts as very large."""
    monkeypatch.setattr(dictionaries.spool, "MAX_HELD", 10)
    monkeypatch.setattr(dictionaries.spool, "PARTS", 4)
    records = [{"word": w, "pos": "noun", "lang_code": "en", "senses": [{"glosses": [w]}]} for w in "abcdefghijklmnop"]
    (tmp_path / "large.jsonl").write_text("\n".join(map(json.dumps, records)))
    return read_dictionaries([tmp_path / "large.jsonl"], Skipped())


def test_a_very_large_dictionary_lets_others_write_between_its_parts(db, large):
    def with_a_writer_before_each():
        for part in large:
            with write_lock(db.path):
                pass
            yield part

    with saving(db, large):
        save_dictionaries(db, with_a_writer_before_each())
    assert db.value("SELECT count(*) FROM nouns") == 16


def test_a_very_large_dictionary_is_refused_before_its_first_part(db, large):
    noun = [*large[-1].nouns][-1]
    save_nouns(db, "large", "en", [Noun(noun.word, (Sense(noun.senses[0].id, "taken"),))], part="another")
    with pytest.raises(InputError, match="already has a sense"), saving(db, large):
        save_dictionaries(db, large)
    assert db.value("SELECT count(*) FROM nouns") == 1


def test_a_long_wait_is_announced_and_ends_in_a_message(db, monkeypatch, caplog):
    monkeypatch.setattr(store.database, "QUIET_WAIT", 0)
    monkeypatch.setattr(store.database, "LONGEST_WAIT", 0.5)
    with (
        write_lock(db.path),
        pytest.raises(DatabaseError, match="Another program keeps"),
        open_database(db.path) as waiting,
        waiting.transaction(),
    ):
        pass
    assert caplog.text.count("Waiting for another program") == 1


def test_ctrl_c_ends_a_wait(lexicon):
    folder = lexicon.copy()
    with write_lock(folder.db):
        folder.run("harvest use other", status=130, signal=signal.SIGINT, moment=1, delay=0.05)


@pytest.mark.parametrize(
    ("meanwhile", "reply"),
    [
        ("harvest remove ../in/bat.txt --yes", "none"),
        ("harvest use other", "bat.animal"),
        ("harvest use other", "none"),
    ],
)
def test_an_answer_to_a_question_that_no_longer_stands_is_refused(lexicon, meanwhile, reply):
    folder = lexicon.copy()
    reviewer = folder.start("tag review bat --json")
    reviewer.ask()
    folder.run(meanwhile)
    before = folder.rows().get("answers")
    reviewer.tell(reply)
    assert "Error: " in reviewer.finish(1).stderr
    assert folder.rows().get("answers") == before

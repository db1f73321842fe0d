import io
import json
import subprocess
import sys

import pytest

from store.answers import Manner, load_answers, load_history, save_answers
from store.database import open_database
from store.errors import InputError
from store.records import Answer, Verdict
from tagging.review.protocol import converse
from tagging.review.session import Round, open_review
from tagging.run import tag_words


def talk(db, *replies):
    out = io.BytesIO()
    with open_review(db, "bat", "ana") as session:
        converse(session, iter(replies), out)
    return [*map(json.loads, out.getvalue().splitlines())]


def test_every_line_is_asked_once_and_names_last(db, bat, add_line):
    add_line("a0", "The Bat Cave opened in May.", is_name=True)
    questions = talk(db, *["none"] * 20)
    assert len({question["id"] for question in questions}) == len(questions) == 9
    assert questions[-1]["id"] == "a0"
    assert talk(db) == []


def test_the_likeliest_sense_comes_first(db, bat):
    first = {q["id"]: [sense["id"] for sense in q["senses"]] for q in talk(db, *["skip"] * 8)}
    assert (first["a3"], first["c1"]) == (["animal", "club"], ["club", "animal"])
    assert not load_answers(db, "bat")


def test_undo_asks_again(db, bat):
    first, _, again, _ = talk(db, "club\r\n", "undo", "\n", "JUNK")
    assert again == first
    assert load_answers(db, "bat") == {first["id"]: Answer(first["id"], Verdict.JUNK, None, "ana")}


def test_a_reply_that_means_nothing_stops_the_review(db, bat):
    with pytest.raises(InputError, match='line 2: "clbu"'):
        talk(db, "club", "clbu", "animal")
    assert [answer.sense for answer in load_answers(db, "bat").values()] == ["club"]


def test_leaving_brings_the_predictions_up_to_date(db, bat):
    with open_review(db, "bat", "ana") as session:
        session.answer(Verdict.SENSE, "club")
    assert not tag_words(db, ["bat"], session.settings)[0].changed


def test_a_group_is_answered_and_undone_at_once(db, bat, add_line):
    add_line("name", "The Bat Cave opened in May.", is_name=True)
    with open_review(db, "bat", "ana") as session:
        while session.question.context.id[0] != "a":
            session.skip()
        (group,) = session.offered_groups()
        assert (group.word, {line.id for line in group.lines}) == ("cave", {"a1", "a2", "a3", "a4"})
        session.answer(Verdict.SENSE, "animal", group)
        assert [entries[0].manner for entries in load_history(db, "bat").values()] == [Manner.GROUP] * 4
        session.undo()
        assert not load_answers(db, "bat")


def test_no_group_is_offered_against_an_answer(db, bat, add_line):
    add_line("c4", "I left my cricket bat in the cave.")
    save_answers(db, "bat", [Answer("c4", Verdict.SENSE, "club")])
    with open_review(db, "bat", "ana") as session:
        while session.question.context.id[0] != "a":
            session.skip()
        assert session.offered_groups() == []


def test_a_line_that_a_colleague_answers_meanwhile_is_not_asked(db, bat):
    with open_review(db, "bat", "ana") as session, open_database(db.path) as theirs:
        rest = {"a1", "a2", "a3", "a4", "c1", "c2", "c3", "x1"} - {session.question.context.id}
        save_answers(theirs, "bat", [Answer(key, Verdict.NONE, None, "ben") for key in rest])
        session.answer(Verdict.NONE)
        assert session.question is None


@pytest.mark.parametrize(("first", "manner"), [("ana", Manner.SINGLE), ("ben", Manner.RULING)])
def test_a_chosen_line_is_corrected(db, bat, first, manner):
    save_answers(db, "bat", [Answer("a1", Verdict.SENSE, "club", first)])
    with open_review(db, "bat", "ana", Round.CHOSEN, ["a1"]) as session:
        session.answer(Verdict.SENSE, "animal")
        assert session.question is None
    assert load_answers(db, "bat")["a1"].sense == "animal"
    assert load_history(db, "bat")["a1"][-1].manner is manner


def test_the_end_of_input_ends_a_review_well(db, bat, cli):
    done = cli("tag", "review", "bat", "--json", stdin="club\n", env={"SENSEMILL_ANNOTATOR": "ben"})
    first, _ = map(json.loads, done.stdout.splitlines())
    assert first["text"][first["start"] : first["end"]] == "bat"
    assert load_answers(db, "bat")[first["id"]].annotator == "ben"


def test_a_killed_review_loses_no_answer(db, bat):
    command = [sys.executable, "-c", "from tagging.cli import main; main()", "review", "bat", "--json", "--db", db.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as review:
        asked = json.loads(review.stdout.readline())["id"]
        print("club", file=review.stdin, flush=True)
        review.stdout.readline()
        review.kill()
    assert load_answers(db, "bat")[asked].sense == "club"

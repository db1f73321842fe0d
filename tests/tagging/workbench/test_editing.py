import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from store.answers import Manner, add_answers, count_unlabelled, load_answers
from store.articles import Article, save_articles
from store.edits import load_edits, undo_edit
from store.errors import InputError, UnknownWordError
from store.nouns import find_noun, get_noun, save_nouns
from store.predictions import load_predictions
from store.records import Answer, Noun, Sense, Verdict
from store.status import read_status
from tagging.workbench.editing import Editor, new_entry
from tagging.workbench.merges import suggest_merges, torn


@pytest.fixture
def editor(db, bat):
    return Editor(db, "bat", "ana")


def say(db, annotator="ana", manner=Manner.SINGLE, **senses):
    add_answers(db, "bat", [Answer(key, Verdict.SENSE, sense, annotator) for key, sense in senses.items()], manner)


def answers(db):
    return {key: answer.sense or answer.verdict for key, answer in load_answers(db, "bat").items()}


def definitions(db, word="bat"):
    return {sense.id: sense.definition for sense in get_noun(db, word).senses}


def test_a_merge_takes_the_answers_and_the_evidence_of_both_senses(db, bat, editor):
    say(db, a1="animal", c1="club")
    say(db, "ben", c1="animal")
    editor.merge(["animal", "club"])
    (sense,) = get_noun(db, "bat").senses
    assert sense.definition == " / ".join(part.definition for part in bat.senses)
    assert (sense.examples, sense.fields) == (("a cricket bat",), ())
    assert answers(db) == {"a1": "animal", "c1": "animal"}
    assert (read_status(db).senses, read_status(db).polysemous_nouns) == (1, 0)
    editor.restore("club")
    assert get_noun(db, "bat").senses == bat.senses
    assert answers(db) == {"a1": "animal", "c1": Verdict.UNCLEAR}


def test_answers_follow_a_chain_of_merges(db, editor):
    added = editor.add(Sense("", "a racket"), ["x1"])
    editor.merge(["club", added.id])
    editor.merge(["animal", "club"], "anything at all")
    assert (definitions(db), answers(db)) == ({"animal": "anything at all"}, {"x1": "animal"})


def test_a_hidden_sense_sets_its_answers_aside_and_revives_none_that_they_replaced(db, editor):
    say(db, a1="animal", c1="animal", c2="animal")
    say(db, c1="club")
    say(db, "ben", Manner.RULING, c2="club")
    editor.hide(["club"])
    assert answers(db) == {"a1": "animal"}
    assert load_predictions(db, "bat") == {}
    assert count_unlabelled(db, "bat") == 7
    editor.restore("club")
    assert answers(db) == {"a1": "animal", "c1": "club", "c2": "club"}


def test_a_retired_sense_sets_its_answers_aside(db, bat):
    say(db, a1="animal", c1="club")
    save_nouns(db, "pocket", "en", [replace(bat, senses=bat.senses[:1])])
    assert answers(db) == {"a1": "animal"}


def test_a_split_moves_the_chosen_lines_and_its_undoing_returns_every_answer(db, editor):
    say(db, "ben", c1="club", c3="club")
    cricket = editor.split("club", "a cricket bat", ["c3", "x1"], "a baseball bat").id
    say(db, c2=cricket)
    assert answers(db) == {"c1": "club", "c2": cricket, "c3": cricket, "x1": cricket}
    assert definitions(db)["club"] == "a baseball bat"
    undo_edit(db, "bat")
    assert answers(db) == {"c1": "club", "c2": "club", "c3": "club"}
    assert "cricket" not in definitions(db)["club"]
    assert editor.add(Sense("", "something else")).id != cricket


def test_loading_the_dictionary_again_keeps_the_edits(db, bat, editor):
    editor.reword("animal", "a chiropteran")
    added = editor.add(Sense("", "a turn at batting"), ["x1"])
    editor.hide(["club"])
    for senses in (bat.senses, bat.senses[1:]):
        save_nouns(db, "pocket", "en", [replace(bat, senses=senses)], whole=True)
        assert definitions(db) == {"animal": "a chiropteran", added.id: "a turn at batting"}
        assert (answers(db), read_status(db).senses) == ({"x1": added.id}, 2)


def test_a_reload_that_would_put_an_edit_on_another_sense_is_refused(db, bat, editor):
    editor.hide(["club"])
    animal, club = bat.senses
    with pytest.raises(InputError, match="changed ids"):
        save_nouns(db, "pocket", "en", [Noun("bat", (replace(animal, id="club"), replace(club, id="animal")))])


def test_senses_are_copied_from_other_dictionaries_and_articles(db, editor):
    for name in ("sport", "sport-2"):
        save_nouns(db, name, "en", [Noun("bat", (Sense("1", f"a turn in {name}", examples=("at bat",), count=9),))])
    save_articles(db, "bat", [Article("Bat (goddess)", "https://w.example/B", "CC0", "Bat is a goddess. She is old.")])
    with pytest.raises(InputError, match="--from"):
        editor.copy("1")
    assert editor.copy("1", "sport") == Sense("bat.own1", "a turn in sport", examples=("at bat",), source="sport")
    assert editor.copy("Bat (goddess)").definition == "Bat is a goddess."
    assert "https://w.example/B (licence: CC0)" in load_edits(db, "bat")[-1].summary
    editor.merge(["club", "bat.own1", "bat.own2"], "Several things.")
    merged = get_noun(db, "bat").senses[1]
    assert (merged.source, merged.licence) == ("sport | https://w.example/B", "CC0")


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        ("reword", ("nope", "x"), "no sense"),
        ("reword", ("club", " "), "1 to 5,000"),
        ("merge", (["club", "club"],), "two different"),
        ("hide", (["club", "animal"],), "leave"),
        ("restore", ("club",), "no hidden"),
        ("copy", ("club",), "no sense"),
        ("add", (Sense("", "A wooden stick that a player swings at the ball"),), "already has"),
    ],
)
def test_a_refused_edit_changes_nothing(db, editor, action, arguments, message):
    before = [*db.connection.iterdump()]
    with pytest.raises(InputError, match=message):
        getattr(editor, action)(*arguments)
    assert [*db.connection.iterdump()] == before


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(st.lists(st.tuples(*[st.integers(0, 5)] * 3), max_size=8))
def test_undo_retraces_any_edits(db, editor, steps):
    say(db, a1="animal", c1="club")
    states = []
    for number, (action, first, second) in enumerate(steps):
        state = (get_noun(db, "bat"), answers(db))
        ids = [sense.id for sense in state[0].senses]
        one, other = ids[first % len(ids)], ids[second % len(ids)]
        edit, *arguments = [
            (editor.add, Sense("", f"meaning {number}"), ["c1"]),
            (editor.reword, one, f"wording {number}"),
            (editor.merge, [one, other]),
            (editor.split, one, f"part {number}", ["a1", "x1"]),
            (editor.hide, [one]),
            (editor.restore, ["animal", "club"][first % 2]),
        ][action]
        try:
            edit(*arguments)
        except InputError:
            continue
        states.append(state)
        assert read_status(db).senses == len(definitions(db))
        assert set(answers(db).values()) <= set(definitions(db))
    for state in reversed(states):
        undo_edit(db, "bat")
        assert (get_noun(db, "bat"), answers(db)) == state


def test_a_new_word_has_a_blank_sense_until_it_gets_a_real_one(db):
    assert definitions(db, new_entry(db, "Blog", "ana").word) == {"blog.own0": ""}
    Editor(db, "blog", "ana").add(Sense("", "a web diary"))
    assert definitions(db, "blog") == {"blog.own1": "a web diary"}
    undo_edit(db, "blog")
    undo_edit(db, "blog")
    assert find_noun(db, "blog") is None


def test_the_error_for_an_unknown_word_says_how_to_start_it(db, bat):
    with pytest.raises(UnknownWordError, match="tag edit new"):
        get_noun(db, "blog")


def test_merges_are_suggested_for_like_wording_and_for_disputes(db, editor):
    assert suggest_merges(db, "bat") == []
    twin = editor.add(Sense("", "a flying mammal that roosts in a cave and hunts")).id
    say(db, a1="animal", a2="animal")
    say(db, "ben", a1=twin, a2=twin)
    (merge,) = suggest_merges(db, "bat")
    assert [sense.id for sense in merge.senses] == ["animal", twin]
    assert merge.reasons[:2] == ["people chose differently between them on 2 lines", "they are worded nearly alike"]


def test_lines_that_the_method_knows_nothing_of_suggest_no_merge():
    contested, sure, flat = [0.5, 0.4, 0.05, 0.05], [0.01, 0.01, 0.97, 0.01], [0.25] * 4
    assert [pair[:2] for pair in torn(np.array([contested, sure, flat] * 5))] == [(0, 1)]


def test_the_commands_edit_and_label_anew(bat, cli):
    added = cli("tag", "edit", "split", "bat", "animal", "a cave bat", "--pattern", "winter|dusk").stdout.strip()
    labels = [json.loads(line) for line in cli("tag", "export", "--format", "jsonl", "--all").stdout.splitlines()]
    assert len(labels) == 8
    assert {(row["id"], row["sense"]) for row in labels if row["origin"] == "person"} == {("a1", added), ("a2", added)}
    assert f"Split {added} from animal" in cli("tag", "edit", "history", "bat").stdout
    assert "Undone: Split" in cli("tag", "edit", "undo", "bat").stderr
    assert "no edit to undo" in cli("tag", "edit", "undo", "bat", status=1).stderr

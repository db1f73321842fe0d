from dataclasses import replace

from store.answers import load_answers, save_answers
from store.database import open_database
from store.predictions import load_predictions
from store.records import Answer, Verdict
from store.spaces import load_space
from tagging.run import tag_words
from tagging.settings import Comparison, MethodName, Settings, last_settings

DFA = Settings(MethodName.DFA)


def redone(db, settings=DFA, **options):
    return [outcome.word for outcome in tag_words(db, [], settings, **options) if outcome.changed]


def test_only_words_that_changed_are_redone(db, store, bat, make_contexts):
    contexts = store(make_contexts(30))
    store(make_contexts(30, word="ball"), replace(bat, lemma="ball"))
    assert redone(db) == ["ball", "bat"]
    assert redone(db) == []
    answer = Answer(contexts[0].id, Verdict.SENSE, "shale")
    save_answers(db, "bat", [answer])
    assert redone(db) == ["bat"]
    assert load_answers(db, "bat") == {answer.context: answer}
    store(make_contexts(1, seed=1))
    assert redone(db) == ["bat"]
    store([], replace(bat, senses=(replace(bat.senses[0], definition="A cudgel."), *bat.senses[1:])))
    assert redone(db) == ["bat"]
    assert redone(db, refit=True) == ["ball", "bat"]
    assert redone(db, replace(DFA, threshold=0.5)) == ["ball", "bat"]


def test_the_space_stays_until_the_contexts_have_doubled(db, store, bat, make_contexts):
    store(make_contexts(30))
    redone(db)
    space, labels = load_space(db, "en"), load_predictions(db, "bat")
    store(make_contexts(29, ("unlisted",), "ball"), replace(bat, lemma="ball"))
    assert redone(db) == ["ball"]
    assert (load_space(db, "en"), load_predictions(db, "bat")) == (space, labels)
    store(make_contexts(1, seed=1))
    assert redone(db) == ["ball", "bat"]
    assert load_space(db, "en") != space


def test_the_order_of_harvesting_and_tagging_changes_no_label(db, store, bat, make_contexts, tmp_path):
    ball, bats, balls = replace(bat, lemma="ball"), make_contexts(40), make_contexts(40, word="ball", seed=1)
    store(bats)
    store(balls, ball)
    redone(db)
    with open_database(tmp_path / "other.db", create=True) as other:
        store(balls[::-1], ball, other)
        store(bats[::-1], bat, other)
        for word in ("bat", "ball"):
            tag_words(other, [word], DFA)
            assert load_predictions(other, word) == load_predictions(db, word)


def test_the_threshold_decides_acceptance_but_a_name_never_gets_a_sense_accepted(db, store, make_contexts):
    first, *rest = make_contexts(30)
    store([replace(first, is_name=True), *rest])
    redone(db, replace(DFA, threshold=0))
    labels = load_predictions(db, "bat")
    assert {key for key, label in labels.items() if label.accepted and label.sense} == {c.id for c in rest}
    redone(db, replace(DFA, threshold=1))
    assert not any(label.accepted for label in load_predictions(db, "bat").values())


def test_the_command_keeps_its_settings(cli, db, store, make_contexts):
    store(make_contexts(30))
    done = cli("tag", "run", "Bat", "--method", "lsa", "--window", 4, "--threshold", 0.5, "--comparison", "nearest")
    assert (done.stdout, done.stderr[:16]) == ("", "bat: 30 labelled")
    assert last_settings(db, "bat") == Settings(MethodName.LSA, 4, 0.5, Comparison.NEAREST)
    assert {label.method for label in load_predictions(db, "bat").values()} == {"lsa"}


def test_a_wrong_word_stops_the_command_before_any_label(cli, db, store, bat, make_contexts):
    store([], replace(bat, lemma="ball"))
    assert "No word has contexts" in cli("tag", "run", status=1).stderr
    store(make_contexts(3))
    assert '"ball" has no contexts' in cli("tag", "run", "bat", "ball", status=1).stderr
    assert 'Did you mean "bat"' in cli("tag", "run", "bat", "batt", status=1).stderr
    assert not load_predictions(db, "bat")

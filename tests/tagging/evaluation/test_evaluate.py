import json
from dataclasses import replace

import pytest
from sklearn.metrics import f1_score

from store.answers import Manner, add_answers, save_answers
from store.contexts import count_contexts
from store.errors import InputError, MissingStageError
from store.predictions import load_predictions
from store.records import Answer, Noun, Sense, Verdict
from tagging.evaluation.evaluate import evaluate_answers, evaluate_gold
from tagging.evaluation.metrics import Trial, measure
from tagging.papers.explain import explain_word
from tagging.run import tag_words
from tagging.settings import MethodName, Settings

DFA = [MethodName.DFA]
UNDEFINED = Noun("bat", (Sense("shale"), Sense("club"), Sense("animal")))


def answers_to(contexts):
    return [Answer(context.id, Verdict.SENSE, context.id.partition(".")[0]) for context in contexts]


def write_gold(path, contexts, **fields):
    records = (
        {"id": c.id, "word": c.word, "text": c.text, "start": c.start, "end": c.end, "sense": c.id.partition(".")[0]}
        for c in contexts
    )
    path.write_text("".join(json.dumps(record | fields) + "\n" for record in records), encoding="utf-8")
    return path


def test_figures():
    truths, guesses = [*"aaaabbbcc", None], [*"aaabbbaac", None]
    figures = measure(
        [Trial("w", i, t, g, i < 4 or not g) for i, (t, g) in enumerate(zip(truths, guesses, strict=True))]
    )
    assert (figures.accuracy, figures.accepted, figures.precision) == (0.7, 0.4, 0.75)
    assert figures.macro_f1 == pytest.approx(f1_score([*map(str, truths)], [*map(str, guesses)], average="macro"))
    assert figures.interval == pytest.approx((0.3968, 0.8922), abs=1e-4)
    assert {(c.truth, c.guess, c.count) for c in figures.confusions} == {("a", "b", 1), ("b", "a", 1), ("c", "a", 1)}


def test_ten_copies_in_each_document_do_not_narrow_the_interval():
    trials = [Trial("w", i, "a", "a" if i < 7 else "b", False) for i in range(10)]
    assert measure(trials * 10).interval == pytest.approx(measure(trials).interval)


def test_cross_validation_learns_from_other_documents(db, store, make_contexts):
    save_answers(db, "bat", answers_to(store(make_contexts(60), UNDEFINED)))
    evaluation = evaluate_answers(db, [], DFA)
    assert evaluation.contexts == {"bat": 60}
    assert evaluation.methods["commonest"].accuracy <= 0.5
    assert evaluation.methods["dfa"].accuracy > 0.95
    assert not load_predictions(db, "bat")


def test_a_documents_own_answers_are_never_shown(db, store, make_contexts, tmp_path):
    contexts = [replace(context, document=context.id[0]) for context in make_contexts(60)]
    save_answers(db, "bat", answers_to(store(contexts, UNDEFINED)))
    assert evaluate_answers(db, [], DFA).methods["dfa"].accuracy == 0
    animals = [context for context in make_contexts(12, seed=5) if context.id[0] == "a"]
    gold = tmp_path / "gold.jsonl"
    assert evaluate_gold(db, [], DFA, [write_gold(gold, animals)]).methods["dfa"].accuracy == 1
    assert evaluate_gold(db, [], DFA, [write_gold(gold, animals, document="bata")]).methods["dfa"].accuracy == 0
    assert evaluate_gold(db, [], DFA, [write_gold(gold, contexts[3:4])]).methods["dfa"].accuracy == 0


def test_neither_predictions_nor_unread_lines_are_measured_against(db, store, make_contexts):
    contexts = store(make_contexts(30))
    tag_words(db, [], Settings(MethodName.DFA))
    add_answers(db, "bat", answers_to(contexts[:9]), Manner.GROUP)
    with pytest.raises(MissingStageError, match="no answers to measure"):
        evaluate_answers(db, [], DFA)


def test_a_gold_file_is_measured_against_but_not_stored(cli, db, store, make_contexts, tmp_path):
    store([])
    gold = write_gold(tmp_path / "gold.jsonl", make_contexts(90))
    printed = cli("tag", "evaluate", "--gold", gold, "--method", "dfa", "--method", "lesk").stdout
    assert "90 contexts of 1 word" in printed
    assert "Confusions of lesk" in printed
    methods = json.loads(cli("tag", "evaluate", "--gold", gold, "--method", "dfa", "--json").stdout)["methods"]
    assert methods["dfa"]["accuracy"] > 0.95
    assert methods["commonest"]["accuracy"] == 0.5
    assert count_contexts(db) == {}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"sense": "racket"}, 'line 1: "bat" has no sense "racket"'),
        ({"sense": None}, "no labelled record"),
        ({"word": "batt"}, 'line 1: No loaded dictionary has the noun "batt"'),
        ({"id": "same"}, 'line 2: the id "same" is taken'),
    ],
)
def test_a_bad_gold_file_is_refused(db, store, make_contexts, tmp_path, fields, message):
    store([])
    with pytest.raises(InputError, match=message):
        evaluate_gold(db, [], DFA, [write_gold(tmp_path / "gold.jsonl", make_contexts(3), **fields)])


@pytest.mark.slow
def test_the_spanish_nouns_are_learnt_from_answers_alone(cli, shared):
    cli("harvest", "corpus", shared / "data" / "gold" / "spanish")
    methods = json.loads(cli("tag", "evaluate", "--method", "dfa", "--json").stdout)["methods"]
    assert methods["commonest"]["accuracy"] < 0.66
    assert methods["dfa"]["accuracy"] > 0.81


def test_explain_prints_cantoss_tables(cli, db, store, make_contexts):
    contexts = store(make_contexts(90))
    assert "too few labels" in cli("tag", "explain", "bat", status=1).stderr
    tag_words(db, [], Settings(MethodName.DFA))
    printed = cli("tag", "explain", "bat").stdout
    for heading in ("Wilks' lambda", "Chi-square", "Eigenvalue", "Canonical correlation", "pre5log", "Centroids"):
        assert heading in printed
    assert "this is not their accuracy" in printed
    save_answers(db, "bat", answers_to(contexts[:60]))
    found = json.loads(cli("tag", "explain", "bat", "--reviewed", "--json").stdout)
    assert found["by_people"] + found["repeats"] + found["outliers"] == 60
    assert found["accuracy"] > 0.95
    assert found["functions"][0]["p"] < 0.001
    assert found["functions"][0]["centroids"]["club"] > 0 > found["functions"][0]["centroids"]["animal"]
    assert len(explain_word(db, "bat", axes=0).variables) == 10

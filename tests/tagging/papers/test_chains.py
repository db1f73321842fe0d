from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from store.records import Context, Noun, Sense
from tagging.method import UNLABELLED
from tagging.papers.lesk import signatures
from tagging.papers.method import CHAINS, PapersStudy
from tagging.papers.space import fit_space, passage_terms
from tagging.settings import Comparison, MethodName, Settings

LEARNING = [MethodName.BAYES, MethodName.LSA, MethodName.DFA]


def study(noun, contexts, method=MethodName.DFA, **options):
    space = fit_space(passage_terms(noun, contexts) + signatures(noun))
    return PapersStudy(noun, contexts, space, Settings(method, **options))


def truth(noun, contexts):
    columns = [*(sense.id for sense in noun.senses), "unlisted"]
    return np.array([columns.index(context.id.partition(".")[0]) for context in contexts])


def believe(noun, contexts, method=MethodName.DFA, answered=0):
    answers = np.full(len(contexts), UNLABELLED)
    answers[:answered] = truth(noun, contexts[:answered])
    return study(noun, contexts, method).believe(answers)


@pytest.mark.parametrize("method", LEARNING)
def test_bootstrapping_reaches_contexts_that_lesk_cannot(bat, make_contexts, method):
    contexts = make_contexts(120)
    assert np.mean(believe(bat, contexts, MethodName.LESK).labels == truth(bat, contexts)) < 0.8
    assert np.mean(believe(bat, contexts, method).labels == truth(bat, contexts)) > 0.95


@pytest.mark.parametrize("method", LEARNING)
def test_senses_without_definitions_are_learnt_from_answers(make_contexts, method):
    noun, contexts = Noun("bat", (Sense("club"), Sense("animal"))), make_contexts(90)
    assert believe(noun, contexts, method).confidence.max() < 0.7
    assert np.mean(believe(noun, contexts, method, answered=12).labels == truth(noun, contexts)) > 0.95


@pytest.mark.parametrize("method", [MethodName.LSA, MethodName.DFA])
def test_a_meaning_that_is_not_listed_is_not_accepted_and_is_learnt_from_answers(bat, make_contexts, method):
    contexts = make_contexts(180, ("club", "animal", "unlisted"))
    unlisted = truth(bat, contexts) == 3
    assert believe(bat, contexts, method).confidence[unlisted].max() < 0.9
    assert np.mean(believe(bat, contexts, method, answered=18).labels == truth(bat, contexts)) > 0.95


@pytest.mark.parametrize("method", CHAINS)
def test_a_sense_listed_twice_loses_no_confidence(bat, make_contexts, method):
    contexts, answers = make_contexts(120), np.full(120, UNLABELLED)
    twice = replace(bat, senses=(*bat.senses, Sense("again", "A small flying mammal (Chiroptera).")))
    once = study(bat, contexts, method)
    split = PapersStudy(twice, contexts, once.space, once.settings)
    animals = ["mammal" in context.text for context in contexts]
    assert split.believe(answers).confidence[animals].mean() >= once.believe(answers).confidence[animals].mean() - 0.03


def test_names_give_no_seeds(bat, make_contexts):
    contexts = [replace(context, is_name="mammal" in context.text) for context in make_contexts(120)]
    beliefs = believe(bat, contexts, MethodName.BAYES)
    assert not any(label == 2 and not c.is_name for label, c in zip(beliefs.labels, contexts, strict=True))


@pytest.mark.parametrize("method", LEARNING)
def test_contexts_beyond_the_sample_and_unseen_ones_are_labelled(bat, make_contexts, method):
    contexts, unseen = make_contexts(3000), make_contexts(12, seed=1)
    learnt, answers = study(bat, contexts, method), np.full(3000, UNLABELLED)
    assert np.mean(learnt.believe(answers).labels == truth(bat, contexts)) > 0.95
    assert learnt.believe(answers, unseen).labels.tolist() == truth(bat, unseen).tolist()


WORDS = st.lists(st.sampled_from(["cave", "wing", "ball", "the", "7", "ñu", "bat"]), max_size=4).map(" ".join)


@settings(max_examples=150)
@given(
    st.lists(WORDS, min_size=1, max_size=3),
    st.lists(st.tuples(WORDS, st.booleans(), st.integers(-1, 3)), max_size=5),
    st.sampled_from([*CHAINS]),
    st.sampled_from(Comparison),
)
@pytest.mark.filterwarnings("error")
def test_any_small_word_gets_proper_probabilities(definitions, lines, method, comparison):
    noun = Noun("bat", tuple(Sense(str(number), text) for number, text in enumerate(definitions)))
    contexts = [Context(str(i), "bat", f"bat {text}", 0, 3, is_name=name) for i, (text, name, _) in enumerate(lines)]
    answers = np.array([min(answer, len(definitions)) for *_, answer in lines], dtype=np.intp)
    learnt = study(noun, contexts, method, comparison=comparison)
    assert np.linalg.norm(learnt.vectors, axis=1) == pytest.approx(np.ones(len(contexts)), abs=1e-4)
    for unseen in (None, [], [Context("new", "bat", "bat cave", 0, 3)]):
        beliefs = learnt.believe(answers, unseen)
        assert beliefs.probabilities.shape == (len(contexts if unseen is None else unseen), len(definitions) + 1)
        assert np.allclose(beliefs.probabilities.sum(axis=1), 1, atol=1e-4)
        assert np.all((beliefs.confidence >= 0) & (beliefs.confidence <= 1))

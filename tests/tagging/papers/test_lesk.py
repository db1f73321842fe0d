import numpy as np
import pytest

from store.records import Noun, Sense
from tagging.method import UNLABELLED
from tagging.papers.lesk import lesk_scores, seed_labels, sense_priors, signatures
from tagging.terms import terms_of


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "The bats' WINGS were flapping; click here, 1999", ["bat", "wing", "flap"]),
        ("en", "Mice flew as a mouse flies", ["mous", "fli", "mous", "fli"]),
        ("es", "Las grúas levantaban los contenedores", ["gru", "levant", "contenedor"]),
        ("tlh", "Qapla batlh", ["qapla", "batlh"]),
    ],
)
def test_terms_are_the_stems_of_content_words(language, text, terms):
    assert terms_of(text, language) == terms


def test_a_signature_has_definition_examples_and_field_but_not_the_noun():
    noun = Noun("bat", (Sense("1", "A bat of shale.", fields=("Mining",), examples=("bats in a seam",)),))
    assert signatures(noun) == [["shale", "seam", "mine"]]


def test_rare_terms_outweigh_common_ones_and_count_once():
    idf = {"cave": 0.9, "small": 0.2, "wood": 0.3}.get
    scores = lesk_scores([["cave"], ["small", "wood"]], [["small", "small", "wood", "cave", "other"]], idf)
    assert scores[0] == pytest.approx([0.9, 0.5])


def test_a_tie_or_no_overlap_gives_no_seed():
    assert seed_labels(np.array([[0.2, 0.5], [0.5, 0.5], [0, 0]])).tolist() == [1, UNLABELLED, UNLABELLED]
    assert seed_labels(np.zeros((1, 1))).tolist() == [UNLABELLED]


def test_priors_follow_labels_order_and_counts():
    def likeliest_first(*senses):
        return np.argsort(-sense_priors(Noun("x", senses))).tolist()

    assert likeliest_first(Sense("1", "a", usage=("obsolete",)), Sense("2", "b"), Sense("3", "c")) == [1, 2, 0]
    assert likeliest_first(Sense("1", "a", count=0), Sense("2", "b", count=9)) == [1, 0]
    assert sense_priors(Noun("x", (Sense("1"), Sense("2")))).tolist() == [0.5, 0.5]

"""The worked examples of Davis, chapters 2 and 3."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from tagging.papers.bayes import Bayes
from tagging.papers.bootstrap import softmax
from tagging.papers.lsa import Angles, angles, entropy_weights, log_entropy, truncated_svd, unit_rows
from tagging.settings import Comparison
from tagging.terms import count_terms, index_terms

TEXTS = [
    ["baseball", "flew", "catcher", "strike"],
    ["player", "hit", "catcher", "strike"],
    ["baseball", "umpire", "hit"],
    ["flew", "cave", "wings", "black", "night"],
    ["hunt", "cave", "wings", "terror"],
    ["danced", "music", "night"],
]
TERMS = index_terms(TEXTS)
COUNTS = count_terms(TEXTS, TERMS)
BATS = [0, 1, 3, 4]
SENSES = np.array([[1.0, 0], [1, 0], [0, 1], [0, 1]])
U, _ = truncated_svd(COUNTS, 2)


def query(*terms):
    return count_terms([terms], TERMS)


@pytest.mark.parametrize(
    ("term", "row"),
    [
        ("baseball", [0.6687, 0.6668, 0.3750, 0.0967, -0.0433, -0.0041]),
        ("flew", [0.5426, 0.4032, 0.2228, 0.7279, 0.4520, 0.1724]),
        ("catcher", [0.8532, 0.8573, 0.4823, 0.0926, -0.0783, -0.0136]),
        ("umpire", [0.2364, 0.2459, 0.1386, -0.0136, -0.0511, -0.0144]),
        ("cave", [0.1182, -0.1039, -0.0647, 1.0617, 0.7758, 0.2820]),
        ("night", [0.1206, -0.0416, -0.0280, 0.7797, 0.5639, 0.2055]),
        ("music", [0.0103, -0.0239, -0.0144, 0.1621, 0.1198, 0.0434]),
    ],
)
def test_table_2_2(term, row):
    assert (COUNTS @ U @ U.T)[:, TERMS[term]] == pytest.approx(row, abs=1e-4)


def test_table_2_3():
    found = angles(unit_rows(query("flew", "cave").toarray()), unit_rows(COUNTS @ U @ U.T))
    assert np.degrees(found[0]) == pytest.approx([74.13, 82.78, 83.22, 52.13, 54.32, 53.55], abs=0.01)


@pytest.mark.parametrize("comparison", Comparison)
def test_lsa_places_the_umpire_whom_bayes_has_never_seen_with_a_bat(comparison):
    umpire = query("umpire", "caught")
    lsa = Angles(unit_rows(COUNTS[BATS] @ U), comparison).score(SENSES, unit_rows(umpire @ U))
    assert lsa[0, 0] > lsa[0, 1]
    assert softmax(Bayes(COUNTS[BATS]).score(SENSES, umpire))[0] == pytest.approx([0.5, 0.5])


def test_bayes_gives_the_bat_that_flew_from_its_cave_99_percent():
    assert softmax(Bayes(COUNTS[BATS]).score(SENSES, query("flew", "cave")))[0] == pytest.approx([0.01, 0.99])


def test_bayes_holds_a_text_out_as_if_it_had_not_been_trained_on():
    weights = np.random.default_rng(0).dirichlet(np.ones(3), 6)
    held_out = Bayes(COUNTS, 2).score_held_out(weights)
    for row in range(6):
        rest = np.delete(np.arange(6), row)
        assert held_out[row] == pytest.approx(Bayes(COUNTS[rest], 2).score(weights[rest], COUNTS[[row]])[0])


def test_the_average_angle_and_the_nearest_can_disagree():
    turns = np.radians([5, 85, 30, 35])
    vectors, east = np.column_stack([np.cos(turns), np.sin(turns)]), np.array([[1.0, 0]])
    assert Angles(vectors, Comparison.AVERAGE).score(SENSES, east).argmax() == 1
    assert Angles(vectors, Comparison.NEAREST).score(SENSES, east).argmax() == 0


def test_log_entropy_silences_a_term_that_every_text_has():
    counts = csr_array(np.array([[1.0, 3, 1], [1, 0, 1], [1, 0, 0], [1, 0, 0]]))
    weights = entropy_weights(counts)
    assert weights == pytest.approx([0, 1, 0.5])
    assert log_entropy(counts, weights).toarray()[0] == pytest.approx([0, np.log(4), np.log(2) / 2])


def test_the_truncated_svd_finds_the_strong_axes_of_a_large_matrix():
    rng = np.random.default_rng(0)
    matrix = rng.normal(size=(300, 5)) @ rng.normal(size=(5, 200)) + rng.normal(size=(300, 200))
    axes, values = truncated_svd(csr_array(matrix.astype(np.float32)), 5)
    _, exact, exact_axes = np.linalg.svd(matrix)
    assert values == pytest.approx(exact[:5], rel=1e-3)
    assert np.abs(exact_axes[:5] @ axes) == pytest.approx(np.eye(5), abs=1e-2)

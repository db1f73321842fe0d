"""Discriminant analysis and collocates, against Cantos's tables and scikit-learn."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from store.records import Context
from tagging.papers.bootstrap import one_hot, softmax
from tagging.papers.canonical import Functions, find_functions, wilks_tests
from tagging.papers.collocates import Coding, find_outliers, find_repeats, tabulate
from tagging.papers.dfa import Discriminant

RNG = np.random.default_rng(0)
GROUPS = np.repeat([0, 1, 2], [50, 30, 15])
VALUES = (RNG.normal(size=(95, 6)) + RNG.normal(size=(3, 6))[GROUPS]) @ RNG.normal(size=(6, 6))
WEIGHTS = one_hot(GROUPS, 3).astype(float)


def test_table_4s_eigenvalues_give_table_3():
    eigenvalues = np.array([1.213, 0.249, 0.115, 0.058])
    # The paper does not say how many cases its preparation left; its chi-squares imply 319.
    tests = wilks_tests(eigenvalues, cases=319, variables=10, groups=5)
    assert [t.wilks_lambda for t in tests] == pytest.approx([0.307, 0.678, 0.847, 0.945], abs=0.001)
    assert [t.chi_square for t in tests] == pytest.approx([367.165, 120.521, 51.516, 17.635], rel=0.01)
    assert [t.df for t in tests] == [40, 27, 16, 7]
    assert tests[-1].p == pytest.approx(0.014, abs=0.001)
    correlations = Functions(eigenvalues, None, None, None, tests).correlations
    assert correlations == pytest.approx([0.740, 0.446, 0.322, 0.235], abs=0.001)


@pytest.mark.parametrize("shrinkage", [0, 0.3, 1])
def test_the_discriminant_agrees_with_scikit_learn(shrinkage):
    theirs = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=shrinkage).fit(VALUES, GROUPS)
    scores = Discriminant(VALUES, shrinkage).score(WEIGHTS, VALUES)
    assert softmax(scores + np.log(theirs.priors_)) == pytest.approx(theirs.predict_proba(VALUES), abs=1e-3)


def test_a_held_out_context_does_not_confirm_its_own_label():
    noise = np.random.default_rng(1).normal(size=(95, 200))
    discriminant = Discriminant(noise, 1)
    assert np.mean(discriminant.score(WEIGHTS, noise).argmax(axis=1) == GROUPS) > 0.9
    assert np.mean(discriminant.score_held_out(WEIGHTS).argmax(axis=1) == GROUPS) < 0.6


def test_the_functions_agree_with_scikit_learn():
    theirs, ours = LinearDiscriminantAnalysis(solver="eigen").fit(VALUES, GROUPS), find_functions(VALUES, GROUPS)
    assert ours.eigenvalues / ours.eigenvalues.sum() == pytest.approx(theirs.explained_variance_ratio_)
    # scikit-learn divides the spread within groups by the cases, not by the degrees of freedom.
    assert np.abs(ours.coefficients) == pytest.approx(np.abs(theirs.scalings_[:, :2]) * np.sqrt(92 / 95))
    scores = ours.score(VALUES)
    assert ours.centroids == pytest.approx(np.array([scores[group == GROUPS].mean(axis=0) for group in range(3)]))


def test_constant_and_copied_variables_change_nothing():
    padded = np.column_stack([VALUES, np.ones(95), VALUES[:, 0]])
    assert find_functions(padded, GROUPS).eigenvalues == pytest.approx(find_functions(VALUES, GROUPS).eigenvalues)
    assert find_functions(padded, GROUPS).tests[0].df == 12


def rows_of(*texts):
    return tabulate(Context("", "tía", text, text.index("tía"), text.index("tía") + 3) for text in texts)


def test_collocates_are_counted_by_position_and_empty_ones_are_minus_the_grand_mean():
    rows = rows_of("Mi tía, sí.", "mi tía canta", "Mi tía canta.")
    assert rows[0] == ("", "", "", "", "mi", "sí", "", "", "", "")
    assert find_repeats(rows).tolist() == [False, False, True]
    empty = -(np.log(3) + np.log(2)) / 2
    assert Coding(rows).encode(rows)[0] == pytest.approx([*[empty] * 4, np.log(3), np.log(2), *[empty] * 4])


def test_a_far_value_is_an_outlier():
    assert np.flatnonzero(find_outliers(np.array([[1.0, 0]] * 30 + [[1, 9]]))).tolist() == [30]

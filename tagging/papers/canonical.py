"""Discriminant function analysis as a description of labelled data: the figures of Cantos's Tables 3 to 5."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc

from tagging.method import Indices, Matrix


@dataclass(frozen=True)
class WilksTest:
    """Whether one function and those after it tell the groups apart."""

    wilks_lambda: float
    chi_square: float
    df: int
    p: float


@dataclass(frozen=True)
class Functions:
    """The canonical discriminant functions, strongest first. Each has variance 1 within the groups."""

    eigenvalues: Matrix
    coefficients: Matrix
    """A row for each variable."""
    constants: Matrix
    centroids: Matrix
    """A row for each group."""
    tests: list[WilksTest]

    @property
    def correlations(self) -> Matrix:
        return np.sqrt(self.eigenvalues / (1 + self.eigenvalues))

    def score(self, values: Matrix) -> Matrix:
        return values @ self.coefficients + self.constants


def find_functions(values: Matrix, groups: Indices) -> Functions:
    """Analyse a row of `values` for each case. `groups` count from 0, and each has a case."""
    sizes = np.bincount(groups)
    means = np.array([values[groups == group].mean(axis=0) for group in range(len(sizes))])
    residuals, offsets = values - means[groups], means - values.mean(axis=0)
    # Whitening solves the generalised eigenproblem, and drops variables that are constant or follow from the others.
    squares, axes = np.linalg.eigh(residuals.T @ residuals)
    is_free = squares > 1e-9 * max(squares.max(), 1)
    whitening = axes[:, is_free] / np.sqrt(squares[is_free])
    _, roots, rotation = np.linalg.svd(np.sqrt(sizes)[:, None] * offsets @ whitening, full_matrices=False)
    count = min(len(sizes) - 1, len(roots))
    coefficients = whitening @ rotation[:count].T * np.sqrt(len(values) - len(sizes))
    # A function's sign is arbitrary, so it is fixed: the first group lies on the positive side.
    coefficients *= np.where(offsets[0] @ coefficients < 0, -1, 1)
    eigenvalues = roots[:count] ** 2
    tests = wilks_tests(eigenvalues, len(values), int(is_free.sum()), len(sizes))
    return Functions(eigenvalues, coefficients, -values.mean(axis=0) @ coefficients, offsets @ coefficients, tests)


def wilks_tests(eigenvalues: Matrix, cases: int, variables: int, groups: int) -> list[WilksTest]:
    """Wilks' lambda from each function on, with Bartlett's chi-square approximation."""
    tests = []
    for first in range(len(eigenvalues)):
        log_lambda = -np.log1p(eigenvalues[first:]).sum()
        chi_square = -(cases - 1 - (variables + groups) / 2) * log_lambda
        df = (variables - first) * (groups - 1 - first)
        tests.append(WilksTest(float(np.exp(log_lambda)), float(chi_square), df, float(chdtrc(df, chi_square))))
    return tests

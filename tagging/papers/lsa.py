"""Latent semantic analysis, after Davis, chapter 2. Her matrix is transposed here: a row for each text."""

import numpy as np
from scipy.sparse import csr_array

from tagging.method import Matrix
from tagging.settings import Comparison

# For the randomised SVD of Halko, Martinsson and Tropp (2011).
OVERSAMPLING = 16
POWER_ITERATIONS = 3


def entropy_weights(counts: csr_array) -> Matrix:
    """For each term, from 1 if one text holds all its occurrences to 0 if every text has an equal share."""
    shares = counts.data / counts.sum(axis=0)[counts.indices]
    entropy = np.bincount(counts.indices, -shares * np.log(shares), minlength=counts.shape[1])
    weights: Matrix = 1 - entropy / np.log(max(counts.shape[0], 2))
    return weights


def log_entropy(counts: csr_array, weights: Matrix) -> csr_array:
    cells = (np.log1p(counts.data) * weights[counts.indices]).astype(np.float32)
    return csr_array((cells, counts.indices, counts.indptr), counts.shape)


def truncated_svd(matrix: csr_array, k: int) -> tuple[Matrix, Matrix]:
    """U and D of equation 2.2: a row of at most `k` coordinates for each term, and the singular values.

    A text is folded in by multiplying its row with U.
    """
    terms = matrix.shape[1]
    basis = np.random.default_rng(0).standard_normal((terms, min(k + OVERSAMPLING, terms)), dtype=np.float32)
    for _ in range(POWER_ITERATIONS):
        basis = matrix.T @ (matrix @ basis)
        axes, lengths = _principal_axes(basis)
        basis = basis @ (axes / lengths)
    axes, singular_values = _principal_axes(matrix @ basis)
    return basis @ axes[:, :k], singular_values[:k]


def _principal_axes(matrix: Matrix) -> tuple[Matrix, Matrix]:
    """The right singular vectors and values of a tall matrix, greatest first, without those that are rounding noise."""
    squares, axes = np.linalg.eigh((matrix.T @ matrix).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-6 * squares.max(initial=0))[::-1]
    return axes[:, kept].astype(np.float32), np.sqrt(squares[kept]).astype(np.float32)


def unit_rows(vectors: Matrix) -> Matrix:
    """Each row at length 1. One of zeros stays so, at right angles to all."""
    unit: Matrix = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return unit


def angles(queries: Matrix, texts: Matrix) -> Matrix:
    """Equation 2.3, in radians, between texts that were scaled to length 1."""
    cosines: Matrix = queries @ texts.T
    return np.arccos(np.clip(cosines, -1, 1, out=cosines), out=cosines)


class Angles:
    """Scores by how much nearer a context lies to a sense's texts than to all training texts, in radians."""

    def __init__(self, vectors: Matrix, comparison: Comparison = Comparison.AVERAGE, caution: float = 0.0) -> None:
        """`vectors` are unit rows. Each sense's average counts `caution` more texts, at the overall average angle."""
        self.vectors = vectors
        self.comparison = comparison
        self.caution = caution
        self.nearness = self._nearness(vectors)
        np.fill_diagonal(self.nearness, 0)

    def score(self, weights: Matrix, features: Matrix) -> Matrix:
        return self._compare(self._nearness(features), weights, weights.sum(axis=0))

    def score_held_out(self, weights: Matrix) -> Matrix:
        return self._compare(self.nearness, weights, weights.sum(axis=0) - weights)

    def _nearness(self, features: Matrix) -> Matrix:
        between = angles(features, self.vectors)
        np.subtract(between.mean(axis=1, keepdims=True), between, out=between)
        return between

    def _compare(self, nearness: Matrix, weights: Matrix, sizes: Matrix) -> Matrix:
        if self.comparison is Comparison.AVERAGE:
            averages: Matrix = nearness @ weights / np.maximum(sizes + self.caution, 1e-9)
            return averages
        return np.column_stack([nearness[:, column > 0.5].max(axis=1, initial=0) for column in weights.T])

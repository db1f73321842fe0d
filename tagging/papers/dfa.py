"""Discriminant function analysis as a classifier: Fisher's linear discriminant, regularised, with soft labels."""

import numpy as np

from tagging.method import Matrix


class Discriminant:
    """Scores by log likelihood, under one Gaussian for each sense with a covariance that all share.

    Scores are relative to a sense centred on the grand mean, and hold no prior.
    """

    def __init__(self, features: Matrix, shrinkage: float, caution: float = 0.0) -> None:
        """`features` has a row for each training context.

        `shrinkage`, up to 1, draws the covariance towards a sphere of equal variance. Each sense's centroid counts
        `caution` more contexts at the grand mean, so that a sense with hardly any attracts nothing.
        """
        self.features = features
        self.shrinkage = shrinkage
        self.caution = caution

    def score(self, weights: Matrix, features: Matrix) -> Matrix:
        mean, precision, sums = self._fit(weights)
        centroids = sums / np.maximum(weights.sum(axis=0) + self.caution, 1e-9)[:, None]
        coefficients = centroids @ precision
        scores: Matrix = (features - mean) @ coefficients.T - (coefficients * centroids).sum(axis=1) / 2
        return scores

    def score_held_out(self, weights: Matrix) -> Matrix:
        """Each training context against centroids from which it is taken out. It stays in the covariance."""
        mean, precision, sums = self._fit(weights)
        centred = self.features - mean
        whitened = centred @ precision
        with_sums, with_itself = whitened @ sums.T, (whitened * centred).sum(axis=1, keepdims=True)
        squares = (sums @ precision * sums).sum(axis=1) - 2 * weights * with_sums + weights**2 * with_itself
        sizes = np.maximum(weights.sum(axis=0) - weights + self.caution, 1e-3)
        scores: Matrix = (with_sums - weights * with_itself) / sizes - squares / sizes**2 / 2
        return scores

    def _fit(self, weights: Matrix) -> tuple[Matrix, Matrix, Matrix]:
        """The grand mean, the inverse of the pooled covariance, and each sense's summed deviation from the mean."""
        rows = weights.sum(axis=1)
        total = max(rows.sum(), 1e-9)
        mean = rows @ self.features / total
        centred = self.features - mean
        sums = weights.T @ centred
        between = sums.T / np.maximum(weights.sum(axis=0) + self.caution, 1e-9) @ sums
        centred *= np.sqrt(rows)[:, None]
        within = (centred.T @ centred - between) / total
        covariance = (1 - self.shrinkage) * within
        covariance[np.diag_indices_from(covariance)] += self.shrinkage * within.trace() / len(within) + 1e-6
        return mean, np.linalg.inv(covariance), sums

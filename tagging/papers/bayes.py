"""The Bayesian model of Davis, chapter 3."""

import numpy as np
from scipy.sparse import csr_array

from tagging.method import Matrix

# "That a word has not yet appeared in texts of meaning m is no guarantee that it can never do so."
LEAST, MOST = 0.01, 0.99


class Bayes:
    """Scores by the terms that a context shares with each sense's texts. Their softmax is equation 3.2."""

    def __init__(self, counts: csr_array, caution: float = 0.0) -> None:
        """`counts` has a row for each training text. Each sense counts as having `caution` more, empty, texts."""
        self.counts = counts
        self.caution = caution

    def score(self, weights: Matrix, features: csr_array) -> Matrix:
        scores: Matrix = features.sign() @ self._log_probabilities(self.counts.T @ weights, weights.sum(axis=0))
        return scores

    def score_held_out(self, weights: Matrix) -> Matrix:
        counts = self.counts
        own = np.repeat(weights, np.diff(counts.indptr), axis=0)
        occurrences = (counts.T @ weights)[counts.indices] - own * counts.data[:, None]
        logs = self._log_probabilities(occurrences, weights.sum(axis=0) - own)
        by_text = csr_array((np.ones(counts.nnz), np.arange(counts.nnz), counts.indptr), (len(weights), counts.nnz))
        return by_text @ logs

    def _log_probabilities(self, occurrences: Matrix, texts: Matrix) -> Matrix:
        """Equation 3.1, a row for each term. One that no sense's texts hold favours none, and so is left out."""
        frequencies = np.clip(occurrences / np.maximum(texts + self.caution, 1e-9), 0, 1)
        spread = np.maximum(frequencies.sum(axis=1, keepdims=True), 1e-9)
        logs: Matrix = np.log(np.clip(frequencies / spread, LEAST, MOST))
        return logs

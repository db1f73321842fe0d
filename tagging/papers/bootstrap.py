"""Self-training: labels train a scorer, which relabels the contexts, until the labels are stable."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from tagging.method import UNLABELLED, Indices, Matrix

MOST_ROUNDS = 6
STABLE = 0.005
"""The labels are stable once a round changes no more than this share of them."""
ANSWER_WEIGHT = 15.0
"""How many of the method's own labels one by a person is worth."""


class Scorer(Protocol):
    """Made from the training contexts' features. `weights` say how much each of them counts for each sense."""

    def score(self, weights: Matrix, features: Any) -> Matrix:
        """A row for each of some other contexts and a column for each sense; higher is likelier."""

    def score_held_out(self, weights: Matrix) -> Matrix:
        """The same for the training contexts, each judged by the others, so that no label confirms itself."""


@dataclass(frozen=True)
class Learner:
    """A scorer, with the factor that turns its scores into log odds."""

    scorer: Scorer
    scale: float

    def bootstrap(self, seeds: Matrix, answers: Indices, evidence: Matrix, priors: Matrix) -> Matrix:
        """The weights on which the training contexts settle, from those of `seeds`. Answers never move.

        `evidence` is in log odds, and is heard again in each round, which keeps the senses from drifting.
        """
        weights = with_answers(seeds, answers)
        for _ in range(MOST_ROUNDS):
            scores = self.scale * self.scorer.score_held_out(weights) + evidence + log_shares(weights, priors)
            # Doubling the log odds keeps a likely sense's contexts from also training the unlikely ones.
            before, weights = weights, with_answers(softmax(2 * scores), answers)
            if np.mean(before.argmax(axis=1) != weights.argmax(axis=1)) <= STABLE:
                break
        return weights


def log_shares(weights: Matrix, priors: Matrix) -> Matrix:
    """How common each sense is, by its prior and its share of the labels. By this, unused senses die out."""
    sizes = weights.sum(axis=0)
    smoothed = sizes + (sizes.sum() / 10 + ANSWER_WEIGHT) * priors
    # At full strength, the share would let the commonest sense swallow the others.
    shares: Matrix = np.log(priors) + np.log(smoothed) / 2
    return shares


def one_hot(labels: Indices, columns: int) -> Matrix:
    """Weights for `labels`; a row of zeros for UNLABELLED."""
    weights: Matrix = np.equal(labels[:, None], np.arange(columns)).astype(np.float32)
    return weights


def with_answers(weights: Matrix, answers: Indices) -> Matrix:
    answered = (answers != UNLABELLED)[:, None]
    return np.where(answered, ANSWER_WEIGHT * one_hot(answers, weights.shape[1]), weights).astype(np.float32)


def softmax(scores: Matrix) -> Matrix:
    # The floor keeps subnormal numbers, which are very slow, out of later products.
    odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -20))
    probabilities: Matrix = odds / odds.sum(axis=1, keepdims=True)
    return probabilities

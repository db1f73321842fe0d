"""From the encoder's vectors to log odds."""

from dataclasses import dataclass

import numpy as np

from store.records import Noun
from tagging.encoder.traits import TRAITS, sense_traits
from tagging.method import Matrix

INITIAL_MIXTURE = np.array([[7, 5], [5, 11]], dtype=np.float32)


@dataclass(frozen=True)
class Head:
    mixture: Matrix
    """The weights of four cosines: a context's noun and topic, each against a gloss's."""
    unlisted: Matrix
    unlisted_bias: Matrix
    alive: Matrix
    alive_bias: Matrix
    recall: Matrix
    """Maps a text's two vectors to the one that the base model, as published, gives it."""

    def fit(self, contexts: Matrix, glosses: Matrix) -> Matrix:
        """The log odds of each gloss for each context, against a meaning that no gloss describes."""
        mixed = np.einsum("ab,sbd->sad", self.mixture, glosses.reshape(len(glosses), 2, -1))
        fit: Matrix = contexts @ (mixed.reshape(glosses.shape) - self.unlisted).T - self.unlisted_bias
        return fit

    def topics(self, vectors: Matrix) -> Matrix:
        """Unit vectors of what each text is about. Cruder than `fit`, but its errors even out among like contexts."""
        topics: Matrix = vectors @ self.recall
        topics /= np.linalg.norm(topics, axis=1, keepdims=True)
        return topics

    def liveness(self, noun: Noun, glosses: Matrix) -> Matrix:
        """For each sense, the log of the chance that modern text still uses it."""
        odds = np.hstack([glosses, sense_traits(noun)]) @ self.alive + self.alive_bias
        liveness: Matrix = -np.logaddexp(0, -odds)
        return liveness


def untrained_head(width: int) -> Head:
    """For a base model as published: the plain cosines, and no opinion of which senses are alive."""
    zeros, ten = np.zeros(2 * width + TRAITS, dtype=np.float32), np.array(10, dtype=np.float32)
    return Head(INITIAL_MIXTURE, zeros[: 2 * width], ten, zeros, ten, np.eye(2 * width, width, -width, np.float32))

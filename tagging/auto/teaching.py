"""Learning from people's answers: kernel logistic regression on what the method's own opinion gets wrong."""

import numpy as np
from scipy.sparse import hstack

from tagging.auto.clues import Clues
from tagging.auto.crowd import Crowd
from tagging.method import Indices, Matrix
from tagging.papers.bootstrap import one_hot, softmax
from tagging.papers.lsa import unit_rows

# How far one answer reaches along each kind of likeness, as a prior variance of log odds.
EVERYWHERE, GROUP, VECTOR, BAG, WORDING, DOCUMENT = 3.0, 20.0, 12.0, 3.0, 6.0, 2.0
GROUP_DIMENSIONS, GROUP_SHARPNESS, GROUP_ANCHORS = 64, 2.0, 96
STEPS = 40


class Pupil:
    """The kernel is a sum of inner products of explicit features, so predicting costs the same for any answers."""

    def __init__(self, clues: Clues, crowd: Crowd, groups: Matrix) -> None:
        """`groups` is near for contexts in one cluster, even where the two of them share nothing."""
        bags = clues.bags - clues.bags[crowd.teachers].sum(axis=0) / (len(crowd.teachers) + 1)
        self._dense = np.hstack(
            [
                np.full((len(groups), 1), EVERYWHERE**0.5),
                GROUP**0.5 * _radial_features(groups, crowd.teachers),
                VECTOR**0.5 * unit_rows(clues.vectors - crowd.centre),
                BAG**0.5 * unit_rows(bags),
            ],
            dtype=np.float32,
        )
        self._sparse = hstack([WORDING**0.5 * clues.wording(), DOCUMENT**0.5 * clues.documents], format="csr")

    def correct(self, odds: Matrix, rows: Indices, answers: Indices) -> Matrix:
        """All contexts' log `odds`, once the contexts of `rows` are known to have the columns of `answers`."""
        dense, sparse = self._dense[rows], self._sparse[rows]
        kernel = dense @ dense.T + (sparse @ sparse.T).toarray()
        truth, start = one_hot(answers, odds.shape[1]), odds[rows]
        # Newton's method with Böhning's fixed bound on the Hessian, and Nesterov's momentum.
        inverse = np.linalg.inv(np.eye(len(rows), dtype=np.float32) + kernel / 2)
        dual = ahead = np.zeros_like(truth)
        for step in range(STEPS):
            before, dual = dual, ahead + inverse @ (truth - softmax(start + kernel @ ahead) - ahead)
            ahead = dual + step / (step + 3) * (dual - before)
        corrected: Matrix = odds + self._dense @ (dense.T @ dual) + self._sparse @ (sparse.T @ dual)
        return corrected


def group_vectors(crowd: Crowd) -> Matrix:
    return unit_rows(crowd.smooth(crowd.coordinates[:, :GROUP_DIMENSIONS]))


def _radial_features(groups: Matrix, teachers: Indices) -> Matrix:
    """Nyström's features for a kernel that falls off with the angle between two contexts."""
    anchors = groups[teachers[np.linspace(0, len(teachers) - 1, min(len(teachers), GROUP_ANCHORS), dtype=np.intp)]]
    values, axes = np.linalg.eigh(np.exp(GROUP_SHARPNESS * (anchors @ anchors.T - 1)))
    features: Matrix = np.exp(GROUP_SHARPNESS * (groups @ anchors.T - 1)) @ (axes / np.sqrt(values.clip(0) + 1e-3))
    return features

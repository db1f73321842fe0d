"""Choosing the question that teaches most: a pure function of the vectors, the beliefs and the answers so far."""

import numpy as np

from tagging.method import UNLABELLED, Beliefs, Indices, Matrix

SAMPLE = 400
"""Contexts weighed for one question, which keeps its cost the same for any number of them."""
MOST_DOUBTFUL = 100
"""These may be asked about even if the sample misses them."""
SHARPNESS = 4.0
"""How quickly an answer's effect falls off with the angle between two contexts."""
SETTLED = 0.5
"""How much of the doubt near an answered context another answer is taken to leave."""


def next_question(vectors: Matrix, beliefs: Beliefs, answers: Indices, candidates: Indices) -> int:
    """The row, among `candidates`, whose answer would clear most doubt around it. There must be at least one."""
    doubt = 1.01 - beliefs.probabilities.max(axis=1)
    crowd = _spread(candidates)
    rows = np.union1d(crowd, candidates[np.argsort(-doubt[candidates], kind="stable")[:MOST_DOUBTFUL]])

    def reach(rows: Indices) -> Matrix:
        effect: Matrix = np.exp(SHARPNESS * (vectors[rows] @ vectors[crowd].T - 1))
        return effect

    reached = reach(_spread(np.flatnonzero(answers != UNLABELLED))).max(axis=0, initial=0)
    cleared = np.maximum(reach(rows) - SETTLED * reached, 0) @ doubt[crowd]
    return int(rows[np.argmax(cleared * np.sqrt(doubt[rows]))])


def _spread(rows: Indices) -> Indices:
    return rows[np.linspace(0, len(rows) - 1, min(len(rows), SAMPLE), dtype=np.intp)]

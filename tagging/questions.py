"""Choosing the question that teaches most: a pure function of the vectors, the beliefs and the answers so far."""

import numpy as np

from tagging.method import UNLABELLED, Beliefs, Indices, Matrix

OPENING_QUESTIONS = 5
"""These map the word's uses before beliefs are trusted: a method can be sure of a use that no sense covers."""
SAMPLE = 400
"""Contexts weighed for one question, which keeps its cost the same for any number of them."""


def next_question(vectors: Matrix, beliefs: Beliefs, answers: Indices, candidates: Indices) -> int:
    """The row, among `candidates`, to ask about next. There must be at least one."""
    answered = np.flatnonzero(answers != UNLABELLED)
    crowd = _spread(candidates)
    if len(answered) < OPENING_QUESTIONS:
        return int(crowd[_reach(vectors, crowd, crowd, answered).argmax()])
    top = np.sort(beliefs.probabilities[candidates], axis=1)[:, -2:]
    doubt = 1 - (top[:, -1] - top[:, 0])
    closest = np.argsort(-doubt, kind="stable")[: max(1, min(SAMPLE, len(candidates) // 4))]
    worth = doubt[closest] * np.sqrt(_reach(vectors, candidates[closest], crowd, answered))
    return int(candidates[closest[worth.argmax()]])


def _reach(vectors: Matrix, rows: Indices, crowd: Indices, answered: Indices) -> Matrix:
    """For each of `rows`, how much nearer the crowd would be to an answered context if it were answered."""
    others = vectors[crowd].T
    nearest = (vectors[_spread(answered)] @ others).max(axis=0, initial=-1)
    gain: Matrix = np.maximum(vectors[rows] @ others - nearest, 0).sum(axis=1)
    return gain


def _spread(rows: Indices) -> Indices:
    return rows[np.linspace(0, len(rows) - 1, min(len(rows), SAMPLE), dtype=np.intp)]

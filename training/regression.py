"""Fitting the small linear models of `auto`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from tagging.auto.weights import Signals


@dataclass(frozen=True)
class Sample:
    signals: Signals
    truth: np.ndarray
    """Booleans, of the shape that the signals broadcast to."""
    weights: np.ndarray
    """One for each row of `truth`; zero leaves a row out."""

    def table(self) -> np.ndarray:
        columns = [np.broadcast_to(values, self.truth.shape)[self.weights > 0] for values in self.signals.values()]
        return np.stack(columns, axis=-1).reshape(-1, len(columns)).astype(np.float32)


def fit_chance(samples: Sequence[Sample]) -> dict[str, float]:
    """Logistic regression of each truth on its signals."""
    truth = np.concatenate([s.truth[s.weights > 0].ravel() for s in samples])
    weights = np.concatenate([np.repeat(s.weights[s.weights > 0], math.prod(s.truth.shape[1:])) for s in samples])
    model = LogisticRegression(C=1, fit_intercept=False, solver="newton-cholesky")
    model.fit(np.vstack([s.table() for s in samples]), truth, weights * 1e4 / weights.sum())
    return _named(samples, model.coef_[0])


def fit_choice(samples: Sequence[Sample]) -> dict[str, float]:
    """Conditional logit: the weights under which each row's true columns together are likeliest."""
    table = np.vstack([s.table() for s in samples])
    truth = np.concatenate([s.truth[s.weights > 0].ravel() for s in samples])
    weights = np.concatenate([s.weights[s.weights > 0] for s in samples])
    weights /= weights.sum()
    sizes = np.concatenate([np.full(np.count_nonzero(s.weights), s.truth.shape[1]) for s in samples])
    starts = np.cumsum(sizes) - sizes

    def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        scores = (table @ coefficients.astype(np.float32)).astype(float)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        every, true = np.add.reduceat(odds, starts), np.add.reduceat(odds * truth, starts) + 1e-30
        slope = odds * (np.repeat(weights / every, sizes) - truth * np.repeat(weights / true, sizes))
        penalty = 1e-4 * coefficients
        return weights @ np.log(every / true) + penalty @ coefficients, slope.astype(np.float32) @ table + 2 * penalty

    return _named(samples, minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x)


def _named(samples: Sequence[Sample], values: np.ndarray) -> dict[str, float]:
    return {name: round(float(value), 3) for name, value in zip(samples[0].signals, values, strict=True)}

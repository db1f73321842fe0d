"""How much each signal counts: small linear models, fitted by training/calibrate_auto.py."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from tagging.method import Matrix

Signals = dict[str, Matrix | float]
"""Arrays that broadcast to one shape, by name."""
Weights = Mapping[str, Mapping[str, float]]
"""For each model, a weight for each of its signals."""

WEIGHTS = Path(__file__).with_name("weights.json")


@cache
def load_weights(*, tuned: bool) -> Weights:
    """Those for our own encoder, or for a base model as published."""
    weights: Weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))["tuned" if tuned else "published"]
    return weights


def weigh(signals: Signals, weights: Mapping[str, float]) -> Matrix:
    return np.asarray(sum(weights.get(name, 0.0) * values for name, values in signals.items()), dtype=np.float32)


def chance(signals: Signals, weights: Mapping[str, float]) -> Matrix:
    chances: Matrix = (1 + np.tanh(weigh(signals, weights) / 2)) / 2
    return chances


def logit(chances: Matrix) -> Matrix:
    chances = np.clip(chances, 1e-4, 1 - 1e-4)
    return np.log(chances / (1 - chances))

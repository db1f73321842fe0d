"""From a chain's raw probabilities to confidence that means what it says, and to "no listed sense fits".

Two logistic regressions for each method, fitted by training/calibrate_papers.py: the chance that the dictionary lacks
the sense, and the chance that the likeliest sense is right if it does not.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tagging.method import Beliefs, Indices, Matrix
from tagging.papers.lsa import unit_rows
from tagging.settings import MethodName
from tagging.terms import Terms, count_terms, index_terms

Coefficients = Mapping[str, Mapping[str, float]]

COEFFICIENTS = Path(__file__).with_name("calibration.json")
# The cosine between two senses' terms from which they are taken to say the same.
TWINS = 0.8


@dataclass(frozen=True)
class Signs:
    """All that tells how far a chain can be trusted. Matrices have a row for each context."""

    probabilities: Matrix
    overlap: Matrix
    resemblance: Matrix
    """The cosine with each sense's definition, in the LSA space."""
    is_name: NDArray[np.bool_]
    priors: Matrix
    twins: Matrix
    support: Matrix
    """For each sense, the mean resemblance to it of the contexts that it was given."""
    answers: Indices
    """How many each column has."""
    foreseen: int
    """How many answers the chain gives too, when it is not shown them."""


def find_twins(senses: Sequence[Terms]) -> Matrix:
    """1 for each pair of senses that are worded nearly alike, and for each sense with itself; else 0."""
    vectors = unit_rows(count_terms(senses, index_terms(senses)).sign().toarray())
    twins: Matrix = np.maximum(vectors @ vectors.T >= TWINS, np.eye(len(senses), dtype=np.float32))
    return twins


def calibrate(signs: Signs, coefficients: Coefficients) -> Beliefs:
    predictors = list_predictors(signs)
    right, unlisted = (_logistic(predictors, coefficients[chance]) for chance in ("right", "unlisted"))
    if signs.twins.all():  # there is nothing to mistake the sense for
        right = np.ones_like(right)
    probabilities = np.column_stack([_listed(signs) * (1 - unlisted[:, None]), unlisted])
    return Beliefs(probabilities, np.where(unlisted > 0.5, unlisted, (1 - unlisted) * right))


def list_predictors(signs: Signs) -> dict[str, Matrix]:
    """By name, a value for each context. "Its sense" is the likeliest listed one."""
    listed = _listed(signs)
    rows, best = np.arange(len(listed)), listed.argmax(axis=1)
    lead = _logit((listed * signs.twins[best]).sum(axis=1))
    total = int(signs.answers.sum())
    taught = total / (total + 10)
    values = {
        "constant": 1,
        "lead of its sense": lead,
        "lead, squared": lead * np.abs(lead) / 10,
        "lead, when taught": lead * taught,
        "overlap with its sense": np.sqrt(signs.overlap[rows, best]) * (1 - taught),
        "resemblance to its sense": signs.resemblance[rows, best] * (1 - taught),
        "resemblance to a rival": np.max(signs.resemblance * (1 - signs.twins[best]), axis=1) * (1 - taught),
        "support for its sense": signs.support[best] * (1 - taught),
        "prior of its sense": np.log(signs.twins @ signs.priors[:-1])[best] * (1 - taught),
        "senses": np.log(np.sum(1 / signs.twins.sum(axis=1))) * (1 - taught),
        "taught": taught,
        "answers for its sense": _logit((signs.twins @ signs.answers[:-1] + 1) / (total + 2))[best],
        "answers foreseen": _logit((signs.foreseen + 1) / (total + 2)),
        "answers of none": _logit((signs.answers[-1] + 0.5) / (total + 4)),
        "lead of none": _logit(signs.probabilities[:, -1]) * taught,
        "name": signs.is_name,
    }
    return {name: np.broadcast_to(value, len(rows)) for name, value in values.items()}


def _listed(signs: Signs) -> Matrix:
    listed: Matrix = signs.probabilities[:, :-1] / signs.probabilities[:, :-1].sum(axis=1, keepdims=True)
    return listed


def _logit(chance: Matrix | float) -> Matrix:
    chance = np.clip(chance, 1e-4, 1 - 1e-4)
    return np.log(chance / (1 - chance))


def _logistic(predictors: Mapping[str, Matrix], coefficients: Mapping[str, float]) -> Matrix:
    chances: Matrix = 1 / (1 + np.exp(-sum(coefficients[name] * values for name, values in predictors.items())))
    return chances


@cache
def load_coefficients(method: MethodName) -> Coefficients:
    coefficients: Coefficients = json.loads(COEFFICIENTS.read_text(encoding="utf-8"))[method]
    return coefficients

"""The one interface behind which every method labels a word's contexts.

Nothing here reads or writes labels in the database: a method turns senses, contexts and answers into probabilities.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from store.records import Answer, Context, Noun, Verdict

Matrix = NDArray[np.floating]
Indices = NDArray[np.intp]

UNLABELLED = -1


@dataclass(frozen=True)
class Beliefs:
    """What a method believes of some contexts."""

    probabilities: Matrix
    """A row for each context; a column for each sense, and a last one for "no listed sense fits"."""
    confidence: Matrix
    """For each context, the calibrated chance that a person would accept its label."""
    caution: float = 1.0
    """How many times likelier than all senses together "no listed sense fits" must be to replace the best guess."""

    @property
    def labels(self) -> Indices:
        listed, unlisted = self.probabilities[:, :-1], self.probabilities[:, -1]
        if not listed.size:
            return np.zeros(len(listed), dtype=np.intp)
        labels: Indices = listed.argmax(axis=1)
        labels[unlisted > self.caution * listed.sum(axis=1)] = listed.shape[1]
        return labels


class Study(Protocol):
    """One noun's contexts with their features worked out, so that learning from one more answer is quick."""

    @property
    def vectors(self) -> Matrix:
        """A unit vector for each context, near for like uses."""

    def believe(self, answers: Indices, unseen: Sequence[Context] | None = None) -> Beliefs:
        """Learn from the contexts and their `answers`, then label them, or `unseen` ones, which teach nothing."""


class Method(Protocol):
    @property
    def name(self) -> str: ...

    def fingerprint(self, noun: Noun) -> object:
        """All that the labels depend on besides the noun, its contexts and their answers."""

    def study(self, noun: Noun, contexts: Sequence[Context]) -> Study: ...


def answer_columns(noun: Noun, contexts: Sequence[Context], answers: Mapping[str, Answer]) -> Indices:
    """For each context, the column of `Beliefs.probabilities` that a person chose, or UNLABELLED."""
    columns: dict[str | None, int] = {sense.id: column for column, sense in enumerate(noun.senses)}

    def column(answer: Answer | None) -> int:
        if answer is None or answer.verdict is Verdict.UNCLEAR:
            return UNLABELLED
        return columns.get(answer.sense, len(noun.senses))

    return np.array([column(answers.get(context.id)) for context in contexts], dtype=np.intp)


def spread_rows(is_wanted: NDArray[np.bool_], most: int) -> Indices:
    """The wanted rows, or `most` of them at even steps."""
    rows = np.flatnonzero(is_wanted)
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]

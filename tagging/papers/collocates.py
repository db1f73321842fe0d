"""Cantos's positional collocates: the five words on each side of the noun, prepared as in his section 4."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from store.records import Context
from tagging.method import Matrix
from tagging.terms import WORD

SPAN = 5
POSITIONS = (*range(-SPAN, 0), *range(1, SPAN + 1))
# Standard deviations from the mean, in any position, that make a row an outlier: p < 0.001.
OUTLIER = 3.29

Row = tuple[str, ...]
"""A row of Cantos's Table 1: the word in each of `POSITIONS`, or "" where the sentence has ended."""


def tabulate(contexts: Iterable[Context]) -> list[Row]:
    rows = []
    for context in contexts:
        left = [""] * SPAN + WORD.findall(context.text[max(0, context.start - 200) : context.start].lower())
        right = WORD.findall(context.text[context.end : context.end + 200].lower()) + [""] * SPAN
        rows.append((*left[-SPAN:], *right[:SPAN]))
    return rows


class Coding:
    """Turns a collocate into the logarithm of how often it stands in that position beside this noun."""

    def __init__(self, rows: Sequence[Row]) -> None:
        distinct = set(rows)
        self.counts = [Counter(row[position] for row in distinct if row[position]) for position in range(2 * SPAN)]
        sizes = [np.array(sorted(counts.values())) for counts in self.counts if counts]
        self.grand_mean = float(np.mean([np.average(np.log1p(n), weights=n) for n in sizes])) if sizes else 0.0

    def encode(self, rows: Sequence[Row]) -> Matrix:
        """A column for each position. A word never seen there counts once; an empty one is minus the grand mean."""
        counts = np.zeros((2 * SPAN, len(rows)), dtype=np.float32)
        for position, words in enumerate(zip(*rows, strict=True)):
            seen = self.counts[position].get
            counts[position] = [seen(word, 1) if word else 0 for word in words]
        values: Matrix = np.where(counts > 0, np.log1p(counts), -self.grand_mean).T
        return values


def find_repeats(rows: Sequence[Row]) -> NDArray[np.bool_]:
    """Which rows equal an earlier one."""
    first: dict[Row, int] = {}
    return np.array([first.setdefault(row, index) != index for index, row in enumerate(rows)], dtype=bool)


def find_outliers(values: Matrix) -> NDArray[np.bool_]:
    if not len(values):
        return np.zeros(0, dtype=bool)
    is_far = np.abs(values - values.mean(axis=0)) > OUTLIER * values.std(axis=0) + 1e-6
    is_outlier: NDArray[np.bool_] = is_far.any(axis=1)
    return is_outlier

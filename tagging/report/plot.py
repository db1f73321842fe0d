"""Cantos's Figure 3: the senses' centroids on the first two discriminant functions, laid out for an SVG."""

from dataclasses import dataclass
from math import ceil, floor

import numpy as np

from tagging.papers.explain import Explanation

WIDTH, HEIGHT, MARGIN = 520, 340, 34


@dataclass(frozen=True, slots=True)
class Centroid:
    sense: str
    lines: int
    scores: tuple[float, float]
    x: float
    y: float


@dataclass(frozen=True)
class Plot:
    centroids: list[Centroid]
    unit: float
    """One standard deviation within a sense, in pixels; the same along both axes."""
    ticks: list[list[tuple[int, float]]]
    """For each axis, whole scores with their places."""
    shares: list[float]
    """Of the variance between senses, for each of the one or two functions."""
    width: int = WIDTH
    height: int = HEIGHT
    margin: int = MARGIN


def centroid_plot(explanation: Explanation) -> Plot | None:
    functions = explanation.functions
    if not functions.eigenvalues.sum() > 0:
        return None
    scores = np.pad(functions.centroids, ((0, 0), (0, 1)))[:, :2]
    room = np.array([WIDTH, HEIGHT]) - 2 * MARGIN
    middle = (scores.max(axis=0) + scores.min(axis=0)) / 2
    unit = float((room / (np.ptp(scores, axis=0) + 2.2)).min())

    def place(score: float, axis: int) -> float:
        return round(float((WIDTH, HEIGHT)[axis] / 2 + (score - middle[axis]) * (unit, -unit)[axis]), 1)

    step, reach = ceil(36 / unit), room / 2 / unit
    ticks = [
        [(n * step, place(n * step, axis)) for n in range(ceil(low / step), floor(high / step) + 1)]
        for axis, (low, high) in enumerate(zip(middle - reach, middle + reach, strict=True))
    ]
    centroids = [
        Centroid(sense.id, size, (first, second), place(first, 0), place(second, 1))
        for sense, size, (first, second) in zip(explanation.senses, explanation.sizes, scores.tolist(), strict=True)
    ]
    return Plot(centroids, round(unit, 1), ticks, (functions.eigenvalues / functions.eigenvalues.sum())[:2].tolist())

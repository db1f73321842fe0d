"""Grouping lines by their vectors, with no number of groups given."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from tagging.method import Indices, Matrix
from tagging.papers.lsa import unit_rows

SAMPLE = 1500
"""Lines that are linked pair by pair. The others join the nearest group."""
SMALLEST = 3
# Groups are joined down to a mean cosine of ALIKE times the variance of all the cosines. That is about 0.03 for LSA
# and 0.4 for the encoder's smoothed vectors, whose few dimensions make even different senses look alike.
ALIKE, MOST_ALIKE = 2.0, 0.5


def centred(vectors: Matrix) -> Matrix:
    """Unit vectors without what all of a noun's lines share.

    A line counts towards the centre by how few are like it. From the plain mean, which lies in the commonest sense,
    all the rare senses would lie in one direction.
    """
    sample = _sample(vectors)
    cosines = sample @ sample.T
    crowding = np.maximum(cosines - cosines.mean(), 0).sum(axis=1)
    return unit_rows(vectors - np.average(sample, axis=0, weights=1 / (crowding + 1e-3)))


def find_clusters(vectors: Matrix, rows: Indices) -> list[Indices]:
    """Groups among `rows` of `centred` vectors, by average linkage; in each the most central row comes first."""
    if len(rows) < SMALLEST:
        return []
    sample = _sample(vectors[rows])
    distances = squareform(np.clip(1 - sample @ sample.T, 0, 2), checks=False)
    alike = min(ALIKE * distances.var(), MOST_ALIKE)
    labels = fcluster(linkage(distances, "average"), 1 - alike, "distance")
    kept = np.flatnonzero(np.bincount(labels) >= SMALLEST)
    if not len(kept):
        return []
    cosines = vectors[rows] @ unit_rows((labels == kept[:, None]) @ sample).T
    nearest, closeness = cosines.argmax(axis=1), cosines.max(axis=1)
    order = np.argsort(-closeness, kind="stable")
    clusters = (rows[order[(nearest[order] == group) & (closeness[order] > alike)]] for group in range(len(kept)))
    return [cluster for cluster in clusters if len(cluster) >= SMALLEST]


def _sample(vectors: Matrix) -> Matrix:
    return vectors[:: -(-len(vectors) // SAMPLE)]

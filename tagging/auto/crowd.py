"""A noun's contexts among themselves: their latent space, and who is whose neighbour."""

import numpy as np
from scipy.sparse import csr_array

from tagging.method import Indices, Matrix
from tagging.papers.lsa import unit_rows

DIMENSIONS = 96
NEIGHBOURS = 0.6
"""Times the square root of the number of teachers."""
CONFORMITY = 0.8
"""The share of a smoothed value that comes from the neighbours."""
STEPS = 4
BLOCK = 4096


class Crowd:
    """All is learnt from the `teachers` rows. Another row is only placed among them, so it changes no other."""

    def __init__(self, vectors: Matrix, teachers: Indices) -> None:
        self.teachers = teachers
        self.centre = vectors[teachers].sum(axis=0) / (len(teachers) + 1)
        axes = _principal_axes(vectors[teachers] - self.centre)
        self.coordinates: Matrix = vectors @ axes - self.centre @ axes
        """Latent semantic analysis of the encoder's vectors, strongest axis first."""
        self._neighbours = self._link(unit_rows(self.coordinates))
        self._among_teachers = self._neighbours[teachers]

    def smooth(self, values: Matrix) -> Matrix:
        """Each row drawn towards its neighbours', and through them towards theirs, which evens out chance wording."""
        if not self._neighbours.nnz:
            return values
        own = spread = values[self.teachers]
        for _ in range(STEPS - 1):
            spread = (1 - CONFORMITY) * own + CONFORMITY * (self._among_teachers @ spread)
        smoothed: Matrix = (1 - CONFORMITY) * values + CONFORMITY * (self._neighbours @ spread)
        return smoothed

    def _link(self, directions: Matrix) -> csr_array:
        """For each row, equal weights on the nearest teachers but itself."""
        rows, size = len(directions), len(self.teachers)
        count = min(max(2, int(NEIGHBOURS * size**0.5)), size - 1)
        if count < 1:
            return csr_array(np.zeros((rows, size), dtype=np.float32))
        nearest = []
        for start in range(0, rows, BLOCK):
            distances = -directions[start : start + BLOCK] @ directions[self.teachers].T
            own = np.flatnonzero((self.teachers >= start) & (self.teachers < start + BLOCK))
            distances[self.teachers[own] - start, own] = np.inf
            nearest.append(distances.argpartition(count - 1, axis=1)[:, :count].flatten())
        shares = np.full(rows * count, 1 / count, dtype=np.float32)
        return csr_array((shares, np.concatenate(nearest), np.arange(rows + 1) * count), shape=(rows, size))


def _principal_axes(centred: Matrix) -> Matrix:
    """By subspace iteration, which at these sizes is several times quicker than a full decomposition."""
    basis = centred[np.linspace(0, len(centred) - 1, min(len(centred), DIMENSIONS + 16), dtype=np.intp)].T
    for _ in range(2):
        basis = np.linalg.qr(centred.T @ (centred @ basis))[0]
    within = centred @ basis
    axes: Matrix = basis @ np.linalg.eigh(within.T @ within)[1][:, ::-1][:, :DIMENSIONS]
    return axes

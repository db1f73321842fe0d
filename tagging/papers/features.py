"""What the papers' scorers read of a noun's contexts. Each kind of feature is worked out once, when first needed."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from store.records import Context, Noun
from tagging.method import Matrix
from tagging.papers.collocates import Coding, Row, find_outliers, find_repeats, tabulate
from tagging.papers.lesk import lesk_scores, signatures
from tagging.papers.space import Space
from tagging.terms import count_terms, index_terms, window_terms

COLLOCATE_SCALE = 0.03
"""Shrinkage treats all variables alike, so the collocates are brought to about the spread of an LSA coordinate."""


class Features:
    def __init__(
        self, noun: Noun, contexts: Sequence[Context], space: Space, width: int, training: "Features | None" = None
    ) -> None:
        """With `training`, its vocabulary and its coding of the collocates are used."""
        self._contexts, self._training = contexts, training
        self._terms = window_terms(contexts, noun, width)
        self.signatures = signatures(noun)
        self.vectors = space.fold_in(self._terms)
        self.overlap = lesk_scores(self.signatures, self._terms, space.idf).astype(np.float32)
        self.resemblance = self.vectors @ space.fold_in(self.signatures).T
        self.is_name = np.array([context.is_name for context in contexts], dtype=bool)

    @cached_property
    def counts(self) -> csr_array:
        return count_terms(self._terms, (self._training or self)._vocabulary)

    @cached_property
    def variables(self) -> Matrix:
        """The LSA vector, then the ten collocates."""
        return np.hstack([self.vectors, COLLOCATE_SCALE * self._coded], dtype=np.float32)

    @cached_property
    def is_typical(self) -> NDArray[np.bool_]:
        """Neither a repeat nor an outlier, which Cantos removes."""
        return ~(find_repeats(self._collocates) | find_outliers(self._coded))

    @cached_property
    def _vocabulary(self) -> dict[str, int]:
        return index_terms(self._terms)

    @cached_property
    def _collocates(self) -> list[Row]:
        return tabulate(self._contexts)

    @cached_property
    def _coding(self) -> Coding:
        return Coding(self._collocates)

    @cached_property
    def _coded(self) -> Matrix:
        return (self._training or self)._coding.encode(self._collocates)

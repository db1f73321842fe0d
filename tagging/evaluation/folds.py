"""Folds for cross-validation that keep each document whole, since its contexts give one another away."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from store.records import Context
from tagging.method import Indices

FOLDS = 5


def document_folds(contexts: Sequence[Context], count: int) -> Indices:
    """A fold for each context. The largest documents are dealt first, each to the fold that has fewest contexts."""
    sizes = [0] * count
    folds = {}
    for document, size in Counter(context.document for context in contexts).most_common():
        fold = folds[document] = sizes.index(min(sizes))
        sizes[fold] += size
    return np.array([folds[context.document] for context in contexts], dtype=np.intp)

"""The one LSA space of a language, fitted on all words' contexts and the dictionary's definitions."""

import io
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from math import ceil

import numpy as np

from store.contexts import load_contexts
from store.database import Database
from store.nouns import get_noun
from store.records import Context, Noun
from store.spaces import count_in_language, load_definitions, load_space, save_space
from tagging.method import Matrix
from tagging.papers.lsa import entropy_weights, log_entropy, truncated_svd, unit_rows
from tagging.terms import Terms, count_terms, index_terms, terms_beside, terms_of

# Davis, chapter 7: best with "a number of dimensions at about 5% of the number of rows".
DIMENSIONS_PER_TERM = 0.05
FEWEST_DIMENSIONS, MOST_DIMENSIONS = 12, 150
MOST_TERMS = 40_000
MOST_CONTEXTS = 60_000
MOST_DEFINITIONS = 120_000
STRETCH = 1.5
MOST_CHARACTERS = 1000
"""Of a context's passage, on each side of the noun."""


@dataclass(frozen=True)
class Space:
    columns: dict[str, int]
    rarities: Matrix
    """Each term's inverse document frequency, scaled so that it would be 1 for a term of one text."""
    weights: Matrix
    """Each term's entropy weight."""
    directions: Matrix
    """A unit row for each term."""

    def idf(self, term: str) -> float:
        return float(self.rarities[self.columns[term]]) if term in self.columns else 1.0

    def fold_in(self, texts: Sequence[Terms]) -> Matrix:
        """A unit vector for each text; zeros for one that has no term of the space."""
        return unit_rows(log_entropy(count_terms(texts, self.columns), self.weights) @ self.directions)


def fit_space(texts: Sequence[Terms]) -> Space:
    terms = index_terms(texts)
    counts = count_terms(texts, terms)
    frequencies = np.bincount(counts.indices, minlength=len(terms))
    # Dropping the terms of a single text gave Davis her greatest gain.
    kept = frequencies > 1
    kept[np.argsort(-frequencies, kind="stable")[MOST_TERMS:]] = False
    counts = counts[:, kept]
    weights = entropy_weights(counts)
    k = int(np.clip(DIMENSIONS_PER_TERM * kept.sum(), FEWEST_DIMENSIONS, MOST_DIMENSIONS))
    axes, singular_values = truncated_svd(log_entropy(counts, weights), k)
    if not len(singular_values):  # no two texts share a term
        return Space({}, np.zeros(0), np.zeros(0), np.zeros((0, 1), dtype=np.float32))
    # Stretching the strong axes places a short text by its topic, and unit rows let its rare terms count.
    # Without their mean, all texts no longer point one way.
    directions = unit_rows(axes * singular_values**STRETCH)
    shares = (frequencies[kept] / frequencies[kept].sum()).astype(np.float32)
    directions = unit_rows(directions - shares @ directions)
    return Space(
        columns={term: column for column, term in enumerate(compress(terms, kept))},
        rarities=1 - np.log(frequencies[kept]) / np.log(len(texts) + 2),
        weights=weights,
        directions=directions,
    )


def passage_terms(noun: Noun, contexts: Iterable[Context]) -> list[Terms]:
    """The terms of each context's sentence and its neighbours, which show more of what goes together than a window."""
    sides = ((f"{c.before} {c.text[: c.start]}", f"{c.text[c.end :]} {c.after}") for c in contexts)
    return terms_beside(noun, (f"{left[-MOST_CHARACTERS:]} {right[:MOST_CHARACTERS]}" for left, right in sides))


def definition_terms(db: Database, language: str) -> list[Terms]:
    texts = (terms_of(text, language) for text in load_definitions(db, language, MOST_DEFINITIONS))
    return [terms for terms in texts if len(terms) > 1]


def stored_terms(db: Database, language: str) -> list[Terms]:
    """The texts that a space is fitted on: the definitions, and an even sample of each word's contexts."""
    sizes = count_in_language(db, language)
    most = _fair_share([*sizes.values()], MOST_CONTEXTS)
    texts = definition_terms(db, language)
    for word, size in sizes.items():
        texts += passage_terms(get_noun(db, word), load_contexts(db, word)[:: ceil(size / most)])
    return texts


def open_space(db: Database, language: str) -> Space:
    """The stored space of `language`, fitted now if there is none."""
    packed = load_space(db, language)
    if packed is None:
        contexts = sum(count_in_language(db, language).values())
        packed = save_space(db, language, contexts, _pack(fit_space(stored_terms(db, language))))
    return _unpack(packed)


def _fair_share(sizes: Sequence[int], total: int) -> int:
    """The most that each word may give, and at least 1, if all together are to give no more than `total`."""
    return max(1, bisect_right(range(1, total + 1), total, key=lambda most: np.minimum(sizes, most).sum()))


def _pack(space: Space) -> bytes:
    packed = io.BytesIO()
    terms = np.frombuffer(" ".join(space.columns).encode(), dtype=np.uint8)
    directions = space.directions.astype(np.float16)
    np.savez(packed, terms=terms, rarities=space.rarities, weights=space.weights, directions=directions)
    return packed.getvalue()


def _unpack(packed: bytes) -> Space:
    with np.load(io.BytesIO(packed)) as arrays:
        columns = {term: column for column, term in enumerate(arrays["terms"].tobytes().decode().split())}
        return Space(columns, arrays["rarities"], arrays["weights"], arrays["directions"].astype(np.float32))

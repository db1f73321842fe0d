"""Cantos's analysis of one word: how well, and by what, its labelled contexts fall apart into senses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from store.database import Database
from store.errors import MissingStageError
from store.nouns import get_noun
from store.records import Context, Noun, Sense
from tagging.evaluation.folds import FOLDS, document_folds
from tagging.labels import PERSON, load_labels
from tagging.method import Indices, Matrix
from tagging.papers.bootstrap import one_hot
from tagging.papers.canonical import Functions, find_functions
from tagging.papers.collocates import POSITIONS, Coding, find_outliers, find_repeats, tabulate
from tagging.papers.dfa import Discriminant
from tagging.papers.space import open_space
from tagging.settings import last_settings
from tagging.terms import count_terms, index_terms, window_terms
from tagging.words import harvested_words

FEWEST_CASES = 3
"""A sense with fewer contexts has no spread to speak of, and is left out."""
POLE_TERMS = 3


@dataclass(frozen=True)
class Variable:
    name: str
    hint: str = ""
    """For an LSA axis, the stems at its two ends."""


@dataclass(frozen=True)
class Explanation:
    word: str
    senses: list[Sense]
    sizes: list[int]
    by_people: int
    """How many of the analysed labels a person gave."""
    repeats: int
    outliers: int
    variables: list[Variable]
    functions: Functions
    accuracy: float | None
    """Cross-validated by document; None if all contexts come from one."""
    baseline: float
    """The share of the commonest sense."""


def explain_word(db: Database, word: str, *, axes: int, reviewed: bool = False) -> Explanation:
    """Analyse the ten collocate positions and so many LSA `axes`, over all labels or only those that people gave."""
    (word,) = harvested_words(db, [word])
    noun = get_noun(db, word)
    labels = [
        label
        for label in load_labels(db, noun)
        if label.sense and (label.origin == PERSON or not (reviewed or label.context.is_name))
    ]
    rows = tabulate(label.context for label in labels)
    values = Coding(rows).encode(rows).astype(np.float64)
    is_repeat = find_repeats(rows)
    is_outlier = find_outliers(values) & ~is_repeat
    is_kept = ~(is_repeat | is_outlier)
    sizes = Counter(label.sense for label, kept in zip(labels, is_kept, strict=True) if kept)
    senses = [sense for sense in noun.senses if sizes[sense] >= FEWEST_CASES]
    is_kept &= np.array([label.sense in senses for label in labels], dtype=bool)
    labels, values = [label for label, kept in zip(labels, is_kept, strict=True) if kept], values[is_kept]
    spare = len(labels) - len(senses) - len(POSITIONS)
    if len(senses) < 2 or spare < 1:
        remedy = f"`tag review {word}`" if reviewed else f"`tag run {word}`, after harvesting more if need be"
        raise MissingStageError(
            f'"{word}" has too few labels to analyse. It takes two senses with {FEWEST_CASES} different contexts each, '
            f"and {len(POSITIONS) + 3} contexts or more in all. Label some with {remedy}."
        )

    contexts = [label.context for label in labels]
    variables = [Variable(f"{'pre' if position < 0 else 'pos'}{abs(position)}log") for position in POSITIONS]
    if axes := min(axes, spare // 2):
        coordinates, named = _lsa_axes(db, noun, contexts, axes)
        values, variables = np.hstack([values, coordinates]), variables + named
    groups = np.array([senses.index(label.sense) for label in labels if label.sense])
    return Explanation(
        word=word,
        senses=senses,
        sizes=[sizes[sense] for sense in senses],
        by_people=sum(label.origin == PERSON for label in labels),
        repeats=int(is_repeat.sum()),
        outliers=int(is_outlier.sum()),
        variables=variables,
        functions=find_functions(values, groups),
        accuracy=_cross_validate(values, groups, document_folds(contexts, FOLDS)),
        baseline=max(sizes[sense] for sense in senses) / len(labels),
    )


def _lsa_axes(db: Database, noun: Noun, contexts: Sequence[Context], count: int) -> tuple[Matrix, list[Variable]]:
    """The contexts' coordinates on the axes along which their LSA vectors differ most."""
    space = open_space(db, noun.language)
    texts = window_terms(contexts, noun, last_settings(db, noun.word).window)
    centred = space.fold_in(texts).astype(np.float64)
    centred -= centred.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    coordinates = centred @ axes[:, variances > 1e-6][:, ::-1][:, :count]
    terms = index_terms(texts)
    counts = count_terms(texts, terms).sign()
    affinities = counts.T @ coordinates / np.sqrt(counts.sum(axis=0))[:, None]
    stems = np.array([*terms])
    poles = (stems[np.argsort(column, kind="stable")] for column in affinities.T)
    return coordinates, [
        Variable(f"lsa{number}", f"+ {' '.join(pole[::-1][:POLE_TERMS])}, - {' '.join(pole[:POLE_TERMS])}")
        for number, pole in enumerate(poles, 1)
    ]


def _cross_validate(values: Matrix, groups: Indices, folds: Indices) -> float | None:
    if not folds.any():
        return None
    weights = one_hot(groups, groups.max() + 1).astype(np.float64)
    right = 0
    for fold in np.unique(folds):
        held = folds == fold
        scores = Discriminant(values[~held], shrinkage=0).score(weights[~held], values[held])
        right += np.sum((scores + np.log(weights[~held].sum(axis=0) + 1e-30)).argmax(axis=1) == groups[held])
    return float(right / len(groups))

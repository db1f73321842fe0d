"""Lesk's overlap between a context and what the dictionary says of each sense, and the seed labels it gives."""

from collections.abc import Callable, Sequence

import numpy as np

from store.records import Noun, Sense
from tagging.method import UNLABELLED, Indices, Matrix
from tagging.terms import Terms, count_terms, index_terms, terms_beside

# How much less likely a label makes a sense. Any other usage label ties it to a place or a register.
USAGE_ODDS = {"obsolete": 0.05, "archaic": 0.1, "rare": 0.15, "plural": 1.0, "figurative": 1.0}
RESTRICTED_ODDS = 0.3
# Dictionaries tend to list common senses early.
ORDER_DECAY = 0.7


def signatures(noun: Noun) -> list[Terms]:
    """For each sense, the terms of its definition, examples, field labels and related words."""
    texts = (" ".join((s.definition, *s.examples, *s.fields, *s.synonyms, *s.related)) for s in noun.senses)
    return terms_beside(noun, texts)


def lesk_scores(senses: Sequence[Terms], contexts: Sequence[Terms], idf: Callable[[str], float]) -> Matrix:
    """For each context and sense, the summed inverse document frequency of the terms that they share."""
    columns = index_terms(senses)
    weighted = count_terms(senses, columns).sign().toarray() * [*map(idf, columns)]
    scores: Matrix = count_terms(contexts, columns).sign() @ weighted.T
    return scores


def seed_labels(scores: Matrix) -> Indices:
    """Each context's sense of greatest overlap; UNLABELLED on a tie or without overlap."""
    best = scores.max(axis=1, keepdims=True)
    is_clear = (best[:, 0] > 0) & (np.isclose(scores, best).sum(axis=1) == 1)
    return np.where(is_clear, scores.argmax(axis=1), UNLABELLED)


def sense_priors(noun: Noun) -> Matrix:
    """How likely each sense is before any text is read: by its count where given, else by its place and labels."""
    odds = np.array([_odds(sense, place) for place, sense in enumerate(noun.senses, 1)])
    priors: Matrix = odds / odds.sum()
    return priors


def _odds(sense: Sense, place: int) -> float:
    usage = min((USAGE_ODDS.get(label, RESTRICTED_ODDS) for label in sense.usage), default=1.0)
    order: float = place**-ORDER_DECAY if sense.definition else 1.0
    return (sense.count or 0) + order * usage

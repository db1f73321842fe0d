"""What speaks for each of a noun's translations in a context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from store.records import Context
from tagging.auto.weights import Signals, logit
from tagging.method import Matrix
from tagging.papers.bootstrap import softmax
from tagging.translation.entry import Entry


@dataclass(frozen=True)
class Choices:
    """For some contexts of a noun, a row each."""

    senses: Matrix
    """The chance of each bilingual sense, supposing that one of them fits."""
    chances: Matrix
    """For each word of the entry, the chance that it is a right translation. Synonyms can all be right."""
    best: Sequence[int]
    """The column of the word that a translator would most likely choose."""


def sense_signals(entry: Entry, senses: Matrix) -> Signals:
    """For each word, given rows of the bilingual senses' chances."""
    is_listed = entry.places > 0
    share = senses @ is_listed
    early = senses @ (is_listed / np.sqrt(entry.places.clip(1)))
    return {"share": np.log(share + 0.02), "place": np.log((early + 1e-3) / (share + 1e-3)), **entry.usualness}


def word_signals(entry: Entry, contexts: Sequence[Context], senses: Matrix, fit: Matrix) -> Signals:
    """For each context and word. `fit` is the encoder's log odds for the word read backwards."""
    carried = [entry.carried_by(entry.compound_at(context)) for context in contexts]
    in_compound = np.array([[lemma in words for lemma in entry.lemmas] for words in carried], dtype=float)
    return {
        **sense_signals(entry, senses),
        "backwards": fit - fit.mean(axis=1, keepdims=True),
        "in a compound": in_compound,
    }


def right_signals(entry: Entry, odds: Matrix, senses: Matrix, unlisted: Matrix) -> Signals:
    """For each context and word, on whether it is right, be it the best or not. `odds` are those of being chosen."""
    is_listed = entry.places > 0
    is_best = odds == odds.max(axis=1, keepdims=True)
    return {
        "constant": 1,
        "chosen": logit(softmax(odds).clip(0.003, 0.97)),
        "share": senses @ is_listed,
        "synonym of the best": ((is_best @ is_listed.T) @ is_listed) * 1.0,
        "kin of the best": np.log1p(is_best @ entry.kinship),
        "unlisted": unlisted[:, None] * softmax(odds),
    }

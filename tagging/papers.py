"""The papers' methods behind the common interface."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from store.database import Database
from store.records import Context, Noun
from tagging.method import Beliefs, Indices, Matrix
from tagging.settings import Settings
from tagging.terms import count_terms, index_terms, terms_of, window_terms


class PapersMethod:
    def __init__(self, db: Database, settings: Settings) -> None:
        self.settings = settings
        self.name = "lesk"

    def study(self, noun: Noun, contexts: Sequence[Context]) -> "PapersStudy":
        return PapersStudy(noun, contexts, self.settings.window)


@dataclass(frozen=True)
class PapersStudy:
    noun: Noun
    contexts: Sequence[Context]
    width: int

    def _overlap(self, contexts: Sequence[Context]) -> Matrix:
        glosses = [
            terms_of(" ".join((s.definition, *s.examples, *s.fields)), self.noun.language) for s in self.noun.senses
        ]
        columns = index_terms(glosses)
        counts = count_terms(window_terms(contexts, self.noun.language, self.width), columns)
        return (counts @ count_terms(glosses, columns).T).toarray()

    @property
    def vectors(self) -> Matrix:
        vectors: Matrix = self._overlap(self.contexts) + 0.1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def believe(self, answers: Indices, unseen: Sequence[Context] | None = None) -> Beliefs:
        odds = np.pad(
            self._overlap(self.contexts if unseen is None else unseen) + 0.1, ((0, 0), (0, 1)), constant_values=0.05
        )
        probabilities = odds / odds.sum(axis=1, keepdims=True)
        return Beliefs(probabilities, probabilities.max(axis=1))

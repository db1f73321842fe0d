"""What a review learns from each answer, and how much the last answers still changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from store.records import Answer, Context, Noun
from tagging.method import UNLABELLED, Indices, Method, answer_columns
from tagging.questions import next_question

RECENT = 5
"""Answers over which change is measured."""
LITTLE = 0.02
"""The share of labels that RECENT answers may change in a settled word."""


@dataclass(frozen=True, slots=True)
class Settledness:
    accepted: int
    """Contexts that a person or the method is sure of, names left out."""
    contexts: int
    changed: int | None
    """Other contexts whose label the last answer changed. None before the first."""
    settled: bool
    """More answers would change little."""


class Learner:
    def __init__(self, method: Method, noun: Noun, contexts: Sequence[Context], threshold: float) -> None:
        self._noun, self._contexts, self._threshold = noun, contexts, threshold
        self._study = method.study(noun, contexts)
        self._vectors = self._study.vectors
        # A rehearsal, so that what a method prepares on its first answer does not hold up the second question.
        self._study.believe(np.where(np.arange(len(contexts)) == 0, 0, UNLABELLED))
        self._plain = np.array([not context.is_name for context in contexts])
        self._trail: list[Indices] = []

    def learn(self, answers: Mapping[str, Answer], *, afresh: bool = False) -> None:
        """Take in all the answers there now are. `afresh` forgets how earlier ones changed the labels."""
        self.answers = answer_columns(self._noun, self._contexts, answers)
        self.beliefs = self._study.believe(self.answers)
        sure = np.where(self.beliefs.confidence >= self._threshold, self.beliefs.labels, UNLABELLED)
        self._trail = [sure] if afresh else [*self._trail[-RECENT:], sure]

    def choose(self, candidates: Sequence[int]) -> int:
        """The row to ask about. Names come last, as no export wants them."""
        rows = np.array(candidates, dtype=np.intp)
        plain = rows[self._plain[rows]]
        return next_question(self._vectors, self.beliefs, self.answers, plain if len(plain) else rows)

    def chances(self, rows: Sequence[int]) -> dict[str | None, float]:
        """The mean belief about `rows`, by sense id, with None for "no listed sense fits"."""
        mean = self.beliefs.probabilities[[*rows]].mean(axis=0)
        return dict(zip([*(sense.id for sense in self._noun.senses), None], mean.tolist(), strict=True))

    def settledness(self) -> Settledness:
        answered, now = self.answers != UNLABELLED, self._trail[-1]
        changed = [(labels != now) & self._plain & ~answered for labels in self._trail[:-1]]
        contexts = int(self._plain.sum())
        return Settledness(
            accepted=int((((now != UNLABELLED) | answered) & self._plain).sum()),
            contexts=contexts,
            changed=int(changed[-1].sum()) if changed else None,
            # With few answers the labels may be still only because nothing has been learnt yet.
            settled=bool(
                len(changed) == RECENT
                and answered.sum() >= 2 * RECENT
                and np.any(changed, axis=0).sum() <= LITTLE * contexts
            ),
        )

"""The papers' methods behind the common interface: Lesk's seeds, then each classifier of a chain in turn.

The constants were chosen on the nouns of training/calibration_nouns.py. After a change, fit the calibration again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import numpy as np

from store.records import Context, Noun
from tagging.method import UNLABELLED, Beliefs, Indices, Matrix, spread_rows
from tagging.papers.bayes import Bayes
from tagging.papers.bootstrap import Learner, log_shares, one_hot, softmax, with_answers
from tagging.papers.calibration import Signs, calibrate, find_twins, load_coefficients
from tagging.papers.dfa import Discriminant
from tagging.papers.features import Features
from tagging.papers.lesk import seed_labels, sense_priors
from tagging.papers.lsa import Angles
from tagging.papers.space import Space
from tagging.settings import Comparison, MethodName, Settings

# The scorers learn from a sample, so that learning from one more answer is quick however many contexts there are.
MOST_UNANSWERED = 800
MOST_ANSWERED = 3000
BLOCK = 2048
"""Contexts scored at once."""

# The dictionary's evidence, in log odds for each unit of Lesk overlap and of cosine with a definition.
OVERLAP_ODDS = 3.0
RESEMBLANCE_ODDS = 6.5
CAUTION = 20.0
"""The contexts that a sense needs for its LSA or DFA score to count by half."""
HALF_TRUST = 50
"""The answers with which a word is halfway from relying on the dictionary to relying on people."""
PRIOR_ANSWERS = 8
"""The answers that the dictionary's priors are worth."""
UNLISTED_PRIOR = 1e-4
"""So small that "no listed sense fits" is learnt as a class only from answers. Calibration sees to the rest."""


@dataclass(frozen=True)
class Stage:
    read: Callable[[Features], Any]
    make: Callable[[Any, float, Comparison], Learner]
    """From the training contexts' features, and how far from 0 to 1 their labels can be trusted."""


def _bayes(counts: Any, trust: float, comparison: Comparison) -> Learner:
    return Learner(Bayes(counts, caution=2), scale=0.3)


def _lsa(vectors: Matrix, trust: float, comparison: Comparison) -> Learner:
    return Learner(Angles(vectors, comparison, CAUTION), scale=25 if comparison is Comparison.AVERAGE else 10)


def _dfa(variables: Matrix, trust: float, comparison: Comparison) -> Learner:
    # Under the method's own labels, the spread within a sense is mostly other senses, so it is hardly heeded.
    return Learner(Discriminant(variables, 0.98 - 0.2 * trust, CAUTION), scale=0.12 + 0.5 * trust)


BAYES = Stage(attrgetter("counts"), _bayes)
LSA = Stage(attrgetter("vectors"), _lsa)
DFA = Stage(attrgetter("variables"), _dfa)
CHAINS = {MethodName.LESK: [], MethodName.BAYES: [BAYES], MethodName.LSA: [LSA], MethodName.DFA: [LSA, DFA]}


@dataclass(frozen=True)
class PapersMethod:
    settings: Settings
    space_of: Callable[[str], Space]
    """Gives the space of a language."""

    @property
    def name(self) -> str:
        return self.settings.method.value

    def fingerprint(self, noun: Noun) -> object:
        return self.name

    def study(self, noun: Noun, contexts: Sequence[Context]) -> "PapersStudy":
        return PapersStudy(noun, contexts, self.space_of(noun.language), self.settings)


class PapersStudy:
    def __init__(self, noun: Noun, contexts: Sequence[Context], space: Space, settings: Settings) -> None:
        self.noun, self.space, self.settings = noun, space, settings
        self.chain = CHAINS[settings.method]
        self.features = Features(noun, contexts, space, settings.window)
        self.twins = find_twins(self.features.signatures)
        self.priors = np.append(sense_priors(noun), UNLISTED_PRIOR).astype(np.float32)
        self.is_teacher = ~self.features.is_name & (self.features.is_typical if DFA in self.chain else True)

    @property
    def vectors(self) -> Matrix:
        """Contexts without a term of the space are alike in that, and get an axis of their own."""
        return np.column_stack([self.features.vectors, ~self.features.vectors.any(axis=1)])

    def believe(self, answers: Indices, unseen: Sequence[Context] | None = None) -> Beliefs:
        return calibrate(self.weigh(answers, unseen), load_coefficients(self.settings.method))

    def weigh(self, answers: Indices, unseen: Sequence[Context] | None = None) -> Signs:
        """The chain's own verdict on each context, before calibration."""
        is_answered = answers != UNLABELLED
        given = np.bincount(answers[is_answered], minlength=len(self.priors))
        trust = float(given.sum() / (given.sum() + HALF_TRUST))
        priors = ((given + PRIOR_ANSWERS * self.priors) / (given.sum() + PRIOR_ANSWERS)).astype(np.float32)
        rows = np.union1d(
            spread_rows(is_answered, MOST_ANSWERED), spread_rows(self.is_teacher & ~is_answered, MOST_UNANSWERED)
        )
        own = self.features
        asked = own if unseen is None else Features(self.noun, unseen, self.space, self.settings.window, own)

        scores = self._evidence(asked, slice(None), trust)
        held_out = evidence = self._evidence(own, rows, trust)
        weights = with_answers(self._seeds(rows), answers[rows])
        if self.chain and len(rows):
            for stage in self.chain:
                learner = stage.make(stage.read(own)[rows], trust, self.settings.comparison)
                weights = learner.bootstrap(weights, answers[rows], evidence, priors)
            held_out = evidence + learner.scale * learner.scorer.score_held_out(weights)
            others = np.setdiff1d(np.arange(len(scores)), rows if asked is own else [])
            for block in np.split(others, range(BLOCK, len(others), BLOCK)) if len(others) else ():
                scores[block] += learner.scale * learner.scorer.score(weights, stage.read(asked)[block])
            if asked is own:
                scores[rows] = held_out

        shares = log_shares(weights, priors)
        listed = weights[:, :-1]
        return Signs(
            probabilities=softmax(scores + shares),
            overlap=asked.overlap,
            resemblance=asked.resemblance,
            is_name=asked.is_name,
            priors=self.priors,
            twins=self.twins,
            support=(listed * own.resemblance[rows]).sum(axis=0) / (listed.sum(axis=0) + CAUTION),
            answers=np.bincount(answers[rows][is_answered[rows]], minlength=len(priors)),
            foreseen=int(np.sum((held_out + shares).argmax(axis=1) == answers[rows])),
        )

    def _seeds(self, rows: Indices) -> Matrix:
        """Lesk's labels, weighted by their senses' priors. Twins would tie, so the first stands for all."""
        labels = seed_labels(self.features.overlap[rows] * ~np.tril(self.twins, -1).any(axis=1))
        seeds: Matrix = one_hot(labels, len(self.priors)) * self.priors / self.priors.max()
        return seeds

    def _evidence(self, features: Features, rows: Indices | slice, trust: float) -> Matrix:
        """The dictionary's log odds for each column. One without a definition gets the mean of the others."""
        odds = OVERLAP_ODDS * features.overlap[rows]
        if LSA in self.chain:
            odds += RESEMBLANCE_ODDS * features.resemblance[rows]
        is_defined = np.array([*map(bool, features.signatures), False])
        priors = self.priors * is_defined
        odds = np.pad(odds, ((0, 0), (0, 1)))
        neutral = odds @ priors / max(priors.sum(), 1e-9)
        return np.where(is_defined, odds, neutral[:, None]) * (1 - 0.7 * trust)

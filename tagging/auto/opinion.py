"""What the method thinks before anyone has answered: clues weighed, smoothed among neighbours, and bootstrapped."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from tagging.auto.clues import Clues
from tagging.auto.crowd import Crowd
from tagging.auto.meanings import Meanings
from tagging.auto.weights import Signals, Weights, chance, weigh
from tagging.method import Matrix
from tagging.papers.bootstrap import softmax
from tagging.papers.dfa import Discriminant

HALF_MATURE = 20
"""The teachers with which what they say together counts by half. With one, it counts for nothing."""
DFA_DIMENSIONS, DFA_SHRINKAGE, DFA_CAUTION = 24, 0.5, 5.0
ROUNDS = 4
OWN_SAY = 0.5
COUNT_ODDS = 0.5
"""For each unit of a sense's log count, beyond what any dictionary's priors get."""
COMPLETE_ODDS = -4.0
"""Against an unlisted sense, where a dictionary's counts show that it was checked against a corpus."""
ARTICLE_ODDS = 2.5
"""For an article's own meaning, in the contexts found in it."""
NAME_ODDS = 4.0
"""For an unlisted sense, where the noun is part of a name."""


class Opinion:
    def __init__(
        self, meanings: Meanings, clues: Clues, crowd: Crowd, sources: Mapping[int, str], weights: Weights
    ) -> None:
        """`sources` gives the URL of each document."""
        self._meanings, self._clues, self._crowd, self._weights = meanings, clues, crowd, weights
        self._sources = sources
        others = len(crowd.teachers) - 1
        self._maturity = others / (others + HALF_MATURE)
        self._all_alive = np.exp(meanings.liveness.sum()) * (not meanings.is_counted)
        """Near 1 for a user's short table, and near 0 for a long entry of an old dictionary."""
        self._smoothed, self._smoothed_topic = (
            own + others / (others + 3) * (crowd.smooth(own) - own) for own in (clues.fit, clues.topic)
        )
        self._best_fit = np.quantile(self._smoothed[crowd.teachers], 0.97, axis=0)

    @cached_property
    def first_signals(self) -> Signals:
        """For each context and meaning."""
        clues, teachers, maturity = self._clues, self._crowd.teachers, self._maturity
        crowd, all_alive = self._smoothed[teachers], self._all_alive
        return {
            "fit": clues.fit,
            "neighbours' fit": maturity * (self._smoothed - clues.fit),
            "topic": clues.topic,
            "neighbours' topic": maturity * (self._smoothed_topic - clues.topic),
            "its usual topic": maturity * clues.topic[teachers].mean(axis=0),
            "overlap": clues.overlap,
            "resemblance": clues.resemblance,
            "liveness": self._meanings.liveness,
            "prior": self._meanings.priors,
            "fit, in a crowd": maturity * clues.fit,
            # A meaning that fits its own contexts very well is less likely where it fits only fairly.
            "its best fit": maturity * self._best_fit,
            "its best lead": maturity * np.quantile(crowd - crowd.max(axis=1, keepdims=True), 0.97, axis=0),
            "its usual fit": maturity * crowd.mean(axis=0),
            # Where every meaning is in use, one that fits all contexts a little has no better claim to any.
            "its usual fit, all alive": all_alive * maturity * crowd.mean(axis=0),
            "neighbours' topic, all alive": all_alive * maturity * self._smoothed_topic,
            "prior, all alive": all_alive * self._meanings.priors,
            "its usual resemblance": maturity * clues.resemblance[teachers].mean(axis=0),
        }

    @cached_property
    def second_signals(self) -> Signals:
        """The first, and what a discriminant that was bootstrapped from them adds."""
        teachers, maturity = self._crowd.teachers, self._maturity
        variables = self._crowd.coordinates[:, :DFA_DIMENSIONS]
        discriminant = Discriminant(variables[teachers], DFA_SHRINKAGE, DFA_CAUTION)
        everyone = weigh(self.first_signals, self._weights["first"]) + self._known_odds
        odds = first = everyone[teachers]
        for _ in range(ROUNDS):
            labels = softmax(1.5 * odds)
            held_out, shares = discriminant.score_held_out(labels), np.log(labels.mean(axis=0) + 0.01)
            odds = first + maturity * (0.3 * held_out + 0.2 * shares)
        scores = discriminant.score(labels, variables)
        scores[teachers] = held_out
        labelled = softmax(everyone + maturity * (0.3 * scores + 0.2 * shares))
        return self.first_signals | {
            "neighbours' label": maturity * np.log(self._crowd.smooth(labelled) + 0.02),
            "discriminant": maturity * scores.clip(-30, 30),
            "share": maturity * shares,
            "document": self._document_votes(softmax(odds)),
        }

    @cached_property
    def _choice(self) -> Matrix:
        """Each meaning's probability, supposing that one of them fits."""
        return softmax(weigh(self.second_signals, self._weights["second"]) + self._known_odds)

    @cached_property
    def unlisted_signals(self) -> Signals:
        """For each context, on whether none of the meanings fits."""
        clues, meanings, maturity = self._clues, self._meanings, self._maturity

        def expected(values: Matrix) -> Matrix:
            total: Matrix = (self._choice * values).sum(axis=1)
            return total

        smoothed = expected(self._smoothed)
        return {
            "constant": 1,
            "maturity": maturity,
            "fit": expected(clues.fit),
            "neighbours' fit": maturity * (smoothed - expected(clues.fit)),
            "the word's usual fit": maturity * smoothed[self._crowd.teachers].mean(),
            "short of its best fit": maturity * (expected(self._best_fit) - smoothed),
            "topic": expected(clues.topic),
            "neighbours' topic": maturity * expected(self._smoothed_topic - clues.topic),
            "overlap": expected(clues.overlap),
            "resemblance": expected(clues.resemblance),
            "neighbours' resemblance": maturity * expected(self._crowd.smooth(clues.resemblance)),
            "discriminant": expected(np.asarray(self.second_signals["discriminant"])),
            "liveness": expected(meanings.liveness),
            "all alive": self._all_alive,
            "agreement": expected(self._choice),
            "meanings": meanings.length,
        }

    @cached_property
    def probabilities(self) -> Matrix:
        """A column for each listed sense, and a last one for "no listed sense fits"."""
        meanings, weights = self._meanings, self._weights["unlisted"]
        is_name = np.array([context.is_name for context in self._clues.contexts])
        known = COMPLETE_ODDS * (meanings.is_counted or not meanings.is_defined.any()) + NAME_ODDS * is_name
        unlisted = chance(self.unlisted_signals | {"known": known}, {**weights, "known": 1})[:, None]
        listed, outside = np.hsplit(self._choice * (1 - unlisted), [meanings.listed])
        # Where a match is in doubt, the context's own fit to the listed senses has a say in where its share goes.
        say = np.exp(OWN_SAY * np.pad(self._smoothed[:, : meanings.listed], ((0, 0), (0, 1))))
        passed_on = say * (outside / (say @ meanings.matches.T) @ meanings.matches)
        probabilities: Matrix = np.hstack([listed, unlisted]) + passed_on
        return probabilities

    @cached_property
    def _known_odds(self) -> Matrix:
        """Evidence that the nouns of the calibration lack, so that its weight is set here and not fitted."""
        meanings = self._meanings
        odds = np.zeros(self._clues.fit.shape, dtype=np.float32) + COUNT_ODDS * meanings.is_counted * meanings.priors
        sources = np.array([self._sources.get(context.document, "") for context in self._clues.contexts], dtype=object)
        for column, outsider in enumerate(meanings.outsiders, meanings.listed):
            if outsider.source:
                odds[sources == outsider.source, column] += ARTICLE_ODDS
        return np.asarray(odds, dtype=np.float32)

    def _document_votes(self, labels: Matrix) -> Matrix:
        """One sense per document: the teachers' `labels` in each context's document, but for its own."""
        membership = self._clues.documents
        teachers = self._crowd.teachers
        votes = membership @ (membership[teachers].T @ labels)
        votes[teachers] -= labels * membership[teachers].sum(axis=1)[:, None]
        shares: Matrix = votes / (votes.sum(axis=1, keepdims=True) + 1)
        return shares

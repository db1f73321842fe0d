"""`auto` behind the common interface, and its calibrated confidence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from store.records import Context
from tagging.auto.clues import Clues
from tagging.auto.crowd import Crowd
from tagging.auto.meanings import Meanings
from tagging.auto.opinion import Opinion
from tagging.auto.teaching import Pupil, group_vectors
from tagging.auto.weights import Signals, Weights, chance, logit
from tagging.encoder.reader import Reader
from tagging.method import UNLABELLED, Beliefs, Indices, Matrix, spread_rows
from tagging.papers.bootstrap import softmax

MOST_TEACHERS = 1500
MOST_ANSWERS = 3000
CAUTION = 4.0
"""Until people have answered, a best guess that is not accepted is of more use than a doubtful "none fits"."""
HALF_TAUGHT = 5


@dataclass(frozen=True)
class Setting:
    """All that a study needs but the contexts."""

    reader: Reader
    meanings: Meanings
    sources: Mapping[int, str]
    width: int
    weights: Weights


class AutoStudy:
    def __init__(self, setting: Setting, contexts: Sequence[Context], unseen: Sequence[Context] = ()) -> None:
        """The `unseen` contexts follow the others in every array, and teach nothing."""
        self._setting, self._contexts, self._unseen = setting, contexts, unseen

    @cached_property
    def vectors(self) -> Matrix:
        return group_vectors(self._crowd)

    @cached_property
    def opinion(self) -> Opinion:
        setting = self._setting
        return Opinion(setting.meanings, self._clues, self._crowd, setting.sources, setting.weights)

    def believe(self, answers: Indices, unseen: Sequence[Context] | None = None) -> Beliefs:
        if unseen is not None:
            padded = np.pad(answers, (0, len(unseen)), constant_values=UNLABELLED)
            both, new = AutoStudy(self._setting, self._contexts, unseen).believe(padded), slice(len(answers), None)
            return Beliefs(both.probabilities[new], both.confidence[new], both.caution)
        probabilities, signals = self.judge(answers)
        beliefs = Beliefs(
            probabilities, chance(signals, self._setting.weights["right"]), CAUTION ** (1 - _taught(answers)) ** 2
        )
        is_unlisted = beliefs.labels == self._setting.meanings.listed
        return Beliefs(probabilities, np.where(is_unlisted, probabilities[:, -1], beliefs.confidence), beliefs.caution)

    def judge(self, answers: Indices) -> tuple[Matrix, Signals]:
        """The probabilities, and the signals of whether each context's likeliest listed sense is right."""
        taught, rows = _taught(answers), spread_rows(answers != UNLABELLED, MOST_ANSWERS)
        probabilities = own = self.opinion.probabilities
        if len(rows):
            odds = (1 - 0.4 * taught) * np.log(own + 1e-4)
            probabilities = softmax(self._pupil.correct(odds, rows, answers[rows]))

        listed = self._setting.meanings.listed
        best = probabilities[:, :-1].argmax(axis=1)
        alike = self._setting.meanings.likeness[best, :listed]
        # Probability on a sense that says nearly the same is no doubt that the example is a good one.
        share = (probabilities[:, :-1] * alike).sum(axis=1)
        lead = logit(share)
        return probabilities, {
            "constant": 1,
            "lead": lead,
            "lead, when taught": taught * lead,
            "taught": taught,
            "unlisted": (1 - taught) * logit(probabilities[:, -1]),
            "neighbours' lead": logit((self._crowd.smooth(probabilities[:, :-1]) * alike).sum(axis=1)),
            "lead before answers": taught * logit((own[:, :-1] * alike).sum(axis=1)),
            "senses": (1 - taught) * self._setting.meanings.length,
            "lead, among many senses": (1 - taught) * self._setting.meanings.length * lead,
            "answers for it": np.log1p(np.bincount(answers[rows], minlength=listed + 1))[best],
        }

    @cached_property
    def _teachers(self) -> Indices:
        is_plain = np.array([not context.is_name for context in self._contexts])
        return spread_rows(is_plain if is_plain.any() else ~is_plain, MOST_TEACHERS)

    @cached_property
    def _crowd(self) -> Crowd:
        return Crowd(self._clues.vectors, self._teachers)

    @cached_property
    def _clues(self) -> Clues:
        reader, meanings, width = self._setting.reader, self._setting.meanings, self._setting.width
        vectors = np.vstack(
            [reader.read_contexts(meanings.noun, part, width) for part in (self._contexts, self._unseen)]
        )
        return Clues(reader, meanings, [*self._contexts, *self._unseen], vectors, self._teachers, width)

    @cached_property
    def _pupil(self) -> Pupil:
        return Pupil(self._clues, self._crowd, self.vectors)


def _taught(answers: Indices) -> float:
    """From 0 without answers towards 1 with many."""
    count = np.count_nonzero(answers != UNLABELLED)
    return float(count / (count + HALF_TAUGHT))

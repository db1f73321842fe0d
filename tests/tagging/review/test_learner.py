from dataclasses import dataclass

import numpy as np

from store.records import Answer, Context, Noun, Sense, Verdict
from tagging.method import UNLABELLED, Beliefs
from tagging.questions import next_question
from tagging.review.learner import Learner

CLUSTERS = np.repeat([0, 1, 2], [200, 60, 20])
VECTORS = np.eye(8)[CLUSTERS] + np.random.default_rng(0).normal(0, 0.05, (len(CLUSTERS), 8))
VECTORS /= np.linalg.norm(VECTORS, axis=1, keepdims=True)


@dataclass
class Neighbours:
    """A method that is sure of whatever lies near an answered context."""

    vectors = VECTORS

    def study(self, noun, contexts):
        return self

    def believe(self, answers):
        known = answers != UNLABELLED
        votes = (VECTORS @ VECTORS[known].T > 0.8) @ np.eye(4)[answers[known]] + 0.01
        probabilities = votes / votes.sum(axis=1, keepdims=True)
        return Beliefs(probabilities, probabilities.max(axis=1))


def test_the_first_questions_visit_each_use_and_then_the_word_settles():
    contexts = [Context(str(row), "bat", "bat", 0, 3) for row in range(len(CLUSTERS))]
    learner = Learner(Neighbours(), Noun("bat", tuple(map(Sense, "012"))), contexts, 0.9)
    answers, states = {}, []
    learner.learn(answers, afresh=True)
    for _ in range(10):
        row = learner.choose([row for row in range(len(contexts)) if str(row) not in answers])
        answers[str(row)] = Answer(str(row), Verdict.SENSE, str(CLUSTERS[row]))
        learner.learn(answers)
        states.append(learner.settledness())
    assert [(state.changed, state.accepted) for state in states[:4]] == [(199, 200), (59, 260), (19, 280), (0, 280)]
    assert [state.settled for state in states] == [False] * 9 + [True]


def test_later_questions_go_where_the_method_doubts():
    answers = np.full(len(CLUSTERS), UNLABELLED)
    answers[[0, 1, 2, 200, 260]] = 0
    probabilities = np.where((CLUSTERS == 1)[:, None], [0.5, 0.5], [0.99, 0.01])
    beliefs = Beliefs(probabilities, probabilities.max(axis=1))
    assert CLUSTERS[next_question(VECTORS, beliefs, answers, np.flatnonzero(answers == UNLABELLED))] == 1

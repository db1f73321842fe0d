"""Groups of lines that share a word near the noun, and so most often its sense (Yarowsky 1993)."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from store.records import Context, Noun
from tagging.method import UNLABELLED
from tagging.phrases import Phrases
from tagging.review.learner import Learner
from tagging.terms import WORD, terms_of, window_terms
from tagging.window import cut_window

SMALLEST = 3
PURITY = 0.8
"""The share of an offered group that must seem to have one sense."""
OFFERS = 3


@dataclass(frozen=True, slots=True)
class Group:
    word: str
    lines: Sequence[Context]
    """Those least like the rest come first, since a glance at the group must catch them."""
    chances: Mapping[str | None, float]


class Groups:
    def __init__(self, noun: Noun, contexts: Sequence[Context], learner: Learner, width: int) -> None:
        self._noun, self._contexts, self._learner, self._width = noun, contexts, learner, width
        self._rows: defaultdict[str, list[int]] = defaultdict(list)
        phrases = Phrases(noun)
        for row, terms in enumerate(window_terms(map(_alone, contexts), noun, width)):
            for term in () if contexts[row].is_name or phrases.find(contexts[row]) else set(terms):
                self._rows[term].append(row)

    def offers(self, context: Context, unasked: Collection[int]) -> list[Group]:
        """The largest groups around `context` in which neither the method nor any answer sees two senses."""
        left, _, right = cut_window(_alone(context), self._width)
        words = {
            term: word
            for word in WORD.findall(f"{left} {right}")
            for term in terms_of(word, self._noun.language)
            if len(word) > 2
        }
        answers, labels = self._learner.answers, self._learner.beliefs.labels
        sizes = {}
        for term, word in words.items():
            rows = self._rows.get(term, [])
            fresh = [row for row in rows if row in unasked]
            if len(fresh) >= SMALLEST and not context.is_name:
                counts = np.bincount(labels[fresh])
                if counts.max() >= PURITY * len(fresh) and set(answers[rows]) <= {UNLABELLED, counts.argmax()}:
                    sizes[word] = len(fresh)
        return [self.with_word(word, unasked) for word in sorted(sizes, key=lambda word: -sizes[word])[:OFFERS]]

    def with_word(self, word: str, unasked: Collection[int]) -> Group:
        """The unanswered lines that have a form of `word` near the noun."""
        found = [set(self._rows.get(term, ())) for term in terms_of(word, self._noun.language)]
        rows = [row for row in sorted(set.intersection(*found)) if row in unasked] if found else []
        if not rows:
            return Group(word, [], {})
        probabilities = self._learner.beliefs.probabilities[rows]
        order = np.argsort(probabilities[:, probabilities.sum(axis=0).argmax()], kind="stable")
        return Group(word, [self._contexts[rows[place]] for place in order], self._learner.chances(rows))


def _alone(context: Context) -> Context:
    """A concordance shows no neighbouring sentence, so a word there must not put a line into a group."""
    return replace(context, before="", after="")

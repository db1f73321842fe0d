"""The groups of lines that no listed sense accounts for, each with what might define it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from store.answers import load_answers
from store.contexts import load_contexts
from store.database import Database
from store.nouns import get_noun
from store.records import Context, Noun, Sense, Verdict
from tagging.discover.clusters import centred, find_clusters
from tagging.examples import common_words, goodness
from tagging.method import UNLABELLED, Indices, Matrix, Method, answer_columns
from tagging.phrases import Phrases
from tagging.run import open_method
from tagging.settings import last_settings
from tagging.words import harvested_words
from tagging.workbench.editing import is_blank
from tagging.workbench.logdice import Collocate, Company
from tagging.workbench.offers import Offer, list_offers

COLLOCATES = 8
MATCHES = 3
LIKELY = 0.15
"""The mean probability over a group from which a definition is shown with it."""
NAME_WORTH = 0.25
"""In the order of groups, against 1 for another line: few names belong in a dictionary."""
ACCOUNTED_FOR = 0.75
"""The mean confidence in listed senses from which a group is no discovery."""


@dataclass(frozen=True, slots=True)
class Finding:
    lines: Sequence[Context]
    """Best first: those that a person said fit no sense, then typical and well-made ones from varied documents."""
    collocates: Sequence[Collocate]
    matches: Sequence[tuple[Offer, float]]
    nearest: tuple[Sense, float] | None
    """The listed sense that fits best, if any fits at all."""


class Explorer:
    def __init__(self, db: Database, word: str) -> None:
        (word,) = harvested_words(db, [word])
        self.word, self._db, self._settings = word, db, last_settings(db, word)
        self._method = open_method(db, self._settings, get_noun(db, word).language)
        self._contexts = load_contexts(db, word)
        self._rows = {context.id: row for row, context in enumerate(self._contexts)}
        self.learn()
        self._company, self._common = Company(self._noun, self._contexts), common_words(self._contexts)
        self._offers = list_offers(db, word)
        self._fits = _fit_offers(self._method, self._noun, self._contexts, self._offers)

    def learn(self) -> None:
        """Take in the senses and answers that the word now has."""
        self._noun, answers = get_noun(self._db, self.word), load_answers(self._db, self.word)
        self._study = self._method.study(self._noun, self._contexts)
        beliefs = self._study.believe(answer_columns(self._noun, self._contexts, answers))
        unlisted = {key for key, answer in answers.items() if answer.verdict in (Verdict.NONE, Verdict.NAME)}
        self._is_answered = np.array([key in answers for key in self._rows])
        self._is_unlisted = np.array([key in unlisted for key in self._rows])
        may_fit = ~self._is_unlisted & (not is_blank(self._noun))
        self._listed = beliefs.probabilities[:, :-1] * may_fit[:, None]
        self._placed = beliefs.confidence * (may_fit & (beliefs.labels < len(self._noun.senses)))

    def groups(self, *, everything: bool = False) -> list[list[Context]]:
        """First the group with most lines that fit nothing. With `everything`, also those that seem to fit a sense."""
        is_phrase = np.array([*map(bool, map(Phrases(self._noun).find, self._contexts))])
        is_open = ~self._is_answered & ~is_phrase & (everything | (self._placed < self._settings.threshold))
        is_name, vectors = np.array([context.is_name for context in self._contexts]), centred(self._study.vectors)
        # Apart, since a group is given one sense, and a few names would be lost among the noun's lines.
        kinds = (np.flatnonzero((is_open | self._is_unlisted) & kind) for kind in (~is_name, is_name))
        clusters = [cluster for rows in kinds for cluster in find_clusters(vectors, rows)]
        worth = np.where(is_name, NAME_WORTH, 1)
        clusters.sort(key=lambda rows: -worth[rows] @ (1 - self._listed[rows].sum(axis=1)) ** 2)
        return [self._best_first(rows) for rows in clusters if everything or self._placed[rows].mean() < ACCOUNTED_FOR]

    def examine(self, lines: Sequence[Context]) -> Finding:
        rows, taken = [self._rows[line.id] for line in lines], {sense.definition for sense in self._noun.senses}
        fits = sorted(zip(self._offers, self._fits[rows].mean(axis=0).tolist(), strict=True), key=lambda fit: -fit[1])
        matches = [(offer, fit) for offer, fit in fits if fit >= LIKELY and offer.sense.definition not in taken]
        chances = self._listed[rows].mean(axis=0)
        nearest = (self._noun.senses[chances.argmax()], float(chances.max())) if chances.max() >= LIKELY else None
        return Finding(lines, self._company.collocates(lines, COLLOCATES), matches[:MATCHES], nearest)

    def _best_first(self, rows: Indices) -> list[Context]:
        """`rows` come with the most central first."""
        seen: Counter[int] = Counter()
        ranks = {}
        for place, row in enumerate(rows.tolist()):
            context = self._contexts[row]
            worth = (1 - place / len(rows)) ** 2 * goodness(context, self._common) ** 0.5
            ranks[row] = (not self._is_unlisted[row], -worth * 0.9 ** seen[context.document])
            seen[context.document] += 1
        return [self._contexts[row] for row in sorted(ranks, key=ranks.__getitem__)]


def _fit_offers(method: Method, noun: Noun, contexts: Sequence[Context], offers: Sequence[Offer]) -> Matrix:
    """For each context, the probability of each offer, were its source's senses put at the head of the entry."""
    rivals = () if is_blank(noun) else noun.senses
    fits = np.zeros((len(contexts), len(offers)))
    for source in dict.fromkeys(offer.source for offer in offers):
        columns = [column for column, offer in enumerate(offers) if offer.source == source]
        senses = (*(offers[column].sense for column in columns), *rivals)
        entry = replace(noun, senses=tuple(replace(sense, count=None) for sense in senses))
        beliefs = method.study(entry, contexts).believe(np.full(len(contexts), UNLABELLED))
        fits[:, columns] = beliefs.probabilities[:, : len(columns)]
    return fits

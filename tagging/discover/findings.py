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
from tagging.editing import is_blank
from tagging.examples import common_words, goodness
from tagging.logdice import Collocate, Company
from tagging.method import UNLABELLED, Indices, Matrix, Method, answer_columns
from tagging.offers import Offer, list_offers
from tagging.phrases import Phrases
from tagging.run import harvested_words, open_method
from tagging.settings import last_settings

COLLOCATES = 8
MATCHES = 3
LIKELY = 0.15
"""The mean probability over a group from which a definition is shown with it."""
ACCOUNTED_FOR = 0.75
"""The mean probability of one listed sense from which a group is no discovery."""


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
        self._method, self._contexts = open_method(db, self._settings), load_contexts(db, word)
        noun = get_noun(db, word)
        self._company, self._common = Company(noun, self._contexts), common_words(self._contexts)
        self._is_phrase = np.array([*map(bool, map(Phrases(noun).find, self._contexts))])
        self._offers = list_offers(db, word)
        self._fits = _fit_offers(self._method, noun, self._contexts, self._offers)

    def findings(self) -> list[Finding]:
        """By the senses and answers that the word now has; first the group with most lines that fit nothing."""
        noun, answers = get_noun(self._db, self.word), load_answers(self._db, self.word)
        study = self._method.study(noun, self._contexts)
        columns = answer_columns(noun, self._contexts, answers)
        beliefs = study.believe(columns)
        verdicts = [answer.verdict if (answer := answers.get(context.id)) else None for context in self._contexts]
        is_unlisted = np.array([verdict in (Verdict.NONE, Verdict.NAME) for verdict in verdicts])
        listed = beliefs.probabilities[:, :-1] * (~is_unlisted[:, None] & (not is_blank(noun)))
        is_placed = (listed.max(axis=1) > 0.5) & (beliefs.confidence >= self._settings.threshold)
        is_open = np.array([verdict is None for verdict in verdicts]) & ~is_placed & ~self._is_phrase

        vectors, taken = centred(study.vectors), {sense.definition for sense in noun.senses}
        clusters = find_clusters(vectors, np.flatnonzero(is_open | is_unlisted))
        findings = []
        for rows in sorted(clusters, key=lambda rows: -np.sum((1 - listed[rows].sum(axis=1)) ** 2)):
            chances = listed[rows].mean(axis=0)
            if chances.max() < ACCOUNTED_FOR:
                lines = self._best_first(rows, is_unlisted)
                fits = zip(self._offers, self._fits[rows].mean(axis=0).tolist(), strict=True)
                matches = [(offer, fit) for offer, fit in fits if fit >= LIKELY and offer.sense.definition not in taken]
                matches.sort(key=lambda match: -match[1])
                nearest = (noun.senses[chances.argmax()], float(chances.max())) if chances.max() >= LIKELY else None
                findings.append(Finding(lines, self._company.collocates(lines, COLLOCATES), matches[:MATCHES], nearest))
        return findings

    def _best_first(self, rows: Indices, is_unlisted: Matrix) -> list[Context]:
        """`rows` come with the most central first."""
        seen: Counter[int] = Counter()
        ranks = {}
        for place, row in enumerate(rows.tolist()):
            context = self._contexts[row]
            worth = (1 - place / len(rows)) ** 2 * goodness(context, self._common) ** 0.5
            ranks[row] = (not is_unlisted[row], -worth * 0.9 ** seen[context.document])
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

"""What a context may mean: the inventory's senses, and what an encyclopedia or another dictionary says of the word.

An outside meaning that says the same as a sense enriches it: the contexts that it draws go to that sense. One that
matches none is a rival, and its contexts go to "no listed sense fits".
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from harvest.sentences import split_sentences
from store.articles import Article, load_articles
from store.database import Database
from store.nouns import other_entries
from store.records import Noun, Sense
from tagging.auto.weights import Signals, Weights, chance
from tagging.encoder.reader import Reader
from tagging.method import Matrix
from tagging.papers.lesk import sense_priors, signatures
from tagging.papers.lsa import unit_rows
from tagging.terms import Terms, count_terms, index_terms

MOST_OUTSIDERS = 60
LONG_ENTRY = 12
"""Senses. Few nouns of the calibration have more, so what it learnt of length is not carried beyond that."""
SAME_MEANING = 0.92
"""The cosine from which two glosses are one in other words."""


@dataclass(frozen=True)
class Outsider:
    sense: Sense
    is_name: bool = False
    source: str = ""
    """An article's URL. The contexts found in it most likely have its meaning."""


def load_outsiders(db: Database, noun: Noun) -> list[Outsider]:
    articles = [*map(article_outsider, load_articles(db, noun.word))]
    entries = [entry for entry in other_entries(db, noun.word) if entry.language == noun.language]
    senses = [Outsider(sense) for entry in entries for sense in entry.senses if "obsolete" not in sense.usage]
    return [outsider for outsider in articles + senses if outsider.sense.definition][:MOST_OUTSIDERS]


def article_outsider(article: Article) -> Outsider:
    paragraph = article.lead.strip().partition("\n")[0][:2000]
    opening = paragraph[: split_sentences(paragraph)[:2][-1][1]] if paragraph else article.description
    return Outsider(Sense(article.title, opening), article.is_name, article.url)


class Meanings:
    """A column for each of the noun's senses, then one for each outsider."""

    def __init__(self, reader: Reader, noun: Noun, outsiders: Sequence[Outsider], weights: Weights) -> None:
        self.noun, self.outsiders, self.listed = noun, outsiders, len(noun.senses)
        self.senses = (*noun.senses, *(outsider.sense for outsider in outsiders))
        self.vectors = reader.read_senses(noun, self.senses)
        self.terms: list[Terms] = signatures(replace(noun, senses=self.senses))
        self.is_defined = np.array(
            [bool(sense.definition or sense.examples or sense.synonyms) for sense in self.senses]
        )
        self.is_counted = any(sense.count is not None for sense in noun.senses)

        self.length = float(np.log(min(len(self.senses), LONG_ENTRY)))

        priors = np.log(sense_priors(noun))
        self.priors = np.pad(priors - priors.max(), (0, len(outsiders)), constant_values=-1)
        liveness = reader.head.liveness(replace(noun, senses=self.senses), self.vectors)
        self.liveness = np.where(self.is_defined & (not self.is_counted), liveness, 0)

        pairs = self.pair_signals()
        alike = np.where(np.asarray(pairs["topics"]) >= SAME_MEANING, 1, chance(pairs, weights["alike"]))
        self.likeness = np.maximum(alike * np.outer(self.is_defined, self.is_defined), np.eye(len(self.senses)))
        """For two meanings, the chance that a context of the one would do as an example of the other."""
        self.matches = self._match(weights)
        """A row for each outsider: the chance that it is each listed sense, and last that it is a rival."""

    def pair_signals(self) -> Signals:
        nouns, topics = np.hsplit(self.vectors, 2)
        words = unit_rows(count_terms(self.terms, index_terms(self.terms)).sign().toarray())
        return {"constant": 1, "nouns": nouns @ nouns.T, "topics": topics @ topics.T, "words": words @ words.T}

    def match_signals(self) -> Signals:
        """For each outsider and listed sense."""
        outside, listed = slice(self.listed, None), slice(self.listed)
        pairs = {
            name: np.broadcast_to(v, self.likeness.shape)[outside, listed] for name, v in self.pair_signals().items()
        }
        is_name = np.array([outsider.is_name for outsider in self.outsiders], dtype=np.float32)
        # A name is seldom a dictionary's sense, unless the two are defined in the same words.
        unlike_name = is_name[:, None] * (1 - 3 * pairs["words"]).clip(0)
        return {**pairs, "liveness": self.liveness[listed], "name": unlike_name}

    def _match(self, weights: Weights) -> Matrix:
        same = np.clip(chance(self.match_signals(), weights["match"]), 0, 0.999) * self.is_defined[: self.listed]
        odds = np.column_stack([same / (1 - same), np.ones(len(same))])
        matches: Matrix = odds / odds.sum(axis=1, keepdims=True)
        return matches

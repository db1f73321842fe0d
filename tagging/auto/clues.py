"""What each context says by itself of each meaning."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from harvest.inflections import noun_forms
from store.records import Context, Noun
from tagging.auto.meanings import Meanings
from tagging.encoder.reader import Reader
from tagging.encoder.tokens import gloss_window
from tagging.method import Indices, Matrix
from tagging.papers.collocates import tabulate
from tagging.papers.lsa import unit_rows
from tagging.stopwords import STOP_WORDS
from tagging.terms import WORD, count_terms, index_terms, terms_beside
from tagging.window import cut_window

PASSAGE = 4
"""Words are cheap to count, so they are counted in this many windows' width."""
COLLOCATE = 0.7
"""Against 1 for the rarest term."""
UNDEFINED_FIT = -1.0
"""Of a sense that has no definition, and is learnt from answers alone."""


class Clues:
    def __init__(
        self,
        reader: Reader,
        meanings: Meanings,
        contexts: Sequence[Context],
        vectors: Matrix,
        teachers: Indices,
        width: int,
    ) -> None:
        noun = meanings.noun
        self.contexts = contexts
        self.fit = np.where(meanings.is_defined, reader.head.fit(vectors, meanings.vectors), UNDEFINED_FIT)
        """The encoder's log odds."""
        topics = reader.head.topics(vectors)
        cosines = topics @ reader.head.topics(meanings.vectors).T
        self.topic = 10 * np.where(meanings.is_defined, cosines, cosines.mean(axis=1, keepdims=True))
        nouns, surroundings = np.hsplit(vectors, 2)
        self.vectors = np.hstack([nouns, unit_rows(surroundings + topics)])
        """For comparing contexts with one another."""

        windows = (cut_window(context, PASSAGE * width) for context in contexts)
        passages = [f"{window.left} {window.right}" for window in windows]
        glosses = [gloss_window(noun.lemma, sense).right for sense in meanings.senses]
        bags = unit_rows(reader.encoder.embed_bags(_content_words(noun, passages + glosses)))
        self.bags = bags[: len(contexts)]
        self.resemblance = 10 * self.bags @ bags[len(contexts) :].T
        """The cosine between the passage's words and the gloss's, which need not be the same words."""

        terms = terms_beside(noun, passages)
        columns = index_terms([*terms, *meanings.terms])
        present, defining = count_terms(terms, columns).sign(), count_terms(meanings.terms, columns).sign()
        texts = len(teachers) + 50
        rarity = np.log(texts / (1 + present[teachers].sum(axis=0) + defining.sum(axis=0))).clip(0) / np.log(texts)
        self._terms = present @ diags_array(rarity)
        self.overlap = np.sqrt((self._terms @ defining.T).toarray())
        """Lesk's, with each term weighted by its rarity among this noun's contexts."""

        ids = [[str(context.document)] if context.document else [] for context in contexts]
        self.documents = count_terms(ids, index_terms(ids)).astype(np.float32)
        """A 1 in the column of each context's document, if it has one."""

    def wording(self) -> csr_array:
        """A unit row for each context: its passage's terms, and the collocates next to the noun."""
        near = [[f"{place} {word}" for place, word in enumerate(row[3:7]) if word] for row in tabulate(self.contexts)]
        counts = hstack([self._terms, COLLOCATE * count_terms(near, index_terms(near))], format="csr")
        lengths = np.sqrt(counts.power(2).sum(axis=1)) + 1e-6
        return csr_array(diags_array(1 / lengths) @ counts, dtype=np.float32)


def _content_words(noun: Noun, texts: Sequence[str]) -> list[str]:
    empty = {*STOP_WORDS.get(noun.language, ()), *noun_forms(noun)}
    return [" ".join(word for word in WORD.findall(text.lower()) if word not in empty) for text in texts]

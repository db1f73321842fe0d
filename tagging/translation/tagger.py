"""Finding the nouns of new sentences, each with its sense and its translation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from harvest.occurrences import NounFinder, Occurrence
from store.bilinguals import ambiguous_headwords, list_bilinguals
from store.database import Database
from store.nouns import find_noun
from store.records import Noun
from store.translations import stated_words
from tagging.labels import Label
from tagging.lexicon import check_language
from tagging.method import Matrix
from tagging.text import TextTagger, outermost
from tagging.translation.glossary import Glossary, Translator

KEPT_NOUNS = 256
"""Whose glossaries stay in memory between calls."""


@dataclass(frozen=True)
class Reading:
    """What one occurrence of a noun means, in the terms of the target language."""

    found: Occurrence
    glossary: Glossary
    label: Label | None
    """None if no monolingual dictionary has the noun."""
    senses: Matrix
    """The chance of each bilingual sense."""
    chances: dict[str, float]
    """For each translation, the chance that it is a right one."""
    best: str


class TranslatingTagger:
    def __init__(self, db: Database, tagger: TextTagger, language: str) -> None:
        check_language(db, language)
        self._db, self._tagger = db, tagger
        self.translator = Translator(db, language)
        self.source = next((source for _, source, target, _ in list_bilinguals(db) if target == language), "en")
        self.glossary = lru_cache(KEPT_NOUNS)(partial(self._open))

    def finder(self) -> NounFinder:
        """For the nouns whose translation depends on their sense."""
        db, language = self._db, self.translator.language
        words = {*ambiguous_headwords(db, self.source, language), *stated_words(db, language)}
        return NounFinder(Noun(word, (), language=self.source) for word in sorted(words))

    def read(self, occurrences: Iterable[Occurrence]) -> Iterator[tuple[int, Reading]]:
        """The place and reading of each occurrence that has a translation. Those of a noun are read together."""
        by_word = defaultdict(list)
        for place, found in enumerate(occurrences):
            by_word[found.context.word].append((place, found))
        for word, group in by_word.items():
            if glossary := self.glossary(word):
                noun, contexts = glossary.entry.noun, [found.context for _, found in group]
                labels: Sequence[Label | None] = self._tagger.label(noun, contexts) if noun.senses else [None] * len(group)
                choices, lemmas = glossary.choose(contexts, labels), [*glossary.entry.lemmas]
                for row, (place, found) in enumerate(group):
                    chances = dict(zip(lemmas, choices.chances[row].tolist(), strict=True))
                    best = lemmas[choices.best[row]]
                    yield place, Reading(found, glossary, labels[row], choices.senses[row], chances, best)

    def _open(self, word: str) -> Glossary | None:
        return self.translator.glossary(find_noun(self._db, word) or Noun(word, (), language=self.source))

"""sensemill from Python: open a lexicon once, then tag or repair batch after batch. See docs/python.md."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from harvest.occurrences import NounFinder, Occurrence
from store.database import Database, open_database
from store.errors import InputError, SensemillError
from store.nouns import get_noun, list_nouns
from store.translations import Translation
from tagging.text import outermost
from tagging.translation.glossary import open_translator
from tagging.translation.repair import Repairer, check_lines
from tagging.translation.results import DEFAULT_CONFIDENCE, Change, Repair
from tagging.unseen import KEPT_NOUNS, Tagger

__all__ = ["Change", "Lexicon", "Repair", "SensemillError", "Tag", "Translation", "open_lexicon"]


@dataclass(frozen=True, slots=True)
class Tag:
    """One noun of a sentence: `sentence[start:end]`."""

    word: str
    start: int
    end: int
    sense: str | None
    """The id of the likeliest sense. None means that no listed sense fits."""
    definition: str | None
    confidence: float
    accepted: bool
    translation: Translation | None = None


class Lexicon:
    """An open database, from `open_lexicon`. It is for one thread, and keeps what it has read of a noun."""

    def __init__(self, db: Database) -> None:
        self._db, self._tagger = db, Tagger(db)
        self._translator = cache(lambda language: open_translator(db, language, self._tagger))
        self._repairer = cache(lambda language: Repairer(self._translator(language)))
        self._noun = lru_cache(KEPT_NOUNS)(lambda word: get_noun(db, word))
        self._glossary = lru_cache(KEPT_NOUNS)(lambda word, to: self._translator(to).glossary(self._noun(word)))

    def tag(self, sentences: Iterable[str], *, words: Iterable[str] = (), to: str | None = None) -> list[list[Tag]]:
        """For each sentence, its uses of `words` or of any noun with two senses or more, from left to right."""
        lines, nouns = _lines(sentences, "sentences"), [*map(self._noun, _lines(words, "words"))]
        finder = NounFinder(nouns) if nouns else self._finder
        language = None if to is None else self._translator(to).language
        by_word = defaultdict(list)
        for number, line in enumerate(lines):
            for found in outermost(finder.find(line)):
                by_word[found.context.word].append((number, found))
        tags: list[list[Tag]] = [[] for _ in lines]
        for word, group in by_word.items():
            numbers, occurrences = zip(*group, strict=True)
            for number, tag in zip(numbers, self._tag_word(word, occurrences, language), strict=True):
                tags[number].append(tag)
        return [sorted(found, key=lambda tag: tag.start) for found in tags]

    def repair(
        self, sentences: Iterable[str], translations: Iterable[str], *, to: str, confidence: float = DEFAULT_CONFIDENCE
    ) -> list[Repair]:
        """Each of an engine's `translations` of `sentences`, with its wrongly chosen nouns replaced."""
        sources, texts = _lines(sentences, "sentences"), _lines(translations, "translations")
        if len(sources) != len(texts):
            raise InputError(
                f"There are {len(sources):,} sentences and {len(texts):,} translations. Give one for each."
            )
        return self._repairer(to).repair([*zip(sources, texts, strict=True)], confidence)

    def translations(self, word: str, *, to: str) -> dict[str, tuple[Translation, ...]]:
        """For each sense of `word`, by id, its translations with the usual one first; none where unsure."""
        glossary = self._glossary(word, to)
        senses = self._noun(word).senses
        return {sense.id: glossary.alignments[sense.id].translations if glossary else () for sense in senses}

    def _tag_word(self, word: str, occurrences: Sequence[Occurrence], language: str | None) -> Iterator[Tag]:
        labels = self._tagger.label(self._noun(word), [found.context for found in occurrences])
        glossary = self._glossary(word, language) if language else None
        chosen = glossary.translate(labels) if glossary else [None] * len(labels)
        for found, label, translation in zip(occurrences, labels, chosen, strict=True):
            sense, definition = (label.sense.id, label.sense.definition) if label.sense else (None, None)
            yield Tag(word, found.start, found.end, sense, definition, label.confidence, label.accepted, translation)

    @cached_property
    def _finder(self) -> NounFinder:
        return NounFinder(list_nouns(self._db, ambiguous=True))


@contextmanager
def open_lexicon(path: str | os.PathLike[str] = "lexicon.db") -> Iterator[Lexicon]:
    """Open a database that `harvest` made. Whatever a caller can mend is raised as a `SensemillError`."""
    with open_database(Path(path)) as db:
        yield Lexicon(db)


def _lines(texts: Iterable[str], name: str) -> list[str]:
    if isinstance(texts, str):
        raise TypeError(f"{name} must be a list of strings, not one string")
    lines = [*texts]
    check_lines(lines, name)
    return lines
